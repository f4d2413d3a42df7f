from tingpai.layout cimport GroupKind, Holding, Mask, TileIndex

cdef tuple tiles_of(Mask mask)

cdef void clear_holding(Holding* holding) noexcept nogil
cdef void add_tile(Holding* holding, TileIndex tile) noexcept nogil
cdef void remove_tile(Holding* holding, TileIndex tile) noexcept nogil
cdef int group_size(GroupKind kind) noexcept nogil
cdef void add_meld(Holding* holding, GroupKind kind, TileIndex tile) noexcept nogil
cdef void declare_meld(Holding* holding, GroupKind kind, TileIndex tile) noexcept nogil
cdef void promote_pung(Holding* holding, TileIndex tile) noexcept nogil
cdef int find_pung(Holding* holding, TileIndex tile) noexcept nogil
cdef int count_claimed(Holding* holding) noexcept nogil
cdef Mask used_up(Holding* holding) noexcept nogil
cdef int count_in_suit(Holding* holding, int suit) noexcept nogil
