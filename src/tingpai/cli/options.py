"""Options that several commands share. Each takes its default where it is used."""

from typing import Annotated

from typer import Argument, Context, Option

from tingpai.botzone.clock import DEFAULT_TIME_LIMIT, TimeLimit
from tingpai.cli.output import speaks_chinese
from tingpai.errors import TingpaiError
from tingpai.messages import Message, listed
from tingpai.notation import NOTATIONS, STYLES
from tingpai.rules.presets import PRESETS

_RULES_HELP = Message("{names}, or a TOML file.", names=listed(PRESETS))
LANG_HELP = Message("en, zh-Hans (zh), zh-Hant (zh-TW, zh-HK), or ko for Korean pattern names.")


def _style_for_language(context: Context, style: str) -> str:
    """Chinese output has Chinese tiles, unless a style is asked for."""
    source = context.get_parameter_source("style")
    return "chinese" if speaks_chinese() and source and source.name == "DEFAULT" else style


HandWords = Annotated[
    list[str] | None,
    Argument(
        metavar="HAND",
        show_default=False,
        help="The tiles, in one word or several. Quote them if there are brackets.",
    ),
]
RecordFiles = Annotated[
    list[str],
    Argument(
        metavar="FILE...",
        show_default=False,
        help="Records in any format: files, folders, .gz, .zip, or - for standard input.",
    ),
]
RecordRulesOption = Annotated[
    str | None,
    Option(
        "--rules",
        "-r",
        metavar="NAME|FILE",
        help="Rules in place of those that a foreign format implies. A native hand keeps its own.",
    ),
]
PlayerOption = Annotated[
    str | None,
    Option("--player", metavar="NAME", help="Only this player; in your own games you are `you`."),
]
RulesOption = Annotated[
    str,
    Option("--rules", "-r", metavar="NAME|FILE", help=_RULES_HELP),
]
PlayerRulesOption = Annotated[
    str, Option("--rules", "-r", metavar="NAME|FILE", envvar="TINGPAI_RULES", help=_RULES_HELP)
]
SeatOption = Annotated[
    str | None, Option("--seat", metavar="WIND", help="Your seat: E (default), S, W or N.")
]
RoundOption = Annotated[
    str | None, Option("--round", metavar="WIND", help="The round wind: E (default), S, W or N.")
]
FlowersOption = Annotated[
    str | None,
    Option("--flowers", metavar="COUNT|TILES", help="Your flowers: a count, or names as in 1f6f."),
]
SeenOption = Annotated[
    list[str] | None,
    Option(
        "--seen",
        metavar="TILES",
        show_default=False,
        help="The tiles visible outside your own hand and melds. May be repeated.",
    ),
]
StreakOption = Annotated[
    int, Option("--streak", metavar="N", help="How many times the dealer has repeated.")
]
NotationOption = Annotated[
    str | None,
    Option(
        "--notation",
        metavar="NAME",
        help=Message(
            "How to read letters that writers disagree on: {names}.", names=listed(NOTATIONS)
        ),
    ),
]
LangOption = Annotated[
    str,
    Option(
        "--lang",
        metavar="LANG",
        envvar="TINGPAI_LANG",
        help=LANG_HELP,
    ),
]
StyleOption = Annotated[
    str,
    Option(
        "--style",
        metavar="STYLE",
        envvar="TINGPAI_STYLE",
        callback=_style_for_language,
        show_default=Message("chinese in Chinese, else standard"),
        help=Message("How to show tiles: {names}.", names=listed(STYLES)),
    ),
]
JsonOption = Annotated[bool, Option("--json", help="Print JSON and nothing else.")]
BatchOption = Annotated[
    str | None,
    Option(
        "--batch",
        metavar="FILE",
        help="Answer each line of FILE (- for standard input) with a line of JSON. "
        "A line is a hand, or a JSON object of hand and options.",
    ),
]
CsvOption = Annotated[
    str | None,
    Option("--csv", metavar="FILE", help="Write the table as CSV (- for standard output)."),
]
PlotOption = Annotated[
    str | None, Option("--plot", metavar="FILE", help="Draw a chart: .png, .svg or .pdf.")
]
RayOption = Annotated[
    str | None,
    Option(
        "--ray",
        metavar="[ADDRESS]",
        help="Use a Ray cluster: HOST:PORT, ray://HOST:PORT or auto. Alone, it starts one here.",
    ),
]
SeedOption = Annotated[int, Option("--seed", metavar="N", help="Chooses all that is random.")]
WorkersOption = Annotated[
    int | None,
    Option("--workers", metavar="N", min=1, help="Processes to use (default: one a core)."),
]
ConcealedOption = Annotated[
    bool, Option("--concealed", help="With --total or --patterns: it claimed no set.")
]
TitleOption = Annotated[str, Option("--title", metavar="TEXT", help="To know it by.")]

MissingOption = Annotated[
    str | None,
    Option("--missing", metavar="SUIT", help="The suit that you named: m, p or s. For Sichuan."),
]
TimeLimitOption = Annotated[
    float, Option("--time-limit", metavar="SECONDS", help="For each turn of a cmd: program.")
]
SiteClockOption = Annotated[
    bool,
    Option("--site-clock", help="Time each cmd: program as Botzone times its language."),
]


def time_limit_of(seconds: float, site_clock: bool) -> TimeLimit:
    if site_clock and seconds != DEFAULT_TIME_LIMIT:
        raise TingpaiError("give --time-limit or --site-clock, not both")
    return "site" if site_clock else seconds
