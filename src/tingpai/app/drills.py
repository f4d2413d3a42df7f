"""Exercises. A kind, a rule set and a number name one; only mistakes have a schedule."""

from functools import lru_cache
from typing import Literal

from typing_extensions import TypedDict

from tingpai.answers import tables
from tingpai.answers.drills import MendDocument, mend_document, stance_line
from tingpai.answers.payments import win_notes
from tingpai.answers.question import SeatName, seat_name, tile_names
from tingpai.answers.review import VerdictDocument, verdict_document
from tingpai.answers.score import ScoreDocument, score_document
from tingpai.answers.waits import StandingDocument, standing_document, standing_text
from tingpai.app.calls import Calls, Language, Seed, Text, Word
from tingpai.app.progress import MistakeKey, Posed, find_mistake, schedule_of
from tingpai.coach.drill_making import make_drill
from tingpai.coach.drills import (
    WAIT_CLASSES,
    ChoiceDrill,
    ClassDrill,
    DrillKind,
    FanDrill,
    ScoreDrill,
    drill_kind,
    mistake_key,
    wait_class,
)
from tingpai.errors import TingpaiError
from tingpai.locales.names import pattern_name, unit_name
from tingpai.notation import read_tiles
from tingpai.notation.numbers import read_total
from tingpai.rules.actions import Action
from tingpai.rules.model import Rules
from tingpai.rules.sample_hands import playing_kinds
from tingpai.tiles import Seat

Kind = Literal[DrillKind, "mistakes"]
_made = lru_cache(maxsize=64)(make_drill)


class Exercise(TypedDict):
    """`kinds` are the tiles to choose from, and `classes` the classes of wait.

    `mistake` is a key that holds when other hands end, and `mistakes_left` counts this one too.
    """

    kind: DrillKind
    rules: str
    seat: SeatName
    round: SeatName
    position: tables.PositionDocument | None
    hand: tables.TilesDocument | None
    self_drawn: bool
    unit: str
    also: list[str]
    kinds: list[str]
    mistake: str | None
    next_mistake: str | None
    mistakes_left: int
    classes: list[str]


class Marking(TypedDict):
    right: bool
    verdict: VerdictDocument | None
    first_played: tables.MoveDocument | None
    waits: StandingDocument | None
    standing: str | None
    score: ScoreDocument | None
    mends: list[MendDocument]
    stance: str | None
    comes_back: str | None


class Drills(Calls):
    def show_drill(
        self,
        kind: Kind,
        number: Seed,
        rules: Word = "mcr",
        lang: Language = "en",
        mistake: MistakeKey | None = None,
        player: Word = "",
    ) -> Exercise:
        """The question, without its answer.

        `number` is a seed; or a mistake's place, from 0, which its key in `mistake` overrides.
        Mistakes are from your own games, and from the uploads in which you are `player`.
        """
        drill, following, left = self._drill(kind, number, rules, mistake, player)
        if isinstance(drill, ChoiceDrill):
            view = drill.view
            return {
                **_exercise("discard", view.rules, view.seat, view.round),
                "position": tables.position_document(view, lang),
                "mistake": mistake_key(view) if kind == "mistakes" else None,
                "next_mistake": following,
                "mistakes_left": left,
            }
        hand = tables.tiles_document(drill.solution.hand)
        if isinstance(drill, ClassDrill):
            shown = _exercise("classes", drill.rules, drill.seat, drill.round)
            return {**shown, "hand": hand, "classes": list(WAIT_CLASSES)}
        if not isinstance(drill, ScoreDrill):
            shown = _exercise(drill_kind(kind), drill.rules, drill.seat, drill.round)
            return {**shown, "hand": hand, "kinds": tile_names(playing_kinds(drill.rules))}
        win, family = drill.solution, drill.rules.family
        return {
            **_exercise("score", drill.rules, win.seat, win.round),
            "hand": hand,
            "self_drawn": win.discarder is None,
            "unit": unit_name(family, lang),
            "also": [pattern_name(key, family, lang) for key in drill.circumstances],
        }

    def answer_drill(
        self,
        kind: Kind,
        number: Seed,
        rules: Word = "mcr",
        lang: Language = "en",
        mistake: MistakeKey | None = None,
        player: Word = "",
        *,
        answer: Text | None,
    ) -> Marking:
        """The `answer` is a move, tiles, a total or a class of wait; or null, to give up."""
        drill = self._drill(kind, number, rules, mistake, player).drill
        answer = (answer or "").strip()
        marking = Marking(
            right=False,
            verdict=None,
            first_played=None,
            waits=None,
            standing=None,
            score=None,
            mends=[],
            stance=None,
            comes_back=None,
        )
        if isinstance(drill, ChoiceDrill):
            verdict = drill.check(Action.parse(answer) if answer else None)
            marking["right"] = bool(answer) and not verdict.is_fault
            marking["verdict"] = verdict_document(verdict, lang)
            marking["stance"] = stance_line(drill.view, verdict.choices, lang)
            if drill.first_played:
                marking["first_played"] = tables.move_document(drill.first_played)
                due = schedule_of(self._store).note(mistake_key(drill.view), marking["right"])
                marking["comes_back"] = due.astimezone().date().isoformat()
        elif not isinstance(drill, ScoreDrill):
            if isinstance(drill, ClassDrill):
                marking["right"] = bool(answer) and drill.check(wait_class(answer))
            else:
                marking["right"] = bool(answer) and drill.check(read_tiles(answer))
            if isinstance(drill, FanDrill):
                marking["mends"] = [mend_document(each, drill.rules, lang) for each in drill.mends]
            marking["waits"] = standing_document(drill.solution, lang)
            marking["standing"] = standing_text(drill.solution, drill.rules, lang)
        else:
            win, total = drill.solution, read_total(answer)
            if answer and total is None:
                raise TingpaiError("a total is a whole number, not {answer!r}", answer=answer[:20])
            marking["right"] = total is not None and drill.check(total)
            marking["score"] = score_document(
                win, drill.rules, lang, win_notes(win, drill.rules, lang)
            )
        return marking

    def _drill(self, kind: Kind, number: int, rules: str, key: str | None, player: str) -> Posed:
        if kind == "mistakes":
            return find_mistake(self._store, player, number, key)
        return Posed(_made(drill_kind(kind, "mistakes"), self._store.rules(rules), number))


def _exercise(kind: DrillKind, rules: Rules, seat: Seat, round: Seat) -> Exercise:
    """With nothing to show yet."""
    return {
        "kind": kind,
        "rules": rules.name,
        "seat": seat_name(seat),
        "round": seat_name(round),
        "position": None,
        "hand": None,
        "self_drawn": False,
        "unit": "",
        "also": [],
        "kinds": [],
        "mistake": None,
        "next_mistake": None,
        "mistakes_left": 0,
        "classes": [],
    }
