"""A win that is stated by its total or by its patterns, with no tiles, and what is paid for it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cython
from cython import address, declare

from tingpai.errors import HandError
from tingpai.pickling import may_grow
from tingpai.rules.breakdown import ScoredPattern, UncountedPattern
from tingpai.rules.checks import MAX_VALUE, PATTERN_KEYS
from tingpai.rules.model import Rules
from tingpai.rules.pattern_lists import FOUL_NAMES, check_counts, check_together, replacer_of, shows
from tingpai.rules.score import Score
from tingpai.tiles import SEATS, Seat

# isort: off
from cython.cimports.tingpai.rules.compiled import CompiledRules
from cython.cimports.tingpai.rules.inputs import compiled_form
from cython.cimports.tingpai.rules.layout import MAX_ITEMS, NO_SEAT, Situation, Tally, Verdict
from cython.cimports.tingpai.rules.layout import WinFlag, contains, earn
from cython.cimports.tingpai.rules.payments import settle, settle_foul
from cython.cimports.tingpai.rules.scoring.tally import add_up, clear_tally, judge_tally


@may_grow
@dataclass(frozen=True, slots=True)
class Winner:
    """Who won, and how: all that a payment depends on besides the total."""

    seat: Seat = Seat.E
    discarder: Seat | None = None
    round: Seat = Seat.E
    streak: int = 0
    concealed: bool = False
    robbed: bool = False
    gone: tuple[Seat, ...] = ()  # those who won earlier in the hand, and pay nothing


@dataclass(frozen=True, slots=True)
class StatedWin:
    """As a `Score`, less the tiles."""

    winner: Winner
    total: int
    basic: int
    legal: bool
    limit: bool
    payments: tuple[int, ...]
    uncapped: int
    patterns: tuple[ScoredPattern, ...] = ()
    not_counted: tuple[UncountedPattern, ...] = ()

    @property
    def seat(self) -> Seat:
        return self.winner.seat

    @property
    def round(self) -> Seat:
        return self.winner.round

    @property
    def discarder(self) -> Seat | None:
        return self.winner.discarder


Win = Score | StatedWin


def win_by_total(rules: Rules, total: int | None, winner: Winner) -> StatedWin:
    """`total` is None for a limit hand. All of it is taken to count toward the minimum."""
    if total is None and not has_limit_hands(rules):
        raise HandError("the rules {name} have no limit hands", name=rules.name)
    if total is not None and not 0 <= total <= MAX_VALUE:
        raise HandError("a total is from 0 to {most:,}, not {total}", most=MAX_VALUE, total=total)
    stated = rules.cap if total is None else total
    capped, legal = min(stated, rules.cap or stated), total is None or total >= rules.minimum
    payments = _payments(rules, capped, total is None, winner) if legal else (0,) * len(SEATS)
    return StatedWin(winner, capped, stated, legal, total is None, payments, stated)


def has_limit_hands(rules: Rules) -> bool:
    return any(rule.limit for rule in rules.patterns.values())


def win_by_patterns(rules: Rules, counts: Mapping[str, int], winner: Winner) -> StatedWin:
    """`counts` says how often the hand shows each pattern. A self-draw adds its own."""
    tally = declare(Tally)
    compiled: CompiledRules = compiled_form(rules)
    scoring = address(compiled.book.scoring)
    check_counts(rules, counts)
    shown, self_drawn = dict(counts), winner.discarder is None
    # Flowers that win by themselves end the hand with no winning tile, so nothing is self-drawn.
    by_flowers = [shows([key], "flower_win") or key == "dealt_flower_win" for key in counts]
    if self_drawn and not (scoring.instant_flower_wins and counts and all(by_flowers)):
        is_concealed = winner.concealed or "concealed_hand" in shown
        implied = ["self_drawn", *["fully_concealed_hand"] * is_concealed]
        shown |= {key: 1 for key in implied if key in rules.patterns and key not in shown}
    if sum(shown.values()) >= MAX_ITEMS:
        raise HandError("no hand has so many patterns")
    clear_tally(address(tally))
    for key, count in shown.items():
        for _ in range(0 if replacer_of(key, shown) or key == "chicken_hand" else count):
            earn(scoring, address(tally), PATTERN_KEYS.index(key), 0)
    subtotal = add_up(scoring, address(tally))
    verdict = judge_tally(scoring, address(tally))
    counted = {}
    for key, count in shown.items():
        if contains(subtotal.counted, PATTERN_KEYS.index(key)):
            counted[key] = count
    if not subtotal.basic and "chicken_hand" in rules.patterns:
        counted["chicken_hand"] = 1
    check_together(rules, counts, counted, self_drawn)
    patterns = [_scored(rules, key, count) for key, count in counted.items()]
    patterns.sort(key=_dearest_first)
    # Flowers that win by themselves need no minimum.
    legal = verdict.legal or (scoring.instant_flower_wins and shows(counted, "flower_win"))
    how = Winner(
        winner.seat,
        winner.discarder,
        winner.round,
        winner.streak,
        winner.concealed or shows(shown, "concealment"),
        winner.robbed or "robbing_the_kong" in shown,
        winner.gone,
    )
    return StatedWin(
        how,
        verdict.total,
        verdict.basic,
        bool(legal),
        bool(verdict.limit),
        _payments(rules, verdict.total, verdict.limit, how) if legal else (0,) * len(SEATS),
        sum([each.points * each.count for each in patterns]),
        tuple(patterns),
        tuple([_uncounted(rules, key, shown, counted) for key in counts if key not in counted]),
    )


def _scored(rules: Rules, key: str, count: int) -> ScoredPattern:
    rule = rules.patterns[key]
    points = rules.cap if rule.limit else rule.points
    return ScoredPattern(key, rules.family, points, count, (), rule.bonus)


def _dearest_first(pattern: ScoredPattern) -> tuple[bool, int]:
    return pattern.bonus, -pattern.points


def _uncounted(
    rules: Rules, key: str, shown: Mapping[str, int], counted: Mapping[str, int]
) -> UncountedPattern:
    if key == "chicken_hand":
        return UncountedPattern(key, rules.family, "has-patterns", None, ())
    others = [each for each in (*counted, *shown) if key in rules.patterns[each].excludes]
    other = replacer_of(key, counted) or (others[0] if others else replacer_of(key, shown))
    return UncountedPattern(key, rules.family, "part-of-another", other, ())


def _payments(rules: Rules, total: int, limit: bool, winner: Winner) -> tuple[int, ...]:
    compiled: CompiledRules = compiled_form(rules)
    verdict = declare(Verdict)
    situation = declare(Situation)
    changes = declare("long long[4]")
    if winner.discarder is winner.seat:
        raise HandError("the winner cannot be the discarder")
    if not 0 <= winner.streak <= MAX_VALUE:
        raise HandError("a streak is from 0 to {most:,}", most=MAX_VALUE)
    verdict.total, verdict.limit, verdict.concealed = total, limit, winner.concealed
    situation.seat, situation.streak = winner.seat, winner.streak
    situation.discarder = NO_SEAT if winner.discarder is None else winner.discarder
    situation.flags = WinFlag.BY_SELF_DRAW * (winner.discarder is None)
    situation.flags |= WinFlag.ON_KONG_TILE * winner.robbed
    situation.flags |= sum({WinFlag.HAS_LEFT * 2 ** int(seat) for seat in winner.gone})
    settle(address(compiled.book.payments), address(verdict), address(situation), changes)
    return tuple(changes)


def shared_wins(rules: Rules) -> tuple[int, ...]:
    """How many players may share one discard."""
    return {"first": (), "all": (2, 3), "first-or-three": (3,)}[rules.play.winners]


def settled(wins: Sequence[Win], liable: Sequence[Seat | None]) -> list[int]:
    """Each seat's gain from the wins on one tile. A liable seat pays all of its win."""
    scores, winners = [0] * len(SEATS), [win.seat for win in wins]
    for win, for_all in zip(wins, liable, strict=True):
        for payer in SEATS:
            if payer is not win.seat and (for_all is not None or payer not in winners):
                scores[payer if for_all is None else for_all] += win.payments[payer]
                scores[win.seat] -= win.payments[payer]
    return scores


def foul_payments(rules: Rules, kind: str, offender: Seat, streak: int) -> list[int]:
    """`kind` is a key of a rule file's `[fouls]`."""
    compiled: CompiledRules = compiled_form(rules)
    changes = declare("long long[4]")
    place: cython.int = FOUL_NAMES.index(kind)
    sanction = address(compiled.book.play.sanctions[place])
    settle_foul(address(compiled.book.payments), sanction, offender, streak, changes)
    return list(changes)
