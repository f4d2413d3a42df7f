from tingpai.rules.inputs cimport *
from tingpai.table.hiding cimport *

cdef class TableState:
    cdef CompiledRules compiled
    cdef readonly object rules
    cdef tuple causes
    cdef Table table

    cdef void copy_from(self, TableState other)
    cdef list actions_of(self, int seat)
    cdef Hand hand_of(self, int seat)

cdef tuple flowers_in(Mask named, int count)
cdef int named_seat(object seat) except -1
cdef object maybe_tile(int tile)
