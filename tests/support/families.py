"""Slow scorers for the Hong Kong, Korean and Taiwanese tables, stated rule by rule.

They use nothing of the product but its `Hand`, and try every split of the tiles with the winning
tile in every group. Each returns the best outcome, or None for a hand that is not complete.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache

from tests.support.hands import Win, complete_tiles, make_hand, melded_tiles
from tingpai import Meld, MeldKind
from tingpai.tiles import TILES

WINDS, DRAGONS = {27, 28, 29, 30}, {31, 32, 33}
HONOURS = WINDS | DRAGONS
TERMINALS = {0, 8, 9, 17, 18, 26}
ONE_DOT, FIVE_DOTS, NINE_DOTS = 9, 13, 17
HALF_SPICY = (1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384)


@dataclass(frozen=True, order=True)
class Outcome:
    legal: bool
    limit: bool
    total: int
    payments: tuple


@cache
def splits(tiles):
    """Every way to make sets and one pair of sorted tiles."""
    if not tiles:
        return [()]
    first = tiles[0]
    groups = [(first,) * 3] + [(first,) * 2] * (len(tiles) % 3 == 2)
    groups += [(first, first + 1, first + 2)] * (first < 27 and first % 9 <= 6)
    found = []
    for group in groups:
        if not Counter(group) - Counter(tiles):
            rest = tuple(sorted((Counter(tiles) - Counter(group)).elements()))
            found += [(group, *others) for others in splits(rest)]
    return found


class Way:
    """One split of a win, with the winning tile in the group `last`."""

    def __init__(self, win, shape, groups=(), last=()):
        given, melds = win.context, win.hand.melds
        self.shape, self.last, self.loose = shape, last, [int(tile) for tile in win.hand.tiles]
        self.tile = self.loose[-1]
        self.tiles = self.loose + melded_tiles(melds)
        self.kinds = set(self.tiles)
        self.seat, self.round, self.drawn = given["seat"], given["round"], given["self_drawn"]
        self.discarder, self.streak, self.luck = given["discarder"], given["streak"], given["luck"]
        self.last_tile = given["last_tile"]
        self.replacement = given["kong_tile"] and self.drawn
        self.robbed = given["kong_tile"] and not self.drawn
        self.first_turn = "first-turn" in self.luck
        self.flowers = {tile - 33 for tile in given["flowers"]}
        self.own_flowers = self.flowers & {self.seat + 1, self.seat + 5}
        self.flower_sets = [four for four in ({1, 2, 3, 4}, {5, 6, 7, 8}) if four <= self.flowers]

        self.kongs = sum(len(meld.tiles) == 4 for meld in melds)
        self.hidden_kongs = sum(meld.kind is MeldKind.CONCEALED_KONG for meld in melds)
        self.claimed = len(melds) - self.hidden_kongs
        sets = [group for group in (*groups, *(meld.tiles for meld in melds)) if len(group) > 2]
        self.pair = next((group[0] for group in groups if len(group) == 2), None)
        self.pungs = {group[0] for group in sets if group[0] == group[1]}
        self.chows = {group[0] for group in sets if group[0] != group[1]}
        self.hidden_pungs = sum(len(group) == 3 and group[0] == group[1] for group in groups)
        self.hidden_pungs -= last == (self.tile,) * 3 and not self.drawn
        self.all_pungs = shape == "sets" and not self.chows
        self.all_chows = shape == "sets" and not self.pungs

        suits = {tile // 9 for tile in self.kinds - HONOURS}
        self.half_flush = len(suits) == 1 and bool(self.kinds & HONOURS)
        self.full_flush = len(suits) == 1 and not self.kinds & HONOURS
        self.ends_only = self.kinds <= TERMINALS | HONOURS
        self.dragons, self.winds = len(self.pungs & DRAGONS), len(self.pungs & WINDS)
        self.seat_wind, self.round_wind = (27 + w in self.pungs for w in (self.seat, self.round))
        self.little_dragons = self.dragons == 2 and self.pair in DRAGONS
        self.little_winds = self.winds == 3 and self.pair in WINDS
        gates = Counter(self.tile // 9 * 9 + rank for rank in (0, 0, *range(9), 8, 8))
        self.gates = self.full_flush and not melds and not gates - Counter(self.loose)
        self.nine_sided = self.gates and gates == Counter(self.loose[:-1])


def ways(win, shapes=()):
    loose = tuple(sorted(map(int, win.hand.tiles)))
    for groups in splits(loose):
        for last in set(groups):
            if win.hand.tiles[-1] in last:
                yield Way(win, "sets", groups, last)
    if "pairs" in shapes and list(Counter(loose).values()) == [2] * 7:
        yield Way(win, "pairs")
    if "orphans" in shapes and set(loose) == TERMINALS | HONOURS:
        yield Way(win, "orphans")


def outcome(way, legal, limit, total, owed):
    """`owed` gives what a seat pays the winner."""
    paid = [-owed(seat) if legal and seat != way.seat else 0 for seat in range(4)]
    paid[way.seat] = -sum(paid)
    return Outcome(legal, limit, total, tuple(paid))


def _hong_kong_basics(way):
    """The faan that all three tables count alike."""
    winds = way.seat_wind + way.round_wind
    return way.drawn + winds + way.robbed + 3 * way.half_flush


def _hong_kong_limit(way):
    opening = way.first_turn and (way.seat == 0 or way.discarder == 0)
    return way.shape == "orphans" or way.kongs == 4 or opening


def hk(win):
    def judge(way):
        limit = _hong_kong_limit(way) or way.gates or bool(way.flower_sets)
        faan = _hong_kong_basics(way) + way.dragons + len(way.own_flowers)
        faan += way.last_tile + way.replacement + 7 * way.full_flush
        faan += 3 if way.shape == "pairs" else not way.claimed
        faan += 4 if way.ends_only else 3 * way.all_pungs
        faan += 2 * (way.hidden_pungs + way.hidden_kongs >= 3)
        total = 5 if limit else min(faan, 5)

        def owed(seat):
            doubles = (way.drawn or seat == way.discarder) + (0 in (seat, way.seat))
            return (64 if limit else 2**total) * 2**doubles

        return outcome(way, total >= 1, limit, total, owed)

    return max(map(judge, ways(win, ("pairs", "orphans"))), default=None)


def hk_association(win):
    def judge(way):
        limit = (
            _hong_kong_limit(way)
            or "second-kong" in way.luck
            or way.hidden_pungs == 4
            or way.little_winds
            or way.winds == 4
            or way.kinds <= HONOURS
            or way.kinds <= TERMINALS
            or way.nine_sided
            or (way.gates and way.drawn)
        )
        faan = _hong_kong_basics(way) + way.dragons + way.all_chows + way.replacement
        faan += (not way.claimed and not way.hidden_kongs) + (way.last_tile and way.drawn)
        faan += way.ends_only + 3 * way.all_pungs + 7 * way.full_flush
        faan += 3 * way.little_dragons + 5 * (way.dragons == 3)
        total = 10 if limit else min(faan, 10)
        whole = dict(enumerate((32, 64, 96, 128, 192, 256, 384, 512), 3)).get(total)

        def owed(seat):
            return whole // 2 if way.drawn else whole * (seat == way.discarder)

        return outcome(way, total >= 3, limit, total, owed)

    return max(map(judge, ways(win, ("orphans",))), default=None)


def hk_common(win):
    def paid(way, limit, total):
        def owed(seat):
            return HALF_SPICY[total] * (2 if way.drawn else 4 * (seat == way.discarder))

        return outcome(way, total >= 3, limit, total, owed)

    def judge(way):
        limit = _hong_kong_limit(way) or way.winds == 4
        four_hidden = way.hidden_pungs + way.hidden_kongs == 4
        faan = _hong_kong_basics(way) + way.all_chows + way.last_tile + 3 * way.little_winds
        faan += 8 if way.dragons == 3 else 5 if way.little_dragons else way.dragons
        faan += 8 if "second-kong" in way.luck else way.replacement
        faan += 10 if way.gates else 7 * way.full_flush
        faan += 8 if four_hidden else not way.claimed and not way.gates
        if way.kinds <= HONOURS or way.kinds <= TERMINALS:
            faan += 10
        else:
            faan += way.ends_only + 3 * (way.all_pungs and not four_hidden)
        faan += not way.flowers
        faan += 2 * len(way.flower_sets) + len(way.own_flowers.difference(*way.flower_sets))
        return paid(way, limit, 13 if limit else min(faan, 13))

    found = [judge(way) for way in ways(win, ("orphans",))]
    way = Way(win, "flowers")
    if way.drawn and len(way.flowers) >= 7:
        found.append(paid(way, False, 3 if len(way.flowers) == 7 else 8))
    return max(found, default=None)


def korean(win):
    def judge(way):
        hidden = way.hidden_pungs + way.hidden_kongs
        always_concealed = way.shape == "pairs" or hidden == 4 or way.nine_sided or way.first_turn
        basic = int(not way.claimed and not always_concealed)
        basic += not way.claimed and way.drawn and not way.first_turn
        basic += way.all_chows and not way.drawn and way.pair not in {27 + way.seat, *DRAGONS}
        basic += not way.kinds & (TERMINALS | HONOURS)
        basic += 8 if way.dragons == 3 else 4 if way.little_dragons else way.dragons
        basic += 12 if way.winds == 4 else way.seat_wind + way.round_wind + 8 * way.little_winds
        basic += 2 * way.half_flush + (24 if way.nine_sided else 8 * way.full_flush)
        basic += 2 * (way.all_pungs and hidden < 4 and way.winds < 4)
        basic += 2 * any({first, first + 3, first + 6} <= way.chows for first in (0, 9))
        basic += {3: 4, 4: 8}.get(hidden, 0) + 4 * (way.shape == "pairs") + 16 * way.first_turn
        basic += 12 if way.kinds <= HONOURS else 8 * way.ends_only
        bonus = ("declared" in way.luck) + way.tiles.count(way.tile) + 5 * way.robbed
        bonus += 8 if len(way.flowers) == 4 else len(way.flowers)
        bonus += way.replacement * (8 if way.tile == FIVE_DOTS else 5)
        bonus += way.last_tile * (8 if way.tile == (ONE_DOT if way.drawn else NINE_DOTS) else 5)

        def owed(seat):
            ante = 10 if way.drawn and not way.claimed else 5
            return (ante + basic + bonus) * (way.drawn or seat == way.discarder)

        return outcome(way, basic >= 2, False, basic + bonus, owed)

    return max(map(judge, ways(win, ("pairs",))), default=None)


def taiwanese(win):
    waiting = [int(tile) for tile in win.hand.tiles[:-1]]
    waits = sum(bool(splits(tuple(sorted([*waiting, tile])))) for tile in range(34))

    def paid(way, tai):
        def owed(seat):
            dealer_tai = (2 * way.streak + 1) * (0 in (seat, way.seat))
            return (5 + tai + dealer_tai) * (way.drawn or seat == way.discarder)

        return outcome(way, True, False, tai, owed)

    def judge(way):
        heavenly = way.first_turn and way.seat == 0
        all_melded = way.claimed == 5 and not way.drawn
        tai = way.drawn + way.robbed + (way.last_tile and way.drawn)
        if way.first_turn:
            tai += 24 if heavenly else 16
        elif not way.claimed:
            tai += way.drawn
            early = "ready-from-first-discard" in way.luck
            tai += 16 if "ready-from-deal" in way.luck else 8 if early else 1
        tai += (way.replacement or "flower-tile" in way.luck) and not heavenly
        tai += 2 if all_melded else waits == 1 and not heavenly
        others = [tile for tile in way.last if tile != way.tile]
        two_sided = len(others) == 2 and others[1] - others[0] == 1 and not set(others) & TERMINALS
        tai += 2 * (way.all_chows and two_sided and way.claimed > 0 and not way.drawn)
        tai += {3: 2, 4: 5, 5: 8}.get(way.hidden_pungs + way.hidden_kongs, 0) + 4 * way.all_pungs
        tai += 4 * way.half_flush + 8 * way.full_flush + 16 * (way.kinds <= HONOURS)
        tai += 8 if way.dragons == 3 else 4 if way.little_dragons else way.dragons
        tai += 16 if way.winds == 4 else 8 if way.little_winds else way.seat_wind + way.round_wind
        return paid(way, tai + len(way.own_flowers) + len(way.flower_sets))

    found = [judge(way) for way in ways(win)]
    way = Way(win, "flowers")
    if way.drawn and len(way.flowers) == 8:
        found.append(paid(way, 8))
    if not found and not way.drawn and len(way.flowers) >= 7 and not way.robbed:
        found.append(paid(way, 8))  # seven rob one
    return max(found, default=None)


ORACLES = {
    "hk": hk,
    "hk-association": hk_association,
    "hk-common": hk_common,
    "korean": korean,
    "taiwanese": taiwanese,
}


def family_win(rng, rules):
    """A hand that fits the rules and is mostly complete, in any circumstances that can occur."""
    while True:
        loose, melds = complete_tiles(rng, rules.sets)
        suits = sorted({tile // 9 for tile in loose + melded_tiles(melds) if tile < 27})
        if len(suits) <= len(rules.suits):
            break
    if "s" not in rules.suits:
        moved = {
            9 * old + rank: 9 * new + rank for new, old in enumerate(suits) for rank in range(9)
        }
        loose = [moved.get(tile, tile) for tile in loose]
        melds = [Meld(meld.kind, TILES[moved.get(meld.tile, meld.tile)]) for meld in melds]
    if not rules.play.chow_claims:
        loose += melded_tiles(meld for meld in melds if meld.kind is MeldKind.CHOW)
        melds = [meld for meld in melds if meld.kind is not MeldKind.CHOW]
        rng.shuffle(loose)
    return Win(make_hand(loose, melds), _circumstances(rng, rules, loose, melds))


def _circumstances(rng, rules, loose, melds):
    seat, drawn = rng.randrange(4), rng.random() < 0.4
    discarder = None if drawn else (seat + rng.randint(1, 3)) % 4
    count = rng.choice([0, 0, 0, 1, 1, 2, 3, rng.randint(0, rules.flowers)])
    flowers = rng.sample(TILES[34 : 34 + rules.flowers], min(count, rules.flowers))
    kongs = sum(len(meld.tiles) == 4 for meld in melds)
    luck, last_tile, kong_tile = [], False, False
    if not melds and (drawn or discarder < seat) and rng.random() < 0.08:
        luck.append("first-turn")
    else:
        last_tile = rng.random() < 0.1
        alone = (loose + melded_tiles(melds)).count(loose[-1]) == 1
        kong_tile = bool(kongs if drawn else alone and not last_tile) and rng.random() < 0.3
        if drawn and kong_tile and kongs > 1 and rng.random() < 0.3:
            luck.append("second-kong")
    if drawn and flowers and not kong_tile and rng.random() < 0.2:
        luck.append("flower-tile")
    if all(meld.kind is MeldKind.CONCEALED_KONG for meld in melds) and rng.random() < 0.2:
        readiness = ["ready-from-deal", "ready-from-first-discard", "declared"]
        luck.append(rng.choice(readiness[:2] if "first-turn" in luck else readiness))
    return {
        "self_drawn": drawn,
        "seat": seat,
        "round": rng.randrange(4),
        "discarder": discarder,
        "flowers": flowers,
        "last_tile": last_tile,
        "kong_tile": kong_tile,
        "luck": luck,
        "streak": rng.choice([0, 0, 1, 3]),
    }
