from tingpai.shapes.layout cimport Lanes, Profile

cdef Lanes work_out_profile(unsigned int held, unsigned int spent, bint honours) noexcept nogil
cdef Profile profile_by_halves(unsigned int held) noexcept nogil
cdef Profile join_profiles(Profile first, Profile second, int sets) noexcept nogil
