from tingpai.layout cimport Holding, Mask
from tingpai.shapes.layout cimport Profile, Shapes

cdef int distance(Holding* holding, Shapes* shapes) noexcept nogil
cdef Mask useful_kinds(Holding* holding, Shapes* shapes) noexcept nogil
cdef Mask completing_kinds(Holding* holding, Shapes* shapes) noexcept nogil
cdef void profiles_of_others(
    unsigned int* loose, unsigned int* spent, int sets, Profile* others
) noexcept nogil
cdef int pairs_distance(Holding* holding, Shapes* shapes, Mask without) noexcept nogil
cdef int lacking_for_pairs(Holding* holding, Shapes* shapes, Mask without, int count) noexcept nogil
cdef int orphans_distance(Holding* holding) noexcept nogil
cdef void keys_without(unsigned int* keys, Mask kinds, unsigned int* rest) noexcept nogil
