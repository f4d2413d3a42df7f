from tingpai.layout cimport Holding
from tingpai.shapes.layout cimport Shapes

cdef int fill_shapes(Shapes* shapes, object rules) except -1

cdef int copies_in(unsigned int key, int rank) noexcept nogil
cdef void change_suit(Holding* holding, int suit, unsigned int key) noexcept nogil
