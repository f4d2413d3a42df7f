cimport cython
from tingpai.judge.layout cimport EVIDENCE_ALONE
from tingpai.judge.value.layout cimport MAX_LEAVES, Leaf, Value, Workbench
from tingpai.nets.layout cimport Layer
from tingpai.rules.layout cimport Choices
from tingpai.search.layout cimport Position
from tingpai.table.game cimport View

@cython.final
cdef class Valuer:
    cdef readonly object rules, weights
    cdef Workbench bench
    cdef Layer first, second, verdict, direct, stage
    cdef double curve[EVIDENCE_ALONE]
    cdef double true_loss
    cdef double line[3]
    cdef double time
    cdef bint may_win
    cdef int count
    cdef Leaf leaves[MAX_LEAVES]
    cdef Value values[MAX_LEAVES]
    cdef int appraise_view(self, View view) except -1
    cdef int appraise(self, Position* position, Choices* choices) noexcept
    cdef double stated_points(self, Value* value) noexcept
    cdef double excess(self, double best, double time, double* line) noexcept
    cdef double time_left(self, int draws) noexcept
    cdef double win_chance(self, Value* value, int draws, double* evidence) noexcept
    cdef Value value_leaf(self, Position* position, Leaf* leaf)
    cdef int plain_twin(self, int leaf) noexcept
    cdef int best_leaf(self, int choice) noexcept
