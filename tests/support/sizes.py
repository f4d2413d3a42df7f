"""How many cases the oracle tests try.

TINGPAI_ORACLE_HANDS sets the number of winning hands that are scored against PyMahjongGB. Every
other oracle test grows in proportion.
"""

import os

USUAL_HANDS = 20_000
HANDS = int(os.environ.get("TINGPAI_ORACLE_HANDS", USUAL_HANDS))


def scaled(usual):
    """The number of cases for a test that tries `usual` in an ordinary run."""
    return max(usual, usual * HANDS // USUAL_HANDS)
