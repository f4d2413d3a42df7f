"""The kinds of exercise, and how an answer to each is marked."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from tingpai.advice.master import master_choices
from tingpai.advice.results import Waits
from tingpai.coach.reviewing import Verdict, grade_decision
from tingpai.errors import IllegalActionError, TingpaiError, did_you_mean
from tingpai.locales.phrases import PHRASES
from tingpai.messages import listed
from tingpai.rules.actions import Action
from tingpai.rules.model import Rules
from tingpai.rules.score import Score
from tingpai.table.decisions import Decision
from tingpai.table.game import View
from tingpai.tiles import Seat, Tile

DrillKind = Literal["discard", "waits", "score", "claims", "defence", "fan", "classes"]
DRILL_KINDS: tuple[DrillKind, ...] = get_args(DrillKind)
# Those of chapter 4 of Korean 2-Point Mahjong.
WAIT_CLASSES = (
    *("single", "edge", "closed", "open", "dual-pair"),
    *("double-pair", "closed-complex", "multi-faceted"),
)


@dataclass(frozen=True, slots=True)
class ChoiceDrill:
    """What should this seat do?"""

    view: View
    first_played: Action | None = None  # where it comes from the player's own game

    def check(self, answer: Action | None) -> Verdict:
        """With no answer, the verdict is on the best move."""
        answer = answer or master_choices(self.view)[0].move
        if answer not in self.view.legal_actions():
            raise IllegalActionError(
                "{seat} cannot {answer} here", seat=self.view.seat, answer=answer
            )
        return grade_decision(Decision(self.view, answer, 0, 0))


@dataclass(frozen=True, slots=True)
class WaitsDrill:
    """Which tiles complete this hand?"""

    rules: Rules
    seat: Seat
    round: Seat
    solution: Waits

    def check(self, answer: Iterable[Tile]) -> bool:
        return set(answer) == {wait.tile for wait in self.solution.waits}


@dataclass(frozen=True, slots=True)
class ScoreDrill:
    """What is this win worth?"""

    rules: Rules
    solution: Score
    circumstances: tuple[str, ...]  # the keys of the patterns that the tiles cannot show

    def check(self, answer: int) -> bool:
        return answer == self.solution.total


@dataclass(frozen=True, slots=True)
class ClassDrill:
    """Which class of wait is this?"""

    rules: Rules
    seat: Seat
    round: Seat
    solution: Waits

    def check(self, answer: str) -> bool:
        return answer == self.solution.wait_type


class Mend(NamedTuple):
    draw: Tile
    discard: Tile
    win: Score  # the best that the hand can then make on a discard


@dataclass(frozen=True, slots=True)
class FanDrill:
    """This hand waits, but is too cheap to win on a discard. Which draw would mend that?"""

    rules: Rules
    seat: Seat
    round: Seat
    solution: Waits
    mends: tuple[Mend, ...]

    def check(self, answer: Iterable[Tile]) -> bool:
        """One is enough."""
        return set() < set(answer) <= {mend.draw for mend in self.mends}


Drill = ChoiceDrill | WaitsDrill | ScoreDrill | ClassDrill | FanDrill


def mistake_key(view: View) -> str:
    position = f"{view.rules.name} {view.seat} {view.round} {view.hand} {view.events}"
    return hashlib.sha256(position.encode()).hexdigest()[:12]


def wait_class(text: str) -> str:
    """By its key, its number from 1, or its name in any language."""

    def bare(name: str) -> str:
        return re.sub(r"[\W_]|wait", "", unicodedata.normalize("NFKC", name).lower())

    for number, key in enumerate(WAIT_CLASSES, 1):
        if bare(text) in map(bare, (key, str(number), *PHRASES[f"wait.{key}"])):
            return key
    raise TingpaiError("a class of wait is one of {choices}", choices=listed(WAIT_CLASSES))


def drill_kind(name: str, *others: str) -> DrillKind:
    for kind in DRILL_KINDS:
        if name == kind:
            return kind
    known = (*DRILL_KINDS, *others)
    raise TingpaiError(
        "a drill is one of {choices}, not {name!r}{hint}",
        choices=listed(known),
        name=name,
        hint=did_you_mean(name, known),
    )
