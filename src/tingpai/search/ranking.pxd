from tingpai.search.layout cimport Curve, Outlook, Position, Scene, Search
from tingpai.layout cimport ActionCode
from tingpai.rules.layout cimport Choices

cdef void position_after(
    Scene* scene, Position* position, ActionCode code, Position* after
) noexcept nogil
cdef int rank_choices(
    Scene* scene, Search* search, Position* position, Choices* choices, Outlook* outlooks
) noexcept nogil
cdef double elapsed_share(Scene* scene) noexcept nogil
cdef double exposure(Scene* scene) noexcept nogil
cdef void calibrate(Scene* scene, Curve* fit, Outlook* outlooks, int count) noexcept nogil
