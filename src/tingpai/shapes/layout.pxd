# The shapes of complete hands.

from libc.stdint cimport uint64_t
from tingpai.layout cimport COPIES, MAX_SETS, RANKS, Group, Mask, TileIndex

# Byte n holds the tiles that a suit lacks for n sets.
ctypedef uint64_t Lanes

cdef enum Form:
    SETS
    PAIRS
    ORPHANS
    HONOURS_AND_KNITTED
    KNITTED_STRAIGHT
    PAIRS_AND_PUNG

cdef enum:
    KNITTED_PATTERNS = 6
    MAX_READINGS = 24
    UNREACHABLE = 15  # a suit's cost is stored up to this, which no shanten comes near

cdef struct Shapes:
    int sets
    Mask forms  # a bit for each form that wins
    Mask kinds  # the tiles in play
    bint four_as_two_pairs

cdef struct Profile:
    Lanes plain
    Lanes paired  # with the pair as well

cdef struct Reading:
    Form form
    int set_count
    int meld_count  # the first sets are the declared ones
    Group sets[MAX_SETS]
    TileIndex pair  # or NO_TILE
    Mask singles  # knitted tiles, lone honours, or the twelve unpaired orphans
    Mask pairs  # in the forms made of pairs
    Mask double_pairs

cdef struct Pile:  # the tiles that are yet to be put into sets
    Mask more_than[COPIES + 1]

cdef struct Splitter:  # a search for readings, part of the way through
    Reading current
    Reading* found
    int size

cdef inline int lane(Lanes lanes, int sets) noexcept nogil:
    return (lanes >> (8 * sets)) & 0xFF

cdef inline Mask knitted_mask(int pattern) noexcept nogil:
    """147 in one suit, 258 in another and 369 in the third, in one of six ways."""
    cdef Mask ranks = 0x49
    cdef int first = pattern >> 1
    cdef int second = (first + 1 + (pattern & 1)) % 3
    return ranks << first | ranks << (RANKS + second) | ranks << (2 * RANKS + 3 - first - second)
