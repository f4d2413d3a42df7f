"""Opens the catalogues that the build compiles from the .po files in each language's folder."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Literal

from tingpai.locales.languages import language

# Messages are found by their English, and the other two by keys.
Domain = Literal["messages", "phrases", "names"]


@cache
def catalogue(domain: Domain, lang: str) -> NullTranslations:
    """`lang` is one of LANGUAGES. It may lack a catalogue, but English has every key."""
    path = Path(__file__).with_name(lang) / f"{domain}.mo"
    if not path.exists() and (lang != "en" or domain == "messages"):
        return NullTranslations()
    with path.open("rb") as file:
        return GNUTranslations(file)


def entries(domain: Domain, lang: str) -> dict[str, str]:
    """All but the header and the plurals. gettext has no public way to list a catalogue."""
    listing = getattr(catalogue(domain, lang), "_catalog", {})
    return {key: text for key, text in listing.items() if key and isinstance(key, str)}


def words(domain: Domain, lang: str) -> dict[str, str]:
    """Every key with its text. English stands in for whatever a language lacks."""
    return _words(domain, language(lang))


@cache
def _words(domain: Domain, lang: str) -> dict[str, str]:
    return entries(domain, "en") | entries(domain, lang)
