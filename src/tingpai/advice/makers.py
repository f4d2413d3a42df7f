"""Makes frozen results quickly. One piece of advice has about sixty."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import field, fields, make_dataclass
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def quick_maker(kind: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A frozen dataclass sets each field by a slow call. This fills a twin, and then freezes it."""
    frozen: Any = kind

    def freeze(twin: Any) -> None:
        twin.__class__ = frozen

    return make_dataclass(
        frozen.__name__,
        [(each.name, each.type, field(default=each.default)) for each in fields(frozen)],
        namespace={"__post_init__": freeze, "__doc__": "-"},
        repr=False,
        eq=False,
        slots=True,
    )
