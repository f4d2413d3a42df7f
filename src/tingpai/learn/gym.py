"""One seat against three bots, as a Gymnasium environment."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from tingpai.arena.duplicate import Entrant
from tingpai.bots.base import Bot
from tingpai.bots.runner import play_answer, take_turn, tell_listeners
from tingpai.botzone.programs import make_player
from tingpai.errors import TingpaiError
from tingpai.learn.spaces import Observation, Setting, describe
from tingpai.nets.encoders import FULL, Encoder
from tingpai.rules.model import Rules
from tingpai.table.game import Game
from tingpai.table.record import EventKind
from tingpai.tiles import SEATS, Seat

_MOST_DEALS = 1000


def gym_env(
    rules: Rules | str | os.PathLike[str] = "mcr",
    opponents: Entrant | Sequence[Entrant] = "efficiency",
    *,
    seat: Seat | str | None = None,
    encoder: Encoder | str = FULL.name,
    strict: bool = False,
    render_mode: str | None = None,
) -> gymnasium.Env[Observation, int]:
    """An episode is a hand, and the rewards are its points. `seat` is drawn by lot by default.

    `opponents` are one bot, or three in turn order after the player. An illegal action is a foul,
    as the rules punish it, with its cause in `info["foul"]`; with `strict` it raises instead.
    """
    env = _Seat(Setting(rules, encoder, render_mode), opponents, seat, strict)
    options = {"seat": seat, "encoder": encoder, "strict": strict, "render_mode": render_mode}
    env.spec = EnvSpec(
        "tingpai-v1",
        f"{__name__}:gym_env",
        kwargs={"rules": rules, "opponents": opponents, **options},
    )
    return env


class _Seat(gymnasium.Env[Observation, int]):
    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012
    game: Game
    seat: Seat

    def __init__(
        self,
        setting: Setting,
        opponents: Entrant | Sequence[Entrant],
        seat: Seat | str | None,
        strict: bool,
    ) -> None:
        is_one = isinstance(opponents, str) or callable(opponents)
        entrants: Any = [opponents] * 3 if is_one else opponents
        if len(entrants) != len(SEATS) - 1:
            raise TingpaiError(f"give one opponent for all, or three, not {len(entrants)}")
        self._setting = setting
        self._fixed_seat = None if seat is None else Seat.parse(seat)
        self._strict = strict
        self._opponents: list[Bot] = [
            make_player(each, rules=setting.rules) if isinstance(each, str) else each()
            for each in entrants
        ]
        self._paid: int | None = None  # None between episodes
        self.render_mode = setting.render_mode
        self.observation_space = setting.observation_space()
        self.action_space = setting.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A hand that ends before the player's first choice is dealt again."""
        super().reset(seed=seed)
        lot = SEATS[self.np_random.integers(len(SEATS))]
        self.seat = lot if self._fixed_seat is None else self._fixed_seat
        for _ in range(_MOST_DEALS):
            self.game = self._setting.deal(self.np_random)
            for bot in self._opponents:
                getattr(bot, "start_game", int)(int(self.np_random.integers(1 << 30)))
            self._play_opponents()
            if not self.game.is_over:
                self._paid = 0
                return self._setting.observe(self.game.view(self.seat)), {"seat": int(self.seat)}
        raise TingpaiError(f"the opponents end every hand at once: {self.game.events[-1].cause}")

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._paid is None:
            raise TingpaiError("call reset() first")
        info: dict[str, Any] = {"seat": int(self.seat)}
        chosen = self._setting.action(action)
        if self._strict or chosen in self.game.legal_actions():
            self.game.play(chosen)
        else:
            play_answer(self.game, self.seat, chosen)
            fouls = [event for event in self.game.events if event.kind is EventKind.FOUL]
            info["foul"] = fouls[-1].cause
        self._play_opponents()
        points = self.game.scores[self.seat]
        reward, self._paid = points - self._paid, None if self.game.is_over else points
        if self.render_mode == "human":
            self.render()
        observation = self._setting.observe(self.game.view(self.seat))
        return observation, float(reward), self.game.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The name that maskable learners look for."""
        return self._setting.encoder.mask(self.game.view(self.seat)).astype(np.bool_)

    def render(self) -> Any:
        return self._setting.show(describe(self.game, [self.seat]))

    def close(self) -> None:
        while self._opponents:
            getattr(self._opponents.pop(), "close", int)()

    def _play_opponents(self) -> None:
        bots = {self.seat.after(turns): bot for turns, bot in enumerate(self._opponents, 1)}
        while True:
            tell_listeners(self.game, bots)
            if (seat := self.game.to_act) is None or seat is self.seat:
                return
            take_turn(self.game, seat, bots[seat])
