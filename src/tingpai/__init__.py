"""An engine, coach and AI for Chinese-family mahjong, which measures the way to a legal win.

Whatever `__all__` does not list is internal, and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tingpai.advice.for_hand import advise
from tingpai.advice.for_view import advise_view
from tingpai.advice.results import Choice, Threats, Waits
from tingpai.advice.waits import waits
from tingpai.bots.base import Bot
from tingpai.bots.registry import make_bot
from tingpai.bots.runner import play_game
from tingpai.errors import HandError, IllegalActionError, TingpaiError
from tingpai.hand import Hand
from tingpai.moved import keep_old_names
from tingpai.pickling import installed_version
from tingpai.rules.actions import Action, ActionKind
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules
from tingpai.rules.score import Score
from tingpai.rules.score_hand import score
from tingpai.search.shanten import shanten, useful_tiles
from tingpai.table.game import Game, View
from tingpai.table.match import Match
from tingpai.table.record import Event, EventKind, Record, Result
from tingpai.table.replay import replay
from tingpai.tiles import Meld, MeldKind, Seat, Tile

if TYPE_CHECKING:
    from tingpai.advice.described_table import make_view
    from tingpai.advice.master import read_threats
    from tingpai.arena.run import run_arena
    from tingpai.arena.standings import ArenaResult
    from tingpai.coach.reviewing import Review, review
    from tingpai.maths.full_set import FullSetCensus
    from tingpai.maths.odds import DrawOdds
    from tingpai.maths.one_suit import one_suit_census
    from tingpai.records.drafts import RecordError
    from tingpai.records.reading import read_records
    from tingpai.records.writing import write_records

    __version__: str

__all__ = [
    "Action",
    "ActionKind",
    "ArenaResult",
    "Bot",
    "Choice",
    "DrawOdds",
    "Event",
    "EventKind",
    "FullSetCensus",
    "Game",
    "Hand",
    "HandError",
    "IllegalActionError",
    "Match",
    "Meld",
    "MeldKind",
    "Record",
    "RecordError",
    "Result",
    "Review",
    "Rules",
    "Score",
    "Seat",
    "Threats",
    "Tile",
    "TingpaiError",
    "View",
    "Waits",
    "advise",
    "advise_view",
    "load_rules",
    "make_bot",
    "make_view",
    "one_suit_census",
    "play_game",
    "read_records",
    "read_threats",
    "replay",
    "review",
    "run_arena",
    "score",
    "shanten",
    "useful_tiles",
    "waits",
    "write_records",
]

keep_old_names()

# Imported when first used, to keep start-up quick.
_LATE = {
    "make_view": "tingpai.advice.described_table",
    "read_threats": "tingpai.advice.master",
    "Review": "tingpai.coach.reviewing",
    "review": "tingpai.coach.reviewing",
    "ArenaResult": "tingpai.arena.standings",
    "DrawOdds": "tingpai.maths.odds",
    "FullSetCensus": "tingpai.maths.full_set",
    "one_suit_census": "tingpai.maths.one_suit",
    "RecordError": "tingpai.records.drafts",
    "read_records": "tingpai.records.reading",
    "run_arena": "tingpai.arena.run",
    "write_records": "tingpai.records.writing",
}


def __getattr__(name: str) -> object:
    if name == "__version__":
        return installed_version()
    if name not in _LATE:
        raise AttributeError(f"module 'tingpai' has no attribute {name!r}")
    return getattr(import_module(_LATE[name]), name)
