from tingpai.layout cimport SeatIndex
from tingpai.rules.layout cimport Rulebook
from tingpai.table.layout cimport Generator, Table, Wall

cdef int random_below(Generator* generator, int bound) noexcept nogil
cdef void shuffle(Generator* generator, unsigned char* tiles, int count) noexcept nogil
cdef int full_set(Rulebook* rules, unsigned char* tiles) noexcept nogil
cdef int lay_table(Table* table, Rulebook* rules, int round, int streak) noexcept nogil
cdef void shuffle_wall(Table* table, Generator* generator, int count) noexcept nogil
cdef void cast_exchange(Table* table, Generator* generator) noexcept nogil
cdef Wall* wall_of(Table* table, SeatIndex seat) noexcept nogil
cdef int live_tiles(Table* table, SeatIndex seat) noexcept nogil
cdef int seats_between(SeatIndex first, SeatIndex last, int gone) noexcept nogil
cdef int own_draws_left(Table* table, SeatIndex seat) noexcept nogil
cdef int take_from_wall(Table* table, SeatIndex seat, bint replacement) noexcept nogil
cdef void return_to_wall(Table* table, SeatIndex seat, bint replacement) noexcept nogil
cdef void keep_flower(Table* table, SeatIndex seat, int flower) noexcept nogil
cdef void deal(Table* table) noexcept nogil
cdef void take_up_deal(Table* table, SeatIndex seat) noexcept nogil
cdef void note_waits(Table* table, SeatIndex seat) noexcept nogil
