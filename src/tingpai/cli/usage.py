"""Help and usage errors in the user's language. Typer writes its own words in English only."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from typer.core import TyperCommand, TyperGroup, TyperOption

from tingpai.cli.options import LANG_HELP
from tingpai.cli.output import speaks_chinese, told
from tingpai.locales.foreign import HELP_WORDS
from tingpai.messages import English

# Text is wrapped by its characters, and a Chinese one takes two cells.
_CHINESE_WIDTH = 56


class Command(TyperCommand):
    def __init__(self, *args: Any, **settings: Any) -> None:
        super().__init__(*args, **settings)
        if not any(parameter.name == "lang" for parameter in self.params):
            self.params.append(_lang_option())

    def get_help(self, ctx: Any) -> str:
        _translate_help(ctx, [self, *self.get_params(ctx)])
        return _with_own_words(super().get_help(ctx))


class Group(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.params.append(_lang_option())

    def get_help(self, ctx: Any) -> str:
        _translate_help(ctx, [self, *self.get_params(ctx), *self.commands.values()])
        return _with_own_words(super().get_help(ctx))


def _lang_option() -> TyperOption:
    """`app.run` has read its value already."""
    return TyperOption(param_decls=["--lang"], metavar="LANG", help=LANG_HELP, expose_value=False)


def _translate_help(context: Any, parts: Sequence[Any]) -> None:
    if not speaks_chinese():
        return
    context.terminal_width = _CHINESE_WIDTH
    for part in parts:
        paragraphs = (" ".join(each.split()) for each in (part.help or "").split("\n\n"))
        part.help = "\n\n".join(told(English(each)) for each in paragraphs)
        if isinstance(getattr(part, "show_default", None), str):
            part.show_default = told(English(part.show_default))


def _with_own_words(text: str) -> str:
    for words in HELP_WORDS:
        spaced = words.replace(" ", r"\s+")
        text = re.sub(rf"(?:^|(?<=[\[ ])){spaced}", told(words), text, flags=re.MULTILINE)
    return text
