"""Training a judge for house rules. It takes minutes, so it runs beside the other calls."""

import threading
from typing import TYPE_CHECKING

from typing_extensions import TypedDict

from tingpai.app.calls import Calls, Language, Word
from tingpai.app.folders import ConflictError
from tingpai.app.store import Store
from tingpai.errors import TingpaiError
from tingpai.judge.value.choosing import judge_for, keep_judge, nearest_judge
from tingpai.locales.translation import translate
from tingpai.rules.model import Rules

if TYPE_CHECKING:
    from tingpai.learn.valuing.training import Stage

# Where each stage begins and ends, as shares of the time.
_SPANS = {
    "training": (0, 0.45),
    "reading": (0.45, 0.75),
    "calibrating": (0.75, 0.9),
    "checking": (0.9, 1),
}


class JudgeState(TypedDict):
    """`progress` runs from 0 to 1 while one is trained. `gap` is what its check then found: the
    most by which a stated win chance missed, in any tenth."""

    borrowed_from: str | None
    games: int
    progress: float | None
    gap: float | None
    error: str | None


class _Training:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.progress: float | None = 0.0
        self.gap: float | None = None
        self.error: TingpaiError | None = None

    def run(self) -> None:
        # Only this needs NumPy's training code and the workers.
        from tingpai.learn.valuing.training import Course, train_judge

        course = Course()

        def advance(stage: "Stage", games: int) -> None:
            start, end = _SPANS[stage]
            self.progress = start + (end - start) * games / getattr(course, stage)

        try:
            start = judge_for(self.rules).weights
            weights, found = train_judge(
                self.rules, course, start=start, seed=start.games, progress=advance
            )
            keep_judge(weights, self.rules)
            if found:
                self.gap = max(abs(band.stated - band.observed) for band in found.win_chance)
        except TingpaiError as error:
            self.error = error
        finally:
            self.progress = None


class Judges(Calls):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._latest: _Training | None = None
        self._lock = threading.Lock()

    def show_judge(self, rules: Word, lang: Language = "en") -> JudgeState:
        """Whose figures these rules get, and how far the training of their own has come."""
        rule_set, latest = self._store.rules(rules), self._latest
        training = latest if latest and latest.rules == rule_set else None
        progress = training.progress if training else None
        judge = judge_for(rule_set)
        return {
            "borrowed_from": judge.lender,
            "games": 0 if judge.lender else judge.weights.games,
            "progress": progress,
            "gap": training.gap if training else None,
            "error": translate(training.error, lang) if training and training.error else None,
        }

    def train_judge(self, lang: Language = "en", *, rules: Word) -> JudgeState:
        """Begin, as `tingpai judge` does. One is trained at a time."""
        rule_set = self._store.rules(rules)
        if nearest_judge(rule_set).lender is None:
            raise TingpaiError("the rules {name} come with a judge", name=rules)
        with self._lock:
            if self._latest is None or self._latest.progress is None:
                self._latest = _Training(rule_set)
                threading.Thread(target=self._latest.run, daemon=True).start()
            elif self._latest.rules != rule_set:
                raise ConflictError(
                    "a judge for {name} is being trained; wait for it to end",
                    name=self._latest.rules.name,
                )
        return self.show_judge(rules, lang)
