# A winning shape, as the full-set census sees it.

from tingpai.shapes.layout cimport Form

cdef enum:
    MAX_GOALS = 10
    LINES = 3  # of knitted ranks: 147, 258 and 369
    NO_LINE = 3
    MAX_DISTANCE = 18

cdef struct Goal:
    Form form
    int line, parts
