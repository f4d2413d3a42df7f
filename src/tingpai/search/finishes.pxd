from tingpai.search.layout cimport Candidate, Kept, Memos, Price, Scene, Way
from tingpai.rules.layout cimport Verdict

cdef void start_finishes(Scene* scene, Memos* memos) noexcept nogil
cdef void score_structure(Scene* scene, Candidate* candidate, Memos* memos) noexcept nogil
cdef Price* price(Scene* scene, Candidate* candidate, Memos* memos, Way* way) noexcept nogil
cdef bint is_hopeless(
    Scene* scene, Candidate* candidate, Memos* memos, int pungs, bint last_copy, bint meld_all
) noexcept nogil
cdef double payoff(Scene* scene, Memos* memos, Verdict* verdict, int flags) noexcept nogil
cdef void describe_likeliest(Scene* scene, Candidate* candidate, Kept* kept) noexcept nogil
