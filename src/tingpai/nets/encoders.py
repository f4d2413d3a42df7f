"""The ways of showing a seat's view to a network, and of numbering its actions.

A released encoder never changes, since data sets and weights depend on it. A change is a new name.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from tingpai.errors import IllegalActionError, TingpaiError, did_you_mean
from tingpai.messages import listed
from tingpai.nets.planes import state_bytes
from tingpai.rules.actions import ACTIONS, PASS, WIN, Action, ActionKind
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules
from tingpai.table.game import View
from tingpai.tiles import FIRST_HONOUR, PLAYING_TILES, RANKS, Tile

ROWS = 4
CELLS = ROWS * RANKS
BASIC_ACTIONS = 235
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
    def shape(self) -> tuple[int, int, int]:
        return self.planes, ROWS, RANKS

    def action_count(self, rules: AnyRules) -> int:
        """235, and 34 more where a ready hand can be declared."""
        return len(self.actions) if load_rules(rules).play.ready_declaration else BASIC_ACTIONS

    def encode(self, view: View) -> NDArray[np.int8]:
        """The planes, of zeros and ones."""
        return np.frombuffer(state_bytes(view, self.planes), np.int8).reshape(self.shape)

    def mask(self, view: View) -> NDArray[np.int8]:
        """1 for each legal action."""
        mask = np.zeros(self.action_count(view.rules), np.int8)
        mask[[self._indices[action] for action in view.legal_actions()]] = 1
        return mask

    def index(self, action: Action | str) -> int:
        if not isinstance(action, Action | str):
            raise TypeError(f"expected an Action or its text, not {type(action).__name__}")
        return self._indices[Action.parse(action) if isinstance(action, str) else action]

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


def _each(words: str) -> list[Action]:
    by_tile = {a.tile: a for a in ACTIONS if a.text.rpartition(" ")[0] == words}
    return [by_tile[tile] for tile in GRID]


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
ENCODERS = {encoder.name: encoder for encoder in (FULL, STARTER_KIT)}


def get_encoder(name: Encoder | str = FULL.name) -> Encoder:
    """`full-1` or `starter-kit-1`. The number is the encoder's version."""
    if isinstance(name, Encoder):
        return name
    if name not in ENCODERS:
        raise TingpaiError(
            "there is no encoder {name!r} (choose from {choices}){hint}",
            name=name,
            choices=listed(ENCODERS),
            hint=did_you_mean(str(name), ENCODERS),
        )
    return ENCODERS[name]
