cimport cython
from tingpai.judge.layout cimport Opinion
from tingpai.judge.pricing cimport Judge
from tingpai.judge.value.network cimport Valuer
from tingpai.rules.layout cimport MAX_CHOICES, Choices
from tingpai.search.layout cimport Position
from tingpai.table.layout cimport Table

@cython.final
cdef class Panel:
    cdef Judge judge
    cdef Valuer valuer
    cdef Opinion opinions[MAX_CHOICES]
    cdef int appraise(self, Table* table, Position* position, Choices* choices, bint keep) except -1
    cdef int hear_judges(self, Table* table, Position* position, Choices* choices, bint keep) except -1
    cdef Opinion after_claim(self, Table* table, int seat, int action) except *
