"""The lines that open every answer: the hand and its circumstances, as they were understood."""

from __future__ import annotations

from rich.rule import Rule
from rich.text import Text

from tingpai.answers.question import Question
from tingpai.cli.display.screen import Screen
from tingpai.hand import Hand


def show_header(screen: Screen, question: Question, hand: Hand | None, *remarks: Text) -> None:
    seat, round = question.winds(hand)
    facts = [
        screen.phrase("header.rules", name=question.rule_set().name),
        screen.phrase("header.winds", seat=screen.seat(seat), round=screen.seat(round)),
    ]
    flowers = question.parsed_flowers() or (hand.flower_count if hand else 0)
    if flowers and not (hand and hand.flowers):
        shown = flowers if isinstance(flowers, int) else screen.tiles(flowers)
        facts.append(screen.phrase("header.flowers", flowers=shown))
    if streak := getattr(question, "streak", 0) or (hand and hand.context and hand.context.streak):
        facts.append(screen.phrase("play.streak", count=streak))
    if hand:
        screen.print(screen.hand(hand))
    separator = screen.say("separator")
    lines = facts[:1]
    for fact in [*facts[1:], *remarks]:
        longer = Text.assemble(lines[-1], separator, fact)
        lines[-1:] = [longer] if longer.cell_len <= screen.console.width else [lines[-1], fact]
    screen.print(Text.assemble(Text("\n").join(lines), style="dim"))


def seen_remark(screen: Screen, question: Question) -> list[Text]:
    seen = question.tiles("seen")
    return [screen.phrase("header.seen", count=len(seen))] if seen else []


def missing_remark(screen: Screen, suit: str | None) -> list[Text]:
    return [screen.phrase("play.missing", suit=screen.say(f"suit.{suit}"))] if suit else []


def show_rule(screen: Screen, title: Text) -> None:
    screen.print()
    screen.print(Rule(Text.assemble(title, style="bold"), style="dim", align="left"))
