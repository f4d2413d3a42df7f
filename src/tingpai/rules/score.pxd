cimport cython
from tingpai.hand cimport Hand
from tingpai.layout cimport Holding
from tingpai.rules.compiled cimport CompiledRules
from tingpai.rules.layout cimport Situation, Verdict

@cython.final
@cython.no_gc
@cython.freelist(8)
cdef class Score:
    cdef CompiledRules compiled
    cdef Hand given
    cdef Holding holding
    cdef Situation situation
    cdef Verdict verdict
    cdef object explained

cdef Score new_score(CompiledRules compiled, Hand hand, Situation* situation)
