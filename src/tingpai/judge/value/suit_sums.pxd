from tingpai.judge.value.layout cimport SuitSums, Workbench
from tingpai.search.layout cimport Position

cdef SuitSums* sums_of(
    Workbench* bench, Position* position, int suit, unsigned char* unseen, int total
) noexcept nogil
cdef int honour_points(Workbench* bench, Position* position, int tile) noexcept nogil
