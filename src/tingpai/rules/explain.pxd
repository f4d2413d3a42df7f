from tingpai.rules.tally cimport *

cdef object explain(Rulebook* rules, Holding* holding, Situation* situation, str family)
cdef tuple reading_groups(Reading* reading, int parts)

cdef int _excluder(Scoring* scoring, Tally* tally, Subtotal* subtotal, int pattern) noexcept nogil
