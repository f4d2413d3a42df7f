cimport cython
from tingpai.layout cimport SeatIndex
from tingpai.table.state cimport TableState

@cython.final
cdef class Game(TableState):
    pass

@cython.final
cdef class View(TableState):
    cdef SeatIndex viewer
