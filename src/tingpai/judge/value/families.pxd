from tingpai.judge.value.layout cimport Odds, SuitSums, Workbench
from tingpai.layout cimport Holding

cdef int list_families(Workbench* bench) except -1
cdef void weigh_families(Workbench* bench, Holding* holding, SuitSums** suits, Odds* out) noexcept nogil
