"""The ways of showing a seat's view to a network, and of numbering its actions.

A released encoder never changes, since data sets and weights depend on it. A change is a new name.
"""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Final, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from tingpai.errors import IllegalActionError, TingpaiError, did_you_mean
from tingpai.messages import English, listed
from tingpai.nets.planes import state_bytes
from tingpai.rules.actions import ACTIONS, PASS, SUIT_WORDS, WIN, Action, ActionKind
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules
from tingpai.table.game import Game, View
from tingpai.tiles import FIRST_HONOUR, PLAYING_TILES, RANKS, Tile

ROWS = 4
CELLS = ROWS * RANKS
ActionCount = Literal[235, 269, 299]
BASIC_ACTIONS: Final = 235
WITH_DECLARATIONS: Final = 269
WITH_OPENINGS: Final = 299
# The tile of each cell: characters, bamboo, dots and honours. The last two cells have none.
GRID = (
    *PLAYING_TILES[:RANKS],
    *PLAYING_TILES[2 * RANKS : FIRST_HONOUR],
    *PLAYING_TILES[RANKS : 2 * RANKS],
    *PLAYING_TILES[FIRST_HONOUR:],
)
_CHOW_STARTS = RANKS - 2


@dataclass(frozen=True, slots=True, eq=False)
class Encoder:
    """Get one from `get_encoder`. `actions` gives the action of each index."""

    name: str
    planes: int
    actions: tuple[Action, ...] = field(repr=False)
    _indices: dict[Action, int] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_indices", {a: index for index, a in enumerate(self.actions)})

    @property
    def shape(self) -> tuple[int, ...]:
        return self.planes, ROWS, RANKS

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(np.int8)

    def action_count(self, rules: AnyRules) -> ActionCount:
        """235; 269 where a ready hand can be declared; 299 where there are opening choices."""
        play = load_rules(rules).play
        if not has_opening(rules):
            return WITH_DECLARATIONS if play.ready_declaration else BASIC_ACTIONS
        if len(self.actions) < WITH_OPENINGS:
            raise TingpaiError(
                "the encoder {name} has no actions for an exchange or a missing suit; use {other}",
                name=self.name,
                other=WIDE.name,
            )
        return WITH_OPENINGS

    def encode(self, view: View) -> NDArray[Any]:
        """The planes, of zeros and ones."""
        return np.frombuffer(state_bytes(view, self.planes), np.int8).reshape(self.shape)

    def mask(self, view: View, dtype: DTypeLike = np.int8) -> NDArray[Any]:
        """1 for each legal action."""
        mask = np.zeros(self.action_count(view.rules), dtype)
        mask[[self._indices[action] for action in view.legal_actions()]] = 1
        return mask

    def index(self, action: Action | str) -> int:
        if not isinstance(action, Action | str):
            raise TypeError(f"expected an Action or its text, not {type(action).__name__}")
        index = self._indices.get(Action.parse(action) if isinstance(action, str) else action)
        if index is None:
            raise IllegalActionError(
                "the encoder {name} has no number for {action}", name=self.name, action=str(action)
            )
        return index

    def action(self, index: SupportsIndex) -> Action:
        try:
            number = operator.index(index)
        except TypeError:
            raise IllegalActionError(
                "an action is a whole number, not {index!r}", index=index
            ) from None
        if not 0 <= number < len(self.actions):
            raise IllegalActionError("there is no action number {number}", number=number)
        return self.actions[number]

    def __reduce__(self) -> tuple[object, ...]:
        return get_encoder, (self.name,)


def has_opening(rules: AnyRules) -> bool:
    play = load_rules(rules).play
    return play.missing_suit or play.exchange != "none"


def _each(words: str) -> list[Action]:
    by_tile = {a.tile: a for a in ACTIONS if a.text.rpartition(" ")[0] == words}
    return [by_tile[tile] for tile in GRID if tile in by_tile]


def _chows(order: Iterable[tuple[int, int]]) -> list[Action]:
    """Each suit's chows, in an order of their lowest rank and the claimed tile's place, from 0."""
    chows: dict[tuple[Tile, Tile | None], Action] = {
        (action.meld.tile, action.tile): action
        for action in ACTIONS
        if action.meld and action.kind is ActionKind.CHOW
    }
    pairs = list(order)
    return [
        chows[GRID[row + start], GRID[row + start + place]]
        for row in range(0, FIRST_HONOUR, RANKS)
        for start, place in pairs
    ]


FULL = Encoder(
    "full-1",
    145,
    (
        PASS,
        *_each("discard"),
        WIN,
        *_each("kong"),
        *_each("concealed kong"),
        *_each("added kong"),
        *_each("pung"),
        *_chows((start, place) for place in range(3) for start in range(_CHOW_STARTS)),
        *_each("declare"),
    ),
)
STARTER_KIT = Encoder(
    "starter-kit-1",
    6,
    (
        PASS,
        WIN,
        *_each("discard"),
        *_chows((start, place) for start in range(_CHOW_STARTS) for place in range(3)),
        *_each("pung"),
        *_each("kong"),
        *_each("concealed kong"),
        *_each("added kong"),
        *_each("declare"),
    ),
)
WIDE = Encoder(
    "full-2",
    167,
    (*FULL.actions, *_each("give"), *(Action.parse(f"missing {SUIT_WORDS[s]}") for s in "msp")),
)
ENCODERS = {encoder.name: encoder for encoder in (FULL, STARTER_KIT, WIDE)}

AnyEncoder = Encoder | str | Callable[[View], ArrayLike]


@dataclass(frozen=True, slots=True, eq=False)
class OwnEncoder(Encoder):
    """A user's function of a view. Its actions are numbered as `full-2`'s."""

    function: Callable[[View], ArrayLike] = field(repr=False)
    example: NDArray[Any] = field(repr=False)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.example.shape

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.example.dtype

    def encode(self, view: View) -> NDArray[Any]:
        state = np.asarray(self.function(view), self.dtype)
        if state.shape != self.shape:
            raise TingpaiError(
                "the encoder {name} gave the shape {given}, and before that {shape}",
                name=self.name,
                given=state.shape,
                shape=self.shape,
            )
        return state

    def __reduce__(self) -> tuple[object, ...]:
        return get_encoder, (self.function,)


_own_by_name: dict[str, OwnEncoder] = {}


@cache
def _own_encoder(function: Callable[[View], ArrayLike]) -> OwnEncoder:
    maker = function if hasattr(function, "__qualname__") else type(function)
    name = f"{maker.__module__}:{maker.__qualname__}"
    example = np.asarray(function(Game("botzone", 0).view("E")))
    if example.dtype.kind not in "biuf" or not example.ndim:
        raise TingpaiError("the encoder {name} must give an array of numbers", name=name)
    _own_by_name[name] = OwnEncoder(name, len(example), WIDE.actions, function, example)
    return _own_by_name[name]


def _imported(name: str) -> Encoder:
    """Only a function that takes a view is called: the name may come from somebody's file."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        function = resolve_name(name)
        takes_view = next(iter(signature(function).parameters), "") == "view"
    except (AttributeError, ImportError, TypeError, ValueError) as error:
        raise TingpaiError(
            "cannot load the encoder {name!r}: {error}", name=name, error=English(str(error))
        ) from None
    if not takes_view:
        raise TingpaiError("the encoder {name} must have a parameter named view", name=name)
    return _own_encoder(function)


def get_encoder(name: AnyEncoder = FULL.name) -> Encoder:
    """A built-in one by its name; or a function from a view to an array, or `module:function`."""
    if isinstance(name, Encoder):
        return name
    if callable(name):
        return _own_encoder(name)
    if ":" in str(name):
        return _own_by_name.get(name) or _imported(name)
    if name not in ENCODERS:
        raise TingpaiError(
            "there is no encoder {name!r} (choose from {choices}){hint}",
            name=name,
            choices=listed(ENCODERS),
            hint=did_you_mean(str(name), ENCODERS),
        )
    return ENCODERS[name]


def encoder_under(rules: AnyRules, name: AnyEncoder) -> Encoder:
    """The default gives way to its next version where it lacks some of the rules' actions."""
    encoder = get_encoder(name)
    return WIDE if encoder is FULL and has_opening(rules) else encoder


def checked_mask_dtype(dtype: DTypeLike) -> np.dtype[Any]:
    if dtype not in (bool, np.bool_, np.int8, "bool", "int8"):
        raise TingpaiError("a mask is of bool or of int8, not {dtype!r}", dtype=dtype)
    return np.dtype(dtype)
