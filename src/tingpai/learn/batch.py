"""Thousands of games, stepped together."""

from __future__ import annotations

import random
import threading
import weakref
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from tingpai.bots.base import Bot, Entrant, three_of
from tingpai.bots.registry import as_bot
from tingpai.errors import IllegalActionError, TingpaiError
from tingpai.learn.tables import Backlog, Tables
from tingpai.nets.encoders import (
    FULL,
    WIDE,
    AnyEncoder,
    Encoder,
    OwnEncoder,
    checked_mask_dtype,
    encoder_under,
)
from tingpai.nets.planes import WHOLE_PLANES
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules
from tingpai.table.game import Game
from tingpai.tiles import SEATS

MAX_GAMES = 1 << 20


class Step(NamedTuple):
    """A row for each game. Where `done`, the first three are of the hand that was dealt next."""

    states: NDArray[Any]  # as the seat to act sees it
    masks: NDArray[Any]
    seats: NDArray[np.int64]  # who is to act, from 0 for East
    rewards: NDArray[np.float32]  # each seat's points where `done`, else 0
    done: NDArray[np.bool_]


class BatchEnv:
    """`size` games in which the caller plays every seat. A hand that ends is dealt again at once.

    The same seed gives the same hands with any number of `threads`. Round winds are drawn by lot.

    With `opponents`, one bot or three in turn order, the caller has one seat in each hand, drawn
    by lot, and the rewards begin with its own. Each bot plays at every table, so it must remember
    nothing between its moves.
    """

    # For pickles from before these could be chosen.
    _opponents: Sequence[Bot] = ()
    _mask_dtype: DTypeLike = np.bool_

    def __init__(
        self,
        rules: AnyRules = "mcr",
        size: int = 1024,
        *,
        seed: int | None = None,
        encoder: AnyEncoder = FULL.name,
        threads: int = 1,
        opponents: Entrant | Sequence[Entrant] | None = None,
        mask_dtype: DTypeLike = "bool",
    ) -> None:
        if not 1 <= size <= MAX_GAMES:
            raise TingpaiError(
                "a batch holds from 1 to {most:,} games, not {size}", most=MAX_GAMES, size=size
            )
        if threads < 1:
            raise TingpaiError("a batch needs at least one thread, not {threads}", threads=threads)
        self.rules = load_rules(rules)
        self.size = size
        self.encoder = encoder_under(rules, encoder)
        self.action_count = self.encoder.action_count(self.rules)
        self._opponents = () if opponents is None else [*map(as_bot, three_of(opponents))]
        self._mask_dtype = checked_mask_dtype(mask_dtype)
        self._seeds = random.Random(None if seed is None else int(seed))
        self._tables: Tables | None = None
        self._helpers = min(threads, size) - 1
        self._equip()

    def _equip(self) -> None:
        self._pool = ThreadPoolExecutor(max(self._helpers, 1))
        self._lock = threading.Lock()
        self._spare: deque[NDArray[np.int8]] = deque(maxlen=2)

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k not in ("_pool", "_lock", "_spare")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._equip()

    def reset(self, seed: int | None = None) -> Step:
        """Deal every game afresh."""
        with self._lock:
            if seed is not None:
                self._seeds.seed(int(seed))
            seeds = [self._seeds.getrandbits(64) for _ in range(self.size)]
            self._tables = Tables(self.rules, self._compiled_encoder, seeds)
            for bot in self._opponents:
                getattr(bot, "start_game", int)(self._seeds.getrandbits(30))
            return self._advance(None)

    def step(self, actions: ArrayLike) -> Step:
        """Play one action's index in each game. An illegal one raises, and nothing changes."""
        given = np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise TingpaiError(
                "give {size} whole numbers, one for each game, not {dtype} of shape {shape}",
                size=self.size,
                dtype=given.dtype,
                shape=given.shape,
            )
        chosen = np.array(given, np.longlong)
        with self._lock:
            if (slot := self._dealt().first_illegal(chosen)) >= 0:
                try:
                    self._dealt().game(slot).play(self.encoder.action(given[slot]))
                except IllegalActionError as error:
                    raise IllegalActionError(
                        "game {slot}: {error}", slot=slot, error=error
                    ) from None
            return self._advance(chosen)

    def game(self, index: SupportsIndex) -> Game:
        """A copy of one game as it stands, to look at or to ask a bot about."""
        if not -self.size <= int(index) < self.size:
            raise TingpaiError(
                "there is no game {index} in a batch of {size}", index=index, size=self.size
            )
        with self._lock:
            return self._dealt().game(range(self.size)[index])

    def state(self) -> NDArray[np.int8]:
        """Each table as its seat to act would see it if no tile were hidden."""
        states = np.empty((self.size, WHOLE_PLANES, *FULL.shape[1:]), np.int8)
        with self._lock:
            self._dealt().write_wholes(states.view("B").reshape(self.size, -1))
        return states

    @property
    def _compiled_encoder(self) -> Encoder:
        return WIDE if isinstance(self.encoder, OwnEncoder) else self.encoder

    def _dealt(self) -> Tables:
        if self._tables is None:
            raise TingpaiError("call reset() first")
        return self._tables

    def _blank_states(self) -> NDArray[np.int8]:
        """Fresh pages are slow, so memory is used again once nothing refers to it any more."""
        shape = self.size, *self._compiled_encoder.shape
        memory = self._spare.pop() if self._spare else np.empty(shape, np.int8)
        # Every view of this array keeps it alive, since it does not know what owns its memory.
        loan = np.frombuffer(memory.data, np.int8)
        weakref.finalize(loan, self._spare.append, memory)
        return loan.reshape(shape)

    def _advance(self, actions: NDArray[np.longlong] | None) -> Step:
        if self._opponents:
            moves = None if actions is None else actions.tolist()
            ended, step = self._dealt().play_against(self._opponents, moves), self._encode(None)
            for slot, points in ended.items():
                step.done[slot], step.rewards[slot] = True, points
        else:
            step = self._encode(actions)
        if isinstance(self.encoder, OwnEncoder):
            views = (self._dealt().game(n).view(SEATS[seat]) for n, seat in enumerate(step.seats))
            step = step._replace(states=np.stack([self.encoder.encode(view) for view in views]))
        return step

    def _encode(self, actions: NDArray[np.longlong] | None) -> Step:
        """Compiled code plays the actions too, if any are given."""
        step = Step(
            self._blank_states(),
            np.empty((self.size, self.action_count), self._mask_dtype),
            np.empty(self.size, np.int64),
            np.empty((self.size, len(SEATS)), np.float32),
            np.empty(self.size, np.bool_),
        )
        advance, backlog = self._dealt().advance, Backlog(self.size)
        # A thread keeps to its end of the batch, so that its games stay in its core's cache.
        others = [
            self._pool.submit(advance, backlog, helper % 2 == 1, actions, step)
            for helper in range(self._helpers)
        ]
        try:
            advance(backlog, True, actions, step)
        finally:
            for other in others:
                other.result()
        return step
