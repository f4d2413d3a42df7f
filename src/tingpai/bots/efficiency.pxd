from tingpai.analysis.viewing cimport *

cdef int efficient_choice(Rulebook* rules, Position* position, Choices* choices) noexcept nogil
cdef int _least_cost(
    Shapes* shapes, Position* position, Holding* holding, Mask discards
) noexcept nogil
