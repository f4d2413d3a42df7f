"""The odds of a win, draw by draw, and those of an opening hand."""

from __future__ import annotations

from typing import Final

from rich.text import Text

from tingpai.answers.hand_odds import Closer, HandOddsDocument, HandOddsQuestion
from tingpai.answers.odds import OddsDocument, OpeningDocument
from tingpai.cli.display.header import show_header
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.figures import precise_percent
from tingpai.cli.output import told
from tingpai.messages import Message, plural
from tingpai.tiles import Tile

_WAYS_TO_WIN = {
    (True, True): Message("wins when drawn or discarded"),
    (True, False): Message("wins only when drawn"),
    (False, True): Message("wins only as a discard"),
    (False, False): Message("is under the minimum"),
}


def show_hand_odds(question: HandOddsQuestion, document: HandOddsDocument) -> None:
    screen = Screen(style=question.style)
    show_header(screen, question, question.parsed_hand())
    _show_outs(screen, document)
    screen.print()
    show_odds(screen, document, document["draws_estimated"], document["closer"])


def show_odds(
    screen: Screen, document: OddsDocument, is_estimate: bool = False, closer: Closer | None = None
) -> None:
    outs, draws = document["outs"], document["draws"]
    estimated = Message(" (estimated; --draws sets them)") if is_estimate else ""
    screen.print(
        Message(
            "{outs} among {unseen} unseen tiles, {draws}{remark}",
            outs=plural("{count} out", "{count} outs", outs),
            unseen=document["unseen"],
            draws=plural("{count} draw", "{count} draws", draws),
            remark=estimated,
        )
    )
    if closer:
        _show_closer(screen, closer)
        return
    rows: list[list[Cell]] = [
        [_percent(document["probability"]), Message("to draw one yourself")],
        [_percent(document["with_replacement"]), Message("by the estimate with replacement")],
        [_percent(document["upper_bound"]), Message("at most, if opponents discard at random too")],
    ]
    if outs:
        rows.append(
            [f"{document['expected_draw']:.1f}", Message("is the mean draw of the first out")]
        )
    screen.print()
    screen.table(">~", rows)
    if draws > 1 and (outs or document["discard_outs"]):
        keys: Final = ("probability", "with_replacement", "upper_bound")
        screen.heading(Message("Draw by draw"))
        screen.table(
            ">>>>",
            [[step["draws"], *(_percent(step[key]) for key in keys)] for step in document["curve"]],
            [
                Message("draws"),
                Message("exact"),
                Message("with replacement"),
                Message("upper bound"),
            ],
        )


def show_opening(document: OpeningDocument) -> None:
    screen = Screen()
    screen.print(
        Message(
            "An opening hand of {count} tiles, {rules} rules",
            count=document["tiles"],
            rules=document["rules"],
        )
    )
    screen.print(
        Message(
            "{hands:,} distinct hands, {deals:,} deals",
            hands=document["hands"],
            deals=document["deals"],
        )
    )
    screen.print(Message("{count} tiles stay in the wall after the deal", count=document["wall"]))
    screen.print()
    rows: list[list[Cell]] = [
        [_percent(document["pair"]), Message("hold at least a pair")],
        [_percent(document["no_pair"]), Message("hold no two tiles alike")],
    ]
    screen.table(">~", rows)
    if len(document["flowers"]) > 1:
        screen.heading(Message("Flowers among the tiles first dealt"))
        rows = [[count, _percent(chance)] for count, chance in document["flowers"].items()]
        screen.table(">>", rows, [Message("flowers"), Message("probability")])
        screen.print(
            Message(
                "The mean is {mean:.2f}, or {replaced:.2f} with their replacements.",
                mean=document["expected_flowers"],
                replaced=document["expected_flowers_with_replacements"],
            ),
            indent=2,
        )


def _show_outs(screen: Screen, document: HandOddsDocument) -> None:
    if not document["waits"]:
        screen.heading(Message("No tile completes this hand."))
        return
    screen.heading(
        Message("Waits, by shape: the melds are not given")
        if document["by_shape_only"]
        else Message("Waits")
    )
    rows: list[list[Cell]] = [
        [
            screen.tiles([Tile.parse(wait["tile"])]),
            Message("{count} left", count=wait["left"]),
            _WAYS_TO_WIN[wait["self_drawn"], wait["on_discard"]],
        ]
        for wait in document["waits"]
    ]
    screen.table("<>~", rows)


def _show_closer(screen: Screen, closer: Closer) -> None:
    screen.print()
    if not closer["left"]:
        screen.print(Message("No unseen tile brings a win closer."))
        return
    screen.print(
        Text.assemble(
            told(
                Message(
                    "{chance} to draw a tile that brings a win closer, of {count} left: ",
                    chance=_percent(closer["probability"]),
                    count=closer["left"],
                )
            ),
            screen.tiles(map(Tile.parse, closer["tiles"]), " "),
        )
    )


def _percent(chance: float) -> str:
    return precise_percent(chance, 1)
