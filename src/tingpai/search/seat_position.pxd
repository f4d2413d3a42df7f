from tingpai.search.layout cimport Position
from tingpai.layout cimport SeatIndex
from tingpai.rules.layout cimport Choices
from tingpai.table.game cimport View
from tingpai.table.layout cimport Table

cdef int read_view(View view, Position* position, Choices* choices) except -1
cdef void see_position(Table* table, SeatIndex seat, Position* position) noexcept nogil
