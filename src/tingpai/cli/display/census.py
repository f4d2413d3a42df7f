"""The census: its tables, or the hands or waits that were asked for."""

from __future__ import annotations

import sys
from fractions import Fraction

from rich.text import Text

from tingpai.answers.census import CensusClass, CensusDocument, ListedHand
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.figures import census_title, precise_percent, shape_label
from tingpai.cli.output import told
from tingpai.hand import Hand
from tingpai.messages import Message, plural


def show_census(document: CensusDocument) -> None:
    screen = Screen()
    if "hand" in document:
        _show_one_hand(screen, document)
        return
    screen.print(census_title(document))
    screen.print(
        Message(
            "{hands:,} distinct hands, {deals:,} deals",
            hands=document["hands"],
            deals=document["deals"],
        )
    )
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
        screen.heading(Message("By shape, each hand counted once"))
        rows = [[shape_label(key), *_figures(row)] for key, row in document["shapes"].items()]
        screen.table(
            "~>>>",
            rows,
            [Message("shape"), Message("hands"), Message("deals"), Message("probability")],
        )
    if "shanten" in document:
        screen.heading(Message("By shanten"))
        rows = [[key, *_figures(row)] for key, row in document["shanten"].items()]
        screen.table(
            ">>>>",
            rows,
            [Message("shanten"), Message("hands"), Message("deals"), Message("probability")],
        )
        total = sum(int(key) * row["deals"] for key, row in document["shanten"].items())
        screen.print(Message("The mean is {mean:.4f}.", mean=total / document["deals"]), indent=2)


def _show_gates(screen: Screen, gates: dict[str, CensusClass]) -> None:
    screen.heading(Message("By gates: the kinds of tile that complete the hand"))
    rows = [[key, *_figures(row)] for key, row in gates.items()]
    screen.table(
        ">>>>", rows, [Message("gates"), Message("hands"), Message("deals"), Message("probability")]
    )
    examples: list[list[Cell]] = [
        [key, screen.hand(Hand.parse(row["example"]))]
        for key, row in gates.items()
        if "example" in row
    ]
    if examples:
        screen.print()
        screen.table("><", examples, [Message("gates"), Message("for example")])


def _show_winning(screen: Screen, document: CensusDocument) -> None:
    screen.heading(Message("Complete hands"))
    share = Message(
        "{part:,} of {whole:,} distinct hands", part=document["winning"], whole=document["hands"]
    )
    chance = Message(
        "{part:,} of {whole:,} random deals",
        part=document["winning_deals"],
        whole=document["deals"],
    )
    screen.table(
        "<>~",
        [
            [Message("share"), precise_percent(document["share"]), share],
            [Message("probability"), precise_percent(document["probability"]), chance],
        ],
    )


def _show_listed(screen: Screen, hands: list[ListedHand], all_deals: int) -> None:
    if not hands:
        screen.heading(Message("No hand matches."))
        return
    deals = sum(hand["deals"] for hand in hands)
    screen.heading(
        plural(
            "{count:,} hand, with a probability of {chance} in all",
            "{count:,} hands, with a probability of {chance} in all",
            len(hands),
            chance=precise_percent(deals / all_deals),
        )
    )
    # Plain lines: there may be a hundred thousand, and a rich table would take minutes.
    width = max(len(hands[0]["hand"]), len("hand"))
    titles = [
        Text(told(each)) for each in (Message("hand"), Message("deals"), Message("probability"))
    ]
    titles[0].align("left", width)
    titles[1].align("right", 9)
    titles[2].align("right", 12)
    titles += [Text(told(Message("waits")))] * ("waits" in hands[0])
    screen.print(Text("  ").join(titles), indent=2)
    for hand in hands:
        figures = f"{hand['deals']:9,}  {precise_percent(hand['probability'], 6):>12}"
        line = f"  {hand['hand']:{width}}  {figures}  {_merged(hand.get('waits', []))}"
        sys.stdout.write(line.rstrip() + "\n")


def _show_impossible(screen: Screen, waits: list[list[str]]) -> None:
    if not waits:
        screen.heading(Message("Each such wait belongs to some hand."))
        return
    screen.heading(
        plural("{count} wait that no hand has", "{count} waits that no hand has", len(waits))
    )
    by_size: dict[int, list[str]] = {}
    for wait in waits:
        by_size.setdefault(len(wait), []).append(_merged(wait))
    rows: list[list[Cell]] = [[size, len(sets), " ".join(sets)] for size, sets in by_size.items()]
    screen.table(">>~", rows, [Message("gates"), Message("count"), Message("waits")])


def _show_one_hand(screen: Screen, document: CensusDocument) -> None:
    chance = Fraction(document["hand_deals"], document["deals"])
    source = Message("playing tiles") if document["full_set"] else Message("tiles of its suit")
    screen.print(screen.hand(Hand.parse(document["hand"])))
    screen.heading(
        Message("Dealt from the {count} {source}", count=document["pool"], source=source)
    )
    screen.table(
        "<~",
        [
            [
                Message("deals"),
                Message(
                    "{part:,} of {whole:,}", part=document["hand_deals"], whole=document["deals"]
                ),
            ],
            [Message("exactly"), str(chance)],
            [
                Message("probability"),
                Message(
                    "{chance:.8g}, or 1 in {odds:,}",
                    chance=document["probability"],
                    odds=round(1 / chance),
                ),
            ],
        ],
    )


def _figures(row: CensusClass) -> list[Cell]:
    return [f"{row['hands']:,}", f"{row['deals']:,}", precise_percent(row["probability"])]


def _merged(tiles: list[str]) -> str:
    """Tiles of one suit, as in `258p`."""
    return "".join(tile[0] for tile in tiles) + (tiles[0][1] if tiles else "")
