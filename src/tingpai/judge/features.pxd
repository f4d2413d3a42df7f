from tingpai.search.layout cimport Outlook, Scene
from tingpai.judge.layout cimport Danger, Row
from tingpai.table.layout cimport Table

cdef void describe_table(
    Scene* scene, Table* table, Danger* danger, Outlook* best, double unit, Row* row
) noexcept nogil
cdef void describe_choice(
    Scene* scene, Danger* danger, Outlook* outlook, Outlook* best, float* potentials_before,
    double unit, Row* row
) noexcept nogil
cdef void tile_odds(Scene* scene, double* odds) noexcept nogil
