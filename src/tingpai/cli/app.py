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
from tingpai.cli.output import BAD_INPUT, prepare_streams, print_error
from tingpai.errors import TingpaiError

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
    words = sys.argv[1:] if args is None else args
    # Loading only the command in use keeps start-up quick, however many there are.
    app = build_app(words[:1] if words and words[0] in COMMANDS else COMMANDS)
    try:
        try:
            typer.main.get_command(app).main(_with_ray_address(words), prog_name="tingpai")
        finally:
            sys.stdout.flush()
    except TingpaiError as error:
        print_error(error)
        sys.exit(BAD_INPUT)
    except OSError as error:
        if not isinstance(error, BrokenPipeError) and error.errno not in _UNWRITABLE:
            raise
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror
        print_error(f"cannot write {error.filename or 'the output'}: {cause}")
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
            app.command(name, epilog=epilog)(module.command)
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
