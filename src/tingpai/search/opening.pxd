from tingpai.layout cimport SeatIndex
from tingpai.table.layout cimport Table

cdef int usual_opening_code(Table* table, SeatIndex seat) noexcept nogil
