from tingpai.judge.layout cimport Rival
from tingpai.layout cimport SeatIndex
from tingpai.table.layout cimport Table

cdef void price_flush(
    Table* table, SeatIndex seat, int side, double unit, Rival* rival
) noexcept nogil
