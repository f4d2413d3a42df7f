"""The best choice with its reason and targets, then every choice in order."""

from __future__ import annotations

from functools import partial

from rich.text import Text

from tingpai.advice.facts import target_name, useful_toward
from tingpai.advice.read_words import read_text, stance_text
from tingpai.advice.reads import stance_of
from tingpai.advice.reasons import reason_text
from tingpai.advice.results import Choice, RankAdvice, Threats
from tingpai.answers.advice import Advice, AdviceQuestion
from tingpai.answers.ranks import move_line, standing_lines
from tingpai.cli.display.header import missing_remark, seen_remark, show_header
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.display.targets import show_targets
from tingpai.locales.phrases import percent, small_percent
from tingpai.rules.actions import action_text
from tingpai.tiles import Tile

_TILES_SHOWN = 5
_LEAST_RISK = 0.005


def show_advice(
    question: AdviceQuestion, details: bool = False, how_to_ask: str | None = None
) -> None:
    advice, screen = question.answer(), Screen(question.lang, question.style)
    remarks = seen_remark(screen, question) + missing_remark(screen, advice.missing)
    if advice.offer:
        tile = screen.tiles([advice.offer])
        remarks.append(screen.phrase(f"header.offer-{advice.side}", tile=tile))
    draws = "header.draws-estimated" if advice.draws_estimated else "header.draws"
    remarks.append(screen.phrase(draws, count=advice.draws))
    show_header(screen, question, question.parsed_hand(), *remarks)
    how_to_ask = screen.say("advise.details") if how_to_ask is None else how_to_ask
    show_choices(screen, advice, details, how_to_ask)


def show_choices(screen: Screen, advice: Advice, details: bool, how_to_ask: str) -> None:
    """`how_to_ask` tells how to get the details, if they are not shown."""
    choices, best, threats = advice.choices, advice.choices[0], advice.threats
    if advice.for_rank:
        _show_standings(screen, advice.for_rank, best)
    screen.heading(screen.phrase("advise.best", action=choice_text(screen, best)))
    _explain(screen, best)
    if advice.versus and advice.versus.action != "win":  # which has no plans to show
        screen.heading(choice_text(screen, advice.versus))
        _show_prospects(screen, advice.versus)
    if threats:
        _show_threats(screen, threats, best)
        _show_reads(screen, threats, advice)
    screen.heading(screen.say("advise.choices"))
    show_choice_table(screen, choices)
    screen.note(
        screen.say("advise.note") + (f" {screen.say('advise.risk-note')}" if threats else "")
    )
    if best.level:
        screen.print(Text(screen.say("advise.level-note"), "dim"))
    show_lender(screen, advice.borrowed_from)
    if not details:
        screen.print(Text(how_to_ask, "dim"))
        return
    for choice in choices[1:]:
        screen.heading(choice_text(screen, choice))
        _explain(screen, choice)


def show_lender(screen: Screen, lender: str | None) -> None:
    if lender:
        words = f"{screen.say('judge.borrowed', name=lender)} {screen.say('judge.how')}"
        screen.print(Text(words, "yellow"))


def show_choice_table(screen: Screen, choices: list[Choice]) -> None:
    risky = any(choice.risk for choice in choices)
    names = ["choice", "shanten", "legal", "useful", "win", *["risk"] * risky, "points", "target"]
    rows = [_row(screen, choice, risky) for choice in choices]
    screen.table(f"<{'>' * (len(names) - 2)}~", rows, screen.columns(*names))


def _show_threats(screen: Screen, threats: Threats, best: Choice) -> None:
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


def _show_reads(screen: Screen, threats: Threats, advice: Advice) -> None:
    for opponent in threats.opponents:
        if opponent.reads:
            read = partial(read_text, opponent.reads[0], advice.family, screen.lang)
            seat, safest = screen.seat(opponent.seat), screen.tiles(opponent.safest, " ")
            line = screen.phrase("read.line", seat=seat, read=screen.sentence(read), tiles=safest)
            screen.print(line, indent=2)
    if stance := stance_of(advice.choices):
        screen.print(screen.sentence(partial(stance_text, stance, screen.lang)), indent=2)


def _show_standings(screen: Screen, for_rank: RankAdvice, best: Choice) -> None:
    screen.heading(screen.say("rank.heading"))
    for line in standing_lines(for_rank, best.reason.family, screen.lang):
        screen.print(line, indent=2)
    screen.print(screen.sentence(partial(move_line, for_rank, best, screen.lang)), indent=2)
    if for_rank.aim is not None:
        screen.print()
        show_targets(screen, for_rank.choice.targets)


def _noted(screen: Screen, notes: dict[Tile, str]) -> Text:
    return Text(" ").join(
        Text.assemble(screen.tiles([tile]), (f"({note})", "dim")) for tile, note in notes.items()
    )


def choice_text(screen: Screen, choice: Choice) -> Text:
    action = screen.sentence(partial(action_text, choice.move, screen.lang))
    if choice.then_discard is None:
        return action
    return screen.phrase("action.then", claim=action, tiles=screen.tiles([choice.then_discard]))


def _explain(screen: Screen, choice: Choice) -> None:
    reason = screen.sentence(partial(reason_text, choice.reason, screen.lang))
    screen.print(screen.phrase("advise.why", reason=reason), indent=2)
    _show_prospects(screen, choice)


def _show_prospects(screen: Screen, choice: Choice) -> None:
    if choice.legal_useful:
        tiles = screen.tiles_left(choice.legal_useful)
        toward = useful_toward(choice.targets, choice.legal_shanten)
        key, name = (
            ("advise.useful-toward", target_name(toward, screen.lang))
            if toward
            else ("advise.useful", "")
        )
        screen.print(screen.phrase(key, tiles=tiles, name=name), indent=2)
    if choice.targets:
        screen.print()
        show_targets(screen, choice.targets)


def _row(screen: Screen, choice: Choice, risky: bool) -> list[Cell]:
    main = choice.targets[0] if choice.targets else None
    return [
        choice_text(screen, choice).append(" =" * choice.level, "dim"),
        choice.shanten,
        "-" if choice.legal_shanten is None else choice.legal_shanten,
        "-" if choice.legal_useful is None else sum(choice.legal_useful.values()),
        percent(choice.win_chance),
        *[small_percent(choice.risk.chance) if choice.risk else ""] * risky,
        f"{choice.expected_points:.1f}",
        f"{target_name(main, screen.lang)} {percent(main.share)}" if main else "",
    ]
