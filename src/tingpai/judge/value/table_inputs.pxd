from tingpai.judge.layout cimport Row
from tingpai.judge.value.layout cimport Outs, Workbench
from tingpai.layout cimport TileIndex
from tingpai.search.layout cimport Position

cdef void put_table(
    Row* row, Workbench* bench, Position* position, unsigned char* unseen, Outs* outs, TileIndex discard
) noexcept nogil
