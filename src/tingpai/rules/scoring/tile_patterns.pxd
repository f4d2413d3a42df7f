from tingpai.rules.layout cimport Scoring, Situation, Tally
from tingpai.shapes.layout cimport Reading

cdef void tally_tile_patterns(
    Scoring* scoring, Reading* reading, Situation* situation, Tally* tally
) noexcept nogil
