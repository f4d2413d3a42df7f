"""`tingpai odds`."""

from collections.abc import Mapping
from typing import Annotated

from typer import Option

from tingpai.cli import options
from tingpai.errors import TingpaiError

EXAMPLES = (
    "tingpai odds --outs 8 --unseen 100 --draws 18",
    "tingpai odds 123m 456p 789s 23s EE --seen 11s4s --draws 10",
    "tingpai odds 1112345678999m --rules hk --plot odds.png",
    "tingpai odds --opening --rules taiwanese",
)


def command(
    hand: options.HandWords = None,
    outs: Annotated[
        int | None, Option("--outs", metavar="W", help="The unseen tiles that win.")
    ] = None,
    unseen: Annotated[
        int | None, Option("--unseen", metavar="U", help="All the tiles that you cannot see.")
    ] = None,
    draws: Annotated[
        int | None,
        Option(
            "--draws",
            metavar="D",
            help="Your own draws left. Default: 18; for a hand, an estimate from the tiles seen.",
        ),
    ] = None,
    seen: options.SeenOption = None,
    opening: Annotated[
        bool, Option("--opening", help="The odds of the deal: a pair, flowers, how many hands.")
    ] = False,
    tiles: Annotated[
        int | None,
        Option("--tiles", metavar="N", help="With --opening, the tiles dealt (14 for a dealer)."),
    ] = None,
    flowers: options.FlowersOption = None,
    rules: options.PlayerRulesOption = "mcr",
    seat: options.SeatOption = None,
    round: options.RoundOption = None,
    notation: options.NotationOption = None,
    style: options.StyleOption = "standard",
    as_json: options.JsonOption = False,
    csv: options.CsvOption = None,
    plot: options.PlotOption = None,
) -> None:
    """Give the exact chance of drawing a winning tile.

    Give --outs and --unseen, or a waiting HAND and the tiles --seen: its outs are then the unseen
    tiles that make a legal win. The upper bound lets each opponent discard a random unseen tile
    every turn as well.
    """
    from tingpai.answers.odds import numbers_document, odds_table, opening_document
    from tingpai.cli.exports import Exports
    from tingpai.rules.loading import load_rules

    exports = Exports(as_json, csv, plot, rules)
    numbers = {"--outs": outs, "--unseen": unseen}
    of_a_hand = {"--seen": seen or None, "--flowers": flowers, "--seat": seat, "--round": round}
    rule_set = load_rules(rules)
    question = None
    if opening:
        others = {"a hand": hand or None, "--draws": draws, **numbers, **of_a_hand}
        _refuse(others, "does not go with --opening")
        document = opening_document(rule_set, tiles)
    elif hand:
        from tingpai.answers.hand_odds import HandOddsQuestion

        _refuse({"--tiles": tiles, **numbers}, "does not go with a hand")
        question = HandOddsQuestion(
            hand=hand,
            seen=seen or "",
            draws=draws,
            flowers=flowers,
            rules=rules,
            seat=seat,
            round=round,
            notation=notation,
            style=style,
        )
        question.check_settings()
        document = question.document()
    else:
        _refuse(of_a_hand, "needs a hand")
        _refuse({"--tiles": tiles}, "needs --opening")
        document = numbers_document(outs, unseen, draws)
    if plot is not None:
        from tingpai.cli.charts import odds_chart, opening_chart

        exports.save_chart((opening_chart if opening else odds_chart)(document))
    if not exports.answered(document, *odds_table(document)):
        from tingpai.cli.display.odds import show_odds, show_opening

        if opening:
            show_opening(document)
        else:
            show_odds(document, question)


def _refuse(values: Mapping[str, object], problem: str) -> None:
    for name, value in values.items():
        if value is not None:
            raise TingpaiError(f"{name} {problem}")
