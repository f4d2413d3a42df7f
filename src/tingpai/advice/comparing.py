"""What separates two choices, as data. Each difference is a fact of the position."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from tingpai.advice.facts import Draft, Target, TilesLeft
from tingpai.rules.actions import Action, ActionKind
from tingpai.rules.model import Rules
from tingpai.tiles import FIRST_HONOUR, RANKS, TILES, Seat, Tile

DifferenceKind = Literal[
    "safety",  # its discard is much less likely to deal in, or it needs none
    "short-wait",  # the other waits on `tiles`, and none of them reaches the minimum
    "self-draw",  # both are ready, but the other only on a self-draw
    "distance",  # it is nearer to a legal win
    "plan",  # the other's discard is a part of `target`
    "claim-fits",  # its meld is a part of `target`
    "claim-spoils",  # the other's meld has no place in `target`
    "useful",  # it is as near, with more tiles that help: `tiles` help it alone
    "suit",  # the other discards one of the `counts[0]` tiles that suit the flush `key`
    "pairs",  # the other breaks one of the `counts[0]` pairs, which suit `key`
    "concealed",  # the other opens the hand, which loses the pattern `key`
    "kong",  # it draws again
    "declaration",  # it earns the bonus
    "honour",  # the other discards an honour whose pung would score `key`
    "neighbours",  # the loose tile that it keeps has more unseen tiles to join, by `counts`
    "value",  # its main plan, `target`, scores more
    "chance",  # it wins more often, and none of the above says why
]

_CLAIMS = (ActionKind.CHOW, ActionKind.PUNG)
_LEAST_RISK_GAP, _RISK_RATIO = 0.005, 1.4
_MAIN_SHARE = 0.15  # of the ways, for a plan to be worth naming
_MORE = 1.1  # the ratio from which one count is called larger
_DEARER = 1.24
_CONCEALED = ("concealed_hand", "fully_concealed_hand")
_LIKELIER, _LEAST_CHANCE_GAP = 1.03, 0.015
_FLUSH_SHARE, _MANY_PAIRS = 0.62, 4
# Against the better choice, the smaller matters would only distract.
_SLIGHT = ("honour", "neighbours", "suit", "pairs", "kong", "chance")
_RISK_TO_MENTION = 0.025


class Standpoint(NamedTuple):
    """The position before either choice."""

    rules: Rules
    seat: Seat
    round: Seat
    is_concealed: bool
    held: bytes  # the loose copies of each kind
    melded: bytes
    unseen: TilesLeft


class Difference(NamedTuple):
    """A point in which `own` beats `other`."""

    kind: DifferenceKind
    own: Draft
    other: Draft
    tiles: tuple[Tile, ...] = ()
    target: Target | None = None
    key: str = ""
    counts: tuple[int, int] = (0, 0)


class Comparison(NamedTuple):
    """`equals` are further choices that are as good as the `better`."""

    better: Draft
    worse: Draft
    standpoint: Standpoint
    is_level: bool
    equals: tuple[Action, ...] = ()
    was_asked_for: bool = False

    def differences(self) -> tuple[list[Difference], list[Difference]]:
        """Those for the better choice, and those for the worse; each with the largest first."""
        sides = (self.better, self.worse), (self.worse, self.better)
        first, second = (_advantages(*side, self.standpoint) for side in sides)
        if first and not self.is_level:
            second = [each for each in second if _is_weighty(each)]
        return first, second


def _is_weighty(found: Difference) -> bool:
    if found.kind == "safety":
        return found.other.risk is not None and found.other.risk.chance >= _RISK_TO_MENTION
    return found.kind not in _SLIGHT


def _advantages(own: Draft, other: Draft, standpoint: Standpoint) -> list[Difference]:
    """The gap in points is split in two: what the discards' risks explain, and the hands."""
    of_risk = _at_risk(other) - _at_risk(own)
    of_hand = own.expected_points - other.expected_points - of_risk
    is_likelier = own.win_chance > _LIKELIER * other.win_chance
    finders = (*_SPEED, *_WORTH) if is_likelier else (*_WORTH, *_SPEED)
    found = [each for find in finders for each in find(own, other, standpoint)]
    is_unexplained = all(each.kind in ("value", "concealed") for each in found)
    if is_likelier and is_unexplained and own.win_chance - other.win_chance > _LEAST_CHANCE_GAP:
        found.insert(0, Difference("chance", own, other))
    safety = list(_safety(own, other))
    return safety + found if of_risk > of_hand else found + safety


def _at_risk(choice: Draft) -> float:
    risk = choice.risk
    return risk.chance * (risk.cost + max(choice.expected_points, 0)) if risk else 0.0


def _safety(own: Draft, other: Draft) -> Iterator[Difference]:
    chance = own.risk.chance if own.risk else 0.0
    if other.risk and other.risk.chance > max(chance + _LEAST_RISK_GAP, _RISK_RATIO * chance):
        yield Difference("safety", own, other)


def _nearness(own: Draft, other: Draft, _: Standpoint) -> Iterator[Difference]:
    near, far = own.legal_shanten, other.legal_shanten
    if near is None:
        return
    live = tuple(tile for tile, left in other.useful.items() if left)
    if other.shanten == 0 and far != 0 and live and not (own.shanten == 0 and near):
        yield Difference("short-wait", own, other, live)
    elif far is None or near < far:
        yield Difference("distance", own, other)
    elif near == far == 0 and other.self_draw_only and not own.self_draw_only:
        yield Difference("self-draw", own, other)


def _useful(own: Draft, other: Draft, _: Standpoint) -> Iterator[Difference]:
    ours, theirs = own.legal_useful, other.legal_useful
    if ours and theirs is not None and own.legal_shanten == other.legal_shanten:
        counts = sum(ours.values()), sum(theirs.values())
        only = tuple(tile for tile, left in ours.items() if left and tile not in theirs)
        if only and counts[0] > _MORE * counts[1]:
            yield Difference("useful", own, other, only, counts=counts)


def _plans(own: Draft, other: Draft, _: Standpoint) -> Iterator[Difference]:
    shares = {target.key: target.share for target in other.targets}
    for target in own.aims:
        if not target.key or target.share < _MAIN_SHARE:
            continue
        is_weaker = shares.get(target.key, 0) < target.share / 2
        if own.move.kind in _CLAIMS and own.then_discard not in target.missing:
            yield Difference("claim-fits", own, other, target=target)
        elif other.move.kind in _CLAIMS and other.move.meld and is_weaker:
            if other.move.meld.tiles in target.groups or target.key in _CONCEALED:
                continue
            yield Difference("claim-spoils", own, other, target=target)
        elif is_weaker and other.discard and _needs(target, other.discard, own):
            yield Difference("plan", own, other, target=target)
        else:
            continue
        return


def _needs(target: Target, tile: Tile, own: Draft) -> bool:
    is_used = any(tile in group for group in target.groups)
    return is_used and tile not in target.spare and tile is not own.discard


def _leanings(own: Draft, other: Draft, standpoint: Standpoint) -> Iterator[Difference]:
    """Toward a flush or toward pairs, which may be too far off for the search to list."""
    kept, thrown, patterns = other.discard, own.discard, standpoint.rules.patterns
    if not (kept and thrown and own.move.kind is other.move.kind is ActionKind.DISCARD):
        return
    held, melded = standpoint.held, standpoint.melded
    for first in (
        range(0, RANKS * len(standpoint.rules.suits), RANKS) if "half_flush" in patterns else ()
    ):
        suit = range(first, first + RANKS)
        if thrown.is_honour or thrown in suit or not (kept.is_honour or kept in suit):
            continue
        loose, shown = (
            sum(each[first : suit.stop] + each[FIRST_HONOUR:]) for each in (held, melded)
        )
        if shown == sum(melded) and loose + shown >= _FLUSH_SHARE * (sum(held) + shown):
            counts = loose + shown, 0
            yield Difference("suit", own, other, (TILES[first],), key="half_flush", counts=counts)
            return
    pairs = len(held) - held.count(0) - held.count(1)
    key = "seven_pairs" if "seven_pairs" in patterns and not any(melded) else "all_pungs"
    if pairs >= _MANY_PAIRS and held[kept] == 2 and held[thrown] == 1 and key in patterns:
        yield Difference("pairs", own, other, key=key, counts=(pairs, 0))


def _loose_tiles(own: Draft, other: Draft, standpoint: Standpoint) -> Iterator[Difference]:
    """Of two lone tiles, which is better kept."""
    kept, thrown = other.discard, own.discard
    if not (kept and thrown and own.move.kind is other.move.kind is ActionKind.DISCARD):
        return
    if not own.legal_shanten:
        return
    key, copies = _honour_pattern(kept, standpoint), standpoint.held[kept]
    if key and not _honour_pattern(thrown, standpoint) and copies + standpoint.unseen[kept] >= 3:
        yield Difference("honour", own, other, key=key, counts=(copies, standpoint.unseen[kept]))
    elif own.legal_shanten == other.legal_shanten and copies == standpoint.held[thrown] == 1:
        first, second = (_joining(tile, standpoint) for tile in (kept, thrown))
        if first > _MORE * second and _is_lone(thrown, standpoint):
            yield Difference("neighbours", own, other, counts=(first, second))


def _near(tile: Tile) -> Sequence[Tile]:
    first = tile - tile % RANKS
    return [tile] if tile.is_honour else TILES[max(tile - 2, first) : min(tile + 3, first + RANKS)]


def _joining(tile: Tile, standpoint: Standpoint) -> int:
    return sum(standpoint.unseen[each] for each in _near(tile))


def _is_lone(tile: Tile, standpoint: Standpoint) -> bool:
    return sum(standpoint.held[each] for each in _near(tile)) == 1


def _honour_pattern(tile: Tile, standpoint: Standpoint) -> str:
    if not tile.is_honour:
        return ""
    name = str(tile)
    fitting = {
        "dragon_pung": name in "CFP",
        "double_wind": name == str(standpoint.seat) == str(standpoint.round),
        "seat_wind": name == str(standpoint.seat),
        "prevalent_wind": name == str(standpoint.round),
    }
    return next((key for key in fitting if fitting[key] and key in standpoint.rules.patterns), "")


def _bonuses(own: Draft, other: Draft, standpoint: Standpoint) -> Iterator[Difference]:
    kind, others = own.move.kind, other.move.kind
    if kind is ActionKind.DECLARE and others is not kind:
        yield Difference("declaration", own, other)
    if kind is ActionKind.KONG and others is not kind:
        yield Difference("kong", own, other)
    key = next((key for key in _CONCEALED if key in standpoint.rules.patterns), "")
    if key and kind is ActionKind.PASS and standpoint.is_concealed:
        yield Difference("concealed", own, other, key=key)


def _value(own: Draft, other: Draft, _: Standpoint) -> Iterator[Difference]:
    if own.aims and other.targets and own.aims[0] is own.targets[0]:
        ours, theirs = own.targets[0], other.targets[0]
        if ours.key not in (None, theirs.key) and ours.total > _DEARER * theirs.total:
            yield Difference("value", own, other, target=ours)


_Finder = Callable[[Draft, Draft, Standpoint], Iterator[Difference]]
_SPEED: tuple[_Finder, ...] = (_nearness, _plans, _useful, _leanings, _loose_tiles)
_WORTH: tuple[_Finder, ...] = (_value, _bonuses)
