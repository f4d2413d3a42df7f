cimport cython
from tingpai.search.layout cimport Outlook, Position
from tingpai.judge.layout cimport TABLE_FEATURES, Appraisal, Danger, Policy, Reader
from tingpai.search.searcher cimport Searcher
from tingpai.rules.layout cimport MAX_CHOICES, Choices
from tingpai.table.layout cimport Table

@cython.final
cdef class Judge:
    cdef Searcher searcher
    cdef readonly object weights
    cdef double unit
    cdef bint trusts_policy
    cdef bint gives_up
    cdef Reader reader
    cdef Policy policy
    cdef Danger danger
    cdef float table_features[TABLE_FEATURES]
    cdef Appraisal appraisals[MAX_CHOICES]
    cdef int count

    cdef int appraise(self, Table* table, Position* position, Choices* choices, bint keep) except -1
    cdef int run_policy(self, Table* table, Outlook* best) except -1
    cdef int price_choices(self) noexcept
