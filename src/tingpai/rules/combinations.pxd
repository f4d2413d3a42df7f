from tingpai.rules.layout cimport *

cdef void tally_combinations(Scoring* scoring, Reading* reading, Tally* tally) noexcept nogil
cdef void _file_set(Run* run, int tile, int index) noexcept nogil
cdef void _tally_run(Scoring* scoring, Run* run, bint chows, int pair, Tally* tally) noexcept nogil
cdef int _tally_three(Scoring* scoring, Run* run, bint chows, Tally* tally) noexcept nogil
cdef void _tally_twos(
    Scoring* scoring, Run* run, bint chows, int linked, Tally* tally
) noexcept nogil
cdef int _two_chows(bint one_suit, int gap) noexcept nogil
cdef int _three_sets(Run* run, bint chows, int first, int second, int third) noexcept nogil
cdef int pattern_of_three(Group first, Group second, Group third) noexcept nogil
cdef int _even_step(Run* run) noexcept nogil
cdef int _four_pungs(Run* run) noexcept nogil
cdef int _four_chows(Run* run, int pair) noexcept nogil
