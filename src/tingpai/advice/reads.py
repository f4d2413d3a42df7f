"""What each opponent is probably building, and whether to push or to fold."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from tingpai.advice.results import Choice, Clue, Read
from tingpai.judge.builds import (
    OPENING,
    Build,
    Shown,
    chances,
    count_of,
    fit_together,
    middles,
    shown_in,
    total_key,
    type_of,
)
from tingpai.judge.value.choosing import builds_model_for
from tingpai.rules.actions import ActionKind
from tingpai.rules.stated import Winner, win_by_total
from tingpai.table.game import View
from tingpai.tiles import Seat, Tile

StanceKind = Literal["push", "sidestep", "fold", "safe"]

_WORTH_NAMING = 0.25
_MOST_CLUES = 2
_SAFEST_SHOWN = 3
_DANGER = 0.02  # a discard's chance of dealing in
_STILL_ALIVE = 0.1  # a hand's chance of winning


class Stance(NamedTuple):
    """`other` is the safest discard where the best is not, and else the boldest."""

    kind: StanceKind
    best: Choice
    other: Choice


def named_reads(view: View, seat: Seat) -> tuple[Read, ...]:
    """The builds that are likely and that something on the table points to; the likeliest first."""
    rules, shown = view.rules, shown_in(view, seat)
    model, found = builds_model_for(rules), []
    for build, chance in chances(model, shown, rules).items() if model else ():
        if chance >= _WORTH_NAMING and (clues := tuple(_evidence(build, shown))[:_MOST_CLUES]):
            total = max(int(model.get(total_key(build.kind), 0)), rules.minimum)
            win = win_by_total(rules, total, Winner(seat, view.seat, view.round, view.streak))
            found.append(Read(*build, chance, clues, win.total, -win.payments[view.seat]))
    return tuple(sorted(found, key=lambda read: -read.chance))


def _evidence(build: Build, shown: Shown) -> Iterator[Clue]:
    kind, suit = build
    discards, melded = shown.discards, [meld.tile for meld in shown.melds]
    fitting = [(a, b) for a, b in combinations(shown.chows, 2) if fit_together(a, b)]
    if kind == "flush" and count_of(melded, suit):
        yield Clue("suit-melds", count_of(melded, suit))
    if kind == "run" and any(type_of(a) == type_of(b) == suit for a, b in fitting):
        yield Clue("suit-chows", count_of(shown.chows, suit))
    if suit and len(discards) >= 3 and 5 * count_of(discards, suit) < len(discards):
        few = count_of(discards, suit)
        yield Clue("few-discards" if few else "no-discard", few, len(discards))
    if kind == "mixed" and any(type_of(a) != type_of(b) for a, b in fitting):
        yield Clue("crossing-chows", len(shown.chows))
    if kind == "pungs" and shown.pungs:
        yield Clue("only-pungs", len(shown.pungs))
    if kind == "types" and len(melded) > 1:
        yield Clue("types", len(melded))
    if kind in ("honours", "types") and shown.scoring_pungs:
        yield Clue("scoring-pung", tile=shown.scoring_pungs[0])
    if kind in ("pairs", "singles") and len(discards) >= OPENING:
        yield Clue("concealed", among=len(discards))
    early = middles(discards[:OPENING])
    if kind in ("flush", "pungs", "pairs", "singles") and len(early) >= 3:
        yield Clue("early-middles", len(early), len(discards[:OPENING]))


def safest_against(view: View, deal_in: Mapping[Tile, float]) -> tuple[Tile, ...]:
    return tuple(sorted(set(view.hand.tiles), key=lambda t: (deal_in[t], t))[:_SAFEST_SHOWN])


def stance_of(choices: Sequence[Choice]) -> Stance | None:
    """None unless a discard is to be chosen, and one that the hand could spare is dangerous."""
    best = choices[0]
    kinds = ActionKind.DISCARD, ActionKind.DECLARE
    risks = {id(each): each.risk.chance for each in choices if each.risk and each.action in kinds}
    if id(best) not in risks or max(risks.values()) < _DANGER:
        return None
    discards = [choice for choice in choices if id(choice) in risks]
    safest = min(discards, key=lambda choice: risks[id(choice)])
    boldest = max(discards, key=lambda choice: choice.win_chance)
    risk = risks[id(best)]
    if risk >= max(_DANGER, 2 * risks[id(safest)]) and best.win_chance > safest.win_chance:
        return Stance("push", best, safest)
    if risks[id(boldest)] >= max(_DANGER, 2 * risk):
        return Stance("sidestep" if best.win_chance >= _STILL_ALIVE else "fold", best, boldest)
    return Stance("safe", best, safest) if risk < _DANGER / 2 else None
