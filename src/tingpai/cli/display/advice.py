"""The best choice with its reason and targets, then every choice in order."""

from __future__ import annotations

from functools import partial

from rich.text import Text

from tingpai.analysis.results import Choice
from tingpai.cli.answers.advice import AdviceQuestion
from tingpai.cli.display.header import seen_remark, show_header
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.display.targets import show_targets
from tingpai.locales.phrases import percent
from tingpai.locales.reasons import action_text, reason_text, target_name


def show_advice(question: AdviceQuestion, details: bool = False) -> None:
    choices = question.answer()
    screen = Screen(question.lang, question.style)
    show_header(screen, question, question.parsed_hand(), *_remarks(screen, question))
    show_choices(screen, choices, details, screen.say("advise.details"))


def show_choices(screen: Screen, choices: list[Choice], details: bool, how_to_ask: str) -> None:
    """`how_to_ask` tells how to get the details, where they are not shown."""
    best = choices[0]
    screen.heading(screen.phrase("advise.best", action=_action(screen, best)))
    _explain(screen, best)
    screen.heading(screen.say("advise.choices"))
    screen.table(
        "<>>>>>~",
        [_row(screen, choice) for choice in choices],
        screen.columns("choice", "shanten", "legal", "useful", "win", "points", "target"),
    )
    screen.note(screen.say("advise.note"))
    if not details:
        screen.print(Text(how_to_ask, "dim"))
        return
    for choice in choices[1:]:
        screen.heading(_action(screen, choice))
        _explain(screen, choice)


def _remarks(screen: Screen, question: AdviceQuestion) -> list[Text]:
    remarks = seen_remark(screen, question)
    if offer := question.tile("offer"):
        remarks.append(screen.phrase(f"header.offer-{question.side()}", tile=screen.tiles([offer])))
    draws = "header.draws-estimated" if question.draws is None else "header.draws"
    return [*remarks, screen.phrase(draws, count=question.draws_left())]


def _action(screen: Screen, choice: Choice) -> Text:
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


def _row(screen: Screen, choice: Choice) -> list[Cell]:
    main = choice.targets[0] if choice.targets else None
    return [
        _action(screen, choice),
        choice.shanten,
        "-" if choice.legal_shanten is None else choice.legal_shanten,
        "-" if choice.legal_useful is None else sum(choice.legal_useful.values()),
        percent(choice.win_chance),
        f"{choice.expected_points:.1f}",
        f"{target_name(main, screen.lang)} {percent(main.share)}" if main else "",
    ]
