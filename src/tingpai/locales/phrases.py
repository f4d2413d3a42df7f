"""Phrases by key, with their blanks filled in."""

import re
from collections.abc import Iterator, Mapping

from tingpai.locales.catalogues import words


class _Phrases(Mapping[str, tuple[str, ...]]):
    """Each key with its English, Simplified and Traditional Chinese, read when first asked for."""

    def __getitem__(self, key: str) -> tuple[str, ...]:
        return tuple(words("phrases", lang)[key] for lang in ("en", "zh-Hans", "zh-Hant"))

    def __contains__(self, key: object) -> bool:
        return key in words("phrases", "en")

    def __iter__(self) -> Iterator[str]:
        return iter(words("phrases", "en"))

    def __len__(self) -> int:
        return len(words("phrases", "en"))


PHRASES = _Phrases()

# English plurals: "{count} tile<s>" loses its s after a 1. The page does the same.
_PLURAL = re.compile(r"(\{(\w+)\}[^{<]*)<s>")


def say(key: str, lang: str = "en", /, **values: object) -> str:
    template = words("phrases", lang)[key]
    template = _PLURAL.sub(lambda m: m[1] + ("" if values[m[2]] == 1 else "s"), template)
    return template.format(**values)


def percent(share: float) -> str:
    """A share or a chance. Rounding never makes it look impossible or certain."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def small_percent(chance: float) -> str:
    """A risk, where a tenth of a percent matters."""
    return "<0.1%" if 0 < chance < 0.0005 else f"{chance:.1%}"
