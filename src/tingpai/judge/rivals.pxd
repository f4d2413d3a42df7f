from tingpai.search.layout cimport Position
from tingpai.judge.layout cimport Danger, Reader
from tingpai.layout cimport SeatIndex, TileIndex
from tingpai.table.layout cimport Table

cdef void read_rivals(
    Reader* reader, Table* table, Position* position, Danger* danger
) noexcept nogil
cdef void bend_risks(Danger* danger, double* curve) noexcept nogil
cdef int type_of(TileIndex tile) noexcept nogil
cdef bint is_value_honour(TileIndex tile, SeatIndex seat, int round) noexcept nogil
cdef int likeliest_rival(Danger* danger, TileIndex tile) noexcept nogil
