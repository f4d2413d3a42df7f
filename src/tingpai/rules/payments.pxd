from tingpai.rules.layout cimport Payments, Sanction, Situation, Verdict

cdef long long units_for(Payments* payments, int total) noexcept nogil
cdef void settle(
    Payments* payments, Verdict* verdict, Situation* situation, long long* changes
) noexcept nogil
cdef double mean_takings(Payments* payments, Verdict* verdict, Situation situation) noexcept nogil
cdef void settle_foul(
    Payments* payments, Sanction* sanction, int seat, int streak, long long* changes
) noexcept nogil
