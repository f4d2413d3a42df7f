from tingpai.layout cimport Group
from tingpai.rules.layout cimport Scoring, Tally
from tingpai.shapes.layout cimport Reading

cdef void tally_combinations(Scoring* scoring, Reading* reading, Tally* tally) noexcept nogil
cdef int pattern_of_three(Group first, Group second, Group third) noexcept nogil
