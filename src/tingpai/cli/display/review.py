"""A reviewed hand: each seat's rating, and its mistakes with the better move."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from rich.text import Text

from tingpai.advice.reasons import reason_text
from tingpai.cli.display.advice import choice_text, show_lender
from tingpai.cli.display.header import show_rule
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.output import printable
from tingpai.coach.reviewing import Review, SeatReview, Tally, Verdict
from tingpai.judge.value.choosing import judge_for
from tingpai.locales.phrases import percent

_MISTAKES_SHOWN = 3
_COLOURS = {"inaccuracy": "yellow", "mistake": "red", "blunder": "bold red"}
_SUMS = ("rating", "decisions", "agreement", "mean-loss", "mistakes")


def show_review(screen: Screen, found: Review, title: str, details: bool) -> None:
    show_rule(screen, Text(printable(title)))
    rules = screen.say("header.rules", name=printable(found.record.rules.name))
    round_wind = screen.say("play.round", round=screen.seat(found.record.round))
    screen.print(Text(rules + screen.say("separator") + round_wind, "dim"))
    show_lender(screen, judge_for(found.record.rules).lender)
    if not found.decisions:
        screen.print(screen.say("review.no-decisions"))
        return
    rows = [
        [screen.seat(each.seat), each.player, *_sums(each, len(each.mistakes))]
        for each in found.seats
    ]
    screen.table("<~>>>>>", rows, screen.columns("seat", "player", *_SUMS))
    for each in found.seats:
        key = "review.mistakes" if each.mistakes else "review.no-mistakes"
        screen.heading(screen.say(key, seat=screen.seat(each.seat)))
        shown = each.mistakes if details else each.mistakes[:_MISTAKES_SHOWN]
        for verdict in shown:
            _show_mistake(screen, verdict)
        if more := len(each.mistakes) - len(shown):
            screen.print(Text(screen.say("review.more", count=more), "dim"), indent=2)
    if details:
        screen.heading(screen.say("review.every"))
        headers = screen.columns("move", "seat", "played", "best", "loss", "grade", "win")
        screen.table("><<<><>", [_decision_row(screen, each) for each in found.decisions], headers)


def show_overall(screen: Screen, hands: int, tallies: Mapping[str, Tally]) -> None:
    screen.heading(screen.say("review.overall", count=hands))
    rows = [[name, *_sums(tally, tally.mistakes)] for name, tally in tallies.items()]
    screen.table("~>>>>>", rows, screen.columns("player", *_SUMS))


def show_reasons(screen: Screen, verdict: Verdict, indent: int) -> None:
    """The reason of the move played compares it with the best."""
    if verdict.grade != "best":
        played = choice_text(screen, verdict.played)
        screen.print(screen.phrase("review.played", action=played), indent=indent)
    reason = screen.sentence(partial(reason_text, verdict.played.reason, screen.lang))
    best = choice_text(screen, verdict.best)
    screen.print(screen.phrase("review.better", action=best, reason=reason), indent=indent)


def grade_text(screen: Screen, verdict: Verdict) -> Text:
    grade = screen.say(f"grade.{verdict.grade}")
    words = screen.say("review.loses", grade=grade, loss=f"{verdict.loss:.1f}")
    return Text(words, _COLOURS.get(verdict.grade, ""))


def _sums(each: SeatReview | Tally, mistakes: int) -> list[Cell]:
    mean_loss = f"{each.mean_loss:.2f}"
    return [f"{each.rating:.0f}", each.decisions, percent(each.agreement), mean_loss, mistakes]


def _show_mistake(screen: Screen, verdict: Verdict) -> None:
    view = verdict.view
    parts = [Text(screen.say("review.move", move=verdict.move)), grade_text(screen, verdict)]
    screen.print(Text(": ").join(parts), indent=2)
    hand = screen.hand(view.hand)
    if view.offer:
        hand.append("   ").append(screen.phrase("review.offered", tiles=screen.tiles([view.offer])))
    screen.print(hand, indent=4)
    show_reasons(screen, verdict, 4)


def _decision_row(screen: Screen, verdict: Verdict) -> list[Cell]:
    differs = verdict.grade != "best"
    return [
        verdict.move,
        screen.seat(verdict.seat),
        choice_text(screen, verdict.played),
        choice_text(screen, verdict.best) if differs else "",
        f"{verdict.loss:.1f}" if differs else "",
        Text(screen.say(f"grade.{verdict.grade}"), _COLOURS.get(verdict.grade, "dim")),
        percent(verdict.played.win_chance),
    ]
