from tingpai.layout cimport GroupKind, Holding, TileIndex
from tingpai.shapes.layout cimport Form, Reading, Shapes

cdef int find_readings(Holding* holding, Shapes* shapes, Reading* found) noexcept nogil
cdef void start_reading(Reading* reading, Holding* holding, Form form) noexcept nogil
cdef void push_set(Reading* reading, GroupKind kind, TileIndex tile) noexcept nogil
cdef void count_loose(Reading* reading, unsigned char* counts) noexcept nogil
