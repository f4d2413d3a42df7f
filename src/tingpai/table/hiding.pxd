from tingpai.layout cimport ActionCode, SeatIndex, TileIndex
from tingpai.table.layout cimport Generator, Table

cdef void hide_from(Table* table, SeatIndex viewer) noexcept nogil
cdef int known_copies(Table* table, TileIndex tile) noexcept nogil
cdef int spare_copies(Table* table, TileIndex tile) noexcept nogil
cdef bint could_act(Table* table, SeatIndex seat, ActionCode code) noexcept nogil
cdef void carry_out_hidden(Table* table, SeatIndex seat, ActionCode code) noexcept nogil
cdef void make_unseen_kong(Table* table) noexcept nogil
cdef bint deal_unknown(Table* table, Generator* generator) noexcept nogil
cdef void count_seen(Table* table, SeatIndex seat, unsigned char* seen) noexcept nogil
