from tingpai.rules.moves cimport *
from tingpai.table.wall cimport *

cdef int next_seat(Table* table, int seat) noexcept nogil
cdef bint is_last_tile(Table* table) noexcept nogil
cdef Situation situation_of(Table* table, int seat) noexcept nogil
cdef Verdict judge_claim(Table* table, int seat) noexcept nogil
cdef bint may_win(Table* table, int seat) noexcept nogil
cdef void list_turn_choices(Table* table) noexcept nogil
cdef bint may_replace(Table* table, int seat) noexcept nogil
cdef bint _kong_keeps_waits(Table* table, Player* player) noexcept nogil
cdef bint list_claim_choices(Table* table, int seat) noexcept nogil
cdef bint may_meld_offer(Table* table) noexcept nogil
cdef bint _waits_on_orphans(Player* player) noexcept nogil
cdef bint is_offered(Table* table, int seat, int code) noexcept nogil
cdef int seat_to_act(Table* table) noexcept nogil
cdef bint may_act(Table* table, int seat) noexcept nogil
