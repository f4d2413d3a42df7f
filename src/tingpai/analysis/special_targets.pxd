from tingpai.analysis.parts cimport *
from tingpai.analysis.weigh cimport *

cdef void list_special_targets(Search* search) noexcept nogil
cdef void _weigh_sketch(Search* search) noexcept nogil
cdef int _take_singles(Search* search, int form, Mask singles) noexcept nogil
cdef void _list_knitted_straights(Search* search, Mask knitted) noexcept nogil
cdef void _list_last_pairs(Search* search, int left) noexcept nogil
cdef void _list_orphans(Search* search) noexcept nogil
cdef void _list_singles(Search* search, Mask allowed) noexcept nogil
cdef void _list_pairs(Search* search, int first, int wanted, int left) noexcept nogil
cdef int _least_for_pairs(Search* search, int first, int wanted) noexcept nogil
