from tingpai.maths.layout cimport Goal
from tingpai.shapes.layout cimport Profile

cdef int fill_goals(Goal* filled, object goals) except -1
cdef bytes pack(Profile* row, int width)

cdef Profile trimmed(Profile profile, int parts) noexcept nogil
