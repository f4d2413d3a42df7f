from tingpai.judge.layout cimport Row
from tingpai.judge.value.layout cimport Workbench
from tingpai.search.layout cimport Position

cdef void put_running(
    Row* row, Workbench* bench, Position* position, unsigned char* unseen, float a_copy
) noexcept nogil
