"""Lists of patterns as people give them, and what can be known of one without the tiles."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import fields
from functools import lru_cache

from tingpai.errors import HandError, did_you_mean
from tingpai.locales.languages import LANGUAGES
from tingpai.locales.names import pattern_name
from tingpai.messages import PatternName
from tingpai.rules.model import Rules
from tingpai.rules.presets import read_preset_file
from tingpai.rules.settings import FoulRules

FOUL_NAMES = tuple(entry.name for entry in fields(FoulRules))
_LONGEST_LIST = 2000  # characters
_SEPARATORS = re.compile(r"[,;、+\n]")
_TIMES = re.compile(r"(.+?)\s*[x×*]\s*(\d{1,3})|(\d{1,3})\s*[x×*]?\s+(.+)", re.IGNORECASE)


def read_patterns(text: str, rules: Rules) -> dict[str, int]:
    """Names in any language, or keys, each with an optional count: `Half Flush, 花牌x2`."""
    if len(text) > _LONGEST_LIST:
        raise HandError("a list of patterns has at most {most:,} characters", most=_LONGEST_LIST)
    keys, counts = _keys_by_name(rules), Counter[str]()
    for item in _SEPARATORS.split(unicodedata.normalize("NFKC", text)):
        # Chinese names hold no spaces, so spaces may part them.
        is_one = _counted(item)[0] in keys or item.isascii()
        for word in [item] if is_one else re.split(r"\s+(?![\dxX×*])", item.strip()):
            name, count = _counted(word)
            if name in keys:
                counts[keys[name]] += count
            elif name:
                raise HandError(
                    "the rules {rules} have no pattern {name!r}{hint}",
                    rules=rules.name,
                    name=word.strip()[:60],
                    hint=did_you_mean(name, keys),
                )
    return dict(+counts)


def _counted(item: str) -> tuple[str, int]:
    if found := _TIMES.fullmatch(item.strip()):
        return _plain(found[1] or found[4]), int(found[2] or found[3])
    return _plain(item), 1


def _plain(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold().replace("honour", "honor")
    return re.sub(r"[\s_,-]+", " ", plain.replace("&", " and ").replace("么", "幺")).strip()


@lru_cache(maxsize=16)
def _keys_by_name(rules: Rules) -> dict[str, str]:
    """A name beats a key: Hong Kong's Last Tile is not the pattern whose key is last_tile."""
    return {_plain(key): key for key in rules.patterns} | {
        _plain(pattern_name(key, family, lang)): key
        for family in ("sichuan", "korean", "taiwanese", "hk", "mcr", rules.family)
        for lang in LANGUAGES
        for key in rules.patterns
    }


def most_of(key: str) -> int:
    """How many times one hand can show a pattern."""
    return int(read_preset_file("patterns")["most"].get(key, 1))


def commonest_first(rules: Rules) -> list[str]:
    """The rare ones follow, the cheapest first."""
    common = [
        k for k in read_preset_file("patterns")["commonest"][rules.family] if k in rules.patterns
    ]
    rest = (key for key in rules.patterns if key not in common)
    return common + sorted(rest, key=lambda k: (rules.patterns[k].limit, rules.patterns[k].points))


def replacer_of(key: str, shown: Collection[str]) -> str | None:
    replaces = read_preset_file("patterns")["replaces"]
    return next((other for other in shown if key in replaces.get(other, ())), None)


def shows(keys: Collection[str], fact: str, side: str = "needs") -> bool:
    return any(key in keys for key in read_preset_file("patterns")["facts"][fact][side])


def check_counts(rules: Rules, counts: Mapping[str, int]) -> None:
    for key, count in counts.items():
        if key not in rules.patterns:
            raise HandError(
                "the rules {rules} have no pattern {name!r}{hint}",
                rules=rules.name,
                name=key[:60],
                hint=did_you_mean(key, rules.patterns),
            )
        if not 0 < count <= most_of(key):
            raise HandError(
                "a hand has at most {most} of {pattern}, not {count}",
                most=most_of(key),
                pattern=_named(key, rules),
                count=count,
            )


def check_together(
    rules: Rules, given: Collection[str], counted: Collection[str], self_drawn: bool
) -> None:
    """Refuse patterns that no hand has together, or that the manner of the win rules out."""
    for key in given:
        if shows([key], "self_draw", "bars") and self_drawn:
            raise HandError("{pattern} is not won by a self-draw", pattern=_named(key, rules))
        if shows([key], "self_draw") and not self_drawn:
            raise HandError("{pattern} needs a self-draw", pattern=_named(key, rules))
    for fact in read_preset_file("patterns")["facts"].values():
        first, second = (
            next((key for key in counted if key in fact[side]), None) for side in ("needs", "bars")
        )
        if first and second:
            raise HandError(
                "no hand has both {first} and {second}",
                first=_named(first, rules),
                second=_named(second, rules),
            )


def _named(key: str, rules: Rules) -> str:
    return PatternName(pattern_name(key, rules.family), key, rules.family)
