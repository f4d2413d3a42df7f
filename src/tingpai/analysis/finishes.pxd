from tingpai.analysis.layout cimport *
from tingpai.rules.payments cimport *
from tingpai.rules.tally cimport *

cdef void start_finishes(Search* search) noexcept nogil
cdef void score_structure(Search* search) noexcept nogil
cdef bint _may_be_gates(Search* search) noexcept nogil
cdef Price* price(Search* search, Way* way) noexcept nogil
cdef void _work_out_price(Search* search, Way* way, Price* known) noexcept nogil
cdef bint is_hopeless(Search* search, int pungs, bint last_copy, bint meld_all) noexcept nogil
cdef bint _has_hope(Search* search, int pungs, bint last_copy, bint meld_all) noexcept nogil
cdef double payoff(Search* search, Verdict* verdict, int flags) noexcept nogil
cdef void describe_likeliest(Search* search, Kept* kept) noexcept nogil
cdef void _tally_way(
    Search* search, Way* way, bint sole_wait, bint self_drawn, Tally* tally
) noexcept nogil
