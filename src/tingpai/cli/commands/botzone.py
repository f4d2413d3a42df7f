"""`tingpai botzone bot`, `connect` and `export`."""

import sys
from contextlib import ExitStack, closing, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from tingpai.bots.base import Bot
from tingpai.bots.registry import BUILT_IN, DEFAULT_BOT, make_bot, near_name
from tingpai.cli import options
from tingpai.cli.output import print_error, print_json, print_line
from tingpai.cli.overwriting import check_apart
from tingpai.cli.usage import Command, Group
from tingpai.errors import TingpaiError
from tingpai.messages import Message, listed
from tingpai.tiles import SEATS

EXAMPLES = (
    """echo '{"requests": ["0 0 0"], "responses": []}' | tingpai botzone bot""",
    "tingpai botzone bot --bot mybots:Careful --time-limit 3",
    "tingpai botzone connect --bot cmd:./mybot --matches 10",
    "tingpai botzone export --bot resnet@run --out bot.zip",
)
_LONGEST_TIME_LIMIT = 86_400

BotOption = Annotated[
    str,
    Option(
        "--bot",
        metavar="NAME",
        help=Message("{names}, package.module:Class or cmd:COMMAND.", names=listed(BUILT_IN)),
    ),
]
SeedOption = Annotated[int, Option("--seed", metavar="N", help="For the bot's own randomness.")]
TimeLimitOption = Annotated[
    str | None,
    Option(
        "--time-limit",
        metavar="SECONDS",
        help="Send a stand-in move when the bot takes longer than this over a choice.",
    ),
]

command = typer.Typer(
    cls=Group, rich_markup_mode=None, help="Play as a Botzone program, or on the site."
)


@command.command("bot", cls=Command)
def run_bot(
    name: BotOption = DEFAULT_BOT,
    seed: SeedOption = 0,
    time_limit: TimeLimitOption = None,
    restart: Annotated[
        bool, Option("--restart", help="Answer one turn and exit; never ask to keep running.")
    ] = False,
) -> None:
    """Speak Botzone's protocol on standard input and output.

    JSON and simple input are told apart by their content. Every answer is legal: if the bot fails,
    a stand-in move goes out, and the cause goes to the debug text and to standard error.
    """
    from tingpai.botzone.player import Player
    from tingpai.botzone.serving import Lines, private_streams, serve

    seconds = _seconds(time_limit)
    with private_streams() as (source, sink), ExitStack() as leaving:
        lines = Lines(source)
        bot = _new_bot(name, seconds)
        leaving.callback(getattr(bot, "close", lambda: None))
        serve(Player(bot, seed, seconds), lines, sink, print_error, keep_running=not restart)


@command.command("connect", cls=Command)
def connect(
    name: BotOption = DEFAULT_BOT,
    seed: SeedOption = 0,
    time_limit: TimeLimitOption = None,
    matches: Annotated[
        int | None, Option("--matches", metavar="N", min=1, help="Stop once N matches have ended.")
    ] = None,
    retries: Annotated[
        int | None,
        Option("--retries", metavar="N", min=0, help="Give up after N retries in a row."),
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Play on the site from this computer, through LocalAI, until Ctrl-C.

    Put your LocalAI address in the environment variable TINGPAI_LOCALAI_URL. It holds your secret,
    so it is never printed. Each match that ends gets a line.
    """
    from itertools import count

    from tingpai.botzone.localai import Site, play_matches

    seconds = _seconds(time_limit)
    new_bot = partial(_new_bot, name, seconds)
    site = Site.from_environment()
    finishes = play_matches(
        site, new_bot, print_error, seed=seed, time_limit=seconds, retries=retries
    )
    with closing(finishes):
        for number in count(1):
            with redirect_stdout(sys.stderr):
                match, seat, scores = next(finishes)
            wind = str(SEATS[seat % len(SEATS)])
            if as_json:
                print_json({"match": match, "seat": wind, "scores": scores or None})
            elif scores:
                table = " ".join(f"{score:+g}" for score in scores)
                print_line(
                    "{match}: {score:+g} as {seat} ({table})",
                    match=match,
                    score=scores[seat],
                    seat=wind,
                    table=table,
                )
            else:
                print_line("{match}: aborted", match=match)
            if number == matches:
                return


@command.command("export", cls=Command)
def export(
    out: Annotated[str, Option("--out", metavar="FILE", help="The zip to write.")] = "bot.zip",
    name: Annotated[
        str, Option("--bot", metavar="NAME", help="master, resnet, or resnet@PATH or value@PATH.")
    ] = "resnet",
    separate_weights: Annotated[
        bool,
        Option(
            "--separate-weights", help="Write the weights beside the zip, for the site's storage."
        ),
    ] = False,
    as_json: options.JsonOption = False,
) -> None:
    """Write a network bot as a zip to upload.

    It runs on the site's Python 3.6 with NumPy and MahjongGB. Tick "allow keep running" there.
    Of master, all but the search goes: the bot that is called `portable` here.
    """
    from tingpai.botzone.export import export_bot
    from tingpai.judge.value.choosing import judge_for
    from tingpai.judge.value.weights import ValueWeights, read_value_weights
    from tingpai.nets.resnet import Network, load_network
    from tingpai.rules.loading import load_rules

    kind, _, weights = name.partition("@")
    if kind not in ("resnet", "value") and name not in ("master", "portable"):
        elsewhere = Message(
            "; `tingpai botzone connect` plays {name!r} from this computer", name=name
        )
        is_bot_name = kind in BUILT_IN or ":" in name
        raise TingpaiError(
            "only master, value and resnet can be exported, since the site cannot run the "
            "compiled engine{hint}",
            hint=elsewhere if is_bot_name else near_name(name),
        )
    check_apart([out, Path(out).parent / f"{Path(out).stem}.npz"], [weights])
    network: Network | ValueWeights | Literal["master"] = "master"
    if kind == "resnet":
        network = load_network(weights or None)
    elif kind == "value":
        network = (
            read_value_weights(weights) if weights else judge_for(load_rules("botzone")).weights
        )
    files = export_bot(network, Path(out), separate_weights)
    if len(files) > 1 and not separate_weights:
        print_error(
            Message(
                "the weights are too large for the zip; upload {file} to your storage",
                file=files[1],
            )
        )
    if as_json:
        print_json({"files": list(map(str, files))})
    else:
        for file in files:
            print_line("Wrote {file} ({size:.1f} MB)", file=file, size=file.stat().st_size / 1e6)
        if name == "master":
            print_line("It has a ResNet in place of the search, and plays as `portable` does.")
        trial = f'tingpai arena "cmd:python3 {out}" search search search --walls 2 --site-clock'
        print_line("Try it, after pip install PyMahjongGB: {trial}", trial=trial)


def _new_bot(name: str, seconds: float | None) -> Bot:
    if name in BUILT_IN:
        return make_bot(name)
    from tingpai.botzone.programs import make_player

    return make_player(name, time_limit=seconds)


def _seconds(text: str | None) -> float | None:
    try:
        if text is None or 0 < float(text) <= _LONGEST_TIME_LIMIT:
            return None if text is None else float(text)
    except ValueError:
        pass
    raise TingpaiError("--time-limit takes a positive number of seconds, not {text!r}", text=text)
