from tingpai.rules.payments cimport *

cdef int fill_play(Rulebook* book, object rules) except -1
