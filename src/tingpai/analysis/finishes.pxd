from tingpai.analysis.layout cimport *
from tingpai.rules.payments cimport *
from tingpai.rules.tally cimport *

cdef void forget_finishes(Search* search) noexcept nogil
cdef void score_structure(Search* search) noexcept nogil
cdef Verdict finish_verdict(Search* search, Way* way) noexcept nogil
cdef int finish_ceiling(Search* search, int pungs, bint last_copy, bint meld_all) noexcept nogil
cdef double payoff(Search* search, Verdict* verdict, int flags) noexcept nogil
cdef double least_payoff(Search* search) noexcept nogil
cdef int main_pattern(Search* search, Way* way) noexcept nogil
cdef double _collect(Search* search, Verdict* verdict, int flags) noexcept nogil
cdef int _pungs_still_concealed(Way* way) noexcept nogil
cdef Increment* _increment(Search* search, Way* way) noexcept nogil
cdef void _work_out_increment(Search* search, Way* way, Increment* increment) noexcept nogil
cdef Finish _as_finish(Search* search, Way* way) noexcept nogil
cdef Situation _situation_of(Search* search, Way* way) noexcept nogil
cdef void _tally_way(Search* search, Way* way, Tally* tally) noexcept nogil
cdef Verdict _full_verdict(Search* search, Way* way) noexcept nogil
