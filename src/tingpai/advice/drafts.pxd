from tingpai.search.layout cimport Outlook, Position
from tingpai.search.searcher cimport Searcher
from tingpai.rules.layout cimport Choices

cdef list ranked_choices(Searcher searcher, Position* position, Choices* choices, object past)
cdef list explain_drafts(Searcher searcher, Position* position, list drafts, object past)
cdef list draft_choices(Searcher searcher, Position* position, Choices* choices)
cdef void plan_discard(Outlook* outlook, int discard) noexcept nogil
