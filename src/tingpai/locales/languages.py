"""The languages, and the names that people give them."""

from functools import lru_cache

from tingpai.errors import TingpaiError
from tingpai.messages import listed

LANGUAGES = ("en", "zh-Hans", "zh-Hant", "ko")

_WORDS = {
    "en": "en eng english",
    "zh-Hans": "zh cn chs zhs hans sc chinese simplified 中文 简体 简体中文 简中",
    "zh-Hant": "tw hk cht zht hant tc yue traditional 繁體 繁体 繁體中文 繁中 正體",
    "ko": "ko kr kor korean 한국어",
}
_BY_WORD = {word: lang for lang, words in _WORDS.items() for word in words.split()}
_TRADITIONAL_TAGS = {"hant", "tw", "hk", "mo", "cht"}


@lru_cache(maxsize=64)
def language(name: str) -> str:
    """One of LANGUAGES, from a tag such as zh-TW, a locale such as zh_CN.UTF-8, or a plain name."""
    first, *tags = name.strip().lower().partition(".")[0].replace("_", "-").split("-")
    if first not in _BY_WORD:
        raise TingpaiError(
            "there is no language {name!r}; use one of {choices}",
            name=name,
            choices=listed(LANGUAGES),
        )
    if "hans" in tags and _BY_WORD[first].startswith("zh"):
        return "zh-Hans"
    if first == "zh" and _TRADITIONAL_TAGS.intersection(tags):
        return "zh-Hant"
    return _BY_WORD[first]


def in_language(versions: tuple[str, ...], lang: str) -> str:
    """Choose among words listed in the order of LANGUAGES. English stands in for missing Korean."""
    index = LANGUAGES.index(language(lang))
    return versions[index if index < len(versions) else 0]
