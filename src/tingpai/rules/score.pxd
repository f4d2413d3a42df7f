cimport cython

from tingpai.rules.explain cimport *
from tingpai.rules.inputs cimport *
from tingpai.rules.payments cimport *
from tingpai.rules.tally cimport *

@cython.final
@cython.no_gc
cdef class Score:
    cdef CompiledRules compiled
    cdef Hand given
    cdef Holding holding
    cdef Situation situation
    cdef Verdict verdict
    cdef object explained

cdef Score new_score(CompiledRules compiled, Hand hand, Situation* situation)

cdef int _flags(bint self_drawn, bint last_copy, bint last_tile, bint kong_tile) noexcept nogil
