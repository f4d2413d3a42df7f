"""Finds the command that was asked for, runs it, and turns failures into exit statuses."""

from __future__ import annotations

import errno
import os
import re
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from itertools import pairwise
from typing import Annotated

import typer

from tingpai.cli.commands import COMMANDS
from tingpai.cli.output import BAD_INPUT, prepare_streams, print_error, speak, speaks_chinese
from tingpai.cli.usage import Command, Group
from tingpai.errors import TingpaiError
from tingpai.messages import English, Message, cause_of

_EXAMPLES = (
    'tingpai advise "123m 456p 9p 23789s EE"',
    'tingpai waits "123m 456p 789s 23s EE" --seen 11s4s',
    'tingpai score "123m 456p 789s 23s EE" --win 4s --lang zh',
    "tingpai rules hk",
)
_UNWRITABLE = errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF
_RAY_ADDRESS = re.compile(r"auto|local|ray://.*|[^-\s]\S*:\d+")


def run(args: Sequence[str] | None = None) -> None:
    prepare_streams()
    words = sys.argv[1:] if args is None else list(args)
    if words[:1] == ["--lang"]:
        words = [*(words[2:] or ["--help"]), *words[:2]]
    speak("en")
    # Loading only the command in use keeps start-up quick, however many there are.
    app = build_app(words[:1] if words and words[0] in COMMANDS else COMMANDS)
    try:
        try:
            speak(_asked_language(words))
            _main(app, _with_ray_address(words))
        finally:
            sys.stdout.flush()
    except TingpaiError as error:
        print_error(error)
        sys.exit(BAD_INPUT)
    except OSError as error:
        # Windows has no error of its own for a pipe whose reader has gone.
        is_unread = isinstance(error, BrokenPipeError) or (
            sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        )
        if not is_unread and error.errno not in _UNWRITABLE:
            raise
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if is_unread:
            sys.exit(1)
        cause = Message("it is closed") if error.errno == errno.EBADF else cause_of(error)
        place = error.filename or Message("the output")
        print_error(Message("cannot write {place}: {cause}", place=place, cause=cause))
        sys.exit(BAD_INPUT)


def _asked_language(words: Sequence[str]) -> str:
    """It is read before the options are, since their errors need it."""
    pairs = [*pairwise(words), *(word.partition("=")[::2] for word in words if "=" in word)]
    given = [value for option, value in pairs if option == "--lang"]
    return given[-1] if given else os.environ.get("TINGPAI_LANG") or "en"


def _main(app: typer.Typer, words: list[str]) -> None:
    command = typer.main.get_command(app)
    try:
        sys.exit(
            command.main(words, prog_name="tingpai", standalone_mode=not speaks_chinese()) or 0
        )
    except typer.TyperException as error:
        problem = error.format_message()
        if "\n" not in problem:  # Otherwise it is the help, for a command given no words.
            raise TingpaiError("{problem}; see --help", problem=English(problem)) from None
        print(problem, file=sys.stderr)
        sys.exit(BAD_INPUT)


def _with_ray_address(words: Sequence[str]) -> list[str]:
    """`--ray` may stand without its value, which typer does not allow."""
    return [
        "--ray=local" if word == "--ray" and not _RAY_ADDRESS.fullmatch(following) else word
        for word, following in pairwise([*words, ""])
    ]


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    # Help is plain text: rich markup would swallow melds such as [EEE].
    app = typer.Typer(
        cls=Group,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback(epilog=_epilog(_EXAMPLES))(_root)
    for name in names:
        module = import_module(f"tingpai.cli.commands.{name}")
        epilog = _epilog(module.EXAMPLES)
        if isinstance(module.command, typer.Typer):
            app.add_typer(module.command, name=name, epilog=epilog, no_args_is_help=True)
        else:
            app.command(name, cls=Command, epilog=epilog)(module.command)
    return app


def _epilog(examples: Iterable[str]) -> str:
    # \b keeps a paragraph from being wrapped.
    return "\b\nExamples:\n" + "\n".join(f"  {example}" for example in examples)


def _show_version(wanted: bool) -> None:
    if wanted:
        from tingpai.pickling import installed_version

        print(f"tingpai {installed_version()}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Scores, waits and advice for Chinese-family mahjong, measured to a legal win.

    Tiles are 1m-9m (characters), 1p-9p (dots), 1s-9s (bamboo), E S W N (winds), C F P (red, green
    and white dragons) and 1f-8f (flowers). Melds stand in brackets: [234m], [EEE], [1111m] for a
    concealed kong and [1111m,1] for an exposed one. Chinese, Korean, Unicode tiles and Botzone's
    codes are read too.
    """
