"""The sizes in layout.pxd that plain Python needs, to train the networks and check their files."""

import cython

if not cython.compiled:
    from tingpai.analysis.master.layout import *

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
    "facts": RIVAL_FACTS,
    "table_planes": TABLE_PLANES,
    "shared_hints": SHARED_HINTS,
    "unseen": UNSEEN_COPIES,
    "room_below": ROOM_BELOW,
    "room_above": ROOM_ABOVE,
}
