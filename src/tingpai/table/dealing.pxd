from tingpai.layout cimport Mask
from tingpai.table.layout cimport Table
from tingpai.table.state cimport TableState

cdef int start_game(
    TableState game, object rules, object seed, object round, object streak, object wall
) except -1
cdef void open_hand(Table* table, Mask seed, int shuffled, bint round_by_lot) noexcept nogil
cdef int start_following(TableState game, object record) except -1
cdef int supply_tile(Table* table, object tile) except -1
cdef Mask as_seed(object seed) except? 0
