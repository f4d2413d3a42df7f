# A game of self-play, as the value network's training holds it.

from tingpai.judge.value.layout cimport MAX_LEAVES, Leaf, Value
from tingpai.layout cimport SEAT_COUNT, Mask
from tingpai.table.layout cimport Table

cdef struct Step:  # one decision of a seat
    Value best
    bint was_best, discards
    double score, income  # the seat's so far, and what the choice brings at once
    int entry  # the table's count of them, before the choice
    int sample  # its place in the ring, or -1

cdef struct Playout:
    Table table
    int learner  # the one seat that the network plays, or -1 for all
    bint is_noisy
    Value win  # of the one on offer; its `wins` is 0 if there is none
    Mask poor[SEAT_COUNT]  # discards that were lately far worse than the best
    int leaf_count
    Leaf leaves[MAX_LEAVES]
    int lengths[SEAT_COUNT]
    Step steps[SEAT_COUNT][64]
