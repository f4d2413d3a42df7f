from tingpai.search.layout cimport Budget, Scene, Search

cdef void survey_position(Scene* scene, Search* search, bint extra_level) noexcept nogil
cdef int legal_distance(Scene* scene, Search* search, int floor) noexcept nogil
cdef void start_question(Budget* budget) noexcept nogil
