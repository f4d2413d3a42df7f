"""The values of a rule set's settings, put into words."""

from __future__ import annotations

from typing import Any

from tingpai.locales.phrases import PHRASES, say

# Settings for which 0 means that there is none.
_OPTIONAL_NUMBERS = ("cap", "limit", "payments.streak_cap")


def setting_text(key: str, value: Any, lang: str = "en") -> str:
    separator = say("separator", lang)
    if isinstance(value, dict) and "ante" in value:
        return _share(lang, **value)
    if isinstance(value, dict):
        costs = [
            say(f"penalty.{kind}", lang, value=setting_text(kind, cost, lang))
            for kind, cost in value.items()
            if cost and kind != "sequel"
        ]
        return separator.join([setting_text(key, value["sequel"], lang), *costs])
    if isinstance(value, list | tuple):
        return separator.join(setting_text(key, item, lang) for item in value or ["none"])
    word = "none" if key in _OPTIONAL_NUMBERS and not value else str(value).lower()
    return say(f"value.{word}", lang) if f"value.{word}" in PHRASES else str(value)


def _share(lang: str, ante: int, times: int) -> str:
    units = say("share.units" if times == 1 else "share.times", lang, times=times)
    return " + ".join([str(ante)] * bool(ante) + [units] * bool(times)) or "0"
