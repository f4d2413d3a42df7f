"""What a whole game and one seat's view have in common: everything that lies open on the table."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import cython
from cython import address, pointer

from tingpai.errors import HandError
from tingpai.hand import Hand
from tingpai.pickling import seal, unseal
from tingpai.rules.actions import ACTIONS, Action, ActionKind
from tingpai.rules.model import Rules
from tingpai.table.record import Event, EventKind, FoulKind, MaybeTiles, Payment, PaymentKind
from tingpai.tiles import SEATS, TILES, Meld, MeldKind, Seat, Tile

# isort: off
from cython.cimports.tingpai.table.ledger import rebuild_ledger
from cython.cimports.tingpai.holding import tiles_of
from cython.cimports.tingpai.layout import KINDS, NO_TILE, SEAT_COUNT, Mask, SeatIndex, TileIndex
from cython.cimports.tingpai.layout import count_bits, has
from cython.cimports.tingpai.rules.inputs import as_seat
from cython.cimports.tingpai.rules.layout import NO_SEAT, NO_SUIT, Do, Rulebook, WinFlag
from cython.cimports.tingpai.rules.layout import missing_suit
from cython.cimports.tingpai.rules.loading import compiled_rules
from cython.cimports.tingpai.rules.moves import action_family, action_tile
from cython.cimports.tingpai.table.layout import SOME_FLOWER, Entry, EntryKind, Phase, Table
from cython.cimports.tingpai.table.options import may_act
from cython.cimports.tingpai.table.wall import live_tiles


_ACTIONS = cython.declare(tuple, ACTIONS)
_no_rules = cython.declare(Rulebook)
_EVENT_KINDS, _PAYMENT_KINDS = tuple(EventKind), tuple(PaymentKind)
FOUL_KINDS_IN_ORDER = tuple(FoulKind)
# Events are values, and there are only a few thousand.
_known_events: dict[int, Event] = {}


class TableState:
    rules: Rules
    causes: tuple[str, ...]

    def __cinit__(self) -> None:
        # Until it is dealt or copied into, it is a finished hand with no tiles.
        self.causes = ()
        self.table.rules = address(_no_rules)
        self.table.phase = Phase.OVER
        self.table.tile = NO_TILE

    @property
    def round(self) -> Seat:
        return SEATS[self.table.round]

    @property
    def streak(self) -> int:
        """How many times running the dealer has kept the deal."""
        return self.table.streak

    @property
    def dice(self) -> tuple[int, ...]:
        """The throw that broke the wall, where the rules have one."""
        return (self.table.dice[0], self.table.dice[1]) if self.table.dice[0] else ()

    @property
    def is_over(self) -> bool:
        return self.table.phase == Phase.OVER

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's gain or loss in this hand so far, from East to North."""
        return tuple([self.table.players[seat].score for seat in range(SEAT_COUNT)])

    @property
    def payments(self) -> tuple[Payment, ...]:
        """Every point that has moved so far, in order."""
        payments = []
        for index in range(self.table.ledger.size):
            row = address(self.table.ledger.rows[index])
            kind, seat = _PAYMENT_KINDS[row.cause], SEATS[row.seat]
            others: list[Any] = [
                SEATS[other] for other in range(SEAT_COUNT) if has(row.others, other)
            ]
            if row.points > 0:
                payments += [Payment(kind, other, seat, row.points) for other in others]
            else:
                payments += [Payment(kind, seat, other, -row.points) for other in others or [None]]
        return tuple(payments)

    @property
    def is_opening(self) -> bool:
        """Whether all are choosing at once: tiles to exchange, or the missing suit."""
        return self.table.phase == Phase.OPENING

    @property
    def offer(self) -> Tile | None:
        """The tile that can be claimed now."""
        return maybe_tile(self.table.tile) if self.table.phase == Phase.CLAIMING else None

    @property
    def offered_by(self) -> Seat | None:
        return SEATS[self.table.turn] if self.table.phase == Phase.CLAIMING else None

    @property
    def events(self) -> tuple[Event, ...]:
        events = []
        causes = iter(self.causes)
        for index in range(self.table.entry_count):
            entry: Entry = self.table.entries[index]
            key = entry.kind << 20 | entry.seat << 16 | entry.value
            event = _known_events.get(key)
            if event is None:
                event = _known_events[key] = _new_event(entry.kind, entry.seat, entry.value)
            events.append(
                replace(event, cause=next(causes, "")) if entry.kind == EntryKind.FOULED else event
            )
        return tuple(events)

    def wall_left(self, seat: Seat | str | None = None) -> int:
        """The tiles that can still be drawn: by anyone, or from the wall that `seat` draws from."""
        table = address(self.table)
        if seat is not None or not table.rules.play.wall_per_seat:
            return live_tiles(table, as_seat(seat, None))
        return sum([live_tiles(table, owner) for owner in range(SEAT_COUNT)])

    def melds(self, seat: Seat | str) -> tuple[Meld | None, ...]:
        """A seat's melds, in the order made. A concealed kong that cannot be seen is None."""
        owner: SeatIndex = named_seat(seat)
        melds: list[Any] = []
        giver: SeatIndex = owner
        for index in range(self.table.entry_count):
            entry: Entry = self.table.entries[index]
            family: Do = action_family(entry.value) if entry.kind == EntryKind.ACTED else Do.PASS
            if family in (Do.DISCARD, Do.DECLARE):
                giver = entry.seat
            elif entry.seat != owner:
                continue
            elif entry.kind == EntryKind.MADE_UNSEEN_KONG and self._kong_stands(index):
                melds.append(None)
            elif family in (Do.KONG, Do.PUNG, Do.CHOW) or (
                family in (Do.CONCEALED_KONG, Do.ADDED_KONG) and self._kong_stands(index)
            ):
                _add_meld(melds, _ACTIONS[entry.value], (owner - giver + SEAT_COUNT) % SEAT_COUNT)
        return tuple(melds)

    def _kong_stands(self, index: int) -> bool:
        """False for a kong that can still be robbed, or has been."""
        for place in range(index + 1, self.table.entry_count):
            if self.table.entries[place].kind in (EntryKind.DREW, EntryKind.ACTED):
                return self.table.entries[place].kind == EntryKind.DREW
        return self.table.phase == Phase.DRAWING

    def discards(self, seat: Seat | str) -> tuple[Tile, ...]:
        """A seat's discards in order, less those that were melded."""
        owner: SeatIndex = named_seat(seat)
        river = []
        giver: SeatIndex = NO_SEAT
        for index in range(self.table.entry_count):
            entry: Entry = self.table.entries[index]
            family: Do = action_family(entry.value) if entry.kind == EntryKind.ACTED else Do.PASS
            if family in (Do.DISCARD, Do.DECLARE):
                giver = entry.seat
                if giver == owner:
                    river.append(TILES[action_tile(entry.value)])
            elif family in (Do.KONG, Do.PUNG, Do.CHOW) and giver == owner:
                river.pop()
        return tuple(river)

    def flowers(self, seat: Seat | str) -> MaybeTiles:
        player = address(self.table.players[named_seat(seat)])
        return flowers_in(player.flowers, player.flower_count)

    def loose_count(self, seat: Seat | str) -> int:
        player = address(self.table.players[named_seat(seat)])
        return player.holding.size + player.unknown

    def has_declared(self, seat: Seat | str) -> bool:
        return self.table.players[named_seat(seat)].status & WinFlag.WAS_DECLARED != 0

    def missing_suit(self, seat: Seat | str) -> str | None:
        """`m`, `p` or `s`, once all have named theirs."""
        suit: cython.int = missing_suit(self.table.missing[named_seat(seat)])
        return None if suit == NO_SUIT else "mps"[suit]

    def won_on(self, seat: Seat | str) -> Tile | None:
        """The tile on which a seat has won. Under some rules the others then play on."""
        player = address(self.table.players[named_seat(seat)])
        return maybe_tile(player.won.tile) if player.verdict.legal else None

    def has_dead_hand(self, seat: Seat | str) -> bool:
        """Whether a foul has barred the seat from winning this hand."""
        return self.table.players[named_seat(seat)].dead != 0

    def __getstate__(self) -> tuple[Any, ...]:
        table: Table = self.table
        table.rules = cython.NULL
        memory = cython.cast(cython.p_char, address(table))[: cython.sizeof(Table)]
        return self.rules, self.causes, seal(memory)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        rules, causes, sealed = state
        start = cython.cast(cython.longlong, address(self.table))
        first_size = cython.cast(cython.longlong, address(self.table.ledger)) - start
        memory: bytes = unseal(sealed, cython.sizeof(Table), first_size)
        self.compiled = compiled_rules(rules)
        self.rules = rules
        self.table = cython.cast(pointer[Table], cython.cast(cython.p_char, memory))[0]
        self.table.rules = address(self.compiled.book)
        self.causes = causes
        if len(sealed[0]) == first_size:
            rebuild_ledger(address(self.table))

    def copy_from(self, other: TableState) -> cython.void:
        self.compiled = other.compiled
        self.rules = other.rules
        self.causes = other.causes
        self.table = other.table

    def actions_of(self, seat: SeatIndex) -> list[Action]:
        if seat == NO_SEAT or not may_act(address(self.table), seat):
            return []
        choices = address(self.table.players[seat].choices)
        return [_ACTIONS[choices.codes[index]] for index in range(choices.size)]

    def hand_of(self, seat: SeatIndex) -> Hand:
        player = address(self.table.players[seat])
        holding = address(player.holding)
        tiles = [TILES[tile] for tile in range(KINDS) for _ in range(holding.loose[tile])]
        if (
            holding.size % 3 == 2
            and seat == self.table.turn
            and self.table.tile < KINDS
            and holding.loose[self.table.tile]
        ):
            tiles.remove(TILES[self.table.tile])
            tiles.append(TILES[self.table.tile])
        melds = [meld for meld in self.melds(SEATS[seat]) if meld]
        if len(melds) != holding.meld_count:
            # In a resampled game the events do not say what the concealed kongs are.
            melds = [
                Meld(MeldKind(holding.melds[n].kind), TILES[holding.melds[n].tile])
                for n in range(holding.meld_count)
            ]
        named = count_bits(player.flowers) == player.flower_count
        return Hand(
            tiles, melds, tiles_of(player.flowers << KINDS) if named else player.flower_count
        )


def named_seat(seat: Any) -> cython.int:
    if seat is None:
        raise HandError("a seat is needed, not None; `to_act` is None once nobody has a choice")
    return as_seat(seat, None)


def maybe_tile(tile: TileIndex) -> Tile | None:
    return TILES[tile] if tile < SOME_FLOWER else None


def flowers_in(named: Mask, count: cython.int) -> MaybeTiles:
    return (*tiles_of(named << KINDS), *[None] * (count - count_bits(named)))


def _new_event(kind: int, seat: int, value: int) -> Event:
    if kind in (EntryKind.ACTED, EntryKind.WAS_OVERRULED):
        return Event(_EVENT_KINDS[kind], SEATS[seat], action=ACTIONS[value])
    if kind == EntryKind.FOULED:
        return Event(EventKind.FOUL, SEATS[seat], foul=FOUL_KINDS_IN_ORDER[value])
    return Event(_EVENT_KINDS[kind], SEATS[seat], maybe_tile(value))


def _add_meld(melds: list[Any], action: Any, source: int) -> None:
    meld = action.meld
    if action.code >= Do.ADDED_KONG and action.kind is ActionKind.KONG:
        place = melds.index(Meld(MeldKind.PUNG, meld.tile))
        melds[place] = replace(meld, source=melds[place].source + 4)
    else:
        claimed_alike = meld.kind in (MeldKind.PUNG, MeldKind.KONG)
        melds.append(replace(meld, source=source) if claimed_alike else meld)
