from tingpai.layout cimport ActionCode, SeatIndex
from tingpai.table.layout cimport Table

cdef bint open_choices(Table* table) noexcept nogil
cdef void list_opening_choices(Table* table, SeatIndex seat) noexcept nogil
cdef bint choose_opening(Table* table, SeatIndex seat, ActionCode code) noexcept nogil
