cimport cython

from tingpai.rules.layout cimport *

@cython.final
cdef class CompiledRules:
    cdef Rulebook book
    cdef str family
