"""Reasons, which are data, put into words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tingpai.locales.names import pattern_name
from tingpai.locales.phrases import TileWriter, say
from tingpai.notation import write_tiles

if TYPE_CHECKING:
    from tingpai.rules.breakdown import UncountedPattern


def why_not_counted(
    pattern: UncountedPattern, lang: str = "en", write: TileWriter = write_tiles
) -> str:
    other = pattern.other and pattern_name(pattern.other, pattern.family, lang)
    tiles = " ".join(write(group) for group in pattern.groups)
    return say(f"why.{pattern.why}", lang, other=other, tiles=tiles)
