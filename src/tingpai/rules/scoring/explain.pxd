from tingpai.layout cimport Holding
from tingpai.rules.layout cimport Rulebook, Situation
from tingpai.shapes.layout cimport Reading

cdef object explain(Rulebook* rules, Holding* holding, Situation* situation, str family)
cdef tuple reading_groups(Reading* reading, int parts)
