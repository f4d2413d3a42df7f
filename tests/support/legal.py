"""Legal shanten by brute force: try every complete hand, nearest first, on every winning tile."""

from tests.support import shapes
from tests.support.hands import make_hand, melded_tiles
from tingpai import MeldKind, score


class TooFarError(Exception):
    """More complete hands would have to be scored than the budget allows."""


def legal_shanten(hand, rules, seen=(), budget=20_000, **context):
    """The fewest exchanges to a legal win, less one; None if there is none."""
    if hand.is_waiting:
        return nearest_wins(hand, rules, seen, budget, **context)[0]
    if shapes.readings(hand.tiles, rules) and is_legal(hand, rules, seen, **context):
        return -1
    after = after_each_discard(hand, rules, seen, budget, **context).values()
    return min((found for found in after if found is not None), default=None)


def after_each_discard(hand, rules, seen=(), budget=20_000, **context):
    return {
        tile: legal_shanten(hand.without_tile(tile), rules, [*seen, tile], budget, **context)
        for tile in set(hand.tiles)
    }


def is_legal(hand, rules, seen, **context):
    """Whether a complete hand wins on its last tile, by discard or by self-draw, with no luck."""
    exposed = [meld for meld in hand.melds if meld.kind is not MeldKind.CONCEALED_KONG]
    last_copy = [*seen, *melded_tiles(exposed)].count(hand.tiles[-1]) == 3
    return any(
        score(hand, rules, self_drawn=self_drawn, last_copy=last_copy, **context).legal
        for self_drawn in (True, False)
    )


def nearest_wins(hand, rules, seen=(), budget=20_000, **context):
    """A waiting hand's legal shanten, and the kinds that can be drawn first on a shortest way."""
    held, gone = shapes.counts_of(hand.tiles), shapes.counts_of(seen)
    room = tuple(max(n - gone[tile], 0) for tile, n in enumerate(shapes.room_in(hand, rules)))
    forms = shapes.forms(hand, rules)
    same_distance = set()
    for exchanges in range(len(hand.tiles) + 2):
        one_further = set()
        for goal in shapes.complete_hands(held, room, forms, exchanges + 1):
            one_further.add(goal)
            if len(one_further) > budget:
                raise TooFarError
        budget -= len(one_further)
        # The last tile is one that is lacking now. Or it is one held now, discarded on the way and
        # drawn again for the sake of the wait, which takes an exchange more and an unseen copy.
        endings = [(goal, t) for goal in one_further for t in range(34) if goal[t] > held[t]]
        endings += [
            (goal, t)
            for goal in same_distance
            for t in range(34)
            if 0 < goal[t] <= held[t] < room[t]
        ]
        drawn = set()
        for goal, last in endings:
            waiting = [t for t in range(34) for _ in range(goal[t] - (t == last))]
            first = {t for t in waiting if waiting.count(t) > held[t]} or {last}
            if first <= drawn:
                continue
            if is_legal(make_hand([*waiting, last], hand.melds), rules, seen, **context):
                drawn |= first
        if drawn:
            return exchanges, sorted(drawn)
        same_distance = one_further
    return None, []
