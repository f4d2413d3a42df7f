"""Where a hand stands: its waits and their totals, or the tiles that bring it closer."""

from __future__ import annotations

from functools import partial

from rich.text import Text

from tingpai.advice.results import TilesLeft, Wait, Waits
from tingpai.answers.waits import WaitsQuestion, standing_of, standing_text
from tingpai.cli.display.header import missing_remark, seen_remark, show_header
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.display.targets import show_targets
from tingpai.locales.names import amount
from tingpai.rules.model import Rules
from tingpai.search.shanten import missing_suit_of

_WAIT_COLUMNS = ("wait", "left", "on-discard", "self-drawn")


def show_waits(question: WaitsQuestion) -> None:
    result, rules = question.answer(), question.rule_set()
    screen = Screen(question.lang, question.style)
    missing = missing_remark(screen, missing_suit_of(result.hand, rules, question.missing))
    show_header(screen, question, result.hand, *seen_remark(screen, question), *missing)
    show_standing(screen, result, rules)


def show_standing(screen: Screen, result: Waits, rules: Rules) -> None:
    screen.heading(_verdict(screen, result, rules))
    screen.print(_distances(screen, result))
    if not result.hand.is_waiting:
        _show_discards(screen, result)
        _show_waits_after_discards(screen, result, rules)
        return
    if result.waits:
        screen.heading(_wait_class(screen, result))
        rows = [_wait_row(screen, wait, rules) for wait in result.waits]
        screen.table("<>>>", rows, screen.columns(*_WAIT_COLUMNS))
    _show_useful(screen, result)
    if result.mends:
        screen.heading(screen.say("waits.mends"))
        show_targets(screen, result.mends)


def _verdict(screen: Screen, result: Waits, rules: Rules) -> Text:
    verdict = screen.sentence(partial(standing_text, result, rules, screen.lang))
    verdict.style = standing_of(result)[1]
    return verdict


def _distances(screen: Screen, result: Waits) -> str:
    if result.needs_melds:
        return screen.say("waits.shanten-needs-melds", shanten=result.shanten)
    if result.legal_shanten is None:
        return screen.say("waits.shanten-no-legal-win", shanten=result.shanten)
    return screen.say("waits.shanten", shanten=result.shanten, legal=result.legal_shanten)


def _class_name(screen: Screen, result: Waits) -> str:
    return screen.say(f"wait.{result.wait_type}" if result.wait_type else "column.wait")


def _wait_class(screen: Screen, result: Waits) -> Text:
    return screen.phrase(
        "waits.class",
        name=_class_name(screen, result),
        shape=screen.tiles(result.wait_shape or result.hand.tiles, " "),
        count=sum(wait.left for wait in result.waits),
    )


def _wait_row(screen: Screen, wait: Wait, rules: Rules) -> list[Cell]:
    def total(value: int | None, basic: int | None, legal: bool, barred: bool = False) -> Cell:
        if value is None or basic is None:
            return "-"
        words = amount(value, rules.family, screen.lang)
        if legal:
            return Text(words, "green")
        if barred:
            return Text(screen.say("waits.barred", total=words), "red")
        key = "waits.too-low-with-bonus" if basic < value else "waits.too-low"
        return Text(screen.say(key, total=words, basic=basic, bonus=value - basic), "red")

    return [
        screen.tiles([wait.tile]),
        wait.left,
        total(wait.discard_total, wait.discard_basic, wait.legal_on_discard, wait.barred),
        total(wait.self_draw_total, wait.self_draw_basic, wait.legal_self_drawn),
    ]


def _show_useful(screen: Screen, result: Waits) -> None:
    lists: dict[str, TilesLeft] = {}
    if not result.waits and result.useful == result.legal_useful:
        lists["waits.both-useful"] = result.useful
    elif not result.ready:
        lists["waits.useful"] = {} if result.waits else result.useful
        lists["waits.legal-useful"] = result.legal_useful
    for key, left in lists.items():
        if left:
            screen.heading(screen.say(key, count=sum(left.values())))
            screen.print(screen.tiles_left(left), indent=2)


def _show_discards(screen: Screen, result: Waits) -> None:
    screen.heading(screen.say("waits.discards"))
    rows: list[list[Cell]] = []
    for tile, after in result.discards.items():
        useful = after.useful if after.needs_melds else after.legal_useful
        legal = "-" if after.legal_shanten is None else after.legal_shanten
        kinds = screen.tiles(useful, " ")
        rows.append([screen.tiles([tile]), after.shanten, legal, sum(useful.values()), kinds])
    screen.table("<>>>~", rows, screen.columns("discard", "shanten", "legal", "useful", "tiles"))
    if not result.needs_melds:
        screen.note(screen.say("waits.discards-note"))


def _show_waits_after_discards(screen: Screen, result: Waits, rules: Rules) -> None:
    rows: list[list[Cell]] = []
    for tile, after in result.discards.items():
        for index, wait in enumerate(after.waits):
            discard, kind = (
                ("", "") if index else (screen.tiles([tile]), _class_name(screen, after))
            )
            rows.append([discard, *_wait_row(screen, wait, rules), kind])
    if rows:
        screen.heading(screen.say("waits.after"))
        screen.table("<<>>>~", rows, screen.columns("discard", *_WAIT_COLUMNS, "class"))
    if any(wait.barred for after in result.discards.values() for wait in after.waits):
        screen.note(screen.say("waits.barred-note"))
    for tile, after in result.discards.items():
        if after.bar and after.bar.why == "passed-win":
            discard = screen.phrase("action.discard", tiles=screen.tiles([tile]))
            screen.print(Text.assemble(discard, ": ", _verdict(screen, after, rules)), indent=2)
