from tingpai.layout cimport ActionCode, SeatIndex, TileIndex
from tingpai.rules.layout cimport Offence
from tingpai.table.layout cimport Player, Table

cdef void begin_draw(Table* table, SeatIndex seat, int luck) noexcept nogil
cdef void receive_tile(Table* table, TileIndex tile) noexcept nogil
cdef void show_flower(Table* table) noexcept nogil
cdef void discard_flower(Table* table) noexcept nogil
cdef void carry_out(Table* table, SeatIndex seat, ActionCode code) noexcept nogil
cdef void close_claims(Table* table) noexcept nogil
cdef void replace_kong(Table* table) noexcept nogil
cdef void reveal_for(Player* player, ActionCode code) noexcept nogil
cdef int copies_shown_by(ActionCode code) noexcept nogil
cdef bint take_back_draw(Table* table) noexcept nogil
cdef void commit_foul(Table* table, SeatIndex seat, Offence kind) noexcept nogil
