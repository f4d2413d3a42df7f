"""Many games of self-play, which turn into samples: a waiting hand, and what it led to.

The caller runs the network between `describe` and `advance`, on every table's hands at once.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython import address, declare, pointer
from numpy.typing import NDArray

from tingpai.judge.value.inputs import is_running
from tingpai.judge.weights import shipped_master
from tingpai.rules.model import Rules

# isort: off
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.judge.pricing import Judge
from cython.cimports.tingpai.judge.rivals import read_rivals
from cython.cimports.tingpai.judge.value.inputs import input_count, set_bench
from cython.cimports.tingpai.judge.value.layout import LOG_COST, LOG_GAIN, LOG_LOSS
from cython.cimports.tingpai.judge.value.layout import MAX_LEAVES, OUTPUTS, RISK_LOGIT, WIN_LOGIT
from cython.cimports.tingpai.judge.value.layout import Workbench
from cython.cimports.tingpai.judge.value.leaves import at_stake, describe_leaf, list_leaves
from cython.cimports.tingpai.judge.value.leaves import net_points, value_of
from cython.cimports.tingpai.layout import KINDS, NO_TILE, SEAT_COUNT, Mask, SeatIndex, bit, has
from cython.cimports.tingpai.layout import lowest_bit
from cython.cimports.tingpai.learn.valuing.layout import Playout
from cython.cimports.tingpai.rules.layout import Do
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.search.seat_position import see_position
from cython.cimports.tingpai.table.dealing import as_seed, open_hand
from cython.cimports.tingpai.table.flow import carry_out
from cython.cimports.tingpai.table.hiding import hide_from
from cython.cimports.tingpai.table.layout import EntryKind, Generator, Phase, Table
from cython.cimports.tingpai.table.options import is_offered, seat_to_act
from cython.cimports.tingpai.table.wall import lay_table, random_below
from cython.cimports.tingpai.judge.value.leaves import win_value
from cython.cimports.tingpai.rules.layout import missing_kinds
from cython.cimports.tingpai.rules.moves import action_family
from cython.cimports.tingpai.search.opening import usual_opening_code

_LAMBDA = declare("const double", 0.5)
_NOISY_IN = declare("const int", 25)  # one choice in so many, so that poor moves get values too
_THOROUGH_IN = declare("const int", 5)  # turns, of which the others skip poor discards
_POOR = declare("const double", 0.25)  # so much of the hand's worth below the best
_ANY_WIN = declare("const double", 1.25)  # against `random`, what counts is to win at all
_LONGEST_CHAIN = declare("const int", 64)

# The columns of `targets`. A target that does not apply is negative.
DEALT_IN, COST, LOSS, WINS, GAIN = RISK_LOGIT, LOG_COST, LOG_LOSS, WIN_LOGIT, LOG_GAIN


@cython.final
@cython.cclass
class Playouts:
    """`inputs` and `targets` are a ring of the latest samples, of which `size` are filled."""

    rules: Rules
    judge: Judge  # which reads the table, if the network sees it
    bench: Workbench
    width: cython.int
    against_random = declare(cython.bint, visibility="public")  # from each table's next deal
    games: pointer[Playout]
    count: cython.int
    generator: Generator
    inputs = declare(object, visibility="readonly")
    targets = declare(object, visibility="readonly")
    rows: NDArray[np.float32]
    row_data: cython.p_float
    input_data: cython.p_float
    target_data: cython.p_float
    room: cython.int
    noted = declare(cython.longlong, visibility="readonly")
    finished = declare(cython.longlong, visibility="readonly")
    won = declare(cython.longlong, visibility="readonly")

    def __cinit__(
        self, rules: Any, count: cython.int, room: cython.int, seed: Any, tensors: Any
    ) -> None:
        if not 0 < count < room // (SEAT_COUNT * _LONGEST_CHAIN):
            raise ValueError("the ring is too small for so many games")
        self.rules = rules
        set_bench(address(self.bench), rules, is_running(tensors))
        if "stage.bias" not in tensors:
            self.judge = Judge(rules, *shipped_master(rules))
            self.bench.danger = address(self.judge.danger)
            self.bench.danger_unit = self.judge.unit / self.bench.unit
        self.width = input_count(address(self.bench))
        self.generator.state = as_seed(seed)
        self.rows = np.zeros((count * MAX_LEAVES, self.width), np.float32)
        self.inputs = np.zeros((room, self.width), np.float32)
        self.targets = np.full((room, OUTPUTS), -1, np.float32)
        self.row_data, self.input_data = _start(self.rows), _start(self.inputs)
        self.target_data = _start(self.targets)
        self.games = cython.cast(pointer[Playout], calloc(count, cython.sizeof(Playout)))
        if not self.games:
            raise MemoryError
        self.count, self.room = count, room
        for slot in range(count):
            self.deal(address(self.games[slot]))

    def __init__(self, rules: Rules, count: int, room: int, seed: int, tensors: Any) -> None:
        """All is done in __cinit__, which cannot be called twice."""

    def __dealloc__(self) -> None:
        free(self.games)

    def describe(self) -> NDArray[np.float32]:
        """The inputs of every hand that the seat to act can leave, table by table."""
        position = declare(Position)
        size: cython.int = 0
        with cython.nogil:
            for slot in range(self.count):
                game = address(self.games[slot])
                table = address(game.table)
                seat: SeatIndex = seat_to_act(table)
                see_position(table, seat, address(position))
                game.win.wins = 0
                if is_offered(table, seat, Do.WIN):
                    game.win = win_value(address(self.bench), address(position))
                if self.bench.danger:
                    view: Table = table[0]
                    hide_from(address(view), seat)
                    reader = address(self.judge.reader)
                    read_rivals(reader, address(view), address(position), self.bench.danger)
                choices = address(table.players[seat].choices)
                game.leaf_count = list_leaves(table.rules, address(position), choices, game.leaves)
                game.is_noisy = random_below(address(self.generator), _NOISY_IN) == 0
                if not game.is_noisy and random_below(address(self.generator), _THOROUGH_IN):
                    _skip_poor_discards(game, seat)
                for index in range(game.leaf_count):
                    row = _row(self.row_data, self.width, size)
                    describe_leaf(
                        address(self.bench), address(position), address(game.leaves[index]), row
                    )
                    size += 1
        return self.rows[:size]

    def advance(self, outputs: Any) -> None:
        """Play on, by the network's outputs for what `describe` gave."""
        given = declare("float[:, ::1]", outputs)
        first: cython.int = 0
        for slot in range(self.count):
            first += self.games[slot].leaf_count
        if not first or (len(given), len(given[0])) != (first, OUTPUTS):
            raise ValueError("the outputs are not for the hands last described")
        values = cython.cast(cython.p_float, address(given[0, 0]))
        first = 0
        with cython.nogil:
            for slot in range(self.count):
                game = address(self.games[slot])
                self.choose(
                    game, _row(values, OUTPUTS, first), _row(self.row_data, self.width, first)
                )
                first += game.leaf_count
                game.leaf_count = 0
                if self.play_forced(game):
                    self.settle(game)
                    self.deal(game)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def deal(self, game: pointer[Playout]) -> cython.void:
        table = address(game.table)
        while True:
            seed: Mask = 0
            for _ in range(4):
                seed = seed << 16 | random_below(address(self.generator), 1 << 16)
            # Repeats are rare, and matter only where they are paid for.
            streak: cython.int = (
                lowest_bit(seed >> 8 | 64) if self.bench.rules.payments.streak_units else 0
            )
            open_hand(table, seed, lay_table(table, self.bench.rules, 0, streak), True)
            game.learner = seed % SEAT_COUNT if self.against_random else -1
            if not self.play_forced(game):
                break
        memset(game.lengths, 0, cython.sizeof(game.lengths))
        memset(game.poor, 0, cython.sizeof(game.poor))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def play_forced(self, game: pointer[Playout]) -> cython.bint:
        """Make the moves that the network has no say in. Returns whether the hand is over."""
        table = address(game.table)
        while table.phase != Phase.OVER:
            seat: SeatIndex = seat_to_act(table)
            code: cython.int = table.players[seat].choices.codes[0]
            is_random: cython.bint = game.learner not in (-1, seat)
            if action_family(code) == Do.GIVE or (code >= Do.MISS and is_random):
                carry_out(table, seat, usual_opening_code(table, seat))
            elif is_random:
                carry_out(table, seat, _random_move(table, seat, address(self.generator)))
            elif is_offered(table, seat, Do.WIN) and not self.bench.is_running:
                carry_out(table, seat, Do.WIN)
            else:
                return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def choose(
        self, game: pointer[Playout], outputs: cython.p_float, rows: cython.p_float
    ) -> cython.void:
        table = address(game.table)
        seat: SeatIndex = seat_to_act(table)
        best: cython.int = 0
        most: cython.double = -1e30
        chosen: cython.int = 0
        highest: cython.double = -1e30
        for index in range(game.leaf_count):
            value = value_of(_row(outputs, OUTPUTS, index), address(game.leaves[index]))
            points: cython.double = net_points(address(value))
            if points > most:
                best, most = index, points
            if game.is_noisy:
                points += (
                    at_stake(address(value)) * random_below(address(self.generator), 1024) / 512.0
                )
            if points > highest:
                chosen, highest = index, points
        leaf = address(game.leaves[chosen])
        # A noisy choice of a win may let it go, so that the network learns what that is worth.
        should_win: cython.bint = game.win.wins > 0 and game.win.gain >= most
        if should_win and (not game.is_noisy or game.win.gain >= highest):
            carry_out(table, seat, Do.WIN)
            return
        if table.phase == Phase.TAKING_TURN:
            _note_poor_discards(game, seat, outputs, best)
        elif leaf.discard != NO_TILE:
            game.poor[seat] &= ~bit(leaf.discard)
        if game.lengths[seat] < _LONGEST_CHAIN:
            step = address(game.steps[seat][game.lengths[seat]])
            game.lengths[seat] += 1
            step.best = value_of(_row(outputs, OUTPUTS, best), address(game.leaves[best]))
            step.best = game.win if should_win else step.best
            step.was_best = chosen == best and not should_win
            step.score, step.income = table.players[seat].score / self.bench.unit, leaf.income
            step.discards = leaf.discard != NO_TILE
            step.entry = table.entry_count
            step.sample = -1
            # The discard after a claim is a step of its own, with the same value.
            if not Do.PUNG <= leaf.action < Do.DECLARE:
                step.sample = self.noted % self.room
                self.noted += 1
                for place in range(self.width):
                    self.input_data[self.width * step.sample + place] = rows[
                        self.width * chosen + place
                    ]
                for place in range(OUTPUTS):
                    self.target_data[OUTPUTS * step.sample + place] = -1
        carry_out(table, seat, leaf.action)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def settle(self, game: pointer[Playout]) -> cython.void:
        """Back up each seat's returns. A discard's risk stands in for whether it dealt in."""
        table = address(game.table)
        self.finished += 1
        anybody_won: cython.bint = False
        for seat in range(SEAT_COUNT):
            has_won: cython.bint = table.players[seat].verdict.legal
            anybody_won |= has_won
            later_score: cython.double = table.players[seat].score / self.bench.unit
            wins: cython.double = has_won
            gain: cython.double = 0
            loss: cython.double = 0
            for index in range(game.lengths[seat] - 1, -1, -1):
                step = address(game.steps[seat][index])
                money: cython.double = later_score - step.score - step.income
                money = min(money, _ANY_WIN) if game.learner >= 0 else money
                gain, loss, later_score = gain + max(money, 0), loss + max(-money, 0), step.score
                dealt_in: cython.bint = step.discards and _dealt_in(table, seat, step.entry)
                if step.sample >= 0:
                    target = _row(self.target_data, OUTPUTS, step.sample)
                    target[RISK_LOGIT] = dealt_in if step.discards else -1
                    if dealt_in:
                        target[LOG_COST] = max(-money, 0)
                    else:
                        target[WIN_LOGIT], target[LOG_GAIN], target[LOG_LOSS] = wins, gain, loss
                elif step.was_best:
                    continue
                trust: cython.double = _LAMBDA if step.was_best and not dealt_in else 0
                best = address(step.best)
                wins = (1 - best.ends) * (trust * wins + (1 - trust) * best.wins)
                gain = (1 - best.ends) * (trust * (gain + step.income) + (1 - trust) * best.gain)
                loss = trust * loss + (1 - trust) * best.exposed * best.loss
                loss = (1 - best.ends) * loss + best.risk * best.cost
        self.won += anybody_won


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note_poor_discards(
    game: pointer[Playout], seat: SeatIndex, outputs: cython.p_float, best: cython.int
) -> cython.void:
    value = value_of(_row(outputs, OUTPUTS, best), address(game.leaves[best]))
    bar: cython.double = net_points(address(value)) - _POOR * at_stake(address(value))
    for index in range(game.leaf_count):
        leaf = address(game.leaves[index])
        if Do.DISCARD <= leaf.action < Do.WIN:
            value = value_of(_row(outputs, OUTPUTS, index), leaf)
            game.poor[seat] &= ~bit(leaf.discard)
            game.poor[seat] |= bit(leaf.discard) * (net_points(address(value)) < bar)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _skip_poor_discards(game: pointer[Playout], seat: SeatIndex) -> cython.void:
    """A hand changes slowly, so they are still poor, unless they lie near the tile in play."""
    near: Mask = 31 * bit(game.table.tile) >> 2 if game.table.tile < KINDS else 0
    kept: cython.int = 0
    for index in range(game.leaf_count):
        if not has(game.poor[seat] & ~near & (bit(KINDS) - 1), game.leaves[index].discard):
            game.leaves[kept] = game.leaves[index]
            kept += 1
    game.leaf_count = kept or game.leaf_count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _random_move(
    table: pointer[Table], seat: SeatIndex, generator: pointer[Generator]
) -> cython.int:
    holding = address(table.players[seat].holding)
    place: cython.int = random_below(generator, holding.size)
    for tile in range(KINDS if table.phase == Phase.TAKING_TURN else 0):
        place -= holding.loose[tile]
        if place < 0:
            is_allowed: cython.bint = is_offered(table, seat, Do.DISCARD + tile)
            return Do.DISCARD + (
                tile
                if is_allowed
                else lowest_bit(holding.more_than[0] & missing_kinds(table.missing[seat]))
            )
    return Do.PASS


@cython.cfunc
def _start(array: Any) -> cython.p_float:
    cells = declare("float[:, ::1]", array)
    return cython.cast(cython.p_float, address(cells[0, 0]))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _row(cells: cython.p_float, width: cython.int, number: cython.int) -> cython.p_float:
    return cython.cast(cython.p_float, address(cells[width * number]))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _dealt_in(table: pointer[Table], seat: SeatIndex, entry: cython.int) -> cython.bint:
    """Whether a win came straight after the seat's action at this entry."""
    for later in range(entry + 1, table.entry_count if table.entries[entry].seat == seat else 0):
        each = address(table.entries[later])
        if each.kind != EntryKind.WAS_OVERRULED:
            return each.kind == EntryKind.ACTED and each.value == Do.WIN
    return False
