"""Playing against the bots. A game's file is its only state, so any restart resumes it."""

import secrets
from typing import Annotated

from annotated_types import Len
from typing_extensions import TypedDict

from tingpai.answers import tables
from tingpai.answers.advice import AdviceDocument, advice_document, advice_on
from tingpai.answers.question import SeatName
from tingpai.answers.review import VerdictDocument, verdict_document
from tingpai.app.calls import Calls, Fault, Language, Limit, Seed, Skip, Word, addressable, fault
from tingpai.app.sitting import BotName, Sitting, are_built_in
from tingpai.bots.registry import BUILT_IN
from tingpai.coach.reviewing import grade_decision
from tingpai.errors import TingpaiError
from tingpai.messages import listed
from tingpai.rules.actions import Action
from tingpai.table.decisions import Decision
from tingpai.tiles import Seat


class GameSummary(TypedDict):
    id: str
    rules: str
    started: str
    match: bool
    hand_number: int
    finished_hands: int
    is_over: bool
    points: int


class GameState(GameSummary, tables.PositionDocument):
    """A step names the `revision` that it answers, and any other is refused.

    `frames` lead from the last state to this one. `table_points` run by seat, at the end of a match
    that gives any.
    """

    revision: int
    can_undo: bool
    changed_seats: bool
    table_points: list[float]
    ending: tables.EndingDocument | None
    frames: list[tables.TableDocument]
    log: list[tables.EventDocument]
    verdict: VerdictDocument | None


class Games(Calls):
    def start_game(
        self,
        lang: Language = "en",
        *,
        rules: Word = "mcr",
        bots: Annotated[tuple[BotName, ...], Len(3, 3)] = ("master",) * 3,
        match: bool = False,
        seat: SeatName = "E",
        seed: Seed | None = None,
    ) -> GameState:
        """Deal a hand, or the first of a match. The bots play until you have a choice."""
        if not are_built_in(bots):
            raise TingpaiError(
                "a game needs three bots from among {choices}", choices=listed(BUILT_IN)
            )
        seed = secrets.randbits(64) if seed is None else seed
        sitting = Sitting(self._store.rules(rules), seed, Seat.parse(seat), bots, match)
        sitting.advance()
        return _state(self._store.add_sitting(sitting), sitting, lang, 0)

    def list_games(
        self, skip: Skip = 0, limit: Limit = 20, faulty: bool = False, lang: Language = "en"
    ) -> list[GameSummary | Fault]:
        """The latest first."""
        found: list[GameSummary | Fault] = []
        for name in self._store.sitting_names()[skip : skip + limit]:
            try:
                found.append(_summary(name, self._store.sitting(addressable(name))))
            except TingpaiError as error:
                found += [fault(name, error, lang)] * faulty
        return found

    def show_game(self, game: str, lang: Language = "en") -> GameState:
        return _state(game, self._store.sitting(game), lang)

    def delete_game(self, game: str) -> None:
        """Its record goes too."""
        self._store.remove_sitting(game)

    def play_move(
        self, game: str, lang: Language = "en", *, revision: int, move: Word, coach: bool = False
    ) -> GameState:
        """With `coach`, the answer has a `verdict` on the move."""
        with self._store.changing(game, revision) as sitting:
            view, action, told = sitting.view, Action.parse(move), len(sitting.game.events)
            sitting.play(action)
        state = _state(game, sitting, lang, told)
        if coach:
            state["verdict"] = verdict_document(grade_decision(Decision(view, action, 0, 0)), lang)
        return state

    def undo_move(self, game: str, lang: Language = "en", *, revision: int) -> GameState:
        """Go back to your last choice in this hand."""
        with self._store.changing(game, revision) as sitting:
            sitting.undo()
        return _state(game, sitting, lang)

    def next_hand(self, game: str, lang: Language = "en", *, revision: int) -> GameState:
        with self._store.changing(game, revision) as sitting:
            sitting.next_hand()
            sitting.advance()
        return _state(game, sitting, lang, 0)

    def ask_coach(self, game: str, lang: Language = "en") -> AdviceDocument:
        sitting = self._store.sitting(game)
        return advice_document(advice_on(sitting.view, standings=sitting.company.standings), lang)


def _summary(name: str, sitting: Sitting) -> GameSummary:
    return {
        "id": name,
        "rules": sitting.rules.name,
        "started": name[:15],
        "match": sitting.whole_match,
        "hand_number": len(sitting.hands),
        "finished_hands": len(sitting.hands) - (not sitting.game.is_over),
        "is_over": sitting.is_over,
        "points": sitting.match.scores[sitting.place],
    }


def _state(name: str, sitting: Sitting, lang: str, first_event: int | None = None) -> GameState:
    view, company, frames = sitting.view, sitting.company, []
    if first_event is not None:
        frames = tables.seat_frames(sitting.game.record, first_event, view.seat, lang, company)
    return {
        **_summary(name, sitting),
        **tables.position_document(view, lang, company),
        "revision": sitting.revision,
        "can_undo": sitting.can_undo,
        "changed_seats": sitting.has_changed_seats,
        "table_points": sitting.table_points,
        "ending": tables.ending_document(sitting.game, lang),
        "frames": frames,
        "log": tables.log_documents(view.events, view.seat, lang),
        "verdict": None,
    }
