"""The odds of a win, draw by draw, and those of an opening hand."""

from __future__ import annotations

from typing import Final

from rich.text import Text

from tingpai.answers.hand_odds import Closer, HandOddsDocument, HandOddsQuestion
from tingpai.answers.odds import OddsDocument, OpeningDocument
from tingpai.cli.display.header import show_header
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.figures import precise_percent
from tingpai.tiles import Tile

_WAYS_TO_WIN = {
    (True, True): "wins when drawn or discarded",
    (True, False): "wins only when drawn",
    (False, True): "wins only as a discard",
    (False, False): "is under the minimum",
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
    estimated = " (estimated; --draws sets them)" if is_estimate else ""
    screen.print(
        f"{outs} out{'s' * (outs != 1)} among {document['unseen']} unseen tiles, "
        f"{draws} draw{'s' * (draws != 1)}{estimated}"
    )
    if closer:
        _show_closer(screen, closer)
        return
    rows: list[list[Cell]] = [
        [_percent(document["probability"]), "to draw one yourself"],
        [_percent(document["with_replacement"]), "by the estimate with replacement"],
        [_percent(document["upper_bound"]), "at most, if opponents discard at random too"],
    ]
    if outs:
        rows.append([f"{document['expected_draw']:.1f}", "is the mean draw of the first out"])
    screen.print()
    screen.table(">~", rows)
    if draws > 1 and (outs or document["discard_outs"]):
        keys: Final = ("probability", "with_replacement", "upper_bound")
        screen.heading("Draw by draw")
        screen.table(
            ">>>>",
            [[step["draws"], *(_percent(step[key]) for key in keys)] for step in document["curve"]],
            ["draws", "exact", "with replacement", "upper bound"],
        )


def show_opening(document: OpeningDocument) -> None:
    screen = Screen()
    screen.print(f"An opening hand of {document['tiles']} tiles, {document['rules']} rules")
    screen.print(f"{document['hands']:,} distinct hands, {document['deals']:,} deals")
    screen.print(f"{document['wall']} tiles stay in the wall after the deal")
    screen.print()
    rows: list[list[Cell]] = [
        [_percent(document["pair"]), "hold at least a pair"],
        [_percent(document["no_pair"]), "hold no two tiles alike"],
    ]
    screen.table(">~", rows)
    if len(document["flowers"]) > 1:
        screen.heading("Flowers among the tiles first dealt")
        rows = [[count, _percent(chance)] for count, chance in document["flowers"].items()]
        screen.table(">>", rows, ["flowers", "probability"])
        screen.print(
            f"The mean is {document['expected_flowers']:.2f}, "
            f"or {document['expected_flowers_with_replacements']:.2f} with their replacements.",
            indent=2,
        )


def _show_outs(screen: Screen, document: HandOddsDocument) -> None:
    if not document["waits"]:
        screen.heading("No tile completes this hand.")
        return
    screen.heading(
        "Waits, by shape: the melds are not given" if document["by_shape_only"] else "Waits"
    )
    rows: list[list[Cell]] = [
        [
            screen.tiles([Tile.parse(wait["tile"])]),
            f"{wait['left']} left",
            _WAYS_TO_WIN[wait["self_drawn"], wait["on_discard"]],
        ]
        for wait in document["waits"]
    ]
    screen.table("<>~", rows)


def _show_closer(screen: Screen, closer: Closer) -> None:
    screen.print()
    if not closer["left"]:
        screen.print("No unseen tile brings a win closer.")
        return
    screen.print(
        Text.assemble(
            f"{_percent(closer['probability'])} to draw a tile that brings a win closer, "
            f"of {closer['left']} left: ",
            screen.tiles(map(Tile.parse, closer["tiles"]), " "),
        )
    )


def _percent(chance: float) -> str:
    return precise_percent(chance, 1)
