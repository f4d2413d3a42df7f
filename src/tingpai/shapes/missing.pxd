from tingpai.layout cimport Holding, Mask
from tingpai.shapes.layout cimport Shapes

cdef void set_aside(Holding* holding, Mask kinds) noexcept nogil
cdef int distance_without(Holding* holding, Shapes* shapes, Mask kinds) noexcept nogil
cdef Mask useful_without(Holding* holding, Shapes* shapes, Mask kinds) noexcept nogil
cdef int easiest_to_miss(Holding* holding, Shapes* shapes) noexcept nogil
cdef Mask useful_in_two_suits(Holding* holding, Shapes* shapes) noexcept nogil
