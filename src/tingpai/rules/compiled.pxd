cimport cython

from tingpai.rules.compiled_play cimport *

@cython.final
cdef class CompiledRules:
    cdef Rulebook book
    cdef str family
    cdef object rules
