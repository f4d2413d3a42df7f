from tingpai.analysis.survey cimport *
from tingpai.rules.moves cimport *

cdef void forget_ready_hands(Search* search) noexcept nogil
cdef Worth look_ahead(Search* search, int discard, double stake) noexcept nogil
cdef int _list_steps(
    Search* search, Holding* holding, Mask sacred, double stake, Outs* steps, double* rates
) noexcept nogil
cdef double _merit(Outs outs, double stake) noexcept nogil
cdef Outs _best_discard(
    Search* search, Holding* holding, Mask barred, Mask sacred, double stake
) noexcept nogil
cdef Outs _outs(Search* search, Holding* holding, Mask sacred) noexcept nogil
cdef void _score_waits(
    Search* search, Holding* holding, Mask waits, bint self_draw_only, Outs* outs
) noexcept nogil
cdef Worth _play_out(
    Search* search, Outs now, Outs* steps, double* rates, int count, double stake
) noexcept nogil
