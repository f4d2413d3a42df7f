from tingpai.judge.value.layout cimport Workbench
from tingpai.search.layout cimport Position

cdef int set_bench(Workbench* bench, object rules) except -1
cdef void describe(Workbench* bench, Position* position, int ahead, float* inputs) noexcept nogil
