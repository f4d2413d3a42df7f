from tingpai.analysis.searcher cimport *
from tingpai.table.game cimport View
from tingpai.table.hiding cimport *

cdef int read_view(View view, Position* position, Choices* choices) except -1
cdef void see_position(Table* table, int seat, Position* position) noexcept nogil
