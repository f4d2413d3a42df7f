from tingpai.rules.layout import *

MEMO_SLOTS: int

class Memo(Struct):
    key: Mask
    chance: float

class Descent(Struct):
    rules: Rulebook
    situation: Situation
    seen: list[int]
    unseen: list[int]
    at_most: list[int]
    unseen_total: int
    stamp: Mask
    memos: Memo
