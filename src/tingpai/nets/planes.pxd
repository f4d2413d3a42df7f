from tingpai.layout cimport SeatIndex
from tingpai.nets.layout cimport Encoding
from tingpai.table.layout cimport Table

cdef int fill_encoding(Encoding* encoding, object encoder, object rules) except -1
cdef void write_state(
    Encoding* encoding, Table* table, SeatIndex seat, unsigned char* out
) noexcept nogil
cdef void write_mask(
    Encoding* encoding, Table* table, SeatIndex seat, unsigned char* out
) noexcept nogil
cdef void write_whole(Table* table, SeatIndex seat, unsigned char* out) noexcept nogil
