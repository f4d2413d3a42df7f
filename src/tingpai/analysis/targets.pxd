from tingpai.analysis.searcher cimport *
from tingpai.rules.explain cimport *

cdef tuple main_targets(
    Searcher searcher, int first, int end, int discard, int legal_at, dict groups_by_index
)

cdef double _weight_after(Search* search, Kept* kept, int discard) noexcept nogil
