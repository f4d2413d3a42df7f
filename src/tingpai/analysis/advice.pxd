from tingpai.analysis.layout cimport Position
from tingpai.analysis.searcher cimport Searcher
from tingpai.rules.layout cimport Choices

cdef list ranked_choices(Searcher searcher, Position* position, Choices* choices)

cdef list draft_choices(Searcher searcher, Position* position, Choices* choices)
