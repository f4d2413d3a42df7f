cimport cython
from tingpai.layout cimport ActionCode, SeatIndex
from tingpai.table.state cimport TableState

@cython.final
cdef class Game(TableState):
    cdef int apply(self, SeatIndex seat, ActionCode code) except -1

@cython.final
cdef class View(TableState):
    cdef SeatIndex viewer
