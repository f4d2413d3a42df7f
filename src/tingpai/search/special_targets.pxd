from tingpai.search.layout cimport Scene, Search

cdef void list_special_targets(Scene* scene, Search* search) noexcept nogil
