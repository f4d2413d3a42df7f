from tingpai.layout cimport TileIndex
from tingpai.rules.layout cimport Finish, Rulebook, Scoring, Situation, Tally
from tingpai.shapes.layout cimport Reading

cdef Finish describe_finish(Reading* reading, TileIndex tile, bint self_drawn) noexcept nogil
cdef void find_nine_gates(Finish* finish, unsigned int* loose_keys, TileIndex tile) noexcept nogil
cdef void tally_finish(
    Rulebook* rules, Finish* finish, Situation* situation, Tally* tally
) noexcept nogil
cdef bint tally_many_flowers(Scoring* scoring, Situation* situation, Tally* tally) noexcept nogil
cdef int places_of(Reading* reading, TileIndex tile) noexcept nogil
