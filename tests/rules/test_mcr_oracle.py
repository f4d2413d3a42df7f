"""MCR totals against PyMahjongGB and published hands, and properties of every breakdown."""

import json
import random
from collections import Counter

import pytest

from tests.support import pymahjonggb, shapes
from tests.support.hands import melded_tiles, random_win
from tests.support.sizes import HANDS, scaled
from tingpai import Hand, MeldKind, load_rules, score, shanten, useful_tiles
from tingpai.notation import read_tiles

MCR = load_rules("mcr")
ALWAYS_CONCEALED = {
    "nine_gates",
    "seven_shifted_pairs",
    "thirteen_orphans",
    "four_concealed_pungs",
    "seven_pairs",
    "greater_honors_and_knitted_tiles",
    "lesser_honors_and_knitted_tiles",
}


def wins(seed, count, **options):
    rng = random.Random(seed)
    return (random_win(rng, **options) for _ in range(count))


def scores(seed, count):
    return ((win, score(win.hand, MCR, **win.context)) for win in wins(seed, count))


def counts(result):
    return {pattern.key: pattern.count for pattern in result.patterns}


def test_totals_equal_pymahjonggb_on_hands_that_show_every_fan():
    shown, flags = Counter(), set()
    for win, result in scores(1, HANDS):
        fans = pymahjonggb.fans(win)
        assert result.total == sum(fans.values()), (str(win), fans, result)
        assert result.legal == (result.total - win.context["flowers"] >= 8), str(win)
        shown.update(list(fans))
        flags.add(tuple(value for value in win.context.values() if isinstance(value, bool)))
    assert len(shown) == len(MCR.patterns) == 82
    assert min(shown.values()) >= HANDS / 1000, shown.most_common()[-1]
    # All sixteen mixes of the four flags, less the two that rob a kong after the wall is empty.
    assert len(flags) == 14


def test_the_breakdown_adds_up_and_uses_the_hands_own_tiles():
    shown = set()
    for win, result in scores(2, scaled(5000)):
        tiles = Counter([*win.hand.tiles, *melded_tiles(win.hand.melds)])
        assert Counter(sum(result.reading, ())) == tiles, str(win)
        assert sum(p.points * p.count for p in result.patterns) == result.total, str(win)
        assert sum(p.points * p.count for p in result.patterns if not p.bonus) == result.basic
        for pattern in result.patterns:
            own = pattern.groups and all(Counter(group) <= tiles for group in pattern.groups)
            assert own or pattern.key == "flower_tiles", (str(win), pattern)
            assert not set(MCR.patterns[pattern.key].excludes) & set(counts(result)), str(win)
        shown.update(counts(result))
    assert shown == set(MCR.patterns)


def test_every_reason_for_not_counting_is_true():
    reasons = set()
    for win, result in scores(3, scaled(5000)):
        named = [(entry.key, entry.other) for entry in result.not_counted]
        assert len(named) == len(set(named)), str(win)
        for entry in result.not_counted:
            assert reason_holds(entry, win, result), (str(win), entry)
            reasons.add(entry.why)
    assert len(reasons) == 7


def reason_holds(entry, win, result):
    earned = counts(result)
    *waiting, last = win.hand.tiles
    match entry.why:
        case "part-of-another":
            partly = entry.key == "pung_of_terminals_or_honors"
            barred = entry.other in earned and entry.key in MCR.patterns[entry.other].excludes
            return entry.other in earned if partly else barred and entry.key not in earned
        case "sets-already-combined":
            linked = [p.groups for p in result.patterns if 2 <= len(p.groups) < len(result.reading)]
            return all(any(group in groups for groups in linked) for group in entry.groups)
        case "other-waits":
            others = [tile for tile in shapes.completing_tiles(waiting, MCR) if tile != last]
            return others and entry.groups == (tuple(others),)
        case "pung-from-discard":
            drawn = score(win.hand, MCR, self_drawn=True)
            with_draw = {*counts(drawn), *(other.key for other in drawn.not_counted)}
            return not win.context["self_drawn"] and entry.key in with_draw - set(earned)
        case "wrong-pair":
            chows = all(len(set(group)) == 3 for group in result.reading[:-1])
            return chows and entry.groups == result.reading[-1:] and entry.groups[0][0].is_honour
        case "not-nine-sided":
            return len(shapes.completing_tiles(waiting, MCR)) < 9
        case "other-reading":
            outranked = entry.key == "two_concealed_pungs" and "three_concealed_pungs" in earned
            return len(result.readings) > 1 and entry.key not in earned and not outranked
    return False


def test_payments():
    for win, result in scores(4, scaled(2000)):
        seat, total = win.context["seat"], result.total
        owed = [8 + total] * 4
        if not win.context["self_drawn"]:
            giver = (seat + 1 + total % 3) % 4
            result = score(win.hand, MCR, discarder=giver, **win.context)
            owed = [8 + total * (payer == giver) for payer in range(4)]
        owed[seat] -= sum(owed)
        assert result.payments == tuple(-amount * result.legal for amount in owed), str(win)


def test_botzone_scores_as_mcr():
    for win in wins(5, scaled(2000), flowers=False):
        ours, theirs = (score(win.hand, rules, **win.context) for rules in (MCR, "botzone"))
        assert (theirs.patterns, theirs.payments) == (ours.patterns, ours.payments), str(win)


def test_the_green_book_differs_only_on_two_kongs_and_concealed_self_draws():
    for win, result in scores(6, scaled(5000)):
        earned = counts(result)
        more = 2 * ("two_concealed_kongs" in earned) + ("concealed_kong_and_melded_kong" in earned)
        if win.context["self_drawn"] and ALWAYS_CONCEALED & set(earned):
            more += 4 - ("self_drawn" in earned)
        green = score(win.hand, "mcr-green-book", **win.context)
        if green.reading == result.reading:
            assert green.total == result.total + more, str(win)
        else:
            assert ALWAYS_CONCEALED & set(counts(green)), str(win)
            assert result.total + more <= green.total <= result.total + 4, str(win)


def test_a_score_does_not_depend_on_how_the_hand_is_given():
    for win, result in scores(7, scaled(1000)):
        *waiting, last = win.hand.tiles
        for hand in (Hand(waiting, win.hand.melds[::-1]), Hand([last, *waiting], win.hand.melds)):
            again = score(hand, MCR, last, **win.context)
            assert (again.total, again.hand) == (result.total, win.hand), str(win)


def test_only_a_concealed_kong_keeps_a_hand_with_melds_concealed():
    for win, result in scores(8, scaled(1000)):
        concealed = all(meld.kind is MeldKind.CONCEALED_KONG for meld in win.hand.melds)
        marks = {*ALWAYS_CONCEALED, "concealed_hand", "fully_concealed_hand"}
        assert bool(marks & set(counts(result))) == concealed, str(win)


@pytest.fixture
def published(reference_data):
    def rows(name):
        lines = (reference_data / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        assert lines
        return [(row["input"], row["expect"]) for row in map(json.loads, lines)]

    return rows


def test_published_totals(published):
    for given, expected in published("mcr-scores"):
        assert score(**given).total == expected["total"], given


def test_published_waits(published):
    for given, expected in published("mcr-waits"):
        found = useful_tiles(given["hand"]) if shanten(given["hand"]) == 0 else ()
        assert list(found) == sorted(read_tiles(expected["waits"]) if expected["waits"] else ()), (
            given
        )


def test_hands_that_other_calculators_got_wrong(published):
    for given, expected in published("known-faults"):
        found = {"total": score(**given).total} if "win" in given else {"shanten": shanten(**given)}
        assert found == expected, given
