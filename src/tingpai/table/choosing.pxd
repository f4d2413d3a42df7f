from tingpai.layout cimport ActionCode, SeatIndex
from tingpai.table.layout cimport Table
from tingpai.table.state cimport TableState

cdef int apply_choice(TableState game, SeatIndex seat, ActionCode code) except -1
cdef void pass_pending(Table* table) noexcept
