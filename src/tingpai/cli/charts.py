"""Charts of figures. Importing this loads matplotlib, the `plot` extra."""

from __future__ import annotations

from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter

from tingpai.answers.census import CensusClass, CensusDocument, census_tables
from tingpai.answers.odds import OddsDocument, OpeningDocument
from tingpai.cli.figures import census_title, precise_percent, shape_label
from tingpai.cli.output import printable
from tingpai.learn.reliability import Reliability

_BLUE, _ORANGE, _GREY = "#0072b2", "#d55e00", "#8c8c8c"
_CLASS_NAMES = {
    "gates": "Gates: the kinds of tile that complete the hand",
    "shapes": "Shape of a complete hand",
    "shanten": "Shanten",
    "complete": "Is the hand complete?",
}


def census_chart(document: CensusDocument) -> Figure:
    """A panel for each table, with the probability of each class beside its share."""
    tables = census_tables(document)
    figure = _figure(census_title(document), height=1 + 3.5 * len(tables))
    for place, (name, table) in enumerate(tables.items(), 1):
        axes = _axes(figure, len(tables), place)
        _draw_classes(axes, table, logarithmic=name != "complete")
        labels = [fill(shape_label(key), 16) if name == "shapes" else key for key in table]
        axes.set_xticks(range(len(table)), labels)
        axes.set_xlabel(_CLASS_NAMES[name])
    figure.legend(
        *axes.get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False
    )
    return figure


def odds_chart(document: OddsDocument) -> Figure:
    outs, unseen = document["outs"], document["unseen"]
    figure = _figure(f"{outs} out{'s' * (outs != 1)} among {unseen} unseen tiles", height=4.8)
    axes = _axes(figure, 1, 1)
    curve = document["curve"]
    for chances, label, colour, style in (
        ([p["upper_bound"] for p in curve], "upper bound, with opponents' discards", _ORANGE, "--"),
        ([p["probability"] for p in curve], "your own draws, exact", _BLUE, "o-"),
        ([p["with_replacement"] for p in curve], "estimate with replacement", _GREY, ":"),
    ):
        axes.plot([0, *chances], style, color=colour, label=label, markersize=3.5, clip_on=False)
    axes.set(xlabel="Your draws", ylabel="Chance of a win by then", ylim=(0, 1))
    axes.set_xlim(0, max(document["draws"], 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def opening_chart(document: OpeningDocument) -> Figure:
    figure = _figure(f"Flowers among the first {document['tiles']} tiles dealt", height=4.5)
    axes = _axes(figure, 1, 1)
    chances = document["flowers"]
    bars = axes.bar(list(chances), list(chances.values()), color=_BLUE)
    axes.bar_label(bars, [precise_percent(chance, 1) for chance in chances.values()], fontsize=8)
    axes.set(xlabel="Flowers", ylabel="Probability")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


def _figure(title: str, height: float) -> Figure:
    figure = Figure(figsize=(9, height), layout="constrained")
    figure.suptitle(printable(title), parse_math=False)
    return figure


def _axes(figure: Figure, panels: int, place: int) -> Axes:
    axes = figure.add_subplot(panels, 1, place)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="0.9")
    axes.set_axisbelow(True)
    return axes


def _draw_classes(axes: Axes, table: dict[str, CensusClass], logarithmic: bool) -> None:
    rows = table.values()
    for shift, heights, label, colour in (
        (-0.2, [row["probability"] for row in rows], "probability of a random deal", _BLUE),
        (0.2, [row["share"] for row in rows], "share of the distinct hands", _ORANGE),
    ):
        places = [place + shift for place in range(len(table))]
        axes.bar(places, heights, 0.4, color=colour, label=label)
    for place, row in enumerate(table.values()):
        if not row["hands"]:
            where = axes.get_xaxis_transform()
            axes.text(place, 0.02, "none", ha="center", color="0.35", transform=where)
    if logarithmic:
        least = min(min(row["share"], row["probability"]) or 1 for row in table.values())
        axes.set_yscale("log")
        axes.set_ylim(bottom=least / 20)
        axes.yaxis.set_minor_locator(NullLocator())
        axes.set_ylabel("Chance or share (log scale)")
    else:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_ylabel("Chance or share")


def reliability_chart(found: Reliability, rules: str) -> Figure:
    figure = Figure(figsize=(10, 3.6), layout="constrained")
    figure.suptitle(
        f"master under {printable(rules)}, {found.games:,} fresh games", parse_math=False
    )
    panels = {
        "Win chance": found.win_chance,
        "Risk of dealing in": found.risk,
        "An opponent is ready": found.ready,
    }
    for axes, (title, bands) in zip(figure.subplots(1, len(panels)), panels.items(), strict=True):
        stated, observed = [band.stated for band in bands], [band.observed for band in bands]
        top = 1.08 * max(*stated, *observed)
        axes.plot([0, top], [0, top], color=_GREY, linestyle=":")
        axes.plot(stated, observed, "o-", color=_BLUE)
        axes.set(title=title, xlabel="Stated", ylabel="Observed", xlim=(0, top), ylim=(0, top))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
            axis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure
