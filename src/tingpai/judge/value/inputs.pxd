from tingpai.judge.value.layout cimport Workbench
from tingpai.layout cimport TileIndex
from tingpai.search.layout cimport Position

cdef int set_bench(Workbench* bench, object rules, bint running) except -1
cdef void describe(
    Workbench* bench, Position* position, int ahead, TileIndex discard, float* inputs
) noexcept nogil
cdef int input_count(Workbench* bench) noexcept nogil
