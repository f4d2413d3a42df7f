from tingpai.nets.layout cimport Layer

cdef int bind_layer(Layer* layer, object tensors, object name, int inputs, int outputs) except -1
cdef void run_layer(Layer* layer, float* values, float* out, bint rectify) noexcept nogil
cdef void start_layer(Layer* layer, float* out) noexcept nogil
cdef void feed_layer(Layer* layer, int first, int count, float* values, float* out) noexcept nogil
cdef void rectify_all(float* values, int count) noexcept nogil
cdef double logistic(double odds) noexcept nogil
cdef double log_odds(double chance) noexcept nogil
