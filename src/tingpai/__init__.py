"""An engine, coach and AI for Chinese-family mahjong, which measures the way to a legal win.

Whatever `__all__` does not list is internal, and may change in any release.
"""

from tingpai.analysis.advice import advise
from tingpai.analysis.results import Choice, Waits
from tingpai.analysis.shanten import shanten, useful_tiles
from tingpai.analysis.waits import waits
from tingpai.errors import TingpaiError
from tingpai.hand import Hand
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules
from tingpai.rules.score import Score, score
from tingpai.tiles import Meld, MeldKind, Seat, Tile

__all__ = [
    "Choice",
    "Hand",
    "Meld",
    "MeldKind",
    "Rules",
    "Score",
    "Seat",
    "Tile",
    "TingpaiError",
    "Waits",
    "advise",
    "load_rules",
    "score",
    "shanten",
    "useful_tiles",
    "waits",
]
