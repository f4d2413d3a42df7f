"""What the PettingZoo and Gymnasium environments share."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import DTypeLike, NDArray

from tingpai.errors import TingpaiError
from tingpai.nets.encoders import (
    FULL,
    AnyEncoder,
    Encoder,
    OwnEncoder,
    checked_mask_dtype,
    encoder_under,
)
from tingpai.nets.planes import WHOLE_PLANES, whole_bytes
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules
from tingpai.table.game import Game, View
from tingpai.tiles import SEATS, Seat

Observation = dict[str, NDArray[Any]]
STATE_SHAPE = WHOLE_PLANES, *FULL.shape[1:]


class Setting:
    mask_dtype: DTypeLike = np.int8  # for pickles from before it could be chosen

    def __init__(
        self, rules: AnyRules, encoder: AnyEncoder, render_mode: str | None, mask_dtype: DTypeLike
    ) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise TingpaiError(
                "the render mode is 'ansi' or 'human', not {render_mode!r}", render_mode=render_mode
            )
        self.rules = load_rules(rules)
        self.encoder = encoder_under(rules, encoder)
        self.render_mode = render_mode
        self.mask_dtype = checked_mask_dtype(mask_dtype)

    def observation_space(self) -> spaces.Space[Any]:
        mask = spaces.Box(0, 1, (self.encoder.action_count(self.rules),), _as_any(self.mask_dtype))
        low, high = _limits(self.encoder)
        planes = spaces.Box(low, high, self.encoder.shape, _as_any(self.encoder.dtype))
        return spaces.Dict({"observation": planes, "action_mask": mask})

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.encoder.action_count(self.rules))

    def deal(self, generator: np.random.Generator) -> Game:
        wind = SEATS[generator.integers(len(SEATS))]
        return Game(self.rules, int(generator.integers(1 << 63)), round=wind)

    def observe(self, view: View) -> Observation:
        mask = self.encoder.mask(view, self.mask_dtype)
        return {"observation": self.encoder.encode(view), "action_mask": mask}

    def show(self, text: str) -> str | None:
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None


def state_space() -> spaces.Box:
    return spaces.Box(0, 1, STATE_SHAPE, np.int8)


def whole_state(game: Game, seat: Seat) -> NDArray[np.int8]:
    return np.frombuffer(whole_bytes(game, seat), np.int8).reshape(STATE_SHAPE)


def _limits(encoder: Encoder) -> tuple[float, float]:
    if not isinstance(encoder, OwnEncoder) or encoder.dtype.kind == "b":
        return 0, 1
    limits = np.finfo(encoder.dtype) if encoder.dtype.kind == "f" else np.iinfo(encoder.dtype)
    return limits.min, limits.max


def _as_any(dtype: DTypeLike) -> Any:
    """Gymnasium takes more types than it declares."""
    return np.dtype(dtype).type


def describe(game: Game, open_seats: Collection[Seat]) -> str:
    lines = [f"{game.round} round, {game.wall_left()} tiles left"]
    for seat in SEATS:
        melds = game.view(next(iter(open_seats))).melds(seat)
        shown = " ".join(f"[{meld or '????'}]" for meld in melds)
        hand = game.hand(seat) if seat in open_seats else f"{shown} {game.loose_count(seat)} tiles"
        river = " ".join(map(str, game.discards(seat)))
        lines.append(f"{'>' if seat is game.to_act else ' '} {seat} {str(hand).strip()} | {river}")
    return "\n".join(lines)
