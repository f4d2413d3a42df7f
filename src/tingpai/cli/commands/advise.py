"""`tingpai advise`."""

from typing import Annotated, Any

from typer import Option

from tingpai.answers.advice import AdviceQuestion, advice_document
from tingpai.cli import options
from tingpai.cli.batch import answered_as_json
from tingpai.cli.output import print_json
from tingpai.errors import TingpaiError
from tingpai.messages import Message

EXAMPLES = (
    "tingpai advise 123m 456p 9p 23789s EE",
    'tingpai advise "[CCC] 2356m 4468p 579s" --seen "19m 77p NNW" --draws 9 --seat S',
    "tingpai advise 2234677889m 56p 23s --versus 6m",
    "tingpai advise 123m 46p 9p 23789s EE --offer 5p --from left",
    "tingpai advise 1235679m 45p 9s EECC --rules hk --lang zh-HK --details",
    'tingpai advise 345m 2467p 1156s 9s CC --left "[234p] [678p] 9m 3s 7m 4s" --right "N 1m 9s E"',
    "tingpai advise 1235679m 455p 789s E --seat N --scores=60,12,-40,-32",
    "tingpai advise --record game.jsonl --move 31",
)


def _opponent(side: str, words: str) -> Any:
    return Option(f"--{side}", metavar="TILES", help=words, show_default=False)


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
    from_: Annotated[
        str, Option("--from", metavar="SIDE", help="Who discarded it: left, across or right.")
    ] = "left",
    right: Annotated[
        str,
        _opponent(
            "right", Message("The player on your right: melds in brackets, then discards in order.")
        ),
    ] = "",
    across: Annotated[
        str,
        _opponent(
            "across",
            Message("The player across from you: melds in brackets, then discards in order."),
        ),
    ] = "",
    left: Annotated[
        str,
        _opponent(
            "left", Message("The player on your left: melds in brackets, then discards in order.")
        ),
    ] = "",
    discards: Annotated[
        str, Option("--discards", metavar="TILES", help="Your own discards.", show_default=False)
    ] = "",
    declared: Annotated[
        list[str] | None,
        Option("--declared", metavar="SIDE", help="An opponent that has declared ready."),
    ] = None,
    missing: options.MissingOption = None,
    others_missing: Annotated[
        str,
        Option(
            "--others-missing",
            metavar="R,A,L",
            help="The suits named on your right, across and on your left.",
            show_default=False,
        ),
    ] = "",
    won: Annotated[
        list[str] | None, Option("--won", metavar="SIDE", help="An opponent that has won and left.")
    ] = None,
    exchange: Annotated[
        bool, Option("--exchange", help="Ask which three tiles to pass on.")
    ] = False,
    record: Annotated[
        str | None,
        Option("--record", metavar="FILE", help="Take the position from a record, in any format."),
    ] = None,
    move: Annotated[
        int | None,
        Option("--move", metavar="N", help="The move of the record, as `replay` numbers them."),
    ] = None,
    number: Annotated[
        int, Option("--hand", metavar="N", help="Which hand of the record, counting from 1.")
    ] = 1,
    bot: Annotated[
        str | None,
        Option(
            "--bot", metavar="NAME", help="master (for a whole position) or search (otherwise)."
        ),
    ] = None,
    versus: Annotated[
        str | None,
        Option("--versus", metavar="MOVE", help="Compare the best with this: 5m, pung, pass..."),
    ] = None,
    scores: Annotated[
        str,
        Option(
            "--scores",
            metavar="E,S,W,N",
            help="The match's scores before this hand, to play for rank.",
            show_default=False,
        ),
    ] = "",
    hands_left: Annotated[
        int, Option("--hands-left", metavar="N", help="With --scores: the hands after this one.")
    ] = 0,
    flowers: options.FlowersOption = None,
    streak: options.StreakOption = 0,
    details: Annotated[
        bool, Option("--details", help="Show the reason and the targets of every choice.")
    ] = False,
    rules: options.PlayerRulesOption = "mcr",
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
    Given the opponents' melds and discards, or a record, it also weighs the risk of dealing in.
    """
    question = AdviceQuestion.among(locals())
    if record is not None:
        if batch or question != AdviceQuestion(
            bot=bot,
            versus=versus,
            scores=scores,
            hands_left=hands_left,
            rules=rules,
            seat=seat,
            notation=notation,
            lang=lang,
            style=style,
        ):
            raise TingpaiError(
                "a record holds the whole position, so give no hand or tiles with it"
            )
        _advise_on_record(question, record, number, move, details, as_json)
    elif move is not None:
        raise TingpaiError("--move needs --record FILE")
    elif not answered_as_json(question, batch, as_json):
        from tingpai.cli.display.advice import show_advice

        show_advice(question, details)


def _advise_on_record(
    question: AdviceQuestion, file: str, number: int, move: int | None, details: bool, as_json: bool
) -> None:
    from tingpai.answers.tables import Company
    from tingpai.cli.display.advice import show_choices
    from tingpai.cli.display.screen import Screen
    from tingpai.cli.hands import HandFiles
    from tingpai.cli.play.board import show_board
    from tingpai.table.decisions import view_at

    question.check_settings()
    found = HandFiles([file], None, False, number)
    records = [entry.record for _, entry in found]
    found.exit_if_any_failed()
    view = view_at(records[0], move, question.wind("seat"))
    advice = question.compared(question.advice_for(view))
    if as_json:
        print_json(advice_document(advice, question.lang))
    else:
        screen = Screen(question.lang, question.style)
        show_board(screen, view, Company.of(records[0], number), ())
        show_choices(screen, advice, details, screen.say("advise.details"))
