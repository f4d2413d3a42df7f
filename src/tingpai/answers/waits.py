"""How far a hand is from a win, and what it waits on."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NotRequired, cast

from typing_extensions import TypedDict

from tingpai.advice.facts import Target, sum_text
from tingpai.advice.reasons import with_bar_text
from tingpai.advice.results import Choice, Waits
from tingpai.advice.waits import waits
from tingpai.answers.question import Question, SeatName, Words, by_tile_name, tile_names
from tingpai.answers.score import PatternValue
from tingpai.locales.names import amount, pattern_name
from tingpai.locales.phrases import say
from tingpai.notation import TileWriter, write_tiles
from tingpai.rules.model import Rules


class WaitDocument(TypedDict):
    tile: str
    left: int
    discard_total: int | None
    self_draw_total: int | None
    legal_on_discard: bool
    legal_self_drawn: bool
    discard_basic: int | None
    self_draw_basic: int | None
    barred: bool


class TargetDocument(TypedDict):
    key: str | None
    name: str | None
    share: float
    total: int
    missing: list[str]
    spare: list[str]
    groups: list[list[str]]
    patterns: list[PatternValue]
    sum: str


class Distances(TypedDict):
    shanten: int
    legal_shanten: int | None
    useful: list[str]
    useful_left: dict[str, int]
    useful_count: int
    legal_useful: list[str] | None
    legal_useful_left: dict[str, int] | None
    legal_useful_count: int | None


class _Standing(Distances):
    hand: str
    needs_melds: bool
    ready: bool
    wait_type: str | None
    wait_shape: list[str]
    waits: list[WaitDocument]
    mends: list[TargetDocument]


class AfterDiscard(_Standing):
    tile: str


class StandingDocument(_Standing):
    discards: NotRequired[list[AfterDiscard]]


class WaitsDocument(StandingDocument):
    rules: str
    seat: SeatName
    round: SeatName


@dataclass(frozen=True, kw_only=True)
class WaitsQuestion(Question):
    seen: Words = ""
    discarded: Words = ""
    missing: str | None = None

    def answer(self) -> Waits:
        return waits(
            self.parsed_hand(),
            self.rule_set(),
            seen=self.tiles("seen"),
            seat=self.wind("seat"),
            round=self.wind("round"),
            flowers=self.parsed_flowers(),
            discarded=self.tiles("discarded"),
            missing=self.missing,
        )

    def document(self) -> WaitsDocument:
        result = self.answer()
        return {**self.circumstances(result.hand), **standing_document(result, self.lang)}


def standing_document(result: Waits, lang: str) -> StandingDocument:
    document = cast(StandingDocument, _standing(result, lang))
    if not result.hand.is_waiting:
        document["discards"] = [
            {"tile": str(tile), **_standing(after, lang)} for tile, after in result.discards.items()
        ]
    return document


def _standing(result: Waits, lang: str) -> _Standing:
    return {
        "hand": str(result.hand),
        **distances(result),
        "needs_melds": result.needs_melds,
        "ready": result.ready,
        "wait_type": result.wait_type,
        "wait_shape": tile_names(result.wait_shape),
        "waits": [
            {
                "tile": str(wait.tile),
                "left": wait.left,
                "discard_total": wait.discard_total,
                "self_draw_total": wait.self_draw_total,
                "legal_on_discard": wait.legal_on_discard,
                "legal_self_drawn": wait.legal_self_drawn,
                "discard_basic": wait.discard_basic,
                "self_draw_basic": wait.self_draw_basic,
                "barred": wait.barred,
            }
            for wait in result.waits
        ],
        "mends": [target_document(target, lang) for target in result.mends],
    }


def distances(found: Waits | Choice) -> Distances:
    """The useful kinds as a list, and beside it the unseen copies of each and of all."""
    legal = found.legal_useful
    return {
        "shanten": found.shanten,
        "legal_shanten": found.legal_shanten,
        "useful": tile_names(found.useful),
        "useful_left": by_tile_name(found.useful),
        "useful_count": sum(found.useful.values()),
        "legal_useful": None if legal is None else tile_names(legal),
        "legal_useful_left": None if legal is None else by_tile_name(legal),
        "legal_useful_count": None if legal is None else sum(legal.values()),
    }


def target_document(target: Target, lang: str) -> TargetDocument:
    return {
        "key": target.key,
        "name": target.key and pattern_name(target.key, target.family, lang),
        "share": target.share,
        "total": target.total,
        "missing": tile_names(target.missing),
        "spare": tile_names(target.spare),
        "groups": [tile_names(group) for group in target.groups],
        "patterns": [
            {
                "key": key,
                "name": pattern_name(key, target.family, lang),
                "points": points,
                "count": count,
            }
            for key, count, points in target.patterns
        ],
        "sum": sum_text(target, lang),
    }


def standing_of(result: Waits) -> tuple[str, str]:
    """The key of a phrase that sums the hand up, and green, red or no colour for it."""
    if result.shanten > 0:
        return "waits.not-ready", ""
    if result.needs_melds:
        return "waits.complete-by-shape" if result.shanten else "waits.ready-by-shape", ""
    if result.shanten < 0:
        legal = result.legal_shanten == result.shanten
        return ("waits.complete", "green") if legal else ("waits.complete-under-minimum", "red")
    if result.discards:
        ready = any(after.ready for after in result.discards.values())
        return ("waits.ready-after-discard", "green") if ready else ("waits.not-ready", "red")
    if result.bar:
        return ("waits.ready", "yellow") if result.ready else ("waits.not-ready", "red")
    if result.ready:
        by_discard = any(wait.left and wait.legal_on_discard for wait in result.waits)
        return ("waits.ready", "green") if by_discard else ("waits.ready-self-draw", "yellow")
    could_win = any(wait.legal_on_discard or wait.legal_self_drawn for wait in result.waits)
    return "waits.all-gone" if could_win else "waits.under-minimum", "red"


def standing_text(
    result: Waits, rules: Rules, lang: str = "en", write: TileWriter = write_tiles
) -> str:
    text = say(standing_of(result)[0], lang, minimum=amount(rules.minimum, rules.family, lang))
    return with_bar_text(text, result.bar, lang, write)
