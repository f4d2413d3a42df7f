"""A view holds what a seat can see, and nothing else."""

import random
from collections import Counter

import pytest
from scipy.stats import chisquare

import tingpai as tp
from tests.support.games import check_tiles_conserved, full_set, random_game
from tests.support.sizes import scaled
from tests.support.stacking import play, stacked
from tingpai.rules.presets import PRESETS
from tingpai.table.game import View
from tingpai.table.record import EventKind
from tingpai.tiles import SEATS

BY_SEAT = {
    "melds",
    "discards",
    "flowers",
    "loose_count",
    "has_declared",
    "has_dead_hand",
    "missing_suit",
    "won_on",
    "wall_left",
}


def everything_in(view):
    """All that a bot can ask, found by reflection so that a new method cannot be missed."""
    found = {"legal_actions": view.legal_actions()}
    for name in dir(View):
        if name in BY_SEAT:
            found[name] = [getattr(view, name)(seat) for seat in SEATS]
        elif not name.startswith("_") and name not in ("legal_actions", "resample"):
            found[name] = getattr(view, name)
            assert not callable(found[name]), name
    return found


def sample_of(view):
    """The compiled state shows through here too, since resampling copies it."""
    game = view.resample(0)
    return game.wall, [game.hand(seat) for seat in SEATS], game.legal_actions()


@pytest.mark.parametrize("rules", PRESETS)
def test_a_view_is_the_same_whatever_the_hidden_tiles(rules):
    rng = random.Random(0)

    def watch(game):
        if rng.random() > 0.1:
            return
        seat = game.to_act if game.offer else rng.choice(SEATS)
        view = game.view(seat)
        other = view.resample(rng.getrandbits(64))
        assert everything_in(other.view(seat)) == everything_in(view)
        assert sample_of(other.view(seat)) == sample_of(view)
        assert other.wall != game.wall or len(game.wall) < 9
        if not any(None in view.melds(owner) for owner in SEATS):
            check_tiles_conserved(other)
        while not other.is_over:
            other.play(rng.choice(other.legal_actions()))
        assert all(win.legal and win.patterns is not None for win in other.wins)

    for seed in range(scaled(8)):
        random_game(rules, seed, watch)


def test_an_unseen_kong_is_resampled_as_a_kong():
    game = play(
        stacked("mcr", E="111m258m147pCFPN", draws="1m", back="9p"), "E concealed kong 1111m"
    )
    kinds = set()
    for seed in range(20):
        other = game.view("S").resample(seed)
        check_tiles_conserved(other)
        kinds.add(other.hand("E").melds[0].tile)
    assert len(kinds) > 5


def test_resampling_is_uniform_over_the_unseen_tiles():
    view = tp.Game("botzone", 0).view("E")
    unseen = full_set(view.rules) - Counter(view.hand.tiles)
    held = Counter(tile for seed in range(600) for tile in view.resample(seed).hand("S").tiles)
    expected = [600 * 13 * count / unseen.total() for count in unseen.values()]
    assert chisquare([held[tile] for tile in unseen], expected).pvalue > 0.001


QUIET = {"S": "19m147p258sCFPNE", "W": "19m258p147sCFPNS"}
EAGER = {"S": "12m147p258sCFPNE", "W": "33m258p147sCFPNS"}


def views_of_north(others, answers, north):
    hands = {"E": "678m369p369sESWC", "N": "45m123456789pWW", **others}
    game = play(stacked("mcr", draws="3m 9m", **hands), "E 3m")
    for seat, answer in answers.items():
        game.play(answer, seat)
    asked = game.view("N")
    game.play(north, "N")
    return everything_in(asked), sample_of(asked), everything_in(game.view("N"))


def test_a_view_has_no_trace_of_who_could_have_claimed_or_what_they_chose():
    passes = {"S": "pass", "W": "pass"}
    claims = {"S": "chow 123m on 3m", "W": "pung 333m"}
    assert views_of_north(QUIET, {}, "pass") == views_of_north(EAGER, passes, "pass")
    assert views_of_north(QUIET, {}, "win") == views_of_north(EAGER, claims, "win")


def test_only_its_maker_sees_an_overruled_claim():
    game = play(stacked("mcr", draws="3m", **EAGER), "E", "S chow 123m on 3m", "W pung 333m")
    sees = [any(e.kind is EventKind.OVERRULED for e in game.view(seat).events) for seat in SEATS]
    assert sees == [False, True, False, False]


def test_a_view_is_a_snapshot_and_hides_the_cause_of_a_foul():
    game = tp.Game("korean", 0)
    game.foul("S", "illegal-move", "it holds 5m")
    view = game.view("E")
    before = everything_in(view)
    tp.play_game(game, [tp.make_bot("efficiency")] * 4)
    assert everything_in(view) == before and view.events[-1].cause == ""


@pytest.mark.parametrize("rules", ["mcr", "hk", "taiwanese"])
def test_seen_is_the_rivers_and_the_others_open_melds(rules):
    def watch(game):
        view = game.view(game.to_act)
        if not view.offer:
            others = [meld for seat in SEATS if seat is not view.seat for meld in view.melds(seat)]
            melded = [tile for meld in others if meld for tile in meld.tiles]
            rivers = [tile for seat in SEATS for tile in view.discards(seat)]
            assert list(view.seen) == sorted([*melded, *rivers])

    for seed in range(4):
        random_game(rules, seed, watch)


@pytest.mark.parametrize("rules", ["botzone", "hk"])
def test_draws_left_is_what_comes_if_nobody_claims(rules):
    game = stacked(rules)
    promised = [game.view(seat).draws_left for seat in SEATS]
    tp.play_game(game, [tp.make_bot("random")] * 4)
    drawn = Counter(event.seat for event in game.events[1:] if event.kind is EventKind.DRAW)
    assert [drawn[seat] for seat in SEATS] == promised
