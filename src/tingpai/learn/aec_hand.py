"""One hand as a PettingZoo environment, in which the caller plays all four seats."""

from __future__ import annotations

from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv

from tingpai.errors import TingpaiError
from tingpai.learn.spaces import Observation, Setting, describe, state_space, whole_state
from tingpai.messages import listed
from tingpai.table.game import Game
from tingpai.tiles import SEATS

AGENTS = tuple(f"player_{number}" for number in range(len(SEATS)))


class HandEnv(AECEnv[str, Observation, SupportsIndex]):
    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "name": "tingpai_v1",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    state_space = state_space()
    game: Game

    def __init__(self, setting: Setting) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.rules, self.encoder = setting.rules, setting.encoder
        self._setting = setting
        self._generator = np.random.default_rng()
        self.render_mode = setting.render_mode
        self.possible_agents = list(AGENTS)
        self.observation_spaces = {agent: setting.observation_space() for agent in AGENTS}
        self.action_spaces = {agent: setting.action_space() for agent in AGENTS}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._generator = np.random.default_rng(seed)
        self.game = self._setting.deal(self._generator)
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos = {agent: {} for agent in AGENTS}
        self.agent_selection = AGENTS[0]

    def observe(self, agent: str) -> Observation:
        if agent not in AGENTS:
            raise TingpaiError(
                "the agents are {choices}, not {agent!r}", choices=listed(AGENTS), agent=agent
            )
        return self._setting.observe(self.game.view(SEATS[AGENTS.index(agent)]))

    def state(self) -> NDArray[np.int8]:
        """As the agent to act would see the table if no tile were hidden."""
        return whole_state(self.game, SEATS[AGENTS.index(self.agent_selection)])

    def step(self, action: SupportsIndex) -> None:
        if self.game.is_over:
            self._was_dead_step(action)
            return
        self.game.play(self.encoder.action(action))
        if (seat := self.game.to_act) is not None:
            self.agent_selection = AGENTS[seat]
        else:
            self.rewards = dict(zip(AGENTS, map(float, self.game.scores), strict=True))
            self.terminations = dict.fromkeys(AGENTS, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._setting.show(describe(self.game, SEATS))

    def close(self) -> None:
        """It holds nothing."""
