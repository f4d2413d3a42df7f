from tingpai.table.flow cimport *

cdef void hide_from(Table* table, int viewer) noexcept nogil
cdef bint _may_rob(Table* table, int viewer, int index) noexcept nogil
cdef void _hide_player(Player* player) noexcept nogil
cdef int known_copies(Table* table, int tile) noexcept nogil
cdef int spare_copies(Table* table, int tile) noexcept nogil
cdef bint could_act(Table* table, int seat, int code) noexcept nogil
cdef void carry_out_hidden(Table* table, int seat, int code) noexcept nogil
cdef void make_unseen_kong(Table* table) noexcept nogil
cdef bint deal_unknown(Table* table, Generator* generator) noexcept nogil
cdef void _name_flowers(Table* table, Player* player, Generator* generator) noexcept nogil
cdef int _pick(Mask members, Generator* generator) noexcept nogil
cdef int _pick_whole_kind(Table* table, Generator* generator) noexcept nogil
cdef bint _fill_announced_kong(Table* table, Generator* generator) noexcept nogil
cdef void _fill_hand(Table* table, int seat, unsigned char* pool, int first) noexcept nogil
cdef bint _last_entry_is_draw(Table* table) noexcept nogil
cdef void _resume(Table* table) noexcept nogil
cdef void count_seen(Table* table, int seat, unsigned char* seen) noexcept nogil
