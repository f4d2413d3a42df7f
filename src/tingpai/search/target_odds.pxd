from tingpai.search.layout cimport Findings, Scene, Search

cdef void weigh_target(Scene* scene, Search* search) noexcept nogil
cdef double level_weight(Scene* scene, Findings* findings, int lacking) noexcept nogil
