from tingpai.holding cimport *
from tingpai.shapes.suits cimport *

cdef int distance(Holding* holding, Shapes* shapes) noexcept nogil
cdef Mask useful_kinds(Holding* holding, Shapes* shapes) noexcept nogil
cdef Mask completing_kinds(Holding* holding, Shapes* shapes) noexcept nogil
cdef void profiles_of_others(
    unsigned int* loose, unsigned int* spent, int sets, Profile* others
) noexcept nogil
cdef Mask _useful_for_sets(
    unsigned int* loose, unsigned int* spent, int sets, int lacking
) noexcept nogil
cdef int _concealed_forms_distance(Holding* holding, Shapes* shapes) noexcept nogil
cdef int pairs_distance(Holding* holding, Shapes* shapes, Mask without) noexcept nogil
cdef int lacking_for_pairs(Holding* holding, Shapes* shapes, Mask without, int count) noexcept nogil
cdef int orphans_distance(Holding* holding) noexcept nogil
cdef Mask _useful_for_concealed_forms(Holding* holding, Shapes* shapes, int lacking) noexcept nogil
cdef Mask _useful_for_pairs(Holding* holding, Shapes* shapes, Mask without) noexcept nogil
cdef void keys_without(unsigned int* keys, Mask kinds, unsigned int* rest) noexcept nogil
cdef unsigned int _spread(Mask kinds, int suit) noexcept nogil
cdef bint _set_knitted_aside(
    Holding* holding, Mask knitted, unsigned int* loose, unsigned int* spent
) noexcept nogil
cdef int _least_beside_knitted(Holding* holding, Mask knitted, int sets) noexcept nogil
cdef int _knitted_distance(Holding* holding, Mask knitted, int sets, int to_beat) noexcept nogil
cdef Mask _useful_for_knitted(Holding* holding, Mask knitted, int sets, int best) noexcept nogil
cdef Mask _knitted_waits(Holding* holding, Mask knitted) noexcept nogil
