"""The names of patterns, and of the units that they are worth."""

from tingpai.locales.catalogues import words
from tingpai.locales.languages import language

FAMILIES = ("mcr", "hk", "taiwanese", "korean", "sichuan")


def pattern_name(key: str, family: str, lang: str = "en") -> str:
    """A pattern's name in its family, or in the family that a house rule borrowed it from."""
    names = words("names", lang)
    for each in (family, *FAMILIES):
        if name := names.get(f"{each}.{key}"):
            return name
    raise KeyError(key)


def unit_name(family: str, lang: str = "en") -> str:
    names = words("names", lang)
    return names.get(f"unit.{family}") or names["unit"]


def amount(value: int, family: str, lang: str = "en") -> str:
    """A value with its unit, as in `8 fan` or `1 point`."""
    unit = unit_name(family, lang)
    if language(lang) == "ko" and not unit.isascii():
        return f"{value}{unit}"
    return f"{value} {unit.removesuffix('s') if value == 1 else unit}"
