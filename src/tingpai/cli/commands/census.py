"""`tingpai census`."""

from typing import Annotated

from typer import Option

from tingpai.cli import options

EXAMPLES = (
    "tingpai census --tiles 13",
    "tingpai census --tiles 16 --gates 9",
    "tingpai census --waits 258",
    "tingpai census --impossible --gates 3",
    "tingpai census --hand 1112345678999p",
    "tingpai census --tiles 14 --full-set --rules hk --json",
)


def command(
    tiles: Annotated[
        int | None,
        Option(
            "--tiles",
            metavar="N",
            help="1, 4, 7, 10, 13 or 16 for hands that wait; one more for complete ones. "
            "Default: 13, or the rule set's hand.",
        ),
    ] = None,
    full_set: Annotated[
        bool, Option("--full-set", help="Count over all the playing tiles, not one suit.")
    ] = False,
    rules: Annotated[
        str | None,
        Option("--rules", "-r", metavar="NAME|FILE", help="Use this rule set's shapes and tiles."),
    ] = None,
    gates: Annotated[
        int | None, Option("--gates", metavar="N", help="List the hands that N kinds complete.")
    ] = None,
    waits: Annotated[
        str | None,
        Option("--waits", metavar="RANKS", help="List the hands that wait on exactly these ranks."),
    ] = None,
    impossible: Annotated[
        bool,
        Option("--impossible", help="List the waits that no hand has; with --gates, of one size."),
    ] = False,
    list_hands: Annotated[
        bool, Option("--list", help="List every waiting hand, or every complete one.")
    ] = False,
    hand: Annotated[
        str | None, Option("--hand", metavar="HAND", help="Give the chance of being dealt HAND.")
    ] = None,
    notation: options.NotationOption = None,
    as_json: options.JsonOption = False,
    csv: options.CsvOption = None,
    plot: options.PlotOption = None,
) -> None:
    """Count hands exactly: by winning tiles, by shape and by shanten.

    The census is of one suit's 36 tiles, unless --full-set is given. Sets and a pair win, and
    --rules adds that rule set's other shapes; the minimum score plays no part. A share is of the
    distinct hands, and a probability is for a random deal.
    """
    from tingpai.answers.census import CensusQuestion, census_rows
    from tingpai.cli.exports import Exports
    from tingpai.errors import TingpaiError

    exports = Exports(as_json, csv, plot, rules)
    if plot is not None and hand is not None:
        raise TingpaiError("--hand gives one number, so there is nothing for --plot to draw")
    document = CensusQuestion(
        tiles=tiles,
        rules=rules,
        full_set=full_set,
        gates=gates,
        waits=waits,
        list_hands=list_hands,
        impossible=impossible,
        hand=hand,
        notation=notation,
    ).document()
    if plot is not None:
        from tingpai.cli.charts import census_chart

        exports.save_chart(census_chart(document))
    if not exports.answered(document, *census_rows(document)):
        from tingpai.cli.display.census import show_census

        show_census(document)
