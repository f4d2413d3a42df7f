"""Many games in one block of memory, stepped and encoded without the GIL."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.bots.runner import take_turn
from tingpai.errors import TingpaiError
from tingpai.rules.model import Rules
from tingpai.tiles import SEATS

# isort: off
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.tingpai.layout import SEAT_COUNT, ActionCode, Mask, SeatIndex
from cython.cimports.tingpai.nets.layout import CELLS, FULL_PLANE_COUNT, HIDDEN_PLANE_COUNT
from cython.cimports.tingpai.nets.layout import Encoding
from cython.cimports.tingpai.nets.planes import fill_encoding, write_mask, write_state, write_whole
from cython.cimports.tingpai.rules.compiled import CompiledRules
from cython.cimports.tingpai.rules.layout import ACTION_COUNT
from cython.cimports.tingpai.rules.loading import compiled_rules
from cython.cimports.tingpai.table.choosing import apply_choice
from cython.cimports.tingpai.table.dealing import as_seed, open_hand
from cython.cimports.tingpai.table.flow import carry_out
from cython.cimports.tingpai.table.game import Game
from cython.cimports.tingpai.table.layout import Generator, Phase, Table
from cython.cimports.tingpai.table.options import is_offered, seat_to_act
from cython.cimports.tingpai.table.wall import lay_table, random_below


_CACHE_LINE = declare("const int", 64)
_MOST_DEALS = declare("const int", 1000)
_SHARE = declare("const int", 16)  # games that a thread takes at once


@cython.final
@cython.cclass
class Backlog:
    """The games that a step has yet to advance. A thread that runs late leaves more to the rest."""

    lock: cython.pymutex
    first: cython.int
    end: cython.int

    def __cinit__(self, size: cython.int) -> None:
        self.end = size

    def __init__(self, size: int) -> None:
        """All is done in __cinit__, so that a backlog cannot grow once it is checked."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def take(self, from_front: cython.bint) -> tuple[cython.int, cython.int]:
        """The first game of the next share, and the one after its last."""
        first: cython.int
        with self.lock:
            count: cython.int = max(min(_SHARE, self.end - self.first), 0)
            if from_front:
                first = self.first
                self.first += count
            else:
                self.end -= count
                first = self.end
        return first, first + count


@cython.final
@cython.cclass
class Tables:
    """Threads may advance it at once, from one backlog."""

    compiled: CompiledRules
    rules: Rules
    encoder: object
    encoding: Encoding
    tables: pointer[Table]
    dealers: pointer[Generator]
    masks: (
        cython.p_uchar
    )  # a copy of the last, since a check through the tables would wait on memory
    size = declare(cython.int, visibility="readonly")

    def __cinit__(self, rules: Any, encoder: Any, seeds: Any) -> None:
        self.rules = rules
        self.encoder = encoder
        self.compiled = compiled_rules(rules)
        fill_encoding(address(self.encoding), encoder, rules)
        states = list(seeds)
        self.tables = cython.cast(pointer[Table], calloc(len(states), cython.sizeof(Table)))
        self.dealers = cython.cast(
            pointer[Generator], calloc(len(states), cython.sizeof(Generator))
        )
        self.masks = cython.cast(cython.p_uchar, calloc(len(states), ACTION_COUNT))
        if not self.tables or not self.dealers or not self.masks:
            raise MemoryError
        self.size = len(states)
        for slot in range(self.size):
            self.dealers[slot].state = as_seed(states[slot])
            self.redeal(slot)

    def __init__(self, rules: Rules, encoder: object, seeds: Sequence[int]) -> None:
        """All is done in __cinit__, which cannot be called twice."""

    def __dealloc__(self) -> None:
        free(self.tables)
        free(self.dealers)
        free(self.masks)

    def __reduce__(self) -> tuple[Any, ...]:
        games = [self.game(slot) for slot in range(self.size)]
        dealers = [self.dealers[slot].state for slot in range(self.size)]
        return Tables, (self.rules, self.encoder, dealers), (games, dealers)

    def __setstate__(self, state: tuple[list[Any], list[int]]) -> None:
        game: Game
        for slot in range(self.size):
            game = state[0][slot]
            if game is None or game.rules != self.rules or game.to_act is None:
                raise ValueError("the games do not suit this batch")
            table = address(self.tables[slot])
            table[0] = game.table
            table.rules = address(self.compiled.book)
            self.dealers[slot].state = as_seed(state[1][slot])
            self.keep_mask(slot)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def keep_mask(self, slot: cython.int) -> cython.void:
        table = address(self.tables[slot])
        kept = cython.cast(cython.p_uchar, address(self.masks[ACTION_COUNT * slot]))
        write_mask(address(self.encoding), table, seat_to_act(table), kept)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def redeal(self, slot: cython.int) -> cython.void:
        """Each table has a generator of its own, so its hands do not depend on the others."""
        seed: Mask = 0
        for _ in range(4):
            seed = seed << 16 | random_below(address(self.dealers[slot]), 1 << 16)
        table = address(self.tables[slot])
        open_hand(table, seed, lay_table(table, address(self.compiled.book), 0, 0), True)

    def game(self, slot: cython.int) -> Game:
        if not 0 <= slot < self.size:
            raise IndexError(f"there are {self.size} games")
        game: Game = Game.__new__(Game)
        game.compiled = self.compiled
        game.rules = self.rules
        game.table = self.tables[slot]
        return game

    def write_wholes(self, states: Any) -> None:
        """`states` has a row of bytes for each game."""
        rows = declare("unsigned char[:, ::1]", states)
        if states.shape != (self.size, CELLS * (FULL_PLANE_COUNT + HIDDEN_PLANE_COUNT)):
            raise ValueError("the arrays do not suit these games")
        for slot in range(self.size):
            table = address(self.tables[slot])
            write_whole(table, seat_to_act(table), address(rows[slot, 0]))

    def play_against(self, bots: Any, actions: Any) -> dict[int, tuple[int, ...]]:
        """Play the caller's actions, or with None seat it afresh, and then the bots' moves.

        `bots` sit after the caller, in turn order. Returns the points of each hand that ended,
        the caller's first.
        """
        ended = {}
        game: Game = self.game(0)
        for slot in range(self.size):
            game.table = self.tables[slot]
            own: SeatIndex = seat_to_act(address(game.table))
            if actions is not None:
                apply_choice(game, own, self.encoding.codes[actions[slot]])
                if not _reaches(game, own, bots):
                    ended[slot] = game.scores[own:] + game.scores[:own]
            for _ in range(_MOST_DEALS if actions is None or slot in ended else 0):
                self.redeal(slot)
                game.table = self.tables[slot]
                if _reaches(game, random_below(address(self.dealers[slot]), SEAT_COUNT), bots):
                    break
            if game.is_over:
                raise TingpaiError("the opponents end every hand before your first choice")
            self.tables[slot] = game.table
        return ended

    def first_illegal(self, actions: Any) -> int:
        """The first game whose action is not legal, or -1."""
        chosen = declare("const long long[::1]", actions)
        slot: cython.int
        for slot in range(self.size):
            action: cython.longlong = chosen[slot]
            if not 0 <= action < ACTION_COUNT or not self.masks[ACTION_COUNT * slot + action]:
                return slot
        return -1

    @cython.boundscheck(False)
    def advance(self, backlog: Backlog, from_front: cython.bint, actions: Any, step: Any) -> None:
        """Play the legal actions, if any are given; deal again where a hand ends; fill `step`."""
        if backlog is None:
            raise TypeError("a step needs a backlog")
        plays: cython.bint = actions is not None
        chosen = declare("const long long[::1]", actions if plays else step.seats)
        states = declare("unsigned char[:, ::1]", step.states.view("B").reshape(self.size, -1))
        masks = declare("unsigned char[:, ::1]", step.masks.view("B"))
        seats = declare("long long[::1]", step.seats)
        rewards = declare("float[:, ::1]", step.rewards)
        done = declare("unsigned char[::1]", step.done.view("B"))
        rows = {len(chosen), len(states), len(masks), len(seats), len(rewards), len(done)}
        widths = step.states[0].size, step.masks[0].size, step.rewards[0].size
        wanted = self.encoding.state_size, self.encoding.action_count, SEAT_COUNT
        if rows != {self.size} or widths != wanted or backlog.end > self.size:
            raise ValueError("the arrays do not suit these games")
        slot: cython.int = 0
        end: cython.int = 0
        with cython.nogil:
            while True:
                if slot == end:
                    slot, end = backlog.take(from_front)
                    if slot == end:
                        break
                table = address(self.tables[slot])
                _load_into_cache(table)
                seat: SeatIndex = seat_to_act(table)
                if plays and 0 <= chosen[slot] < self.encoding.action_count:
                    code: ActionCode = self.encoding.codes[chosen[slot]]
                    if is_offered(table, seat, code):
                        carry_out(table, seat, code)
                done[slot] = table.phase == Phase.OVER
                for seat in range(SEAT_COUNT):
                    rewards[slot, seat] = table.players[seat].score
                if done[slot]:
                    self.redeal(slot)
                seat = seat_to_act(table)
                seats[slot] = seat
                write_state(address(self.encoding), table, seat, address(states[slot, 0]))
                write_mask(address(self.encoding), table, seat, address(masks[slot, 0]))
                self.keep_mask(slot)
                slot += 1


@cython.cfunc
def _reaches(game: Game, own: SeatIndex, bots: Any) -> cython.bint:
    """Whether the hand lasts until this seat has a choice."""
    while game.table.phase != Phase.OVER:
        seat: SeatIndex = seat_to_act(address(game.table))
        if seat == own:
            return True
        take_turn(game, SEATS[seat], bots[(seat - own + SEAT_COUNT - 1) % SEAT_COUNT])
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _load_into_cache(table: pointer[Table]) -> cython.void:
    """A batch outgrows the cache. These reads wait on memory together; a step's wait in turn."""
    memory = declare("volatile unsigned char*", cython.cast(cython.p_uchar, table))
    end = cython.cast(cython.longlong, address(table.entries[table.entry_count]))
    used: cython.longlong = end - cython.cast(cython.longlong, table)
    _ = memory[cython.sizeof(Table) - 1]  # Beyond the ledger, which few rules use.
    for line in range(used // _CACHE_LINE + 1):
        _ = memory[_CACHE_LINE * line]
