"""How much the tests try. A quick run takes a sample; CI and `make test-thorough` take it all.

TINGPAI_ORACLE_HANDS sets the number of winning hands that are scored against PyMahjongGB. Every
other oracle test grows in proportion.
"""

import os

IS_THOROUGH = any(map(os.environ.get, ("CI", "TINGPAI_THOROUGH", "TINGPAI_ORACLE_HANDS")))
USUAL_HANDS = 20_000
HANDS = int(os.environ.get("TINGPAI_ORACLE_HANDS", USUAL_HANDS))


def scaled(usual, quick=None):
    """The number of cases for a test that tries `usual` in a thorough run."""
    if not IS_THOROUGH:
        return quick or max(usual // 4, 1)
    return max(usual, usual * HANDS // USUAL_HANDS)
