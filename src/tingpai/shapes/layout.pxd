# The shapes of complete hands.

from libc.stdint cimport uint64_t
from tingpai.layout cimport COPIES, MAX_SETS, RANK_BITS, RANKS, Group, Mask, TileIndex
from tingpai.layout cimport count_bits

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
    NEVER = 63
    UNREACHABLE = 15  # a suit's cost is stored up to this, which no shanten comes near

cdef struct Shapes:
    int sets
    Mask forms  # a bit for each form that wins
    Mask kinds  # the tiles in play
    bint four_as_two_pairs

cdef struct Profile:
    Lanes plain
    Lanes paired  # with the pair as well

cdef struct Walk:  # up a suit's ranks
    Profile costs[3][3]  # by the chows begun one rank back, and those begun two back

cdef struct Half:  # of a suit, indexed in the same way by the chows that cross its middle
    unsigned char lacking[3][3]  # for those chows
    unsigned char names[3][3]  # of the profiles of what they leave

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

cdef inline Lanes each_lane(Lanes value) noexcept nogil:
    return value * 0x0101010101010101ULL

cdef inline Lanes least(Lanes first, Lanes second) noexcept nogil:
    """The smaller value in each lane. Values stay under 128."""
    cdef Lanes not_less = ((first | each_lane(128)) - second) & each_lane(128)
    return first ^ ((first ^ second) & (not_less - (not_less >> 7)))

cdef inline Lanes more_sets(Lanes lanes, int sets) noexcept nogil:
    return lanes << (8 * sets) | each_lane(NEVER) & ((<Lanes>1 << 8 * sets) - 1)

cdef inline Lanes pack(Profile profile) noexcept nogil:
    cdef Lanes ceiling = each_lane(UNREACHABLE)
    return least(profile.plain, ceiling) | least(profile.paired, ceiling) << 4

cdef inline Profile unpack(Lanes packed) noexcept nogil:
    cdef Profile profile
    profile.plain = packed & each_lane(UNREACHABLE)
    profile.paired = (packed >> 4) & each_lane(UNREACHABLE)
    return profile

cdef inline int count_at(Mask key, int rank) noexcept nogil:
    return (key >> (RANK_BITS * rank)) & 7

cdef inline int size_of(Mask key) noexcept nogil:
    """The tiles in a suit's key."""
    cdef Mask ones = 0o111111111
    return count_bits(key & ones) + 2 * count_bits(key & ones << 1) + 4 * count_bits(key & ones << 2)

cdef inline Mask knitted_mask(int pattern) noexcept nogil:
    """147 in one suit, 258 in another and 369 in the third, in one of six ways."""
    cdef Mask ranks = 0x49
    cdef int first = pattern >> 1
    cdef int second = (first + 1 + (pattern & 1)) % 3
    return ranks << first | ranks << (RANKS + second) | ranks << (2 * RANKS + 3 - first - second)
