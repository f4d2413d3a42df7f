"""How far a hand is from a win, and what it waits on."""

from __future__ import annotations

from dataclasses import dataclass

from tingpai.advice.reasons import Target, with_bar_text
from tingpai.advice.results import TilesLeft, Waits
from tingpai.advice.waits import waits
from tingpai.answers.question import Document, Question, Words, tile_names
from tingpai.locales.names import amount, pattern_name
from tingpai.locales.phrases import say
from tingpai.notation import TileWriter, write_tiles
from tingpai.rules.model import Rules


@dataclass(frozen=True, kw_only=True)
class WaitsQuestion(Question):
    seen: Words = ""
    discarded: Words = ""

    def answer(self) -> Waits:
        return waits(
            self.parsed_hand(),
            self.rule_set(),
            seen=self.tiles("seen"),
            seat=self.wind("seat"),
            round=self.wind("round"),
            flowers=self.parsed_flowers(),
            discarded=self.tiles("discarded"),
        )

    def document(self) -> Document:
        result = self.answer()
        return self.circumstances(result.hand) | waits_document(result, self.lang)


def waits_document(result: Waits, lang: str = "en") -> Document:
    document = {
        "hand": str(result.hand),
        "shanten": result.shanten,
        "legal_shanten": result.legal_shanten,
        "needs_melds": result.needs_melds,
        **tiles_left_entries("useful", result.useful),
        **tiles_left_entries("legal_useful", result.legal_useful),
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
    if not result.hand.is_waiting:
        document["discards"] = [
            {"tile": str(tile), **waits_document(after, lang)}
            for tile, after in result.discards.items()
        ]
    return document


def tiles_left_entries(key: str, left: TilesLeft | None) -> Document:
    """The kinds as a list, and beside it the unseen copies of each and of all."""
    if left is None:
        return dict.fromkeys([key, f"{key}_left", f"{key}_count"])
    return {
        key: tile_names(left),
        f"{key}_left": {str(tile): count for tile, count in left.items()},
        f"{key}_count": sum(left.values()),
    }


def target_document(target: Target, lang: str = "en") -> Document:
    return {
        "key": target.key,
        "name": target.key and pattern_name(target.key, target.family, lang),
        "share": target.share,
        "total": target.total,
        "missing": tile_names(target.missing),
        "spare": tile_names(target.spare),
        "groups": [tile_names(group) for group in target.groups],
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
