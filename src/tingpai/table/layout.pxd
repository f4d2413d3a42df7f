# A game as compiled code holds it.

from libc.stdint cimport uint16_t, uint8_t
from tingpai.layout cimport KINDS, SEAT_COUNT, ActionCode, Holding, Mask, SeatIndex, TileIndex
from tingpai.rules.layout cimport Choices, Rulebook, Situation, Verdict

cdef enum:
    MAX_WALL = 144
    MAX_HAND = 16
    FLOWER_KINDS = 8
    SOME_FLOWER = 62  # a flower that a record does not name; NO_TILE is any unknown tile
    MAX_FOULS = 8  # by one seat; the hand then ends
    MAX_ENTRIES = 448  # the longest hand has under 300, and 32 fouls

cdef enum Phase:
    DRAWING  # only seen where the next tile is unknown
    SHOWING_FLOWER  # the same: a record says whether the flower is shown or discarded
    TAKING_TURN
    CLAIMING
    OVER

cdef enum EntryKind:  # the order of events.EventKind
    DREW
    SHOWED_FLOWER
    DISCARDED_FLOWER
    ACTED
    WAS_OVERRULED
    MADE_UNSEEN_KONG
    FOULED

cdef struct Generator:
    Mask state

cdef struct Entry:
    uint8_t kind, seat
    uint16_t value  # a tile, an action's code or a kind of foul

cdef struct Player:
    Holding holding  # of a hidden player, only the melds
    bint hidden
    int unknown  # loose tiles, while hidden
    int unseen_kongs
    uint8_t dealt[MAX_HAND]
    Mask waits  # by shape, as of the last time that the hand was waiting
    Mask discarded, flowers
    int flower_count
    Mask dealt_flowers
    int dealt_flower_count
    int status  # WinFlag.WAS_DECLARED, WinFlag.READY_FROM_DEAL and WinFlag.READY_FROM_FIRST_DISCARD
    bint has_discarded, passed_win, dead, out
    int fouls
    SeatIndex liable  # the seat that pays for all if this player self-draws, or NO_SEAT
    Choices choices
    ActionCode answer  # to the tile on offer
    Situation won  # how, if `verdict` is legal
    Verdict verdict
    long long score

cdef struct Wall:
    int head, tail

cdef struct Table:
    Rulebook* rules
    int round, streak
    uint8_t dice[2]
    uint8_t tiles[MAX_WALL]  # NO_TILE where unknown
    Wall walls[SEAT_COUNT]  # a shared wall is the first
    bint following  # the wall is unknown, and a record supplies each draw
    Player players[SEAT_COUNT]
    uint8_t shown[KINDS]  # in discards and exposed melds, the tile on offer included
    Mask flowers_shown
    bint any_meld
    Phase phase
    SeatIndex turn  # who draws or acts; while claiming, who gave the tile
    TileIndex tile  # just drawn, or on offer; NO_TILE after a chow or pung
    int luck  # flags that the tile earns
    bint from_claimed_kong, kong_follows_kong
    ActionCode offered_by  # the action that put the tile on offer, or Do.PASS for a flower
    bint fresh_kind  # nobody had discarded the kind on offer before
    Mask barred
    int pending  # a bit for each seat that has yet to answer
    int asked_first  # the bit of a seat that answers this tile ahead of its turn, or 0
    SeatIndex fouled_out  # the seat whose foul ended the hand, or NO_SEAT
    int entry_count
    Entry entries[MAX_ENTRIES]

cdef inline void log_entry(Table* table, EntryKind kind, SeatIndex seat, int value) noexcept nogil:
    table.entries[table.entry_count].kind = kind
    table.entries[table.entry_count].seat = seat
    table.entries[table.entry_count].value = value
    table.entry_count += 1
