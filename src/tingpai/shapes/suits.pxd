from tingpai.layout cimport Mask
from tingpai.shapes.layout cimport Profile

cdef Profile suit_profile(int suit, unsigned int loose_key, unsigned int spent_key) noexcept nogil
cdef Profile either_profile(Profile first, Profile second) noexcept nogil
cdef int joint_cost(Profile first, Profile second, int sets) noexcept nogil
cdef int sets_distance(unsigned int* loose, unsigned int* spent, int sets) noexcept nogil
cdef Mask sets_and_pair_waits(unsigned int* loose_keys) noexcept nogil
