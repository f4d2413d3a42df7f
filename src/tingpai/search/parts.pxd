from tingpai.search.layout cimport Part, Scene, Shelf, Sketch
from tingpai.layout cimport GroupKind, TileIndex
from tingpai.shapes.layout cimport Form, Profile

cdef int take(Scene* scene, Sketch* sketch, TileIndex tile, int copies) noexcept nogil
cdef int take_set(Scene* scene, Sketch* sketch, GroupKind kind, TileIndex tile) noexcept nogil
cdef void return_set(Sketch* sketch) noexcept nogil
cdef void clear_sketch(Sketch* sketch, Form form) noexcept nogil
cdef void list_parts(
    Scene* scene, Sketch* sketch, Shelf* shelf, int suit, int lacking, Profile others
) noexcept nogil
cdef void describe_sketch(
    Scene* scene, Sketch* sketch, int first, int end, Part* part
) noexcept nogil
