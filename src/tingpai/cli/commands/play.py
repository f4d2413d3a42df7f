"""`tingpai play`."""

import random
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tingpai.bots.registry import BUILT_IN, DEFAULT_BOT
from tingpai.cli import options
from tingpai.errors import TingpaiError
from tingpai.messages import Message, listed
from tingpai.notation import read_tiles, write_tiles
from tingpai.rules.loading import load_rules
from tingpai.tiles import Seat

EXAMPLES = (
    "tingpai play",
    "tingpai play --rules hk --match --lang zh-HK --style chinese",
    "tingpai play --bots efficiency,dfs,search --seat S --seed 7 --out game.jsonl",
)
_OPPONENTS = 3


def command(
    more_bots: Annotated[list[str] | None, Argument(hidden=True, metavar="")] = None,
    bots: Annotated[
        list[str] | None,
        Option(
            "--bots",
            metavar="BOT[,BOT,BOT]",
            show_default=False,
            help=Message(
                "One bot for all (default {bot}), or those on your right, across and "
                "on your left: {names}, package.module:Class or cmd:COMMAND.",
                bot=DEFAULT_BOT,
                names=listed(BUILT_IN),
            ),
        ),
    ] = None,
    whole_match: Annotated[
        bool, Option("--match", help="Play a whole match, in place of one hand.")
    ] = False,
    seed: Annotated[
        int | None, Option("--seed", metavar="N", help="The same seed deals the same tiles.")
    ] = None,
    out: Annotated[
        Path | None,
        Option(
            "--out", metavar="FILE", help="Where to save the record (default: your data folder)."
        ),
    ] = None,
    rules: options.PlayerRulesOption = "mcr",
    seat: options.SeatOption = None,
    notation: options.NotationOption = None,
    lang: options.LangOption = "en",
    style: options.StyleOption = "standard",
) -> None:
    """Play against three bots, with a hint whenever you ask.

    Type a tile or its number to discard it, and help for the rest. The game is saved as a record
    at every move, so you can leave at any time.
    """
    from tingpai.app.sitting import Sitting
    from tingpai.botzone.programs import make_player
    from tingpai.cli.display.screen import Screen
    from tingpai.cli.play.hosting import Host

    names = _bot_names([*(bots or ()), *(more_bots or ())])
    place = Seat.parse(seat or "E")
    read_tiles("1m", notation)
    write_tiles((), style)
    seed = random.randrange(1_000_000) if seed is None else seed
    sitting = Sitting(load_rules(rules), seed, place, names, whole_match)
    screen = Screen(lang, style)
    with ExitStack() as leaving:
        opponents = []
        for name in names:
            bot = make_player(name, rules=sitting.rules)
            if hasattr(bot, "close"):
                leaving.callback(bot.close)
            opponents.append(bot)
        host = Host(sitting, screen, notation, out)
        screen.print(screen.say("play.welcome", seed=seed))
        host.play(opponents)


def _bot_names(words: list[str]) -> list[str]:
    # A program's command line may hold commas of its own.
    names = [
        name.strip()
        for word in words or [DEFAULT_BOT]
        for name in ([word] if word.startswith("cmd:") else word.split(","))
        if name.strip()
    ]
    if len(names) not in (1, _OPPONENTS):
        raise TingpaiError("--bots takes one bot or three, not {count}", count=len(names))
    return names * (_OPPONENTS // len(names))
