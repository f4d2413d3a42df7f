cimport cython

from tingpai.rules.score cimport new_score
from tingpai.table.dealing cimport *
from tingpai.table.state cimport *

@cython.final
cdef class Game(TableState):
    cdef int apply(self, int seat, int code) except -1

@cython.final
cdef class View(TableState):
    cdef int viewer
