from tingpai.analysis.targets cimport *
from tingpai.analysis.viewing cimport *

cdef list explain_drafts(Searcher searcher, Position* position, list drafts, object past)

cdef void _make_distance_exact(Search* search, Position* after, Outlook* outlook) noexcept nogil
cdef bint _wins_on_discard(Rulebook* rules, Position* position, Mask waits) noexcept nogil
cdef list draft_choices(Searcher searcher, Position* position, Choices* choices)
