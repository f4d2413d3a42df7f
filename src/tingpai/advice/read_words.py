"""Reads and stances, put into words."""

from __future__ import annotations

from tingpai.advice.reads import Stance
from tingpai.advice.results import Read
from tingpai.locales.names import amount
from tingpai.locales.phrases import percent, say, small_percent
from tingpai.notation import TileWriter, write_tiles


def build_name(read: Read, lang: str) -> str:
    return say(f"read.{read.kind}", lang, suit=_suit_name(read, lang))


def _suit_name(read: Read, lang: str) -> str:
    return read.suit and say(f"read.suit.{read.suit}", lang)


def read_text(read: Read, family: str, lang: str, write: TileWriter = write_tiles) -> str:
    first, *more = (
        say(
            f"clue.{clue.kind}",
            lang,
            count=clue.count,
            among=clue.among,
            suit=_suit_name(read, lang),
            tile=write([clue.tile]) if clue.tile else "",
        )
        for clue in read.clues
    )
    return say(
        "read",
        lang,
        clues=say("clue.and", lang, first=first, second=more[0]) if more else first,
        build=build_name(read, lang),
        # The model is true to about five points.
        chance=percent(min(round(20 * read.chance), 19) / 20),
        total=amount(read.total, family, lang),
        cost=read.cost,
    )


def stance_text(stance: Stance, lang: str, write: TileWriter = write_tiles) -> str:
    best, other = stance.best.risk, stance.other.risk
    assert best and other
    return say(
        f"stance.{stance.kind}",
        lang,
        tile=write([best.tile]),
        risk=small_percent(best.chance),
        cost=f"{best.cost:.0f}",
        wins=percent(stance.best.win_chance),
        other=write([other.tile]),
        other_risk=small_percent(other.chance),
        other_cost=f"{other.cost:.0f}",
        other_wins=percent(stance.other.win_chance),
    )
