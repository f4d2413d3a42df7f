from tingpai.rules.layout cimport *

cdef void tally_tile_patterns(
    Scoring* scoring, Reading* reading, Situation* situation, Tally* tally
) noexcept nogil
cdef void _tally_suits(Scoring* scoring, Mask kinds, Tally* tally) noexcept nogil
cdef void _tally_ranks(Scoring* scoring, Mask kinds, Tally* tally) noexcept nogil
cdef Mask _hogged_kinds(Reading* reading) noexcept nogil
