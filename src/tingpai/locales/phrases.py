"""Phrases by key, with their blanks filled in."""

import re

from tingpai.locales.languages import in_language
from tingpai.locales.words import Words
from tingpai.locales.words.analyse import ANALYSE
from tingpai.locales.words.coaching import COACHING
from tingpai.locales.words.labels import LABELS
from tingpai.locales.words.play import PLAY
from tingpai.locales.words.replays import REPLAYS
from tingpai.locales.words.rule_sets import RULE_SETS
from tingpai.locales.words.sentences import SENTENCES
from tingpai.locales.words.settings import SETTINGS
from tingpai.locales.words.web import WEB

PHRASES: Words = {
    **LABELS,
    **SENTENCES,
    **RULE_SETS,
    **SETTINGS,
    **PLAY,
    **REPLAYS,
    **COACHING,
    **WEB,
    **ANALYSE,
}

# English plurals: "{count} tile<s>" loses its s after a 1.
_PLURAL = re.compile(r"(\{(\w+)\}[^{<]*)<s>")


def say(key: str, lang: str = "en", /, **values: object) -> str:
    template = in_language(PHRASES[key], lang)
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
