"""What the last hands of a match ask for, as data and in words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from typing_extensions import TypedDict

from tingpai.advice.facts import target_name
from tingpai.advice.results import Choice, Need, RankAdvice
from tingpai.answers.question import SeatName, seat_name
from tingpai.answers.waits import TargetDocument, target_document
from tingpai.locales.names import amount
from tingpai.locales.phrases import say
from tingpai.notation import TileWriter, write_tiles
from tingpai.rules.actions import action_text
from tingpai.tiles import Seat


class NeedDocument(TypedDict):
    """The least totals that reach a rank. A way that no total serves is null, or left out."""

    rank: int
    self_drawn: int | None
    on_discard: dict[SeatName, int]


class RankDocument(TypedDict):
    """`move` is the best for table points, and `targets` are its plans for a total of `aim`."""

    rank: int
    hands_left: int
    needs: list[NeedDocument]
    drops: dict[SeatName, int]
    move: str
    aim: int | None
    targets: list[TargetDocument]
    lines: list[str]


def rank_document(advice: RankAdvice, best: Choice, lang: str) -> RankDocument:
    return {
        "rank": advice.rank,
        "hands_left": advice.hands_left,
        "needs": [
            {
                "rank": need.rank,
                "self_drawn": need.totals.get(None),
                "on_discard": {seat_name(way): n for way, n in need.totals.items() if way},
            }
            for need in advice.needs
        ],
        "drops": {seat_name(seat): total for seat, total in advice.drops.items()},
        "move": str(advice.choice.move),
        "aim": advice.aim,
        "targets": [target_document(t, lang) for t in advice.choice.targets if advice.aim],
        "lines": [*standing_lines(advice, best.reason.family, lang), move_line(advice, best, lang)],
    }


def standing_lines(advice: RankAdvice, family: str, lang: str) -> Iterator[str]:
    place = say(f"rank.{advice.rank}", lang)
    opening = "rank.later" if advice.hands_left else "rank.last"
    yield say(opening, lang, rank=place, count=advice.hands_left)
    for need in advice.needs:
        yield _need_text(need, family, lang)
    if advice.drops:
        ways = _ways(dict(advice.drops.items()), "rank.to", family, lang)
        yield say("rank.drops", lang, ways=ways)


def move_line(advice: RankAdvice, best: Choice, lang: str, write: TileWriter = write_tiles) -> str:
    """`best` is the best choice for points."""
    choice, family = advice.choice, best.reason.family
    key = "rank.same" if choice.move is best.move else "rank.instead"
    aims = advice.aim is not None and bool(choice.targets)
    return say(
        f"{key}.aim" if aims else key,
        lang,
        action=action_text(choice.move, lang, write),
        other=action_text(best.move, lang, write),
        total=amount(advice.aim or 0, family, lang),
        name=target_name(choice.targets[0], lang) if aims else "",
    )


def _need_text(need: Need, family: str, lang: str) -> str:
    ways = _ways(need.totals, "rank.from", family, lang)
    key = "rank.needs" if ways else "rank.too-far"
    return say(key, lang, rank=say(f"rank.{need.rank}", lang), ways=ways)


def _ways(totals: dict[Seat | None, int], key: str, family: str, lang: str) -> str:
    """The cheapest first. Seats that need the same total are named together."""
    seats = sorted((way for way in totals if way), key=totals.__getitem__)
    parts = [(totals[None], "rank.self-drawn", "")] if None in totals else []
    for total, alike in groupby(seats, totals.__getitem__):
        names = [say("rank.seat", lang, seat=say(f"seat.{seat}", lang)) for seat in alike]
        who = say("rank.anybody", lang) if len(names) == 3 else say("rank.or", lang).join(names)
        parts.append((total, key, who))
    return say("list-separator", lang).join(
        say(key, lang, total=amount(total, family, lang), seats=who)
        for total, key, who in sorted(parts)
    )
