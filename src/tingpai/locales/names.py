"""The names of patterns, and of the units that they are worth."""

from tingpai.locales.languages import in_language, language
from tingpai.locales.words.hk import HK
from tingpai.locales.words.korean import KOREAN
from tingpai.locales.words.mcr import MCR
from tingpai.locales.words.taiwanese import TAIWANESE

FAMILIES = {"mcr": MCR, "hk": HK, "taiwanese": TAIWANESE, "korean": KOREAN}

_UNITS = {
    "mcr": ("fan", "番", "番"),
    "hk": ("faan", "番", "番"),
    "korean": ("points", "分", "分", "점"),
    "taiwanese": ("tai", "台", "台"),
}


def pattern_name(key: str, family: str, lang: str = "en") -> str:
    """A pattern's name in its family, or in the family that a house rule borrowed it from."""
    for names in (FAMILIES.get(family, MCR), *FAMILIES.values()):
        if key in names:
            return in_language(names[key], lang)
    raise KeyError(key)


def unit_name(family: str, lang: str = "en") -> str:
    return in_language(_UNITS.get(family, _UNITS["korean"][:3]), lang)


def amount(value: int, family: str, lang: str = "en") -> str:
    """A value with its unit, as in `8 fan` or `1 point`."""
    unit = unit_name(family, lang)
    if language(lang) == "ko" and not unit.isascii():
        return f"{value}{unit}"
    return f"{value} {unit.removesuffix('s') if value == 1 else unit}"
