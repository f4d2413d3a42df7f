from tingpai.shapes.layout cimport *

cdef Profile suit_profile(int suit, unsigned int loose_key, unsigned int spent_key) noexcept nogil
cdef int _common_name(int suit, unsigned int loose_key, unsigned int spent_key) noexcept nogil
cdef Profile _unpack(Lanes packed) noexcept nogil
cdef Profile join_profiles(Profile first, Profile second, int sets) noexcept nogil
cdef Profile either_profile(Profile first, Profile second) noexcept nogil
cdef int joint_cost(Profile first, Profile second, int sets) noexcept nogil
cdef int sets_distance(unsigned int* loose, unsigned int* spent, int sets) noexcept nogil
cdef Profile _two_suits(int suit, unsigned int* loose, unsigned int* spent, int sets) noexcept nogil
cdef Mask sets_and_pair_waits(unsigned int* loose_keys) noexcept nogil
cdef Mask _tagged(int suit, unsigned int loose_key, int tag) noexcept nogil
cdef Mask _look_up(Mask key) noexcept nogil
cdef Mask _look_further(Mask key, int slot) noexcept nogil
cdef int _count_at(Mask key, int rank) noexcept nogil
cdef Lanes _least(Lanes first, Lanes second) noexcept nogil
cdef Lanes _more_sets(Lanes lanes, int sets) noexcept nogil
cdef Lanes _work_out_profile(Mask key) noexcept nogil
cdef void _extend(
    unsigned long long* before, unsigned long long* after, int begun, int in_chows, int held,
    int usable
) noexcept nogil
cdef Mask _work_out_completion(Mask key) noexcept nogil
cdef bint _is_complete(Mask counts, int size, bint honours) noexcept nogil
cdef bint _is_sets(Mask counts, bint honours) noexcept nogil
