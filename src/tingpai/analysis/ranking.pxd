from tingpai.analysis.lookahead cimport *

cdef void position_after(
    Search* search, Position* position, int code, Position* after
) noexcept nogil
cdef int rank_choices(
    Search* search, Position* position, Choices* choices, Outlook* outlooks
) noexcept nogil
cdef bint _is_discard(int code) noexcept nogil
cdef double _stake(Search* search) noexcept nogil
cdef void _score_choice(
    Search* search, Survey* survey, int nearest, Outlook* outlook
) noexcept nogil
cdef void _score_hand(
    Search* search, Survey* survey, int nearest, int discard, Outlook* outlook
) noexcept nogil
cdef double _discard_bias(Search* search, int tile) noexcept nogil
cdef double _margin(
    Search* search, Position* position, int nearest, Outlook* outlook
) noexcept nogil
cdef double elapsed_share(Search* search) noexcept nogil
cdef double exposure(Search* search) noexcept nogil
cdef void calibrate(Search* search, Outlook* outlooks, int count) noexcept nogil
cdef double _chance(Search* search, int lacking, double strength) noexcept nogil
