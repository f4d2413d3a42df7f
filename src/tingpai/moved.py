"""Keeps the names of moved modules importable, for the pickles that hold them.

Listed are the homes of whatever a public call can return, and of the public functions.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_EMPTIED = ("tingpai.analysis", "tingpai.analysis.master")
_MOVED = {
    "tingpai.analysis.advice": "tingpai",  # Its functions went to two modules.
    "tingpai.analysis.master.advice": "tingpai.advice.master",
    "tingpai.analysis.master.weights": "tingpai.judge.weights",
    "tingpai.analysis.posing": "tingpai.advice.described_table",
    "tingpai.analysis.results": "tingpai.advice.results",
    "tingpai.analysis.shanten": "tingpai.search.shanten",
    "tingpai.analysis.waits": "tingpai.advice.waits",
    "tingpai.analysis.weights": "tingpai.search.fit",
    "tingpai.arena.calibrating": "tingpai.learn.fitting.calibrating",
    "tingpai.arena.fitting": "tingpai.learn.fitting.tuning",
    "tingpai.learn.building": "tingpai.learn.imitation.building",
    "tingpai.learn.dataset": "tingpai.learn.imitation.dataset",
    "tingpai.learn.experiment": "tingpai.learn.imitation.experiment",
    "tingpai.learn.generating": "tingpai.learn.imitation.generating",
    "tingpai.learn.models": "tingpai.learn.imitation.models",
    "tingpai.learn.recipe": "tingpai.learn.imitation.recipe",
    "tingpai.learn.samples": "tingpai.learn.imitation.samples",
    "tingpai.learn.training": "tingpai.learn.imitation.training",
    "tingpai.rules.tables": "tingpai.rules.payment_tables",
}


class OldNames:
    """An import finder and loader in one."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name in _MOVED or name in _EMPTIED:
            return ModuleSpec(name, self, is_package=name in _EMPTIED)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in _MOVED:
            sys.modules[module.__name__] = import_module(_MOVED[module.__name__])


def keep_old_names() -> None:
    sys.meta_path.append(OldNames())
    # This function left a module that is still there.
    vars(sys.modules["tingpai.rules.score"])["score"] = sys.modules["tingpai"].score
