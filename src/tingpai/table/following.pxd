from tingpai.layout cimport SeatIndex
from tingpai.table.state cimport TableState

cdef void follow_event(TableState game, object event, SeatIndex seat) except *
