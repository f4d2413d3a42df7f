"""`tingpai waits`."""

from typing import Annotated

from typer import Option

from tingpai.answers.waits import WaitsQuestion
from tingpai.cli import options
from tingpai.cli.batch import answered_as_json

EXAMPLES = (
    "tingpai waits 123m 456p 789s 23s EE",
    'tingpai waits "[234m] 567p 345s 68s NN" --seen 77s',
    "tingpai waits 1112345678999m --lang zh --style chinese",
    "tingpai waits --batch hands.txt --rules hk",
)


def command(
    hand: options.HandWords = None,
    seen: options.SeenOption = None,
    discarded: Annotated[
        list[str] | None,
        Option(
            "--discarded",
            metavar="TILES",
            show_default=False,
            help="Your own discards, where they bar a win. It adds nothing to --seen.",
        ),
    ] = None,
    missing: options.MissingOption = None,
    flowers: options.FlowersOption = None,
    rules: options.PlayerRulesOption = "mcr",
    seat: options.SeatOption = None,
    round: options.RoundOption = None,
    notation: options.NotationOption = None,
    lang: options.LangOption = "en",
    style: options.StyleOption = "standard",
    as_json: options.JsonOption = False,
    batch: options.BatchOption = None,
) -> None:
    """Show a hand's waits, and how far it is from a legal win.

    Shanten counts the tiles to a ready hand by shape. Legal shanten counts them to one that can
    reach the minimum. Each wait has its copies left and its total, on a discard and self-drawn.
    For a hand about to discard, the answer covers each discard.
    """
    question = WaitsQuestion.among(locals())
    if not answered_as_json(question, batch, as_json):
        from tingpai.cli.display.waits import show_waits

        show_waits(question)
