# A game as compiled code holds it.

from libc.stdint cimport uint16_t, uint8_t
from tingpai.layout cimport KINDS, SEAT_COUNT, ActionCode, Holding, Mask, SeatIndex, TileIndex
from tingpai.rules.layout cimport EXCHANGED, Choices, Rulebook, Situation, Verdict

cdef enum:
    MAX_WALL = 144
    MAX_HAND = 16
    FLOWER_KINDS = 8
    SOME_FLOWER = 62  # a flower that a record does not name; NO_TILE is any unknown tile
    MAX_FOULS = 8  # by one seat; the hand then ends
    MAX_ENTRIES = 448  # the longest hand has under 300, and 32 fouls
    MAX_TRANSFERS = 64  # 16 kongs and their returns, 9 for wins, 4 at the end, and 16 for fouls

cdef enum Phase:
    DRAWING  # only seen where the next tile is unknown
    SHOWING_FLOWER  # the same: a record says whether the flower is shown or discarded
    TAKING_TURN
    CLAIMING
    OVER
    OPENING  # all choose at once, before East plays

cdef enum EntryKind:  # the order of events.EventKind
    DREW
    SHOWED_FLOWER
    DISCARDED_FLOWER
    ACTED
    WAS_OVERRULED
    MADE_UNSEEN_KONG
    FOULED
    SET_EXCHANGE  # its seat receives East's tiles

cdef enum Cause:  # of a payment: the order of record.PaymentKind
    FOR_WIN
    FOR_CLAIMED_KONG
    FOR_CONCEALED_KONG
    FOR_ADDED_KONG
    KONG_DEALT_IN
    KONG_NOT_READY
    KONG_FOULED
    NOT_READY
    FOR_FOUL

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

cdef struct Transfer:
    uint8_t cause, seat
    uint8_t others  # a bit for each; with none, the points come from or go to nobody
    uint8_t was_returned
    long long points  # what the seat gets from each of them

cdef struct Ledger:
    int size
    int fresh  # the first row since the last discard passed
    Transfer rows[MAX_TRANSFERS]

cdef struct Opening:  # choices that are secret until all have been made
    uint8_t given[SEAT_COUNT][EXCHANGED]
    uint8_t given_count[SEAT_COUNT]
    uint8_t named[SEAT_COUNT]
    int turns  # from a giver to the receiver; 0 while that is not known
    bint has_exchanged, is_done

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
    # The first release's pickles end here, so all that follows must mean "none" when it is 0.
    Ledger ledger
    Opening opening
    int missing[SEAT_COUNT]  # as WinFlag.MISSES_SUIT
    int passed_total[SEAT_COUNT]  # the least that a win on a discard must be worth
    int kong_worth  # what each will pay for the kong last announced, if it stands
    int gone  # a bit for each seat that has won and left
    int dealt_again  # a bit for each of them whose tiles have been resampled

cdef inline void log_entry(Table* table, EntryKind kind, SeatIndex seat, int value) noexcept nogil:
    table.entries[table.entry_count].kind = kind
    table.entries[table.entry_count].seat = seat
    table.entries[table.entry_count].value = value
    table.entry_count += 1
