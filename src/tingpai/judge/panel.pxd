cimport cython
from tingpai.judge.layout cimport EVIDENCE, Opinion
from tingpai.judge.pricing cimport Judge
from tingpai.judge.value.network cimport Valuer
from tingpai.layout cimport Mask
from tingpai.rules.layout cimport MAX_CHOICES, Choices
from tingpai.search.layout cimport Position
from tingpai.table.layout cimport Table

cdef enum Depth:
    TO_PLAY  # only the best choice matters
    TO_PRICE  # every choice gets its figures
    TO_EXPLAIN  # and the search keeps its targets

@cython.final
cdef class Panel:
    cdef readonly Judge judge
    cdef readonly Valuer valuer
    cdef double value_share
    cdef readonly object calibration
    cdef double true_loss
    cdef double line[3]
    cdef double blend[EVIDENCE]
    cdef double risk_curve[2]
    cdef Opinion opinions[MAX_CHOICES]
    cdef double stated_points(self, int choice, int best) noexcept
    cdef int appraise(self, Table* table, Position* position, Choices* choices, Depth depth) except -1
    cdef int hear_judges(self, Table* table, Position* position, Choices* choices, Depth depth) except -1
    cdef void match_levels(self, Choices* choices, Opinion* claims, Mask contenders) noexcept
    cdef Opinion after_claim(self, Table* table, int seat, int action) except *
    cdef void read_table(self, Table* table, Position* position) noexcept
    cdef void add_value(self, int choice, int draws) noexcept
