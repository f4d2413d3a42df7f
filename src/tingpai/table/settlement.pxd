from tingpai.rules.payments cimport *
from tingpai.table.options cimport *

cdef void pay_win(Table* table, int seat) noexcept nogil
cdef void note_liability(Table* table, int seat, int feeder) noexcept nogil
cdef int _liable_seat(Table* table, int seat) noexcept nogil
cdef bint _shows_full_flush(Holding* holding, int tile) noexcept nogil
cdef void pay_foul(Table* table, int seat, Sanction* sanction) noexcept nogil
