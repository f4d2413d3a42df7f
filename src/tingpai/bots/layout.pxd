# The state of the dfs bot's search.

from libc.stdint cimport uint8_t
from tingpai.layout cimport KINDS, Mask
from tingpai.rules.layout cimport Rulebook, Situation

cdef enum:
    MEMO_SLOTS = 65536

cdef struct Memo:
    Mask key
    double chance

cdef struct Descent:
    Rulebook* rules
    Situation situation
    uint8_t seen[KINDS]
    uint8_t unseen[KINDS]
    uint8_t at_most[KINDS]  # the copies that the player could come to hold
    int unseen_total
    Mask stamp  # tells this choice's memos from earlier ones
    Memo memos[MEMO_SLOTS]
