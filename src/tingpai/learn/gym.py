"""One seat against three bots, as a Gymnasium environment."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import DTypeLike, NDArray

from tingpai.bots.base import Entrant, three_of
from tingpai.bots.registry import as_bot
from tingpai.bots.runner import play_answer, take_turn, tell_listeners
from tingpai.botzone.programs import make_player
from tingpai.errors import TingpaiError
from tingpai.learn.spaces import Observation, Setting, describe, state_space, whole_state
from tingpai.messages import English
from tingpai.nets.encoders import FULL, AnyEncoder
from tingpai.rules.model import AnyRules
from tingpai.table.game import Game
from tingpai.table.record import Event, EventKind
from tingpai.tiles import SEATS, Seat

ID = "tingpai-v1"
_MAKER = f"{__name__}:gym_env"
_MOST_DEALS = 1000


def gym_env(
    rules: AnyRules = "mcr",
    opponents: Entrant | Sequence[Entrant] = "efficiency",
    *,
    seat: Seat | str | None = None,
    encoder: AnyEncoder = FULL.name,
    strict: bool = False,
    render_mode: str | None = None,
    mask_dtype: DTypeLike = "int8",
) -> GymEnv:
    """An episode is a hand, and the rewards are its points. `seat` is drawn by lot by default.

    `opponents` are one bot, or three in turn order after the player. An illegal action is a foul,
    as the rules punish it, with its cause in `info["foul"]`. An opponent's foul, such as a crash,
    is in `info["opponent_foul"]`. With `strict` either raises instead.
    """
    env = GymEnv(Setting(rules, encoder, render_mode, mask_dtype), opponents, seat, strict)
    options = {"seat": seat, "encoder": encoder, "strict": strict, "render_mode": render_mode}
    options |= {"mask_dtype": str(np.dtype(mask_dtype))}
    env.spec = EnvSpec(ID, _MAKER, kwargs={"rules": rules, "opponents": opponents, **options})
    return env


gymnasium.register(ID, _MAKER)


class GymEnv(gymnasium.Env[Observation, SupportsIndex]):
    """Get one from `gym_env`."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012
    state_space = state_space()
    seat: Seat

    def __init__(
        self,
        setting: Setting,
        opponents: Entrant | Sequence[Entrant],
        seat: Seat | str | None,
        strict: bool,
    ) -> None:
        entrants = three_of(opponents)
        self.rules, self.encoder = setting.rules, setting.encoder
        self._setting = setting
        self._fixed_seat = None if seat is None else Seat.parse(seat)
        self._strict = strict
        by_name = partial(make_player, rules=setting.rules)
        self._opponents = [as_bot(each, by_name) for each in entrants]
        self._game: Game | None = None
        self._paid: int | None = None  # None between episodes
        self.render_mode = setting.render_mode
        self.observation_space = setting.observation_space()
        self.action_space = setting.action_space()

    @property
    def game(self) -> Game:
        if self._game is None:
            raise TingpaiError("call reset() first")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options` may give this hand's `seat`. One that ends before its choice is dealt again."""
        super().reset(seed=seed)
        lot = SEATS[self.np_random.integers(len(SEATS))]
        self.seat = Seat.parse((options or {}).get("seat", self._fixed_seat or lot))
        self._paid = None
        info: dict[str, Any] = {"seat": int(self.seat)}
        for _ in range(_MOST_DEALS):
            self._game = self._setting.deal(self.np_random)
            for bot in self._opponents:
                getattr(bot, "start_game", int)(int(self.np_random.integers(1 << 30)))
            self._play_opponents(info)
            if not self.game.is_over:
                self._paid = 0
                return self._setting.observe(self.game.view(self.seat)), info
        raise TingpaiError(
            "the opponents end every hand at once: {cause}",
            cause=English(self.game.events[-1].cause),
        )

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._paid is None or self.game.is_over:
            raise TingpaiError("no hand is in play: call reset() first")
        info: dict[str, Any] = {"seat": int(self.seat)}
        chosen = self.encoder.action(action)
        if self._strict or chosen in self.game.legal_actions():
            self.game.play(chosen)
        else:
            play_answer(self.game, self.seat, chosen)
            info["foul"] = self._fouls()[-1].cause
        self._play_opponents(info)
        points = self.game.scores[self.seat]
        reward, self._paid = points - self._paid, None if self.game.is_over else points
        if self.render_mode == "human":
            self.render()
        observation = self._setting.observe(self.game.view(self.seat))
        return observation, float(reward), self.game.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The name that maskable learners look for."""
        return self._setting.encoder.mask(self.game.view(self.seat), np.bool_)

    def state(self) -> NDArray[np.int8]:
        """As the player would see the table if no tile were hidden."""
        return whole_state(self.game, self.seat)

    def render(self) -> Any:
        return self._setting.show(describe(self.game, [self.seat]))

    def close(self) -> None:
        while self._opponents:
            getattr(self._opponents.pop(), "close", int)()

    def _play_opponents(self, info: dict[str, Any]) -> None:
        game, earlier = self.game, len(self._fouls())
        bots = {self.seat.after(turns): bot for turns, bot in enumerate(self._opponents, 1)}
        tell_listeners(game, bots)
        while (seat := game.to_act) is not None and seat is not self.seat:
            take_turn(game, seat, bots[seat])
            tell_listeners(game, bots)
        for foul in self._fouls()[earlier:]:
            if self._strict:
                raise TingpaiError(
                    "the opponent at {seat} fouled: {cause}",
                    seat=foul.seat,
                    cause=English(foul.cause),
                )
            info["opponent_foul"] = foul.cause

    def _fouls(self) -> list[Event]:
        # Listing the events is slow, and any foul kills a hand.
        events = self.game.events if any(map(self.game.has_dead_hand, SEATS)) else ()
        return [event for event in events if event.kind is EventKind.FOUL]
