from tingpai.analysis.master.layout cimport *
from tingpai.analysis.master.rivals cimport type_of
from tingpai.shapes.distance cimport *

cdef void write_potentials(
    Search* search, Holding* holding, double* odds, float* out
) noexcept nogil
cdef void _rate_groups(Prospects* prospects, unsigned char* unseen) noexcept nogil
cdef double _three_chows(Prospects* prospects, int first, int second, int third) noexcept nogil
cdef double _across_suits(Prospects* prospects, int step) noexcept nogil
cdef double _within_suits(Prospects* prospects, int step) noexcept nogil
cdef double _knitted(Prospects* prospects) noexcept nogil
cdef double _all_types(Prospects* prospects) noexcept nogil
cdef double _confined(
    Prospects* prospects, Mask chow_starts, Mask pung_kinds, Mask pair_kinds
) noexcept nogil
cdef double _within(Prospects* prospects, Mask kinds) noexcept nogil
cdef double _seven_pairs(Prospects* prospects) noexcept nogil
cdef double _best_singles(Prospects* prospects) noexcept nogil
cdef double _value_pungs(Search* search, Prospects* prospects) noexcept nogil
