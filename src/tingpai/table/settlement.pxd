from tingpai.layout cimport ActionCode, SeatIndex
from tingpai.rules.layout cimport Sanction
from tingpai.table.layout cimport Table

cdef void pay_win(Table* table, SeatIndex seat) noexcept nogil
cdef void pay_kong(Table* table, SeatIndex seat, ActionCode code, int points) noexcept nogil
cdef void check_readiness(Table* table) noexcept nogil
cdef void note_liability(Table* table, SeatIndex seat, SeatIndex feeder) noexcept nogil
cdef void pay_foul(Table* table, SeatIndex seat, Sanction* sanction) noexcept nogil
