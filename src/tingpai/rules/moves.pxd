from tingpai.rules.tally cimport *

cdef void offer_one(Choices* choices, int code) noexcept nogil
cdef void offer_each(Choices* choices, int first_code, Mask kinds) noexcept nogil
cdef int action_family(int code) noexcept nogil
cdef int chow_start(int code) noexcept nogil
cdef int chow_code(int start, int claimed) noexcept nogil
cdef int action_tile(int code) noexcept nogil
cdef void make_meld(Holding* holding, int code) noexcept nogil
cdef Mask barred_after(Claims* claims, int code) noexcept nogil
cdef void offer_claims(
    Choices* choices, Claims* claims, Holding* holding, int tile, bint from_left, bint may_kong
) noexcept nogil
cdef void _offer_if_discard_remains(
    Choices* choices, Claims* claims, Holding* holding, int code
) noexcept nogil
cdef void offer_own_kongs(Choices* choices, Holding* holding) noexcept nogil
cdef Mask declarable_discards(
    Rulebook* rules, Holding* holding, Situation* situation
) noexcept nogil
cdef Mask legal_waits(Rulebook* rules, Holding* holding, Situation* situation) noexcept nogil
cdef Verdict score_claim(Rulebook* rules, Holding* holding, Situation* situation) noexcept nogil
