from tingpai.analysis.finishes cimport *

cdef void weigh_target(Search* search) noexcept nogil
cdef void _join_parts(Search* search, Part* whole) noexcept nogil
cdef bint _can_meld_all(Search* search, Part* whole) noexcept nogil
cdef bint _weigh_last(Search* search, Part* whole, Last* last, Worth* worth) noexcept nogil
cdef bint _add_way(Search* search, Way* way, double odds, Worth* worth) noexcept nogil
cdef bint _is_sole_wait(Search* search, int tile) noexcept nogil
cdef int _count_odd_kinds(unsigned int* keys) noexcept nogil
cdef void _note_legal(Search* search, Part* whole, Mask useful) noexcept nogil
cdef void _note_distance(Survey* survey, int place, int lacking, Mask useful) noexcept nogil
cdef void _try_giving_up(Search* search, Part* whole) noexcept nogil
cdef void _share_out(Search* search, Part* whole, Worth* worth, bint legal) noexcept nogil
cdef void _keep(Search* search, Part* whole, double mass, bint legal) noexcept nogil
cdef double level_weight(Search* search, int lacking) noexcept nogil
