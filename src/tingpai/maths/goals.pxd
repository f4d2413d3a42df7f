from tingpai.maths.layout cimport *
from tingpai.maths.suit_hands cimport *

cdef int fill_goals(Goal* filled, object goals) except -1
cdef bytes pack(Profile* row, int width)

cdef Profile trimmed(Profile profile, int parts) noexcept nogil
cdef Mask _always_needed(Goal* goal, int suit) noexcept nogil
cdef Profile _profile(Holding* holding, int suit, Goal* goal, Shapes* shapes) noexcept nogil
cdef Profile _sets_beside(Holding* holding, int suit, Mask knitted) noexcept nogil
cdef Lanes _pairs_lanes(Holding* holding, Shapes* shapes, Mask without, int most) noexcept nogil
cdef Profile _pairs_and_pung(Holding* holding, int suit, Shapes* shapes, int most) noexcept nogil
