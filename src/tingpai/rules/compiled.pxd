cimport cython
from tingpai.rules.layout cimport Rulebook

@cython.final
cdef class CompiledRules:
    cdef Rulebook book
    cdef str family
    cdef object rules
