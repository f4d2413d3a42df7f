"""What an exercise teaches, once it is answered."""

from __future__ import annotations

from collections.abc import Sequence

from typing_extensions import TypedDict

from tingpai.advice.facts import Earned, patterns_text
from tingpai.advice.read_words import read_text, stance_text
from tingpai.advice.reads import named_reads, stance_of
from tingpai.advice.results import Choice
from tingpai.coach.drills import Mend
from tingpai.locales.phrases import say
from tingpai.notation import TileWriter, write_tiles
from tingpai.rules.model import Rules
from tingpai.table.game import View


class MendDocument(TypedDict):
    draw: str
    discard: str
    win: str
    total: int
    text: str


def mend_document(mend: Mend, rules: Rules, lang: str) -> MendDocument:
    return {
        "draw": str(mend.draw),
        "discard": str(mend.discard),
        "win": str(mend.win.win),
        "total": mend.win.total,
        "text": mend_text(mend, rules, lang),
    }


def mend_text(mend: Mend, rules: Rules, lang: str, write: TileWriter = write_tiles) -> str:
    earned = [Earned(each.key, each.count, each.points) for each in mend.win.patterns]
    return say(
        "drill.mend",
        lang,
        draw=write([mend.draw]),
        discard=write([mend.discard]),
        win=write([mend.win.win]),
        sum=patterns_text(earned, mend.win.total, rules.family, lang),
    )


def stance_line(
    view: View, choices: Sequence[Choice], lang: str, write: TileWriter = write_tiles
) -> str | None:
    """Whether to push or to fold, after what the threat shows. None where that is no question."""
    stance = stance_of(choices)
    risk = stance and (stance.best if stance.kind == "push" else stance.other).risk
    if not (stance and risk) or stance.kind == "safe":
        return None
    words = stance_text(stance, lang, write)
    for read in named_reads(view, risk.seat)[:1]:
        shown, seat = (
            read_text(read, view.rules.family, lang, write),
            say(f"seat.{risk.seat}", lang),
        )
        return say("read.then", lang, seat=seat, read=shown, stance=words)
    return words
