from tingpai.layout cimport ActionCode, SeatIndex
from tingpai.rules.layout cimport Situation, Verdict
from tingpai.table.layout cimport Table

cdef int next_seat(Table* table, SeatIndex seat) noexcept nogil
cdef bint is_last_tile(Table* table) noexcept nogil
cdef Situation situation_of(Table* table, SeatIndex seat) noexcept nogil
cdef Verdict judge_claim(Table* table, SeatIndex seat) noexcept nogil
cdef bint may_win(Table* table, SeatIndex seat) noexcept nogil
cdef void list_turn_choices(Table* table) noexcept nogil
cdef bint may_replace(Table* table, SeatIndex seat) noexcept nogil
cdef bint list_claim_choices(Table* table, SeatIndex seat) noexcept nogil
cdef bint may_meld_offer(Table* table) noexcept nogil
cdef bint is_offered(Table* table, SeatIndex seat, ActionCode code) noexcept nogil
cdef int seat_to_act(Table* table) noexcept nogil
cdef bint may_act(Table* table, SeatIndex seat) noexcept nogil
