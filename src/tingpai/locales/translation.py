"""Puts a message or an error into a language."""

import re
from functools import cache

from tingpai.locales.catalogues import catalogue, entries
from tingpai.locales.languages import language
from tingpai.locales.names import pattern_name
from tingpai.locales.phrases import say
from tingpai.messages import (
    BLANK,
    English,
    Listed,
    Message,
    PatternName,
    filled,
    listed,
    message_of,
)

_LONGEST_RECOGNISED = 1000  # characters
_HAN = "[\u4e00-\u9fff]"
_DEEPEST = 5  # messages within messages
# In English that is matched to a template, only these blanks may hold words that are not ours.
_OPEN_BLANKS = ("error", "cause", "other", "tail", "answers", "names")


def translate(message: str | BaseException, lang: str) -> str:
    """What has no translation stays English. A plain string is somebody's text, and stays too."""
    text = message_of(message) if isinstance(message, BaseException) else message
    return str(text) if language(lang) == "en" else _translated(text, language(lang))


def _translated(text: str, lang: str) -> str:
    if isinstance(text, English) and len(text) <= _LONGEST_RECOGNISED:
        text = _recognised(str(text), lang, _DEEPEST) or text
    if isinstance(text, PatternName):
        return pattern_name(text.key, text.family, lang)
    if isinstance(text, Listed):
        return say("list-separator", lang).join(_translated(item, lang) for item in text.items)
    if not isinstance(text, Message) or not text:
        return str(text)
    found = catalogue("messages", lang)
    if text.number is None:
        template = found.gettext(text.template)
    else:
        template = found.ngettext(text.template, text.template, text.number)
    if template == text.template:
        return str(text)
    texts = {name: _translated(value, lang) for name, value in text.values.items()}
    if texts.get("seat") in ("E", "S", "W", "N"):
        texts["seat"] = say(f"seat.{texts['seat']}", lang)
    for name, value in text.values.items():
        if texts[name] != value:
            template = _closed_up(template, name, texts[name])
    return filled(template, texts)


def _closed_up(template: str, name: str, text: str) -> str:
    """Chinese sets a blank off by spaces, but has none between its own words."""
    if re.match(_HAN, text):
        template = re.sub(rf"(?<={_HAN}) (?=\{{{name}\}})", "", template)
    if re.match(_HAN, text[-1:]):
        template = re.sub(rf"(?<=\{{{name}\}}) (?={_HAN})", "", template)
    return template


def _recognised(english: str, lang: str, depth: int) -> str | None:
    """The message, or the list of them, that reads so."""
    if not depth:
        return None
    for template, pieces in _templates(lang):
        if (values := _values_in(english, pieces, lang, depth - 1)) is not None:
            return Message.of_parts(english, template, values)
    if ", " in english:
        items = [_recognised(item, lang, depth - 1) for item in english.split(", ")]
        return listed(items) if all(items) else None
    return None


@cache
def _templates(lang: str) -> list[tuple[str, list[str]]]:
    """Each cut into words and blanks by turns, the wordiest first. Words must part the blanks."""
    cut = [(template, BLANK.split(template)) for template in entries("messages", lang)]
    usable = [
        (template, pieces)
        for template, pieces in cut
        if all(pieces[2:-1:2]) and any(map(str.isalpha, "".join(pieces[::2])))
    ]
    return sorted(usable, key=lambda each: -len("".join(each[1][::2])))


def _values_in(english: str, pieces: list[str], lang: str, depth: int) -> dict[str, str] | None:
    if len(pieces) == 1:
        return {} if english == pieces[0] else None
    if not (english.startswith(pieces[0]) and english[len(pieces[0]) :].endswith(pieces[-1])):
        return None
    rest = english[len(pieces[0]) :].removesuffix(pieces[-1])
    texts = []
    for words in pieces[2:-1:2]:
        text, found, rest = rest.partition(words)
        if not found:
            return None
        texts.append(text)
    values = {}
    for name, text in zip(pieces[1::2], [*texts, rest], strict=True):
        is_quoted = text.startswith(("'", '"')) and text.removesuffix("...")[1:].endswith(text[0])
        inner = None if is_quoted or name == "tail" else _recognised(text, lang, depth)
        if not (inner or is_quoted or name in _OPEN_BLANKS or " " not in text):
            return None
        values[name] = inner or text
    return values
