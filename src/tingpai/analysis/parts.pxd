from tingpai.analysis.layout cimport *
from tingpai.rules.finish cimport *

cdef int take(Search* search, int tile, int copies) noexcept nogil
cdef int take_set(Search* search, int kind, int tile) noexcept nogil
cdef void return_set(Search* search) noexcept nogil
cdef void clear_sketch(Search* search, int form) noexcept nogil
cdef void list_parts(Search* search, int suit, Profile others) noexcept nogil
cdef void _grow(Search* search, int suit, int first, int cost) noexcept nogil
cdef void _file(Search* search, int suit, int cost) noexcept nogil
cdef void describe_sketch(Search* search, int first, int end, Part* part) noexcept nogil
cdef void _describe_kind(Search* search, int tile, Part* part) noexcept nogil
cdef void _describe_set(
    Search* search, Group group, unsigned char* short, Part* part
) noexcept nogil
