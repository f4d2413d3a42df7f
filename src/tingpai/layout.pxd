# Tiles as compiled code holds them.

from libc.stdint cimport uint32_t, uint64_t, uint8_t

ctypedef uint64_t Mask  # a set of tiles: one bit for each index
ctypedef int TileIndex  # as in tiles.TILES
ctypedef int SeatIndex  # from East
ctypedef int ActionCode  # as in actions.ACTIONS

cdef enum:
    KINDS = 34
    COPIES = 4
    RANKS = 9
    SUITS = 4
    HONOUR_SUIT = 3
    FIRST_HONOUR = 27
    FIRST_DRAGON = 31
    SEAT_COUNT = 4
    MAX_SETS = 5
    NO_TILE = 63
    RANK_BITS = 3  # a suit's key holds the count of each rank in this many bits

cdef enum GroupKind:  # the values of tiles.MeldKind
    CHOW
    PUNG
    KONG
    HIDDEN_KONG

cdef struct Group:
    uint8_t kind
    uint8_t tile  # the lowest

cdef struct Holding:
    uint8_t loose[KINDS]
    uint8_t melded[KINDS]
    uint32_t loose_key[SUITS]
    uint32_t melded_key[SUITS]
    Mask more_than[COPIES + 1]  # the kinds with more than 0, 1, ... loose copies
    Group melds[MAX_SETS]
    int meld_count
    int size  # loose tiles

cdef inline Mask bit(int index) noexcept nogil:
    return (<Mask>1) << index

cdef inline bint has(Mask mask, int index) noexcept nogil:
    return (mask >> index) & 1

cdef inline int count_bits(Mask mask) noexcept nogil:
    mask -= (mask >> 1) & 0x5555555555555555ULL
    mask = (mask & 0x3333333333333333ULL) + ((mask >> 2) & 0x3333333333333333ULL)
    return (((mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56

cdef inline int lowest_bit(Mask mask) noexcept nogil:
    return count_bits(~mask & (mask - 1))

cdef inline uint32_t key_of(TileIndex tile) noexcept nogil:
    """One copy of a tile, as a term of its suit's key."""
    return (<uint32_t>1) << (RANK_BITS * (<unsigned int>tile % RANKS))

cdef inline Mask suit_mask(int suit) noexcept nogil:
    return (<Mask>(0x7F if suit == HONOUR_SUIT else 0x1FF)) << (RANKS * suit)

cdef inline Mask in_every_suit(Mask ranks) noexcept nogil:
    return ranks | ranks << RANKS | ranks << (2 * RANKS)

cdef inline Mask orphan_mask() noexcept nogil:
    """The terminals and the honours."""
    return in_every_suit(0x101) | suit_mask(HONOUR_SUIT)

cdef inline Mask group_mask(Group group) noexcept nogil:
    return (<Mask>(7 if group.kind == GroupKind.CHOW else 1)) << group.tile
