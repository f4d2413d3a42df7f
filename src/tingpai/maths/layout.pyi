from tingpai.shapes.layout import *

MAX_GOALS: int
LINES: int
NO_LINE: int
MAX_DISTANCE: int

class Goal(Struct):
    form: int
    line: int
    parts: int
