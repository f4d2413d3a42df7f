"""A short way to write what a hand should score."""

from tingpai import score


def items(hand, rules, **options):
    """Each counted pattern, with all that it adds."""
    return {p.key: p.points * p.count for p in score(hand, rules, **options).patterns}


def reasons(hand, rules, **options):
    """Each pattern that is not counted, with the pattern or the reason that prevents it."""
    return {p.key: p.other or p.why for p in score(hand, rules, **options).not_counted}


def listed(text):
    """`all_pungs=3 dragon_pung` as a dictionary; a bare key is worth 1."""
    pairs = (word.partition("=") for word in text.split())
    return {key: int(value or 1) for key, _, value in pairs}
