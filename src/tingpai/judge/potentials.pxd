from tingpai.search.layout cimport Scene
from tingpai.layout cimport Holding

cdef void write_potentials(Scene* scene, Holding* holding, double* odds, float* out) noexcept nogil
