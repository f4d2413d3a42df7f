cimport cython
from tingpai.search.layout cimport Curve, Outlook, Position, Scene, Search
from tingpai.hand cimport Hand
from tingpai.layout cimport Mask
from tingpai.rules.compiled cimport CompiledRules
from tingpai.rules.layout cimport MAX_CHOICES, Choices, Rulebook

@cython.final
cdef class Searcher:
    cdef CompiledRules compiled
    cdef readonly object rules
    cdef Scene scene
    cdef Curve calibration
    cdef bint is_out_of_balance
    cdef Search search
    cdef Outlook outlooks[MAX_CHOICES]

    cdef int rank(self, Position* position, Choices* choices, bint keep) except -1
    cdef int balance_losses(self) except -1
    cdef int check_memory(self) except -1

cdef Searcher searcher_for(object rules)
cdef int fill_position(Position* position, Hand hand, Rulebook* rules, object seen) except -1
cdef dict tiles_left(Position* position, Mask kinds)
