from tingpai.rules.layout cimport *
from tingpai.shapes.readings cimport *

cdef Finish describe_finish(Reading* reading, int tile, bint self_drawn) noexcept nogil
cdef int _place_in_chow(int lowest, int tile) noexcept nogil
cdef void find_nine_gates(Finish* finish, unsigned int* loose_keys, int tile) noexcept nogil
cdef void tally_finish(
    Rulebook* rules, Finish* finish, Situation* situation, Tally* tally
) noexcept nogil
cdef bint _earn_by_tile(Scoring* scoring, Tally* tally, int pattern, int tile) noexcept nogil
cdef void _tally_concealment(
    Scoring* scoring, Finish* finish, Situation* situation, int sets, Tally* tally
) noexcept nogil
cdef void _tally_concealed_pungs(
    Scoring* scoring, Finish* finish, Situation* situation, Tally* tally
) noexcept nogil
cdef int _concealed_pungs(int count) noexcept nogil
cdef void _tally_wait(Scoring* scoring, Finish* finish, int tile, Tally* tally) noexcept nogil
cdef void _deny_all_chows(
    Scoring* scoring, Finish* finish, Situation* situation, Tally* tally
) noexcept nogil
cdef void _tally_nine_gates(
    Scoring* scoring, Finish* finish, Situation* situation, Tally* tally
) noexcept nogil
cdef void _tally_luck(Scoring* scoring, Situation* situation, Tally* tally) noexcept nogil
cdef void _tally_first_turn_and_readiness(
    Scoring* scoring, Situation* situation, Tally* tally
) noexcept nogil
cdef void _tally_flowers(Scoring* scoring, Situation* situation, Tally* tally) noexcept nogil
cdef bint _in_full_set(Mask flowers, int number) noexcept nogil
cdef void _earn_flower(
    Scoring* scoring, Situation* situation, Tally* tally, int pattern, int number
) noexcept nogil
cdef bint tally_many_flowers(Scoring* scoring, Situation* situation, Tally* tally) noexcept nogil
