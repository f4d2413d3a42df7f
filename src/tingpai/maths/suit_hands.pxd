from tingpai.rules.compiled cimport CompiledRules
from tingpai.shapes.distance cimport *

cdef int fill_shapes(Shapes* shapes, object rules) except -1

cdef int copies_in(unsigned int key, int rank) noexcept nogil
cdef unsigned int _reversed(unsigned int by_rank, int width) noexcept nogil
cdef void change_suit(Holding* holding, int suit, unsigned int key) noexcept nogil
