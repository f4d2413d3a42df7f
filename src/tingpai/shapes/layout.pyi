from typing import TypeAlias

from tingpai.layout import *

Lanes: TypeAlias = int
FORM_SETS: int
FORM_PAIRS: int
FORM_ORPHANS: int
FORM_HONOURS_AND_KNITTED: int
FORM_KNITTED_STRAIGHT: int
FORM_PAIRS_AND_PUNG: int
KNITTED_PATTERNS: int
MAX_READINGS: int
UNREACHABLE: int

class Shapes(Struct):
    sets: int
    forms: Mask
    kinds: Mask
    four_as_two_pairs: bool

class Profile(Struct):
    plain: Lanes
    paired: Lanes

class Reading(Struct):
    form: int
    set_count: int
    meld_count: int
    sets: Group
    pair: int
    singles: Mask
    pairs: Mask
    double_pairs: Mask

class Pile(Struct):
    more_than: list[Mask]

class Splitter(Struct):
    current: Reading
    found: Reading
    size: int

def lane(lanes: Lanes, sets: int) -> int: ...
def knitted_mask(pattern: int) -> Mask: ...
