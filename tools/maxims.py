"""Tests the maxims of section 06 of the Hong Kong guide by simulation: `make maxims`.

Four masters play under `hk`. A maxim about what to do is tried both ways from one position, on one
wall. A maxim about what a sign means is counted against the hidden hands.
"""

import json
import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import tingpai as tp
from tingpai.jobs.shards import run_shards
from tingpai.judge.builds import build_of, count_of, shown_by_turn, shown_in, type_of
from tingpai.judge.panel import panel_for
from tingpai.rules.actions import PASS, WIN
from tingpai.tiles import SEATS

OUT = Path("src/tingpai/coach/maxims.json")
GAMES, GAMES_A_SHARD = 12_000, 100
RULES = tp.load_rules("hk")
HONOURS = ("wind", "dragon")

Policy = Callable[[tp.View, tp.Action], bool]  # which actions a plan allows


class Claim(NamedTuple):
    """The figure is said to be above the bar, or below it. The bar may be another figure."""

    unit: str
    is_above: bool
    bar: float | str = 0
    beside: str = ""  # a figure to show with it, where the bar is none


CLAIMS = {
    "honour-pung": Claim("gain", True),
    "stay-concealed": Claim("gain", True),
    "pung-heavy": Claim("gain", True),
    "full-flush": Claim("gain", True),
    "half-flush": Claim("gain", True),
    "at-cap": Claim("gain", True),
    "thin-wall": Claim("gain", True),
    "dealer-wins": Claim("gain", True),
    "quick-win": Claim("gain", True),
    "last-seat": Claim("share", False, "second-seat"),
    "flush-sign": Claim("share", True, 0.5),
    "flush-suit": Claim("share", True, "other-suits"),
    "flush-honours": Claim("share", False, "other-suits"),
    "scattered": Claim("faan", False, "any-win"),
    "dealer-costs": Claim("points", True, "other-costs"),
    "middles": Claim("share", True, 0.5),
    "own-discards": Claim("share", False, 0.001, "other-tiles"),
    "dead-honour": Claim("share", False, 0.001),
    "silent": Claim("share", True, 0.5),
    "silent-draws": Claim("share", True, "melded-draws"),
}


def best(view, allows: Policy = lambda view, action: True):
    """master's choice among those allowed. A win is taken if it is allowed."""
    actions = view.legal_actions()
    allowed = [action for action in actions if allows(view, action)] or actions
    if WIN in allowed or len(allowed) == 1:
        return WIN if WIN in allowed else allowed[0]
    if allowed == actions:
        return panel_for(RULES).choose(view)
    return next(choice.move for choice in tp.advise_view(view) if choice.move in allowed)


def play_on(game, seat, first: Policy, later: Policy):
    game = game.copy()
    game.play(best(game.view(seat), first))
    while (actor := game.to_act) is not None:
        game.play(best(game.view(actor), later) if actor is seat else best(game.view(actor)))
    return game.scores[seat]


def anything(view, action):
    return True


def only(*actions):
    return lambda view, action: action in actions


def for_pungs(view, action):
    if action.kind == "discard":
        return view.hand.tiles.count(action.tile) in (1, 4)
    return action.kind != "chow" and not (action is PASS and _can_pung(view))


def for_chows(view, action):
    return action.kind not in ("pung", "kong") or action.tile.is_honour


def flush_plan(suit, keeps_honours):
    def allows(view, action):
        kept = (suit, *HONOURS * keeps_honours)
        if action.kind == "discard":
            strays = [tile for tile in view.hand.tiles if type_of(tile) not in kept]
            return not strays or action.tile in strays
        return action.meld is None or type_of(action.tile) in kept

    return allows


def _can_pung(view):
    return any(action.kind == "pung" for action in view.legal_actions())


def _scores(view, tile):
    return type_of(tile) == "dragon" or tile in (view.seat.wind, view.round.wind)


def trials(view) -> Iterator[tuple[str, Policy, Policy, bool]]:
    """Each maxim that applies here, what it allows and what it warns of, and whether that lasts."""
    hand, actions, turn = view.hand, view.legal_actions(), len(view.discards(view.seat))
    tiles = [*hand.tiles, *(tile for meld in hand.melds for tile in meld.tiles)]
    suit = max("mps", key=lambda each: count_of(tiles, each))
    length, honours = count_of(tiles, suit), count_of(tiles, *HONOURS)
    paired = {tile for tile in tiles if tiles.count(tile) > 1}
    if WIN in actions:
        if tp.advise_view(view)[0].reason.total == 1:
            declines = lambda view, action: action is not WIN  # noqa: E731
            if view.seat is SEATS[0]:
                yield "dealer-wins", only(WIN), declines, False
            elif any(_flush_suit(shown_in(view, s)) for s in SEATS if s is not view.seat):
                yield "quick-win", only(WIN), declines, False
    elif view.offer is not None:
        pungs, chows = ([a for a in actions if a.kind == kind] for kind in ("pung", "chow"))
        if pungs and _scores(view, view.offer) and hand.tiles.count(view.offer) == 2:
            yield "honour-pung", only(*pungs), only(PASS), False
        has_floor = any(_scores(view, tile) for tile in paired) or any(
            (int(str(flower)[0]) - 1) % 4 == view.seat for flower in hand.flowers
        )
        if chows and not (hand.melds or has_floor) and length + honours < 10:
            now = tp.shanten(hand, RULES)
            faster = [c.move for c in tp.advise_view(view) if c.move in chows and c.shanten < now]
            if faster:
                yield "stay-concealed", only(PASS), only(*faster), False
    else:
        if turn < 3 and not hand.melds and len(paired) >= 4:
            yield "pung-heavy", for_pungs, for_chows, True
        open_honours = any(meld.tile.is_honour for meld in hand.melds)
        if turn < 10 and length + honours >= 13 and honours >= 2 and not open_honours:
            full, half = flush_plan(suit, False), flush_plan(suit, True)
            if length >= 10:
                yield "full-flush", full, half, True
            elif any(tile.is_honour for tile in paired):
                yield "half-flush", half, full, True
        if tp.shanten(hand, RULES) == 0:
            yield from _wait_trials(view)


def _wait_trials(view):
    found = tp.waits(view.hand, RULES, seen=view.seen, seat=view.seat, round=view.round)
    ready = []
    for action in (each for each in view.legal_actions() if each.kind == "discard"):
        live = [w for w in found.discards[action.tile].waits if w.left and w.legal_on_discard]
        if outs := sum(wait.left for wait in live):
            ready.append((outs, sum(w.left * w.discard_basic for w in live) / outs, action))
    if ready:
        widest, dearest = max(ready, key=lambda r: r[:2]), max(ready, key=lambda r: (r[1], r[0]))
        if dearest[0] < widest[0] and widest[1] >= RULES.cap:
            yield "at-cap", only(widest[2]), only(dearest[2]), False
        elif dearest[0] < widest[0] and view.draws_left <= 6:
            yield "thin-wall", only(widest[2]), only(dearest[2]), False


def _flush_suit(shown):
    """The guide's sign: two chows of one suit and an honour pung."""
    suits = [type_of(tile) for tile in shown.chows]
    is_sign = len(shown.melds) == 3 and len(suits) == 2 and count_of(shown.pungs, *HONOURS)
    return suits[0] if is_sign and suits[0] == suits[1] else None


def dangers(game, viewer) -> Iterator[tuple[str, float]]:
    """Whether the next player would win on each kind of tile, if it were discarded now."""
    seat = viewer.after(1)
    view, hand = game.view(viewer), game.hand(seat)
    shown, is_waiting = shown_in(view, seat), tp.shanten(hand, RULES) == 0
    waits = tp.useful_tiles(hand, RULES) if is_waiting else ()
    context = {"seat": seat, "round": game.round}
    wins = {tile for tile in waits if tp.score(hand, RULES, win=tile, **context).legal}
    suit, seen = _flush_suit(shown), view.seen
    for tile in set(view.hand.tiles):
        if suit:
            kind = "flush-suit" if type_of(tile) == suit else "other-suits"
            yield "flush-honours" if tile.is_honour else kind, tile in wins
        if wins:
            yield "own-discards" if tile in shown.discards else "other-tiles", tile in wins
        if wins and tile.is_honour and seen.count(tile) == 3:
            yield "dead-honour", tile in wins


def signs(game) -> Iterator[tuple[str, float]]:
    winners = [win.seat for win in game.wins]
    yield from (("second-seat", SEATS[1] in winners), ("last-seat", SEATS[3] in winners))
    for win in game.wins:
        turns = list(shown_by_turn(game.events, win.seat, game.round))
        keys = {pattern.key for pattern in win.patterns}
        yield "any-win", win.total
        if win.discarder is not None and win.discarder is not SEATS[0]:
            cost = -win.payments[win.discarder]
            yield "dealer-costs" if win.seat is SEATS[0] else "other-costs", cost
        if any(map(_flush_suit, turns)):
            yield "flush-sign", build_of(win).kind == "flush"
        types = {type_of(meld.tile) for meld in turns[-1].melds} if turns else set()
        if len(types) > 1 and not types & {*HONOURS} and turns[-1].chows:
            yield "scattered", win.total
        middles = (
            [not t.is_honour and 4 <= t.rank <= 6 for t in turns[-1].discards] if turns else []
        )
        if any(all(middles[first : first + 3]) for first in range(min(len(middles) - 2, 6))):
            yield "middles", "all_terminals_and_honors" in keys
        for shown in islice(turns, 7, 8):
            yield "melded-draws" if shown.melds else "silent-draws", win.discarder is None
            if not shown.melds:
                yield "silent", bool(keys & {"three_concealed_pungs", "seven_pairs", "all_pungs"})


def play_shard(seed):
    """For each figure and each game that has a case of it: the sum, and the number of cases."""
    random, found = Random(f"maxims {seed}"), defaultdict(list)
    for number in range(GAMES_A_SHARD):
        game = tp.Game(RULES, random.getrandbits(64), round=random.choice(SEATS))
        cases, tried = defaultdict(list), set()
        while (seat := game.to_act) is not None:
            view = game.view(seat)
            for name, follows, defies, lasts in trials(view):
                # These are common and slow, so every other game does without them.
                is_spared = name in ("full-flush", "half-flush") and number % 2
                if name not in tried and not is_spared:
                    tried.add(name)
                    ends = [
                        play_on(game, seat, p, p if lasts else anything) for p in (follows, defies)
                    ]
                    cases[name].append(ends[0] - ends[1])
            for name, value in dangers(game, seat) if view.offer is None else ():
                cases[name].append(value)
            game.play(best(view))
        for name, value in signs(game):
            cases[name].append(value)
        for name, values in cases.items():
            found[name].append((sum(values), len(values)))
    return found


def estimate(games):
    """The mean, its 95% margin with each game as one case, and the number of cases."""
    cases = sum(count for _, count in games)
    mean = sum(total for total, _ in games) / max(cases, 1)
    spread = math.sqrt(sum((total - mean * count) ** 2 for total, count in games))
    return mean, 1.96 * spread / cases if len(games) >= 30 else math.inf, cases


def results(found):
    for name, claim in CLAIMS.items():
        mean, margin, cases = estimate(found[name])
        is_figure = isinstance(claim.bar, str)
        bar, its_margin, _ = estimate(found[claim.bar]) if is_figure else (claim.bar, 0, 0)
        beside = bar if is_figure else estimate(found[claim.beside])[0] if claim.beside else None
        lead = (mean - bar) * (1 if claim.is_above else -1)
        is_clear = abs(lead) > math.hypot(margin, its_margin)
        yield (
            name,
            {
                "verdict": "unclear" if not is_clear else "holds" if lead > 0 else "fails",
                "unit": claim.unit,
                "figure": round(mean, 4),
                "margin": round(margin, 4) if margin < math.inf else None,
                "beside": beside and round(beside, 4),
                "cases": cases,
            },
        )


def simulate(games, workers=None):
    found = defaultdict(list)
    for part in run_shards(play_shard, range(games // GAMES_A_SHARD), workers):
        for name, rows in part.items():
            found[name] += rows
    return {"games": games, "maxims": dict(results(found))}


if __name__ == "__main__":
    from tools import maxims  # so that the workers can find its functions

    text = json.dumps(maxims.simulate(int(sys.argv[1]) if sys.argv[1:] else GAMES), indent=1)
    OUT.write_text(text + "\n")
