from tingpai.analysis.master.judge cimport *
from tingpai.table.game cimport Game

cdef class Explorer:
    cdef Judge judge
    cdef object random
    cdef double temperature
    cdef double wildness

    cdef int shortlist(self, int* places, double* chances) except -1

cdef bint _find_truth(Table* whole, int seat, int rival, float* costs) noexcept nogil
