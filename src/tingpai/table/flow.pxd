from tingpai.table.settlement cimport *

cdef void begin_draw(Table* table, int seat, int luck) noexcept nogil
cdef void receive_tile(Table* table, int tile) noexcept nogil
cdef void show_flower(Table* table) noexcept nogil
cdef void discard_flower(Table* table) noexcept nogil
cdef void carry_out(Table* table, int seat, int code) noexcept nogil
cdef void _note_passed_win(Table* table, int seat, int code) noexcept nogil
cdef void _discard(Table* table, int code) noexcept nogil
cdef void _announce_kong(Table* table, int code) noexcept nogil
cdef void _open_claims(Table* table, int offered_by) noexcept nogil
cdef void close_claims(Table* table) noexcept nogil
cdef void _win_on_offer(Table* table) noexcept nogil
cdef void _meld_offer(Table* table, int seat) noexcept nogil
cdef void _carry_on(Table* table) noexcept nogil
cdef void replace_kong(Table* table) noexcept nogil
cdef void reveal_for(Player* player, int code) noexcept nogil
cdef int copies_shown_by(int code) noexcept nogil
cdef bint take_back_draw(Table* table) noexcept nogil
cdef void commit_foul(Table* table, int seat, int kind) noexcept nogil
