"""The census: its tables, or the hands or waits that were asked for."""

from __future__ import annotations

import sys
from fractions import Fraction

from tingpai.answers.census import CensusClass, CensusDocument, ListedHand
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.figures import census_title, precise_percent, shape_label
from tingpai.hand import Hand


def show_census(document: CensusDocument) -> None:
    screen = Screen()
    if "hand" in document:
        _show_one_hand(screen, document)
        return
    screen.print(census_title(document))
    screen.print(f"{document['hands']:,} distinct hands, {document['deals']:,} deals")
    if "impossible" in document:
        _show_impossible(screen, document["impossible"])
    elif "listed" in document:
        _show_listed(screen, document["listed"], document["deals"])
    else:
        _show_tables(screen, document)


def _show_tables(screen: Screen, document: CensusDocument) -> None:
    if "gates" in document:
        _show_gates(screen, document["gates"])
    else:
        _show_winning(screen, document)
    if len(document.get("shapes", ())) > 1:
        screen.heading("By shape, each hand counted once")
        rows = [[shape_label(key), *_figures(row)] for key, row in document["shapes"].items()]
        screen.table("~>>>", rows, ["shape", "hands", "deals", "probability"])
    if "shanten" in document:
        screen.heading("By shanten")
        rows = [[key, *_figures(row)] for key, row in document["shanten"].items()]
        screen.table(">>>>", rows, ["shanten", "hands", "deals", "probability"])
        total = sum(int(key) * row["deals"] for key, row in document["shanten"].items())
        screen.print(f"The mean is {total / document['deals']:.4f}.", indent=2)


def _show_gates(screen: Screen, gates: dict[str, CensusClass]) -> None:
    screen.heading("By gates: the kinds of tile that complete the hand")
    rows = [[key, *_figures(row)] for key, row in gates.items()]
    screen.table(">>>>", rows, ["gates", "hands", "deals", "probability"])
    examples: list[list[Cell]] = [
        [key, screen.hand(Hand.parse(row["example"]))]
        for key, row in gates.items()
        if "example" in row
    ]
    if examples:
        screen.print()
        screen.table("><", examples, ["gates", "for example"])


def _show_winning(screen: Screen, document: CensusDocument) -> None:
    screen.heading("Complete hands")
    share = f"{document['winning']:,} of {document['hands']:,} distinct hands"
    chance = f"{document['winning_deals']:,} of {document['deals']:,} random deals"
    screen.table(
        "<>~",
        [
            ["share", precise_percent(document["share"]), share],
            ["probability", precise_percent(document["probability"]), chance],
        ],
    )


def _show_listed(screen: Screen, hands: list[ListedHand], all_deals: int) -> None:
    if not hands:
        screen.heading("No hand matches.")
        return
    deals = sum(hand["deals"] for hand in hands)
    screen.heading(
        f"{len(hands):,} hand{'s' * (len(hands) > 1)}, "
        f"with a probability of {precise_percent(deals / all_deals)} in all"
    )
    # Plain lines: there may be a hundred thousand, and a rich table would take minutes.
    width = max(len(hands[0]["hand"]), len("hand"))
    waits_title = "waits" if "waits" in hands[0] else ""
    screen.print(f"{'hand':{width}}  {'deals':>9}  {'probability':>12}  {waits_title}", indent=2)
    for hand in hands:
        figures = f"{hand['deals']:9,}  {precise_percent(hand['probability'], 6):>12}"
        line = f"  {hand['hand']:{width}}  {figures}  {_merged(hand.get('waits', []))}"
        sys.stdout.write(line.rstrip() + "\n")


def _show_impossible(screen: Screen, waits: list[list[str]]) -> None:
    if not waits:
        screen.heading("Each such wait belongs to some hand.")
        return
    screen.heading(f"{len(waits)} wait{'s' * (len(waits) > 1)} that no hand has")
    by_size: dict[int, list[str]] = {}
    for wait in waits:
        by_size.setdefault(len(wait), []).append(_merged(wait))
    rows: list[list[Cell]] = [[size, len(sets), " ".join(sets)] for size, sets in by_size.items()]
    screen.table(">>~", rows, ["gates", "count", "waits"])


def _show_one_hand(screen: Screen, document: CensusDocument) -> None:
    chance = Fraction(document["hand_deals"], document["deals"])
    source = "playing tiles" if document["full_set"] else "tiles of its suit"
    screen.print(screen.hand(Hand.parse(document["hand"])))
    screen.heading(f"Dealt from the {document['pool']} {source}")
    screen.table(
        "<~",
        [
            ["deals", f"{document['hand_deals']:,} of {document['deals']:,}"],
            ["exactly", str(chance)],
            ["probability", f"{document['probability']:.8g}, or 1 in {round(1 / chance):,}"],
        ],
    )


def _figures(row: CensusClass) -> list[Cell]:
    return [f"{row['hands']:,}", f"{row['deals']:,}", precise_percent(row["probability"])]


def _merged(tiles: list[str]) -> str:
    """Tiles of one suit, as in `258p`."""
    return "".join(tile[0] for tile in tiles) + (tiles[0][1] if tiles else "")
