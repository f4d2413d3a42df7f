# Rules and scores as compiled code holds them.

from libc.stdint cimport uint8_t
from tingpai.layout cimport MAX_SETS, NO_TILE, ActionCode, Mask, SeatIndex, TileIndex, bit, has
from tingpai.layout cimport lowest_bit, suit_mask
from tingpai.shapes.layout cimport Shapes

cdef enum:
    MAX_PATTERNS = 128
    MAX_ITEMS = 96
    MAX_CHOICES = 48
    MAX_TABLE = 32
    ACTION_COUNT = 299
    FOUL_KINDS = 4
    NO_SEAT = -1
    NO_SUIT = -1
    EXCHANGED = 3  # tiles
    BY_LOT = 4  # in place of the turns from a giver to the receiver

cdef enum WinFlag:  # how a win came about: the bits of Situation.flags
    BY_SELF_DRAW = 1
    ON_LAST_COPY = 2
    ON_LAST_TILE = 4
    ON_KONG_TILE = 8  # a replacement if self-drawn, else a robbed kong
    ON_FLOWER_TILE = 16  # the replacement for a flower
    ON_SECOND_KONG = 32
    ON_FIRST_TURN = 64  # before the winner's first discard, with no meld on the table
    WAS_DECLARED = 128
    READY_FROM_DEAL = 256
    READY_FROM_FIRST_DISCARD = 512
    AFTER_KONG = 1024  # the tile's giver had just drawn a kong's replacement
    # These are of the table, and hold whichever tile wins.
    MISSES_SUIT = 0x1000  # shifted by the suit that the winner named
    ANY_MISSING = 0x7000
    HAS_LEFT = 0x10000  # shifted by each seat that has won and left
    OF_THE_TABLE = 0xFF000

cdef enum Place:  # where the winning tile can sit: the bits of Finish.places
    AT_EDGE = 1
    AT_MIDDLE = 2
    AT_PAIR = 4
    AT_OPEN_END = 8
    AT_PUNG = 16
    AT_SINGLE = 32

cdef enum Portion:  # the parts of a hand that earn a pattern; bits 0 to 4 are the sets
    THE_PAIR = 32
    THE_SINGLES = 64
    WHOLE_HAND = 127

cdef enum Because:  # why an item does not count
    COUNTS
    PART_OF_ANOTHER
    SETS_ALREADY_COMBINED
    OTHER_WAITS
    PUNG_FROM_DISCARD
    WRONG_PAIR
    KONG_OPENS_HAND
    NOT_NINE_SIDED
    # These deny All Chows, which the structure has already earned.
    NOT_OPEN_WAIT
    NOT_ON_DISCARD
    NOT_EXPOSED
    HAS_FLOWERS

cdef enum Scale:  # what a total is worth
    LINEAR
    FULL_SPICY
    HALF_SPICY
    BANDED

cdef enum Do:  # action codes, as in actions.ACTIONS; all but pass and win add a tile
    PASS = 0
    DISCARD = 1
    WIN = 35
    KONG = 36
    CONCEALED_KONG = 70
    ADDED_KONG = 104
    PUNG = 138
    CHOW = 172  # plus three times the chow's number, plus the claimed tile's place in it
    DECLARE = 235
    GIVE = 269  # a tile of the exchange
    MISS = 296  # plus the suit

cdef struct Choices:
    int size
    ActionCode codes[MAX_CHOICES]

cdef struct PatternSet:
    Mask words[2]

cdef struct Scoring:
    int minimum
    int cap  # 0 for none
    PatternSet enabled, limits, excluders
    int points[MAX_PATTERNS]
    int basic_points[MAX_PATTERNS]  # 0 for a bonus
    PatternSet excludes[MAX_PATTERNS]
    bint combines_sets  # whether any pattern relates one set to another
    Mask all_chows_pairs
    bint all_chows_own_wind_pair
    int all_chows_denials  # a bit for each reason that these rules accept
    PatternSet in_flower_set  # what a set of four replaces, for its own four flowers only
    bint concealed_kong_opens
    bint loose_nine_gates[2]  # on a discard, and self-drawn
    bint flower_counts_as_kong, earthly_on_discard, instant_flower_wins

cdef struct Share:
    int ante, times

cdef struct Payments:
    Scale units
    int rate
    int limit  # 0 to pay a limit hand as the cap
    Share discarder, bystander, self_draw, concealed_self_draw
    int dealer_times, dealer_units, streak_units
    int streak_cap  # 0 for none
    bint robbed_kong_as_self_draw
    int first_total  # of the tables
    int table_size  # 0 where the shares decide
    int discarder_table[MAX_TABLE]
    int bystander_table[MAX_TABLE]
    int self_draw_table[MAX_TABLE]
    int claimed_kong, concealed_kong, added_kong
    bint kongs_returned, ready_check

cdef struct Claims:
    bint chows, kong_from_left, may_discard_claimed_kind, may_discard_other_end
    bint ready_declaration

cdef enum Offence:  # the order of the fields of model.FoulRules
    FALSE_WIN
    FALSE_WIN_NOT_READY
    ILLEGAL_MOVE
    FORFEIT

cdef enum Aftermath:  # what follows a foul
    HAND_ENDS
    HAND_IS_DEAD
    SITS_OUT

cdef enum Liable:  # the bits of Play.liability
    TWELVE_TILES = 1
    THIRD_DRAGON = 2
    NINE_TILES = 4
    END_OF_WALL = 8

cdef struct Sanction:
    Aftermath sequel
    long long to_each
    int as_total, to_nobody

cdef struct Play:
    bint wall_per_seat, dice
    int dead_wall
    bint win_after_claimed_kong, orphans_rob_concealed_kong
    int declaration_needs_wall
    bint passed_win, sacred_tile, sacred_waits, two_winners, three_winners
    bint passed_total  # a win that is declined bars only those worth no more
    bint missing_suit, replaces_from_back, pung_last_discard, concealed_kong_shown
    int exchange  # the turns from a giver to the receiver; 0 for none
    int wins_to_end
    int liability
    Sanction sanctions[FOUL_KINDS]

cdef struct Rulebook:
    Shapes shapes
    Scoring scoring
    Payments payments
    Claims claims
    Play play
    int flowers

cdef struct Situation:
    SeatIndex seat
    int round
    TileIndex tile  # the winning one
    int flags
    SeatIndex discarder  # also the owner of a robbed kong
    int streak  # the dealer's repeats
    int flower_count
    Mask flowers  # bit 0 is 1f; fewer than flower_count where they are unnamed

cdef struct Finish:
    int claimed  # sets taken from other players
    int concealed_kongs
    int concealed_pungs  # a bit for each set, kongs included
    int places
    int copies  # of the winning tile in the finished hand
    bint sole_wait, nine_gates, nine_sided

cdef struct Run:  # a hand's chows, or its suit pungs
    int size
    int ranks[MAX_SETS]
    int suits[MAX_SETS]
    int parts[MAX_SETS]

cdef struct Item:
    uint8_t pattern, parts
    uint8_t tile  # where one tile earns it, else NO_TILE
    uint8_t reason
    uint8_t other  # the pattern that it is part of

cdef struct Subtotal:
    PatternSet counted, excluded
    int total  # before the cap
    int basic  # what counts toward the minimum

cdef struct Tally:
    PatternSet found
    int size
    Item items[MAX_ITEMS]

cdef struct Verdict:
    int total, basic
    bint legal, limit, concealed

cdef inline int missing_suit(int flags) noexcept nogil:
    if not flags & WinFlag.ANY_MISSING:
        return NO_SUIT
    return lowest_bit((flags & WinFlag.ANY_MISSING) // WinFlag.MISSES_SUIT)

cdef inline Mask missing_kinds(int flags) noexcept nogil:
    return suit_mask(missing_suit(flags)) if flags & WinFlag.ANY_MISSING else 0

cdef inline int seats_gone(int flags) noexcept nogil:
    return (flags // WinFlag.HAS_LEFT) & 0b1111

cdef inline bint contains(PatternSet patterns, int pattern) noexcept nogil:
    return has(patterns.words[pattern >> 6], pattern & 63)

cdef inline void insert(PatternSet* patterns, int pattern) noexcept nogil:
    patterns.words[pattern >> 6] |= bit(pattern & 63)

cdef inline bint overlap(PatternSet first, PatternSet second) noexcept nogil:
    return (first.words[0] & second.words[0]) | (first.words[1] & second.words[1]) != 0

cdef inline bint note_item(
    Scoring* scoring, Tally* tally, int pattern, int parts, TileIndex tile, Because reason
) noexcept nogil:
    """Add an item to a tally, unless the rules lack its pattern."""
    if not has(scoring.enabled.words[pattern >> 6], pattern & 63):
        return False
    cdef Item* item = &tally.items[tally.size]
    item.pattern = pattern
    item.parts = parts
    item.tile = tile
    item.reason = reason
    tally.size += 1
    if reason == Because.COUNTS:
        insert(&tally.found, pattern)
    return True

cdef inline bint earn(Scoring* scoring, Tally* tally, int pattern, int parts) noexcept nogil:
    return note_item(scoring, tally, pattern, parts, NO_TILE, Because.COUNTS)

cdef inline void earn_if(
    Scoring* scoring, Tally* tally, bint shown, int pattern, int parts
) noexcept nogil:
    """For what hands show about as often as not, where a branch would be mispredicted."""
    cdef bint earned = (shown != 0) & contains(scoring.enabled, pattern)
    cdef Item* item = &tally.items[tally.size]
    item.pattern = pattern
    item.parts = parts
    item.tile = NO_TILE
    item.reason = Because.COUNTS
    tally.size += earned
    tally.found.words[pattern >> 6] |= (<Mask>earned) << (pattern & 63)
