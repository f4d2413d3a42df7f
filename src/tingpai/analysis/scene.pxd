cdef void set_position() noexcept nogil
cdef void survival() noexcept nogil
cdef void _set_time_factors() noexcept nogil
cdef void redraw_factor() noexcept nogil
cdef void last_copy_flag() noexcept nogil
cdef void takings() noexcept nogil
