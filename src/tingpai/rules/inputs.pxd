from tingpai.hand cimport Hand
from tingpai.rules.compiled cimport CompiledRules
from tingpai.rules.layout cimport Rulebook, Situation

cdef Hand as_hand(object hand)
cdef CompiledRules compiled_form(object rules)
cdef int check_fits(Hand hand, Rulebook* rules) except -1
cdef int check_whole(Hand hand, Rulebook* rules) except -1
cdef int as_seat(object seat, object in_text) except -1
cdef int as_streak(object streak) except -1
cdef int fill_situation(
    Situation* situation, Hand hand, Rulebook* rules, object seat, object round, object flowers,
    object streak
) except -1
cdef int read_situation(
    Situation* situation, Hand hand, Rulebook* rules, object seat, object round, object flowers,
    object streak
) except -1

cdef bint needs_flower_names(Situation* situation, Rulebook* rules) noexcept nogil
cdef int as_suit(object word) except -1
cdef int fill_table_flags(
    Situation* situation, Hand hand, Rulebook* rules, object missing, object won
) except -1
