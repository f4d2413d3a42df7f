from tingpai.search.searcher cimport Searcher
from tingpai.layout cimport TileIndex

cdef tuple main_targets(
    Searcher searcher, int first, int end, TileIndex discard, int legal_at, dict described,
    int* chosen
)
