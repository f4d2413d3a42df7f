"""Sentences as data. Each is its English text, and remembers enough to be said in any language.

`locales.translation.translate` says them, and docs/languages.md tells how to write one.
"""

from __future__ import annotations

import errno
import re
from collections.abc import Iterable

BLANK = re.compile(r"\{(\w++)[^{}]*+\}")


class Message(str):
    """An English template, with its blanks filled as by `str.format`.

    Without values it is taken as it stands, braces and all. A value may be another message, or an
    error. Any other is kept as its text, so that a message can always be pickled.
    """

    template: str
    values: dict[str, str]
    number: int | None = None  # chooses among plural forms

    def __new__(cls, template: str, /, **values: object) -> Message:
        if isinstance(template, Message):
            return template
        if not values:
            return cls.of_parts(template, template, {})
        texts = {blank[1]: _text_for(blank, values[blank[1]]) for blank in BLANK.finditer(template)}
        return cls.of_parts(filled(template, texts), template, texts)

    @classmethod
    def of_parts(cls, english: str, template: str, values: dict[str, str]) -> Message:
        message = str.__new__(cls, english)
        message.template, message.values = template, values
        return message


class English(str):
    """Text that lost its template, or never had one: a stored cause, or a library's complaint.

    It is translated if it fits a template of the catalogue.
    """


class PatternName(str):
    """A pattern's English name, as the value of a message."""

    key: str
    family: str

    def __new__(cls, english: str, key: str = "", family: str = "") -> PatternName:
        name = str.__new__(cls, english)
        name.key, name.family = key, family
        return name


class Listed(str):
    items: tuple[str, ...]


def listed(items: Iterable[object]) -> Listed:
    """Joined by commas, or by whatever the language joins a list with."""
    texts = tuple(item if isinstance(item, Message | English) else str(item) for item in items)
    joined = Listed(", ".join(texts))
    joined.items = texts
    return joined


def either(*choices: str) -> str:
    """As in `a, b or c`."""
    *others, last = choices
    return Message("{others} or {last}", others=listed(others), last=last) if others else last


def plural(one: str, several: str, count: int, /, **values: object) -> Message:
    """A message whose wording depends on its blank `count`."""
    chosen = one if count == 1 else several
    english = Message(chosen, count=count, **values)
    english.template, english.number = one, count
    return english


def filled(template: str, texts: dict[str, str]) -> str:
    return BLANK.sub(lambda blank: texts.get(blank[1], blank[0]), template)


def replaced(text: str, old: str, new: str) -> str:
    """With `new` for `old` in its values, at any depth: for a path that the reader need not see."""
    if not isinstance(text, Message):
        return English(text.replace(old, new)) if type(text) is English else text.replace(old, new)
    values = {
        name: replaced(value, old, new) if old in value else value
        for name, value in text.values.items()
    }
    values = {name: new if value == new else value for name, value in values.items()}
    message = Message.of_parts(text.replace(old, new), text.template, values)
    message.number = text.number
    return message


def message_of(error: BaseException) -> str:
    """What `str` gives, still fit to be translated."""
    if hasattr(error, "_message"):
        text: str = error._message()
        return text if isinstance(text, English) else Message(text)
    if len(error.args) == 1 and isinstance(error.args[0], Message):
        return error.args[0]
    return English(error)


def cause_of(error: BaseException) -> str:
    """The same, but of the system's refusal only the reason, with no number or file name."""
    if not isinstance(error, OSError) or not error.strerror:
        return message_of(error)
    return system_cause(error.errno, error.strerror)


def system_cause(number: int | None, english: str) -> Message:
    """Systems word these differently, so the English is theirs and the number finds the rest."""
    return Message.of_parts(english, str(_SYSTEM_CAUSES.get(number, english)), {})


def _text_for(blank: re.Match[str], value: object) -> str:
    if blank[0] == f"{{{blank[1]}}}":
        if isinstance(value, BaseException):
            return message_of(value)
        if isinstance(value, Message | English | Listed | PatternName):
            return value
    return blank[0].format_map({blank[1]: value})


_SYSTEM_CAUSES: dict[int | None, Message] = {
    errno.EACCES: Message("Permission denied"),
    errno.EADDRINUSE: Message("Address already in use"),
    errno.EADDRNOTAVAIL: Message("Cannot assign requested address"),
    errno.ECONNREFUSED: Message("Connection refused"),
    errno.ECONNRESET: Message("Connection reset by peer"),
    errno.EDQUOT: Message("Disk quota exceeded"),
    errno.EEXIST: Message("File exists"),
    errno.EFBIG: Message("File too large"),
    errno.EHOSTUNREACH: Message("No route to host"),
    errno.EINVAL: Message("Invalid argument"),
    errno.EIO: Message("Input/output error"),
    errno.EISDIR: Message("Is a directory"),
    errno.ELOOP: Message("Too many levels of symbolic links"),
    errno.EMFILE: Message("Too many open files"),
    errno.ENAMETOOLONG: Message("File name too long"),
    errno.ENETUNREACH: Message("Network is unreachable"),
    errno.ENOENT: Message("No such file or directory"),
    errno.ENOEXEC: Message("Exec format error"),
    errno.ENOSPC: Message("No space left on device"),
    errno.ENOTDIR: Message("Not a directory"),
    errno.EPERM: Message("Operation not permitted"),
    errno.EPIPE: Message("Broken pipe"),
    errno.EROFS: Message("Read-only file system"),
}
