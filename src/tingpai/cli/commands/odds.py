"""`tingpai odds`."""

from collections.abc import Mapping
from typing import Annotated

from typer import Option

from tingpai.cli import options
from tingpai.errors import TingpaiError
from tingpai.messages import Message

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
    from tingpai.answers.hand_odds import HandOddsQuestion
    from tingpai.answers.odds import Chances, numbers_document, opening_document
    from tingpai.cli.exports import Exports
    from tingpai.rules.loading import load_rules

    question = HandOddsQuestion.among(locals())
    exports = Exports(as_json, csv, plot, rules)
    numbers = {"--outs": outs, "--unseen": unseen}
    of_a_hand = {"--seen": seen or None, "--flowers": flowers, "--seat": seat, "--round": round}
    rule_set = load_rules(rules)
    if opening:
        others = {Message("a hand"): hand or None, "--draws": draws, **numbers, **of_a_hand}
        _refuse(others, Message("does not go with --opening"))
        dealt = opening_document(rule_set, tiles)
        if plot is not None:
            from tingpai.cli.charts import opening_chart

            exports.save_chart(opening_chart(dealt))
        rows = [{"flowers": n, "probability": chance} for n, chance in dealt["flowers"].items()]
        if not exports.answered(dealt, ["flowers", "probability"], rows):
            from tingpai.cli.display.odds import show_opening

            show_opening(dealt)
        return
    of_hand = None
    if hand:
        _refuse({"--tiles": tiles, **numbers}, Message("does not go with a hand"))
        question.check_settings()
        of_hand = question.document()
    else:
        _refuse(of_a_hand, Message("needs a hand"))
        _refuse({"--tiles": tiles}, Message("needs --opening"))
    document = of_hand or numbers_document(outs, unseen, draws)
    if plot is not None:
        from tingpai.cli.charts import odds_chart

        exports.save_chart(odds_chart(document))
    if not exports.answered(document, list(Chances.__annotations__), document["curve"]):
        from tingpai.cli.display.odds import show_hand_odds, show_odds
        from tingpai.cli.display.screen import Screen

        if of_hand:
            show_hand_odds(question, of_hand)
        else:
            show_odds(Screen(), document)


def _refuse(values: Mapping[str, object], problem: str) -> None:
    for name, value in values.items():
        if value is not None:
            raise TingpaiError("{name} {problem}", name=name, problem=problem)
