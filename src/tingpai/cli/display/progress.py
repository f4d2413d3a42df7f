"""A player's progress: the rating, the habits, the losses, and master on the same deals."""

from __future__ import annotations

from rich.text import Text

from tingpai.answers.progress import ProgressDocument, RatingDocument, ResultsDocument, SameDeals
from tingpai.cli.display.screen import Cell, Screen
from tingpai.locales.phrases import percent
from tingpai.rules.presets import PRESETS


def show_progress(report: ProgressDocument, player: str, others: list[str], lang: str) -> None:
    screen, overall = Screen(lang), report["overall"]
    summary = screen.say(
        "progress.summary",
        count=overall["hands"],
        rating=f"{overall['rating']:.0f}",
        agreement=percent(report["agreement"]),
    )
    screen.print(Text.assemble((screen.phrase("progress.title", player=player).plain, "bold")))
    screen.print(summary, indent=2)
    screen.heading(screen.say("progress.ratings"))
    rows = [_period(each) for each in report["periods"] or [overall]]
    screen.table("<>><", rows, screen.columns("dates", "hands", "rating", "interval"))
    screen.heading(screen.say("progress.habits" if report["habits"] else "progress.no-habits"))
    for place, habit in enumerate(report["habits"], 1):
        cost = screen.say("progress.cost", count=habit["faults"], loss=f"{habit['loss']:.1f}")
        screen.print(Text.assemble((f"{place}. {habit['name']}", "bold"), f"  {cost}"), indent=2)
        screen.print(habit["advice"], indent=5)
        rules = report["rules"] if report["rules"] in PRESETS else report["family"]
        screen.print(Text(f"tingpai drill {habit['drill']} --rules {rules}", "dim"), indent=5)
    screen.heading(screen.say("progress.losses"))
    losses: list[list[Cell]] = [
        [
            screen.say(f"progress.{loss['kind']}.{loss['stage']}"),
            loss["decisions"],
            loss["faults"],
            f"{loss['loss']:.2f}",
        ]
        for loss in report["losses"]
    ]
    screen.table("<>>>", losses, ["", *screen.columns("decisions", "mistakes", "loss-a-hand")])
    if report["same_deals"]:
        _show_same_deals(screen, report["same_deals"])
    screen.note(screen.say("progress.note"))
    if others:
        screen.print(Text(screen.say("progress.others", names=", ".join(others)), "dim"))


def _period(period: RatingDocument) -> list[Cell]:
    dates = " – ".join(dict.fromkeys([period["first"], period["last"]]))
    interval = "–".join(f"{end:.0f}" for end in period["ci95"] or ())
    return [dates, period["hands"], f"{period['rating']:.0f}", interval]


def _show_same_deals(screen: Screen, same: SameDeals) -> None:
    def row(name: str, results: ResultsDocument) -> list[Cell]:
        rates = map(percent, (results["win_rate"], results["deal_in_rate"]))
        return [name, f"{results['mean']:+.1f}", *rates]

    you = screen.say("progress.you")
    screen.heading(screen.say("progress.same-deals", count=same["hands"]))
    master = screen.say("web.bot.master")
    rows = [row(you, same["own"]), row(master, same["master"])]
    screen.table("<>>>", rows, ["", *screen.columns("points-a-hand", "wins", "deal-ins")])
    if same["gap_ci95"]:
        gap, low, high = (f"{each:+.1f}" for each in (same["gap"], *same["gap_ci95"]))
        screen.print(screen.say("progress.gap", gap=gap, low=low, high=high), indent=2)
    if same["patterns"]:
        screen.print()
        counts: list[list[Cell]] = [[p["name"], p["own"], p["master"]] for p in same["patterns"]]
        screen.table("<>>", counts, [screen.say("progress.won-with"), you, master])
