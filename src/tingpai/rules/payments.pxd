from tingpai.rules.layout cimport *

cdef long long units_for(Payments* payments, int total) noexcept nogil
cdef void settle(
    Payments* payments, Verdict* verdict, Situation* situation, long long* changes
) noexcept nogil
cdef bint _maker_pays(Payments* payments, Situation* situation) noexcept nogil
cdef long long _owed(
    Payments* payments, Verdict* verdict, Situation* situation, int payer
) noexcept nogil
