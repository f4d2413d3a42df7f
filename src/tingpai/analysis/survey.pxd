from tingpai.analysis.special_targets cimport *

cdef void survey_position(Search* search, bint extra_level) noexcept nogil
cdef int legal_distance(Search* search, int floor) noexcept nogil
cdef int _farthest(Search* search) noexcept nogil
cdef void start_question(Search* search) noexcept nogil
cdef void _begin(Search* search, bint distance_only) noexcept nogil
cdef void _bank_level(Search* search) noexcept nogil
cdef void _list_level(Search* search, int lacking) noexcept nogil
cdef void _find_later_costs(Search* search, int sets) noexcept nogil
cdef void _combine(Search* search, int suit, int sets, int pairs, int left) noexcept nogil
cdef bint _may_be_dear(Reading* reading, int sets_to_come) noexcept nogil
cdef void _try_bucket(
    Search* search, int suit, int index, int sets, int pairs, int left
) noexcept nogil
