cimport cython

from tingpai.nets.planes cimport *
from tingpai.table.game cimport Game
from tingpai.table.dealing cimport *

cdef void _load_into_cache(Table* table) noexcept nogil

@cython.final
cdef class Backlog:
    cdef cython.pymutex lock
    cdef int first
    cdef int end

    cdef (int, int) take(self, bint from_front) noexcept nogil

@cython.final
cdef class Tables:
    cdef CompiledRules compiled
    cdef object rules
    cdef object encoder
    cdef Encoding encoding
    cdef Table* tables
    cdef Generator* dealers
    cdef unsigned char* masks
    cdef readonly int size

    cdef void keep_mask(self, int slot) noexcept nogil
    cdef void redeal(self, int slot) noexcept nogil
