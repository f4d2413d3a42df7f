"""Writes the outlines that the tile pictures use. It needs fontTools and Noto Serif CJK.

python tools/extract_glyphs.py NotoSerifCJK-Black.ttc
"""

import json
import sys
from pathlib import Path

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTCollection

CHARACTERS = "一二三四五六七八九萬東南西北中發梅蘭菊竹春夏秋冬1234"
TARGET = Path(__file__).parents[1] / "src/tingpai/art/glyphs.json"
# To a square of 200 units about the origin, with y pointing down.
PLACING = (0.2, 0, 0, -0.2, -100, 76)

font = next(each for each in TTCollection(sys.argv[1]) if " TC" in each["name"].getDebugName(1))
glyphs, names = font.getGlyphSet(), font.getBestCmap()
outlines = {}
for character in CHARACTERS:
    pen = SVGPathPen(glyphs, lambda number: str(round(number)))
    glyphs[names[ord(character)]].draw(TransformPen(pen, PLACING))
    outlines[character] = pen.getCommands()
TARGET.write_text(json.dumps(outlines, ensure_ascii=False, indent=0) + "\n", encoding="utf-8")
print(font["name"].getDebugName(0))
