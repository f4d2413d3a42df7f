"""Whatever a reason says of two choices is worked out again, from the hands that they leave."""

import random
import re
from collections import Counter
from functools import cache
from itertools import count as counting

import pytest

import tingpai as tp
from tests.support.sizes import scaled
from tingpai.advice.comparing import DifferenceKind
from tingpai.rules.presets import PRESETS
from tingpai.table.decisions import decisions
from tingpai.tiles import PLAYING_TILES


@cache
def reasons():
    """Of the best choice and one other, from a whole table and from the hand alone."""
    found, lot = [], random.Random(18)
    seeds = counting()
    while len(found) < scaled(10_000):
        seed = next(seeds)
        game = tp.play_game(tp.Game(list(PRESETS)[seed % len(PRESETS)], seed), ["search"] * 4)
        for view, *_ in decisions(game.record):
            if view.is_opening:  # Its reasons compare no hands.
                continue
            choices = tp.advise_view(view, lot.choice(["master", "master", "search"]))
            found += [(view, each.reason) for each in (choices[0], lot.choice(choices[1:]))]
    return found


def after(view, draft):
    """The hand that a choice leaves, and where it stands."""
    tiles, melds, seen, move = (
        list(view.hand.tiles),
        list(view.hand.melds),
        list(view.seen),
        draft.move,
    )
    if move.meld:
        melds = [m for m in melds if view.offer or m.tiles != move.meld.tiles[:3]]
        used = move.meld.tiles[: 4 if melds == list(view.hand.melds) else 1]
        tiles = list((Counter([*tiles, *filter(None, [view.offer])]) - Counter(used)).elements())
        melds.append(move.meld)
    if draft.discard:
        tiles.remove(draft.discard)
        seen.append(draft.discard)
    hand = tp.Hand(tiles, melds, view.hand.flowers)
    seen += [view.offer] * (move.kind == "pass")
    return tp.waits(hand, view.rules, seen=seen, seat=view.seat, round=view.round)


def unseen(view, tile):
    own = [*view.hand.tiles, *(each for meld in view.hand.melds for each in meld.tiles)]
    return 4 - [*own, *view.seen].count(tile)


def check_target(view, target, standing):
    whole = Counter(tile for group in target.groups for tile in group)
    held = Counter([*standing.hand.tiles, *(t for meld in standing.hand.melds for t in meld.tiles)])
    assert whole - held == Counter(target.missing)
    assert target.key in view.rules.patterns and target.total >= view.rules.minimum


def check(view, found):
    own, other, kind = found.own, found.other, found.kind
    ours, theirs, tiles = after(view, own), after(view, other), view.hand.tiles
    if found.target:
        check_target(view, found.target, ours)
    if found.key:
        assert found.key in view.rules.patterns
    if kind == "safety":
        assert other.risk.tile is other.discard
        assert other.risk.chance > (own.risk.chance if own.risk else 0)
        assert bool(own.risk) == bool(own.discard)
    elif kind == "short-wait":
        live = [wait for wait in theirs.waits if wait.left and wait.tile in found.tiles]
        assert live and not any(w.legal_on_discard or w.legal_self_drawn for w in live)
    elif kind == "self-draw":
        assert not any(wait.legal_on_discard or wait.barred for wait in theirs.waits if wait.left)
    elif kind == "distance":
        assert (own.legal_shanten, other.legal_shanten) == (
            ours.legal_shanten,
            theirs.legal_shanten,
        )
    elif kind == "useful":
        assert set(found.tiles) <= ours.legal_useful.keys() - theirs.legal_useful.keys()
        assert found.counts == tuple(sum(each.legal_useful.values()) for each in (ours, theirs))
    elif kind == "plan":
        wanted = Counter(tile for group in found.target.groups for tile in group)
        melded = [tile for meld in theirs.hand.melds for tile in meld.tiles]
        assert wanted[other.discard] > [*theirs.hand.tiles, *melded].count(other.discard)
    elif kind in ("claim-fits", "claim-spoils"):
        meld = (own if kind == "claim-fits" else other).move.meld
        assert (meld.tiles in found.target.groups) == (kind == "claim-fits")
    elif kind == "concealed":
        assert all(meld.kind is tp.MeldKind.CONCEALED_KONG for meld in view.hand.melds)
        assert other.move.meld
    elif kind == "honour":
        assert found.counts == (tiles.count(other.discard), unseen(view, other.discard))
        sets = "123m 456m 789p 123p"[: 5 * view.rules.sets - 6]
        scored = tp.score(
            f"[{str(other.discard) * 3}] {sets} 55p", view.rules, seat=view.seat, round=view.round
        )
        assert found.key in [pattern.key for pattern in scored.patterns]
    elif kind == "neighbours":
        for tile, count in zip((other.discard, own.discard), found.counts, strict=True):
            near = [t for t in PLAYING_TILES if str(t)[-1] == str(tile)[-1] and abs(t - tile) <= 2]
            assert count == sum(unseen(view, each) for each in near)
        assert sum(map(tiles.count, near)) == 1
    elif kind == "suit":
        every = [*tiles, *(tile for meld in view.hand.melds for tile in meld.tiles)]
        suit = str(found.tiles[0])[-1]
        assert found.counts[0] == sum(t.is_honour or str(t).endswith(suit) for t in every)
    elif kind == "pairs":
        assert found.counts[0] == sum(count >= 2 for count in Counter(tiles).values())
        assert tiles.count(other.discard) == 2
    elif kind == "value":
        assert found.target.total > other.targets[0].total
    elif kind == "chance":
        assert own.win_chance > other.win_chance + 0.01
    else:
        assert own.move.kind == {"kong": "kong", "declaration": "declare"}[kind] != other.move.kind


def test_every_stated_difference_holds():
    kinds = Counter()
    for view, reason in reasons():
        # A reason that concerns a win states no differences.
        if "win" not in (reason.comparison.better.move.kind, reason.comparison.worse.move.kind):
            for found in (each for side in reason.comparison.differences() for each in side):
                kinds[found.kind] += 1
                try:
                    check(view, found)
                except AssertionError as error:
                    error.add_note(
                        f"{view.rules.name} {view.hand} {view.offer}: {found.kind}: {reason}"
                    )
                    raise
    assert kinds.keys() == set(DifferenceKind.__args__)


def test_every_plan_adds_up():
    for view, reason in reasons():
        for target in reason.comparison.worse.targets:
            whole = sum(count * points for _, count, points in target.patterns)
            assert target.total == min(whole, view.rules.cap or whole), target
            assert target.key in [None, *(each.key for each in target.patterns)]


@pytest.mark.parametrize("lang", ["en", "zh-Hans", "zh-Hant"])
def test_no_one_opening_starts_two_reasons_in_five(lang):
    texts = (
        re.sub(r"[\d.%<]+[mps]?|\b[ESWNCFP]+\b| ", "", reason.text(lang)) for _, reason in reasons()
    )
    ((_, count),) = Counter(text[: 6 if lang == "en" else 3] for text in texts).most_common(1)
    assert count < 0.4 * len(reasons())


def test_equal_choices_are_said_to_be_so():
    choices = {str(choice.tile): choice for choice in tp.advise("123456m 234p 55s 7s N W", "mcr")}
    assert "nothing separates" in str(choices["N"].reason) + str(choices["W"].reason)
