from tingpai.analysis.master.judge cimport *
from tingpai.table.game cimport Game

cdef class Explorer:
    cdef Judge judge
    cdef object random

    cdef object option(self, int index)
    cdef int draw_other(self, int best, double curiosity) except -2

cdef bint _find_truth(Table* whole, int seat, int rival, float* costs) noexcept nogil
