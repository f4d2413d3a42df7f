from tingpai.rules.layout cimport *

cdef void tally_set_patterns(
    Scoring* scoring, Reading* reading, Situation* situation, Tally* tally
) noexcept nogil
cdef bint _every_part_has(Reading* reading, Mask kinds) noexcept nogil
cdef void _tally_all_chows(
    Scoring* scoring, int pair, Situation* situation, Tally* tally
) noexcept nogil
cdef void _tally_special_form(Scoring* scoring, Reading* reading, Tally* tally) noexcept nogil
cdef void _tally_pungs(
    Scoring* scoring, Reading* reading, Situation* situation, Tally* tally
) noexcept nogil
cdef int _tally_honour_pung(
    Scoring* scoring, int tile, int part, Situation* situation, Tally* tally
) noexcept nogil
cdef bint _tally_winds(Scoring* scoring, int winds, int pair, Tally* tally) noexcept nogil
cdef void _tally_dragons(Scoring* scoring, int dragons, int pair, Tally* tally) noexcept nogil
cdef void _tally_kongs(Scoring* scoring, Reading* reading, Tally* tally) noexcept nogil
