from tingpai.rules.layout cimport Rulebook

cdef int fill_play(Rulebook* book, object rules) except -1
