from tingpai.search.layout cimport Position, Scene
from tingpai.layout cimport TileIndex
from tingpai.rules.layout cimport Verdict

cdef void set_position(Scene* scene, Position* position) noexcept nogil
cdef double survival(Scene* scene, int turn) noexcept nogil
cdef double redraw_factor(Scene* scene, int lacking, TileIndex tile) noexcept nogil
cdef int last_copy_flag(Position* position, TileIndex tile) noexcept nogil
cdef double takings(Scene* scene, Verdict* verdict, int flags) noexcept nogil
