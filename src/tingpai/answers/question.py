"""What every question about a hand has: its text, the rules, the winds and the language."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any, Literal, Self, TypeVar, cast

from typing_extensions import TypedDict

from tingpai.errors import NotationError, TingpaiError, did_you_mean
from tingpai.hand import Hand
from tingpai.locales.languages import language
from tingpai.messages import Message, listed
from tingpai.notation import WrittenHand, read_hand, read_tiles, write_tiles
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules
from tingpai.tiles import Seat, Tile

SeatName = Literal["E", "S", "W", "N"]
Words = str | list[str]
Figure = TypeVar("Figure", int, float)

# For each type that a field may have: the JSON values that suit it, and how to ask for them.
_JSON_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "str": ((str,), Message("text")),
    "str | Rules": ((str,), Message("text")),
    "str | int": ((str, int), Message("a whole number")),
    "int": ((int,), Message("a whole number")),
    "bool": ((bool,), Message("true or false")),
    "Words": ((str, list), Message("text or a list of texts")),
    "Words | int": ((str, list, int), Message("a count, text or a list of texts")),
}

# A batch reads each rule file once.
_rules_named = lru_cache(maxsize=32)(load_rules)


class Circumstances(TypedDict):
    hand: str
    rules: str
    seat: SeatName
    round: SeatName


@dataclass(frozen=True, kw_only=True)
class Question(ABC):
    """The fields are the command's options, as the user wrote them."""

    hand: Words = ""
    rules: str | Rules = "mcr"
    seat: str | None = None
    round: str | None = None
    flowers: Words | int | None = None
    notation: str | None = None
    lang: str = "en"
    style: str = "standard"

    @abstractmethod
    def document(self) -> Mapping[str, object]:
        """The answer, as JSON data."""

    @classmethod
    def among(cls, values: Mapping[str, Any], **changes: Any) -> Self:
        """From those of the values that are named as its fields, and are not None."""
        names = (entry.name for entry in fields(cls))
        return cls(
            **{name: values[name] for name in names if values.get(name) is not None} | changes
        )

    def with_options(self, options: Mapping[str, object]) -> Self:
        """As `with_values`, for a line of a batch, which is checked as a whole."""
        question = self.with_values(options)
        if not question.has_subject():
            raise TingpaiError("the key 'hand' is missing or empty")
        question.check_settings()
        return question

    def with_values(self, options: Mapping[str, object]) -> Self:
        """This question with the values of a JSON object. A null leaves a value as it is."""
        # A field that would be a Python keyword ends with an underscore.
        known = {entry.name.rstrip("_"): entry for entry in fields(self)}
        changes: dict[str, Any] = {}
        for key, value in options.items():
            if key not in known:
                hint = did_you_mean(key, known) or Message(
                    "; the keys are {keys}", keys=listed(known)
                )
                raise TingpaiError("there is no key {key!r}{hint}", key=key[:40], hint=hint)
            # Spreadsheets and data frames write 2 as 2.0.
            if isinstance(value, float) and value.is_integer():
                value = int(value)
            if value is not None:
                _check_type(key, value, str(known[key].type).removesuffix(" | None"))
                changes[known[key].name] = value
        return replace(self, **changes)

    def has_subject(self) -> bool:
        return bool(self.hand)

    def check_settings(self) -> None:
        """Refuse the options that no hand could make right."""
        self.rule_set()
        language(self.lang)
        read_tiles("1m", self.notation)
        write_tiles((), self.style)
        self.wind("seat")
        self.wind("round")

    def rule_set(self) -> Rules:
        return _rules_named(self.rules)

    def parsed_hand(self) -> Hand:
        return Hand.parse(_joined(self.hand), self.notation)

    def parsed_flowers(self) -> tuple[Tile, ...] | int | None:
        if self.flowers is None or isinstance(self.flowers, int):
            return self.flowers
        text = _joined(self.flowers).strip()
        if text.removeprefix("-").isdecimal() and len(text) < 9:
            return int(text)
        return self.tiles("flowers")

    def text(self, option: str) -> str:
        return _joined(getattr(self, option) or "")

    def written(self, option: str) -> WrittenHand:
        """Melds and tiles that need not make a hand."""
        text = self.text(option)
        with self._naming(option):
            return read_hand(text, self.notation) if text.strip() else WrittenHand()

    def tiles(self, option: str) -> tuple[Tile, ...]:
        text = self.text(option)
        with self._naming(option):
            return read_tiles(text, self.notation) if text.strip() else ()

    def tile(self, option: str) -> Tile | None:
        text = getattr(self, option)
        with self._naming(option):
            return None if text is None else Tile.parse(text, self.notation)

    def wind(self, option: str) -> Seat | None:
        text = getattr(self, option)
        with self._naming(option):
            return None if text is None else Seat.parse(text)

    def winds(self, hand: Hand | None) -> tuple[Seat, Seat]:
        """The seat and the round: as given, else as the hand's text has them, else East."""
        written = hand.context if hand else None
        seat = self.wind("seat") or (written and written.seat) or Seat.E
        return seat, self.wind("round") or (written and written.round) or Seat.E

    def circumstances(self, hand: Hand) -> Circumstances:
        return circumstances(hand, self.rule_set(), *self.winds(hand))

    def label(self, option: str) -> str:
        """What the user knows an option as."""
        return f"--{option}"

    @contextmanager
    def _naming(self, option: str) -> Iterator[None]:
        """Say which option an error is about."""
        try:
            yield
        except NotationError as error:
            problem = Message("{place}: {problem}", place=self.label(option), problem=error.problem)
            raise NotationError(problem, error.text, error.position) from error
        except TingpaiError as error:
            raise TingpaiError(
                "{place}: {problem}", place=self.label(option), problem=error
            ) from error


def circumstances(hand: Hand, rules: Rules, seat: Seat, round: Seat) -> Circumstances:
    """The keys that open an answer."""
    return {
        "hand": str(hand),
        "rules": rules.name,
        "seat": seat_name(seat),
        "round": seat_name(round),
    }


def seat_name(seat: Seat) -> SeatName:
    return cast(SeatName, str(seat))


def tile_names(tiles: Iterable[Tile]) -> list[str]:
    return [str(tile) for tile in tiles]


def by_tile_name(figures: Mapping[Tile, Figure]) -> dict[str, Figure]:
    return {str(tile): figure for tile, figure in figures.items()}


def _joined(words: Words) -> str:
    return words if isinstance(words, str) else " ".join(words)


def _check_type(key: str, value: object, field_type: str) -> None:
    types, wanted = _JSON_TYPES[field_type]
    mixed_list = isinstance(value, list) and not all(isinstance(item, str) for item in value)
    if type(value) not in types or mixed_list:
        given = json.dumps(value, ensure_ascii=False, default=repr)[:40]
        raise TingpaiError(
            "{key!r} must be {wanted}, not {given}", key=key, wanted=wanted, given=given
        )
