"""The census: which table or list was asked for, and its figures as plain data."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, NotRequired

from typing_extensions import TypedDict

from tingpai.errors import TingpaiError
from tingpai.hand import Hand
from tingpai.maths.counting import Count, is_waiting_size
from tingpai.maths.full_set import FullSetCensus
from tingpai.maths.one_hand import hand_chances
from tingpai.maths.one_suit import CompleteCensus, WaitingCensus, one_suit_census
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules

_TABLES: Final = ("gates", "shapes", "shanten")
_RANKS = re.compile(r"(?:[1-9][mps]?[\s,]*)+")


class CensusClass(TypedDict):
    hands: int
    deals: int
    share: float
    probability: float
    example: NotRequired[str]


class ListedHand(TypedDict):
    """A complete hand has no gates and no waits."""

    hand: str
    gates: NotRequired[int]
    waits: NotRequired[list[str]]
    deals: int
    probability: float


class CensusSubject(TypedDict):
    tiles: int
    rules: str | None
    full_set: bool
    deals: int


class CensusDocument(CensusSubject, total=False):
    hands: int
    # Of hands that wait.
    gates: dict[str, CensusClass]
    impossible: list[list[str]]
    # Of complete hands.
    winning: int
    winning_deals: int
    share: float
    probability: float
    shapes: dict[str, CensusClass]
    # Of either.
    shanten: dict[str, CensusClass]
    listed: list[ListedHand]
    # Of one hand, with `probability`.
    hand: str
    pool: int
    hand_deals: int


@dataclass(frozen=True, kw_only=True)
class CensusQuestion:
    """The fields are the command's options, as the user wrote them."""

    tiles: int | None = None
    rules: str | None = None
    full_set: bool = False
    gates: int | None = None
    waits: str | None = None
    list_hands: bool = False
    impossible: bool = False
    hand: str | None = None
    notation: str | None = None

    def document(self) -> CensusDocument:
        self._check_options()
        if self.hand is not None:
            return self._one_hand(Hand.parse(self.hand, self.notation))
        if self.full_set:
            return self._full_set(FullSetCensus(self._size, self._rule_set))
        census = one_suit_census(self._size, self._rule_set)
        if isinstance(census, WaitingCensus):
            return self._waiting(census)
        return self._complete(census)

    @cached_property
    def _rule_set(self) -> Rules | None:
        return None if self.rules is None else load_rules(self.rules)

    @property
    def _size(self) -> int:
        if self.tiles is not None:
            return self.tiles
        return 13 if self._rule_set is None else self._rule_set.hand_size

    def _check_options(self) -> None:
        given = {
            "--gates": self.gates is not None,
            "--waits": self.waits is not None,
            "--impossible": self.impossible,
            "--list": self.list_hands,
        }
        for option in (name for name, is_given in given.items() if is_given):
            if self.hand is not None:
                raise TingpaiError("give --hand or {option}, not both", option=option)
            if self.full_set:
                raise TingpaiError(
                    "{option} is for one suit: the full set has too many hands", option=option
                )
            if option != "--list" and self._size % 3 == 2:
                raise TingpaiError(
                    "{option} is for hands that wait, as those of {count} tiles do",
                    option=option,
                    count=self._size - 1,
                )
            if self.impossible and option in ("--waits", "--list"):
                raise TingpaiError("give --impossible or {option}, not both", option=option)

    def _subject(self, tiles: int, deals: int) -> CensusDocument:
        name = None if self._rule_set is None else self._rule_set.name
        return {"tiles": tiles, "rules": name, "full_set": self.full_set, "deals": deals}

    def _totals(self, total: Count, winning: Count | None = None) -> CensusDocument:
        document = self._subject(self._size, total.deals)
        document["hands"] = total.hands
        if winning is not None:
            document["winning"], document["winning_deals"] = winning.hands, winning.deals
            document["share"] = float(winning.share(total))
            document["probability"] = float(winning.probability(total))
        return document

    def _waiting(self, census: WaitingCensus) -> CensusDocument:
        document = self._totals(census.total)
        document["gates"] = _table(enumerate(census.gates), census.total)
        if self.impossible:
            document["impossible"] = list(map(_dots, census.impossible_waits(self.gates)))
        elif self.list_hands or self.gates is not None or self.waits is not None:
            hands = census.hands(gates=self.gates, waits=self._wanted_ranks())
            document["listed"] = [
                {
                    "hand": str(hand),
                    "gates": len(hand.waits),
                    "waits": _dots(hand.waits),
                    "deals": hand.deals,
                    "probability": float(hand.probability),
                }
                for hand in hands
            ]
        return document

    def _complete(self, census: CompleteCensus) -> CensusDocument:
        document = self._totals(census.total, census.winning)
        if self.list_hands:
            document["listed"] = [
                {"hand": str(hand), "deals": hand.deals, "probability": float(hand.probability)}
                for hand in census.hands()
            ]
        return document

    def _full_set(self, census: FullSetCensus) -> CensusDocument:
        if is_waiting_size(census.tiles):
            document = self._totals(census.total)
            document["gates"] = _table(enumerate(census.gates), census.total)
            for gates, example in census.examples.items():
                document["gates"][str(gates)]["example"] = str(example)
        else:
            document = self._totals(census.total, census.winning)
            shapes = (("+".join(names), count) for names, count in census.shapes.items())
            document["shapes"] = _table(shapes, census.total)
        document["shanten"] = _table(census.shanten.items(), census.total)
        return document

    def _one_hand(self, hand: Hand) -> CensusDocument:
        if self.tiles not in (None, len(hand.tiles)):
            raise TingpaiError(
                "the hand has {count} tiles, but --tiles is {tiles}",
                count=len(hand.tiles),
                tiles=self.tiles,
            )
        chances = hand_chances(hand, self._rule_set)
        chance = chances[-1] if self.full_set else chances[0]
        return self._subject(len(hand.tiles), chance.all_deals) | {
            "full_set": chance is chances[-1],
            "hand": str(Hand(sorted(hand.tiles))),
            "pool": chance.pool,
            "hand_deals": chance.deals,
            "probability": float(chance.probability),
        }

    def _wanted_ranks(self) -> set[int] | None:
        if self.waits is None:
            return None
        if not _RANKS.fullmatch(self.waits.strip()) or len(set(self.waits) & set("mps")) > 1:
            raise TingpaiError(
                "--waits takes ranks of one suit from 1 to 9, as in 258, not {waits!r}",
                waits=self.waits[:40],
            )
        ranks = {int(digit) for digit in self.waits if digit.isdigit()}
        if self.gates not in (None, len(ranks)):
            raise TingpaiError(
                "--waits names {count} gates, but --gates is {gates}",
                count=len(ranks),
                gates=self.gates,
            )
        return ranks


def census_rows(document: CensusDocument) -> tuple[list[str], Sequence[Mapping[str, object]]]:
    """What was asked for, as the columns and rows of one table."""
    if "hand" in document:
        return ["hand", "pool", "hand_deals", "deals", "probability"], [document]
    if "impossible" in document:
        rows = [{"gates": len(waits), "waits": waits} for waits in document["impossible"]]
        return ["gates", "waits"], rows
    if "listed" in document:
        waiting = ["gates", "waits"] * ("gates" in document)
        return ["hand", *waiting, "deals", "probability"], document["listed"]
    return ["table", "class", "hands", "deals", "share", "probability"], [
        {"table": name, "class": label, **row}
        for name, table in census_tables(document).items()
        for label, row in table.items()
    ]


def census_tables(document: CensusDocument) -> dict[str, dict[str, CensusClass]]:
    """The tables that split the hands into classes, by name."""
    tables = {str(name): document[name] for name in _TABLES if name in document}
    if not tables:
        total = Count(document["hands"], document["deals"])
        winning = Count(document["winning"], document["winning_deals"])
        tables["complete"] = _table([("yes", winning), ("no", total - winning)], total)
    return tables


def _table(counts: Iterable[tuple[object, Count]], total: Count) -> dict[str, CensusClass]:
    return {
        str(label): {
            "hands": count.hands,
            "deals": count.deals,
            "share": float(count.share(total)),
            "probability": float(count.probability(total)),
        }
        for label, count in counts
    }


def _dots(ranks: Iterable[int]) -> list[str]:
    return [f"{rank}p" for rank in ranks]
