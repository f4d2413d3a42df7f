from tingpai.layout cimport SeatIndex
from tingpai.table.layout cimport Cause, Table

cdef void collect(
    Table* table, Cause cause, SeatIndex seat, int others, long long points
) noexcept nogil
cdef void return_kongs(Table* table, Cause cause, SeatIndex seat, int first_row) noexcept nogil
cdef long long kong_income(Table* table, SeatIndex seat, int first_row) noexcept nogil
cdef void rebuild_ledger(Table* table) noexcept nogil
