cimport cython

from tingpai.analysis.ranking cimport *
from tingpai.rules.inputs cimport *

@cython.final
cdef class Searcher:
    cdef CompiledRules compiled
    cdef readonly object rules
    cdef Scene scene
    cdef Curve calibration
    cdef Search search
    cdef Outlook outlooks[MAX_CHOICES]

    cdef int rank(self, Position* position, Choices* choices, bint keep) except -1
    cdef int check_memory(self) except -1

cdef Searcher searcher_for(object rules)
cdef int fill_position(Position* position, Hand hand, Rulebook* rules, object seen) except -1
cdef dict tiles_left(Position* position, Mask kinds)
