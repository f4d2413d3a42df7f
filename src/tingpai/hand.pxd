cimport cython
from tingpai.layout cimport Holding

@cython.final
cdef class Hand:
    cdef readonly tuple tiles
    cdef readonly tuple melds
    cdef readonly tuple flowers
    cdef readonly int flower_count
    cdef readonly object context
    cdef Holding holding
    cdef int last  # the last loose tile
