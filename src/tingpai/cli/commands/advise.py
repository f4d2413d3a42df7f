"""`tingpai advise`."""

from typing import Annotated

from typer import Option

from tingpai.cli import options
from tingpai.cli.answers.advice import AdviceQuestion
from tingpai.cli.batch import answered_as_json

EXAMPLES = (
    "tingpai advise 123m 456p 9p 23789s EE",
    'tingpai advise "[CCC] 2356m 4468p 579s" --seen "19m 77p NNW" --draws 9 --seat S',
    "tingpai advise 123m 46p 9p 23789s EE --offer 5p --from left",
    "tingpai advise 1235679m 45p 9s EECC --rules hk --lang zh-HK --details",
)


def command(
    hand: options.HandWords = None,
    seen: options.SeenOption = None,
    draws: Annotated[
        int | None,
        Option(
            "--draws",
            metavar="N",
            help="Your own draws left (default: an estimate from the tiles seen).",
        ),
    ] = None,
    offer: Annotated[
        str | None,
        Option("--offer", metavar="TILE", help="A discard to claim or pass. Not part of --seen."),
    ] = None,
    offered_by: Annotated[
        str, Option("--from", metavar="SIDE", help="Who discarded it: left, across or right.")
    ] = "left",
    flowers: options.FlowersOption = None,
    streak: options.StreakOption = 0,
    details: Annotated[
        bool, Option("--details", help="Show the reason and the targets of every choice.")
    ] = False,
    rules: options.RulesOption = "mcr",
    seat: options.SeatOption = None,
    round: options.RoundOption = None,
    notation: options.NotationOption = None,
    lang: options.LangOption = "en",
    style: options.StyleOption = "standard",
    as_json: options.JsonOption = False,
    batch: options.BatchOption = None,
) -> None:
    """Rank your discards, or the claims on a tile, and say why.

    Give a hand that is about to discard, or a waiting hand with --offer. Choices are ranked by
    the legal wins that they keep, which is often not what plain tile efficiency would choose.
    """
    question = AdviceQuestion(
        hand=hand or "",
        seen=seen or "",
        draws=draws,
        offer=offer,
        from_=offered_by,
        flowers=flowers,
        streak=streak,
        rules=rules,
        seat=seat,
        round=round,
        notation=notation,
        lang=lang,
        style=style,
    )
    if not answered_as_json(question, batch, as_json):
        from tingpai.cli.display.advice import show_advice

        show_advice(question, details)
