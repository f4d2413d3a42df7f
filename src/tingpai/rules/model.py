"""A rule set: settings that have been checked, and compiled for the scorer and the engine."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from types import MappingProxyType
from typing import Any

from tingpai.rules import settings
from tingpai.rules.checks import check_rules
from tingpai.rules.compiled import CompiledRules
from tingpai.rules.settings import Settings


@dataclass(frozen=True, slots=True, repr=False)
class Rules(Settings):
    """Everything that one table's rules decide. Get one from `load_rules`."""

    _compiled: CompiledRules = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "patterns", MappingProxyType(dict(self.patterns)))
        check_rules(self)
        object.__setattr__(self, "_compiled", CompiledRules(self))

    def __reduce__(self) -> tuple[Any, ...]:
        values = (getattr(self, entry.name) for entry in fields(self) if entry.init)
        return Rules, tuple(dict(v) if isinstance(v, Mapping) else v for v in values)

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"


# A rule set, a preset's name, or the path of a rule file.
AnyRules = Rules | str | os.PathLike[str]

# Older pickles look here for the sections.
globals().update({name: each for name, each in vars(settings).items() if is_dataclass(each)})
