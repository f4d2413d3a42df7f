"""Every term that has a definition: patterns, classes of wait, and the coach's own words."""

from tingpai.locales.catalogues import words


def terms(lang: str) -> dict[str, str]:
    """Each name, with its key. `define.KEY` is the phrase that defines it."""
    phrases = words("phrases", lang)
    found = {name: key.partition(".")[2] for key, name in words("names", lang).items()}
    found |= {name: key for key, name in phrases.items() if key.startswith("wait.")}
    found |= {name: key[5:] for key, name in phrases.items() if key.startswith("term.")}
    return {name: key for name, key in found.items() if f"define.{key}" in phrases}
