"""The names of patterns."""


def pattern_name(key: str, family: str, lang: str = "en") -> str:
    return key.replace("_", " ").title()
