from tingpai.layout cimport ActionCode, Holding, Mask, TileIndex
from tingpai.rules.layout cimport Choices, Claims, Do, Payments, Rulebook, Situation, Verdict

cdef void offer_one(Choices* choices, ActionCode code) noexcept nogil
cdef void offer_each(Choices* choices, int first_code, Mask kinds) noexcept nogil
cdef Do action_family(ActionCode code) noexcept nogil
cdef int chow_start(ActionCode code) noexcept nogil
cdef int chow_code(int start, int claimed) noexcept nogil
cdef int action_tile(ActionCode code) noexcept nogil
cdef void make_meld(Holding* holding, ActionCode code) noexcept nogil
cdef Mask barred_after(Claims* claims, ActionCode code) noexcept nogil
cdef void offer_claims(
    Choices* choices, Claims* claims, Holding* holding, TileIndex tile, bint from_left,
    bint may_kong
) noexcept nogil
cdef void offer_own_kongs(Choices* choices, Holding* holding, Mask missing) noexcept nogil
cdef Mask discardable(Holding* holding, Mask missing) noexcept nogil
cdef Mask givable(Holding* holding, unsigned char* given, int count) noexcept nogil
cdef int kong_payment(Payments* payments, ActionCode code, TileIndex drawn) noexcept nogil
cdef Verdict best_wait(Rulebook* rules, Holding* holding, Situation* situation) noexcept nogil
cdef Mask declarable_discards(
    Rulebook* rules, Holding* holding, Situation* situation
) noexcept nogil
cdef Mask legal_waits(Rulebook* rules, Holding* holding, Situation* situation) noexcept nogil
cdef Verdict score_claim(Rulebook* rules, Holding* holding, Situation* situation) noexcept nogil
