"""What the PettingZoo and Gymnasium environments share."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tingpai.errors import TingpaiError
from tingpai.nets.encoders import Encoder, get_encoder
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules
from tingpai.table.game import Game, View
from tingpai.tiles import SEATS, Seat

Observation = dict[str, NDArray[np.int8]]


class Setting:
    def __init__(self, rules: AnyRules, encoder: Encoder | str, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise TingpaiError(
                "the render mode is 'ansi' or 'human', not {render_mode!r}", render_mode=render_mode
            )
        self.rules = load_rules(rules)
        self.encoder = get_encoder(encoder)
        self.render_mode = render_mode

    def observation_space(self) -> spaces.Space[Any]:
        mask = spaces.Box(0, 1, (self.encoder.action_count(self.rules),), np.int8)
        planes = spaces.Box(0, 1, self.encoder.shape, np.int8)
        return spaces.Dict({"observation": planes, "action_mask": mask})

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.encoder.action_count(self.rules))

    def deal(self, generator: np.random.Generator) -> Game:
        wind = SEATS[generator.integers(len(SEATS))]
        return Game(self.rules, int(generator.integers(1 << 63)), round=wind)

    def observe(self, view: View) -> Observation:
        return {"observation": self.encoder.encode(view), "action_mask": self.encoder.mask(view)}

    def show(self, text: str) -> str | None:
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None


def describe(game: Game, open_seats: Collection[Seat]) -> str:
    lines = [f"{game.round} round, {game.wall_left()} tiles left"]
    for seat in SEATS:
        melds = game.view(next(iter(open_seats))).melds(seat)
        shown = " ".join(f"[{meld or '????'}]" for meld in melds)
        hand = game.hand(seat) if seat in open_seats else f"{shown} {game.loose_count(seat)} tiles"
        river = " ".join(map(str, game.discards(seat)))
        lines.append(f"{'>' if seat is game.to_act else ' '} {seat} {str(hand).strip()} | {river}")
    return "\n".join(lines)
