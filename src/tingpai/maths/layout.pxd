# A winning shape, as the full-set census sees it. layout.pyi repeats the names for the type checker.

from tingpai.shapes.layout cimport *

cdef enum:
    MAX_GOALS = 10
    LINES = 3  # of knitted ranks: 147, 258 and 369
    NO_LINE = 3
    MAX_DISTANCE = 18

cdef struct Goal:
    int form
    int line
    int parts
