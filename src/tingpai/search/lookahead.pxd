from tingpai.search.layout cimport Memos, Scene, Worth
from tingpai.layout cimport TileIndex

cdef void forget_ready_hands(Memos* memos) noexcept nogil
cdef Worth look_ahead(Scene* scene, Memos* memos, TileIndex discard, double stake) noexcept nogil
