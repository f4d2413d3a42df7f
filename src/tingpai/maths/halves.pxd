from tingpai.maths.goals cimport *

cdef Profile _join(
    Profile* first, Profile* second, int index, Goal* goal, bint other_lines
) noexcept nogil
cdef void _sum_by_distance(
    unsigned char* costs, unsigned int* places, unsigned long long* counts, int rows, int width,
    unsigned long long* sums
) noexcept nogil
