"""The best choice with its reason and targets, then every choice in order."""

from __future__ import annotations

from functools import partial

from rich.text import Text

from tingpai.advice.for_view import advise_view
from tingpai.advice.reasons import reason_text, target_name
from tingpai.advice.results import Choice
from tingpai.answers.advice import AdviceQuestion
from tingpai.cli.display.header import seen_remark, show_header
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.display.targets import show_targets
from tingpai.locales.phrases import percent, small_percent
from tingpai.rules.actions import action_text
from tingpai.table.game import View
from tingpai.tiles import Tile

_TILES_SHOWN = 5
_LEAST_RISK = 0.005


def show_advice(question: AdviceQuestion, details: bool = False) -> None:
    view, choices = question.view(), question.answer()
    screen = Screen(question.lang, question.style)
    remarks = _remarks(screen, question, view.draws_left if view else question.draws_left())
    show_header(screen, question, question.parsed_hand(), *remarks)
    read = view if question.bot != "search" else None
    show_choices(screen, choices, details, screen.say("advise.details"), read)


def show_view_advice(screen: Screen, view: View, bot: str, details: bool, how_to_ask: str) -> None:
    read = view if bot == "master" else None
    show_choices(screen, advise_view(view, bot), details, how_to_ask, read)


def show_choices(
    screen: Screen, choices: list[Choice], details: bool, how_to_ask: str, read: View | None
) -> None:
    """`how_to_ask` tells how to get the details, if they are not shown. `read` adds threats."""
    best = choices[0]
    screen.heading(screen.phrase("advise.best", action=choice_text(screen, best)))
    _explain(screen, best)
    if read:
        _show_threats(screen, read, best)
    screen.heading(screen.say("advise.choices"))
    show_choice_table(screen, choices)
    screen.note(screen.say("advise.note") + (f" {screen.say('advise.risk-note')}" if read else ""))
    if not details:
        screen.print(Text(how_to_ask, "dim"))
        return
    for choice in choices[1:]:
        screen.heading(choice_text(screen, choice))
        _explain(screen, choice)


def show_choice_table(screen: Screen, choices: list[Choice]) -> None:
    risky = any(choice.risk for choice in choices)
    names = ["choice", "shanten", "legal", "useful", "win", *["risk"] * risky, "points", "target"]
    rows = [_row(screen, choice, risky) for choice in choices]
    screen.table(f"<{'>' * (len(names) - 2)}~", rows, screen.columns(*names))


def _show_threats(screen: Screen, view: View, best: Choice) -> None:
    from tingpai.advice.master import read_threats

    threats = read_threats(view)
    rows: list[list[Cell]] = []
    for opponent in threats.opponents:
        likeliest = sorted(opponent.deal_in, key=lambda tile: -opponent.deal_in[tile])
        shown = [tile for tile in likeliest[:_TILES_SHOWN] if opponent.deal_in[tile] >= _LEAST_RISK]
        tiles = _noted(screen, {tile: percent(opponent.deal_in[tile]) for tile in shown})
        cost = f"{opponent.cost[shown[0]]:.0f}" if shown else ""
        rows.append([screen.seat(opponent.seat), percent(opponent.ready), cost, tiles])
    screen.heading(screen.say("advise.opponents"))
    screen.table("<>>~", rows, screen.columns("seat", "ready", "cost", "dangerous"))
    if best.legal_useful and len(best.legal_useful) <= 2 * _TILES_SHOWN:
        tiles = _noted(screen, {tile: f"{threats.in_wall[tile]:.1f}" for tile in best.legal_useful})
        screen.print(screen.phrase("advise.in-wall", tiles=tiles), indent=2)


def _noted(screen: Screen, notes: dict[Tile, str]) -> Text:
    return Text(" ").join(
        Text.assemble(screen.tiles([tile]), (f"({note})", "dim")) for tile, note in notes.items()
    )


def _remarks(screen: Screen, question: AdviceQuestion, draws_left: int) -> list[Text]:
    remarks = seen_remark(screen, question)
    if offer := question.tile("offer"):
        remarks.append(screen.phrase(f"header.offer-{question.side()}", tile=screen.tiles([offer])))
    draws = "header.draws-estimated" if question.draws is None else "header.draws"
    return [*remarks, screen.phrase(draws, count=draws_left)]


def choice_text(screen: Screen, choice: Choice) -> Text:
    action = screen.sentence(partial(action_text, choice.move, screen.lang))
    if choice.then_discard is None:
        return action
    return screen.phrase("action.then", claim=action, tiles=screen.tiles([choice.then_discard]))


def _explain(screen: Screen, choice: Choice) -> None:
    reason = screen.sentence(partial(reason_text, choice.reason, screen.lang))
    screen.print(screen.phrase("advise.why", reason=reason), indent=2)
    if choice.legal_useful:
        tiles = screen.tiles_left(choice.legal_useful)
        screen.print(screen.phrase("advise.useful", tiles=tiles), indent=2)
    if choice.targets:
        screen.print()
        show_targets(screen, choice.targets)


def _row(screen: Screen, choice: Choice, risky: bool) -> list[Cell]:
    main = choice.targets[0] if choice.targets else None
    return [
        choice_text(screen, choice),
        choice.shanten,
        "-" if choice.legal_shanten is None else choice.legal_shanten,
        "-" if choice.legal_useful is None else sum(choice.legal_useful.values()),
        percent(choice.win_chance),
        *[small_percent(choice.risk.chance) if choice.risk else ""] * risky,
        f"{choice.expected_points:.1f}",
        f"{target_name(main, screen.lang)} {percent(main.share)}" if main else "",
    ]
