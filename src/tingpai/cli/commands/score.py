"""`tingpai score`."""

from typing import Annotated

from typer import Option

from tingpai.answers.score import WinQuestion
from tingpai.cli import options
from tingpai.cli.batch import answered_as_json

EXAMPLES = (
    "tingpai score 123m 456p 789s 23s EE --win 4s",
    'tingpai score "[CCC] 123456m 789m 99m" --self-drawn --seat S --flowers 2',
    'tingpai score "一二三万 四五六饼 七八九条 二三条 东东 四条" --lang zh --style chinese',
    'tingpai score "[222p] [555p] 888p NNN CC" --rules hk --discarder W --json',
    'tingpai score --patterns "Half Flush, All Pungs, Dragon Pung" --self-drawn',
    "tingpai score --total 12 --seat S --discarder W",
)


def command(
    hand: options.HandWords = None,
    win: Annotated[
        str | None,
        Option("--win", metavar="TILE", help="The winning tile, if it is not the last one."),
    ] = None,
    total: Annotated[
        str | None,
        Option("--total", metavar="N", help="In place of HAND: what the win is worth, or `limit`."),
    ] = None,
    patterns: Annotated[
        list[str] | None,
        Option(
            "--patterns",
            metavar="NAMES",
            help="In place of HAND: its patterns, in any language, as in `Half Flush, 花牌x2`.",
        ),
    ] = None,
    concealed: options.ConcealedOption = False,
    self_drawn: Annotated[bool, Option("--self-drawn", help="You drew the winning tile.")] = False,
    discarder: Annotated[
        str | None,
        Option(
            "--discarder",
            metavar="WIND",
            help="Who gave it: a wind, right, across, or left (default).",
        ),
    ] = None,
    last_copy: Annotated[
        bool, Option("--last-copy", help="Its other three copies are visible.")
    ] = False,
    last_tile: Annotated[
        bool, Option("--last-tile", help="It is the wall's last tile, or the discard after it.")
    ] = False,
    kong_tile: Annotated[
        bool,
        Option("--kong-tile", help="A kong's replacement if self-drawn, else a robbed kong."),
    ] = False,
    flower_tile: Annotated[
        bool, Option("--flower-tile", help="You drew it to replace a flower.")
    ] = False,
    second_kong: Annotated[
        bool, Option("--second-kong", help="You drew it after two kongs running.")
    ] = False,
    first_turn: Annotated[
        bool, Option("--first-turn", help="You won before your first discard and any meld.")
    ] = False,
    declared: Annotated[bool, Option("--declared", help="You had declared a ready hand.")] = False,
    ready_from_deal: Annotated[
        bool, Option("--ready-from-deal", help="The hand was ready as dealt.")
    ] = False,
    ready_from_first_discard: Annotated[
        bool, Option("--ready-from-first-discard", help="It was ready after your first discard.")
    ] = False,
    after_kong: Annotated[
        bool, Option("--after-kong", help="Its giver had just drawn a kong's replacement.")
    ] = False,
    flowers: options.FlowersOption = None,
    streak: options.StreakOption = 0,
    rules: options.PlayerRulesOption = "mcr",
    seat: options.SeatOption = None,
    round: options.RoundOption = None,
    notation: options.NotationOption = None,
    lang: options.LangOption = "en",
    style: options.StyleOption = "standard",
    as_json: options.JsonOption = False,
    batch: options.BatchOption = None,
) -> None:
    """Score a complete hand, and show who pays what.

    The winning tile is the last loose tile of HAND, unless --win names it. The answer shows the
    tiles that earn each pattern, and why others were not counted. A hand under the minimum is
    scored too, and marked as not legal.
    """
    patterns = patterns or None
    question = WinQuestion.among(locals())
    if not answered_as_json(question, batch, as_json):
        from tingpai.cli.display.score import show_score

        show_score(question)
