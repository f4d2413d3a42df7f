from tingpai.bots.efficiency cimport *
from tingpai.bots.layout cimport *

cdef class DfsBot:
    cdef Descent descent

cdef int _choose(
    Descent* descent, Rulebook* rules, Position* position, Choices* choices
) noexcept nogil
cdef void _start_descent(Descent* descent, Rulebook* rules, Position* position) noexcept nogil
cdef double _chance_after(Descent* descent, Position* position, int code, int depth) noexcept nogil
cdef double _chance_before_discard(
    Descent* descent, Holding* holding, Mask barred, int depth
) noexcept nogil
cdef double _chance_waiting(Descent* descent, Holding* holding, int depth) noexcept nogil
cdef double _try_each_draw(
    Descent* descent, Holding* holding, int lacking, int depth
) noexcept nogil
cdef double _discard_weight(int tile) noexcept nogil
cdef bint _is_legal(Descent* descent, Holding* holding, int tile, int flags) noexcept nogil
