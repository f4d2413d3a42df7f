"""The sizes in layout.pxd that plain Python needs, to train the networks and check their files."""

# isort: off
from cython.cimports.tingpai.judge.layout import EVIDENCE, FEATURES, POLICY_FIRST, POLICY_OUTPUTS
from cython.cimports.tingpai.judge.layout import POLICY_SECOND, READER_FIRST, READER_HINTS
from cython.cimports.tingpai.judge.layout import READER_SECOND, RIVAL_FACTS, SHARED_HINTS
from cython.cimports.tingpai.judge.layout import TABLE_INPUTS, TABLE_PLANES, TILE_HIDDEN
from cython.cimports.tingpai.judge.layout import TILE_INPUTS, TILE_OUTPUTS, TIME_LEFT, TilePlane


SIZES = {
    "reader.first": (TABLE_INPUTS, READER_FIRST),
    "reader.second": (READER_FIRST, READER_SECOND),
    "reader.hints": (READER_SECOND, READER_HINTS),
    "reader.tile": (TILE_INPUTS, TILE_HIDDEN),
    "reader.verdict": (TILE_HIDDEN, TILE_OUTPUTS),
    "policy.first": (FEATURES, POLICY_FIRST),
    "policy.second": (POLICY_FIRST, POLICY_SECOND),
    "policy.verdict": (POLICY_SECOND, POLICY_OUTPUTS),
}
# Among the reader's inputs.
PLACES = {
    "evidence": EVIDENCE,
    "time_left": TIME_LEFT,
    "facts": RIVAL_FACTS,
    "table_planes": TABLE_PLANES,
    "shared_hints": SHARED_HINTS,
    "unseen": TilePlane.UNSEEN_COPIES,
    "room_below": TilePlane.ROOM_BELOW,
    "room_above": TilePlane.ROOM_ABOVE,
}
