from tingpai.analysis.master.potentials cimport *
from tingpai.analysis.master.rivals cimport *
from tingpai.analysis.ranking cimport *

cdef void describe_table(
    Search* search, Table* table, Danger* danger, Outlook* best, double unit, Row* row
) noexcept nogil
cdef void describe_choice(
    Search* search, Danger* danger, Outlook* outlook, Outlook* best, float* potentials_before,
    double unit, Row* row
) noexcept nogil
cdef void tile_odds(Search* search, double* odds) noexcept nogil
cdef void _describe_search(Outlook* outlook, Outlook* best, double unit, Row* row) noexcept nogil
cdef void _describe_outs(
    Search* search, Danger* danger, Holding* holding, Mask kinds, Row* row
) noexcept nogil
cdef void _describe_waits(
    Search* search, Danger* danger, Position* after, double unit, Row* row
) noexcept nogil
cdef void _describe_shape(Search* search, Holding* holding, Row* row) noexcept nogil
cdef void _describe_discard(Search* search, Danger* danger, int tile, Row* row) noexcept nogil
cdef void _describe_safety(Danger* danger, Holding* holding, Mask spare, Row* row) noexcept nogil
cdef double _held_by(Search* search, Rival* rival, int tile, int step) noexcept nogil
cdef void _put(Row* row, double value) noexcept nogil
cdef void _put_one_of(Row* row, int value, int count) noexcept nogil
cdef double _squashed(double value) noexcept nogil
