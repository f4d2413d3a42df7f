"""Exercises. A kind, a rule set and a number name one, so nothing is kept."""

from functools import lru_cache
from typing import Literal

from typing_extensions import TypedDict

from tingpai.answers import tables
from tingpai.answers.payments import win_notes
from tingpai.answers.question import SeatName, seat_name, tile_names
from tingpai.answers.review import VerdictDocument, verdict_document
from tingpai.answers.score import ScoreDocument, score_document
from tingpai.answers.waits import StandingDocument, standing_document, standing_text
from tingpai.app.calls import Calls, Language, Seed, Text, Word
from tingpai.app.mistakes import MistakeKey, find_mistake, mistake_key
from tingpai.coach.drills import (
    ChoiceDrill,
    Drill,
    DrillKind,
    WaitsDrill,
    drill_kind,
    make_drill,
    playing_kinds,
)
from tingpai.errors import TingpaiError
from tingpai.locales.names import pattern_name, unit_name
from tingpai.notation import read_tiles
from tingpai.notation.numbers import read_total
from tingpai.rules.actions import Action
from tingpai.rules.model import Rules
from tingpai.tiles import Seat

Kind = Literal[DrillKind, "mistakes"]
_made = lru_cache(maxsize=64)(make_drill)


class Exercise(TypedDict):
    """`kinds` are the tiles to choose from. `mistake` is a key that holds when other hands end."""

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


class Marking(TypedDict):
    right: bool
    verdict: VerdictDocument | None
    first_played: tables.MoveDocument | None
    waits: StandingDocument | None
    standing: str | None
    score: ScoreDocument | None


class Drills(Calls):
    def show_drill(
        self,
        kind: Kind,
        number: Seed,
        rules: Word = "mcr",
        lang: Language = "en",
        mistake: MistakeKey | None = None,
    ) -> Exercise:
        """The question, without its answer.

        `number` is a seed; or a mistake's place, from 0, which its key in `mistake` overrides.
        """
        drill, following = self._drill(kind, number, rules, mistake)
        if isinstance(drill, ChoiceDrill):
            view = drill.view
            return {
                **_exercise("discard", view.rules, view.seat, view.round),
                "position": tables.position_document(view, lang),
                "mistake": mistake_key(view) if kind == "mistakes" else None,
                "next_mistake": following,
            }
        hand = tables.tiles_document(drill.solution.hand)
        if isinstance(drill, WaitsDrill):
            shown = _exercise("waits", drill.rules, drill.seat, drill.round)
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
        *,
        answer: Text | None,
    ) -> Marking:
        """The `answer` is a move, tiles or a total; or null, to give up."""
        drill, _ = self._drill(kind, number, rules, mistake)
        answer = (answer or "").strip()
        marking = Marking(
            right=False, verdict=None, first_played=None, waits=None, standing=None, score=None
        )
        if isinstance(drill, ChoiceDrill):
            verdict = drill.check(Action.parse(answer) if answer else None)
            marking["right"] = bool(answer) and not verdict.is_fault
            marking["verdict"] = verdict_document(verdict, lang)
            if drill.first_played:
                marking["first_played"] = tables.move_document(drill.first_played)
        elif isinstance(drill, WaitsDrill):
            marking["right"] = bool(answer) and drill.check(read_tiles(answer))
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

    def _drill(
        self, kind: Kind, number: int, rules: str, mistake: str | None
    ) -> tuple[Drill, str | None]:
        """With the key of the next mistake."""
        if kind == "mistakes":
            return find_mistake(self._store, number, mistake)
        return _made(drill_kind(kind, "mistakes"), self._store.rules(rules), number), None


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
    }
