from tingpai.layout cimport Holding, TileIndex
from tingpai.rules.layout cimport Rulebook, Scoring, Situation, Subtotal, Tally, Verdict
from tingpai.shapes.layout cimport Reading, Shapes

cdef void clear_tally(Tally* tally) noexcept nogil
cdef void tally_structure(
    Scoring* scoring, Reading* reading, Situation* situation, Tally* tally
) noexcept nogil
cdef Subtotal add_up(Scoring* scoring, Tally* tally) noexcept nogil
cdef Verdict verdict_for(Scoring* scoring, int total, int basic, bint limit) noexcept nogil
cdef Verdict judge_tally(Scoring* scoring, Tally* tally) noexcept nogil
cdef Verdict tally_reading(
    Rulebook* rules, Holding* holding, Reading* reading, Situation* situation, Tally* tally
) noexcept nogil
cdef bint is_sole_wait(Shapes* shapes, Holding* holding, TileIndex tile) noexcept nogil
cdef bint is_better(Verdict* first, Verdict* second) noexcept nogil
cdef Verdict score_win(Rulebook* rules, Holding* holding, Situation* situation) noexcept nogil
cdef Verdict score_with_tile(Rulebook* rules, Holding* holding, Situation* situation) noexcept nogil
cdef Verdict tally_flower_win(Scoring* scoring, Situation* situation, Tally* tally) noexcept nogil
