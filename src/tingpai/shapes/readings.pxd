from tingpai.shapes.distance cimport *

cdef int find_readings(Holding* holding, Shapes* shapes, Reading* found) noexcept nogil
cdef void start_reading(Reading* reading, Holding* holding, int form) noexcept nogil
cdef void push_set(Reading* reading, int kind, int tile) noexcept nogil
cdef void count_loose(Reading* reading, unsigned char* counts) noexcept nogil
cdef void _split_rest(Splitter* splitter, Holding* holding, int form, Mask singles) noexcept nogil
cdef Mask _possible_pairs(Holding* holding) noexcept nogil
cdef void _take(Pile* pile, Mask kinds) noexcept nogil
cdef void _split_sets(Splitter* splitter, Pile pile, Mask unpunged) noexcept nogil
cdef bint _read_concealed_forms(Holding* holding, Shapes* shapes, Reading* reading) noexcept nogil
cdef bint _read_pairs(Holding* holding, Shapes* shapes, Reading* reading) noexcept nogil
