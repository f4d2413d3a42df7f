from tingpai.analysis.layout cimport Position
from tingpai.analysis.searcher cimport Searcher
from tingpai.rules.layout cimport Choices

cdef list explain_drafts(Searcher searcher, Position* position, list drafts, object past)

cdef list draft_choices(Searcher searcher, Position* position, Choices* choices)
