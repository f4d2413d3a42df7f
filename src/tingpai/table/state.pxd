from tingpai.hand cimport Hand
from tingpai.layout cimport Mask, SeatIndex, TileIndex
from tingpai.rules.compiled cimport CompiledRules
from tingpai.table.layout cimport Table

cdef class TableState:
    cdef CompiledRules compiled
    cdef readonly object rules
    cdef tuple causes
    cdef Table table

    cdef void copy_from(self, TableState other)
    cdef list actions_of(self, SeatIndex seat)
    cdef Hand hand_of(self, SeatIndex seat)

cdef tuple flowers_in(Mask named, int count)
cdef int named_seat(object seat) except -1
cdef object maybe_tile(TileIndex tile)
