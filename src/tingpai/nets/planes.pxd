from tingpai.nets.layout cimport *
from tingpai.table.game cimport View
from tingpai.table.options cimport *

cdef int fill_encoding(Encoding* encoding, object encoder, object rules) except -1
cdef int _set_planes(Encoding* encoding, int planes) except -1
cdef void write_state(Encoding* encoding, Table* table, int seat, unsigned char* out) noexcept nogil
cdef void write_mask(Encoding* encoding, Table* table, int seat, unsigned char* out) noexcept nogil
cdef void _write_kit(Table* table, int seat, unsigned char* out) noexcept nogil
cdef void _write_own(Table* table, int seat, unsigned char* out) noexcept nogil
cdef void _write_offer(Table* table, int seat, unsigned char* out) noexcept nogil
cdef void _write_player(Player* player, bint own, unsigned char* out) noexcept nogil
cdef void _write_rivers(Table* table, int seat, unsigned char* out) noexcept nogil
cdef void _mark(unsigned char* out, int plane, int tile) noexcept nogil
cdef void _mark_each(unsigned char* out, int plane, Mask kinds) noexcept nogil
cdef void _count_up(unsigned char* out, int plane, int planes, int tile) noexcept nogil
cdef int _cell(int tile) noexcept nogil
