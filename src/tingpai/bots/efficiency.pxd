from tingpai.search.layout cimport Position
from tingpai.rules.layout cimport Choices, Rulebook

cdef int efficient_choice(Rulebook* rules, Position* position, Choices* choices) noexcept nogil
