from tingpai.analysis.master.layout cimport *
from tingpai.nets.dense cimport *
from tingpai.rules.combinations cimport pattern_of_three
from tingpai.table.options cimport *

cdef void read_rivals(
    Reader* reader, Table* table, Position* position, Danger* danger
) noexcept nogil
cdef void _describe_rival(
    Table* table, Position* position, unsigned char* unseen, int side, unsigned char* inputs
) noexcept nogil
cdef void _describe_aims(Scoring* scoring, Holding* holding, unsigned char* inputs) noexcept nogil
cdef bint _make_pattern(Scoring* scoring, Group first, Group second, Group third) noexcept nogil
cdef void _describe_history(Table* table, int seat, unsigned char* inputs) noexcept nogil
cdef void _describe_tiles(
    Table* table, int seat, unsigned char* unseen, unsigned char* inputs
) noexcept nogil
cdef void _note(unsigned char* inputs, int plane, int tile, int value) noexcept nogil
cdef int _noted(unsigned char* inputs, int plane, int tile) noexcept nogil
cdef int _beside(unsigned char* inputs, int plane, int tile, int step) noexcept nogil
cdef void _run_reader(Reader* reader, Rival* rival) noexcept nogil
cdef void _combine_rivals(Danger* danger, unsigned char* unseen) noexcept nogil
cdef int type_of(int tile) noexcept nogil
cdef bint is_value_honour(int tile, int seat, int round) noexcept nogil
