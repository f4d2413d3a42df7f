import random
import statistics
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import tingpai as tp
from tests.support.networks import played
from tingpai.judge.weights import read_master, shipped_master
from tingpai.nets.resnet import SHIPPED_RESNET
from tingpai.nets.weight_files import SHIPPED
from tingpai.rules.presets import PRESETS
from tingpai.table.decisions import decisions
from tingpai.tiles import PLAYING_TILES

QUIET = {"right": "N W 1m 9s E 9m P 1s", "across": "S 9m 1s C W 1p N E"}


def risks(view, side=2):
    chances = tp.read_threats(view).opponents[side].deal_in
    return {str(tile): chance for tile, chance in chances.items()}


def mean_risk(chances, suit):
    return statistics.fmean(chance for tile, chance in chances.items() if tile.endswith(suit))


@pytest.mark.quick_cases("mcr")
@pytest.mark.parametrize("rules", PRESETS)
def test_the_bot_plays_the_first_choice_of_its_advice(rules):
    for seed in range(2):
        record = played(rules, seed, "master")
        assert [event for event in record.events if event.foul] == []
        for view, action, *_ in decisions(record):
            choices = tp.advise_view(view)
            assert choices[0].move is action
            assert {choice.move for choice in choices} == set(view.legal_actions())
            points = [choice.expected_points for choice in choices if choice.action != "win"]
            assert points == sorted(points, reverse=True)
            for choice in choices:
                assert 0 <= choice.win_chance <= 1
                discards_nothing = choice.action in ("pass", "kong", "win", "missing")
                assert (choice.risk is None) == discards_nothing
                assert str(choice.reason)


@pytest.mark.parametrize("rules", ["botzone", "hk", "korean"])
def test_hidden_tiles_change_nothing(rules):
    rng = random.Random(0)
    for view, _, *_ in decisions(played(rules, 0, "master")):
        other = view.resample(rng.getrandbits(32)).view(view.seat)
        assert tp.advise_view(other) == tp.advise_view(view)
        assert tp.read_threats(other) == tp.read_threats(view)


def test_threads_get_the_same_advice():
    views = [view for view, _, *_ in decisions(played("botzone", 1, "master"))]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(tp.advise_view, views)) == list(map(tp.advise_view, views))


@pytest.mark.parametrize("rules", ["hk", "botzone"])
def test_an_exposed_flush_suit_is_dangerous(rules):
    left = "[123p][789p][CCC] 9m 4s 6m 5s 3m 7s 2m 5m"
    view = tp.make_view("345m 678m 256p 234s 88s", rules, left=left, **{**QUIET, "across": "S 9m"})
    chances = risks(view)
    assert mean_risk(chances, "p") > 3 * max(mean_risk(chances, "m"), mean_risk(chances, "s"))
    assert tp.read_threats(view).opponents[2].ready > 3 * tp.read_threats(view).opponents[1].ready


def test_two_chows_of_a_pattern_point_to_the_third():
    left = "[123m][456p] N 9m W 1s 9p 2p S 8m"
    chances = risks(tp.make_view("345m 678m 256p 234s 55s", "botzone", left=left, **QUIET))
    assert max(chances, key=chances.get) in ("7s", "8s", "9s")


def test_a_discarded_tile_is_safer_and_safe_only_where_it_is_sacred():
    hand = "345m 678m 256p 234p 55m"

    def risk_of_7p(rules, last):
        left = f"[222m][CCC] N 9m W 1m 9p S {last} 8m"
        return risks(tp.make_view(hand, rules, left=left))["7p"]

    for rules in ("botzone", "hk"):
        assert 0 < risk_of_7p(rules, "7p") < risk_of_7p(rules, "E") / 2
    assert risk_of_7p("korean", "7p") == 0 < risk_of_7p("korean", "E")


@pytest.mark.parametrize("rules", ["hk", "botzone"])
@pytest.mark.parametrize("tile", ["2p", "5p", "6p"])
def test_a_copy_in_ones_own_hand_is_less_comfort_than_one_that_was_let_pass(rules, tile):
    def risk(held, discarded):
        hand, left = f"345m 678m 234s 88s 1m 9s {held}", "[123p][789p][CCC] 9m 4s 6m 5s 3m 7s F"
        return risks(tp.make_view(hand, rules, left=left, right=f"{discarded} N W"))[tile]

    assert risk(tile, "E") > risk("E", tile)


def test_an_honour_with_no_unseen_copy_is_dead_against_melds():
    view = tp.make_view("345m 678m 256p 234s 8s F", "hk", left="[123p] F 9m", right="FF")
    assert risks(view)["F"] == 0


def test_a_suit_that_everyone_throws_away_is_in_the_wall():
    sides = {
        "left": "3s 5s 7s 4s 6s 2s",
        "right": "4s 6s 3s 7s 5s 8s",
        "across": "5s 4s 8s 6s 2s 3s",
    }
    in_wall = tp.read_threats(tp.make_view("123m 789m 19p EESSWN", "hk", **sides)).in_wall
    assert in_wall[tp.Tile.parse("7s")] / 2 > in_wall[tp.Tile.parse("5p")] / 4 + 0.1


_FLUSH_UNDERRATED = pytest.mark.xfail(
    reason="the reader takes a flush that has let no honour go to be far from ready",
    raises=AssertionError,
    strict=True,
)


def _facing_a_flush(pung):
    left = f"[123p][789p]{pung} 9m 4s 6m 5s 3m 7s 2m 5m 1s 8s"
    return tp.make_view("2345m 89m 5p 23469s 78s", "hk", left=left, draws=5, **QUIET)


@pytest.mark.parametrize("pung", ["[444p]", "[CCC]"])
def test_a_hopeless_hand_gives_way_to_a_big_one(pung):
    view = _facing_a_flush(pung)
    assert str(tp.advise_view(view, "search")[0].move) == "discard 5p"
    assert str(tp.advise_view(view)[0].move) != "discard 5p"


@_FLUSH_UNDERRATED
@pytest.mark.parametrize("pung", ["[444p]", "[CCC]"])
def test_a_tile_of_an_open_flush_is_called_dangerous(pung):
    choices = {str(choice.move): choice for choice in tp.advise_view(_facing_a_flush(pung))}
    assert choices["discard 5p"].reason.kind == "dangerous"
    assert "most likely to North" in str(choices["discard 5p"].reason)


def test_an_open_flush_costs_at_least_what_the_scorer_says():
    costs = tp.read_threats(_facing_a_flush("[CCC]")).opponents[2].cost
    least = tp.score("[123p][789p][CCC] 234p EE", "hk", seat="N", discarder="E").payments[0]
    assert all(costs[tp.Tile.parse(tile)] >= -least - 1e-3 for tile in ("1p", "5p", "9p", "N"))


def test_under_rules_that_no_policy_suits_it_plays_as_search_and_still_reads_risk():
    rules = replace(tp.load_rules("mcr"), minimum=16)
    assert not shipped_master(rules)[1]
    hopeless = 0
    for seed in range(4):
        for view, action, *_ in decisions(
            tp.play_game(tp.Game(rules, seed), ["master"] * 4).record
        ):
            own, choices = tp.advise_view(view, "search"), tp.advise_view(view)
            assert action is choices[0].move
            if any(choice.win_chance for choice in own):
                assert action is own[0].move
            elif action.kind == "discard":
                costs = [c.risk.chance * c.risk.cost for c in choices if c.action == "discard"]
                assert costs[0] == pytest.approx(min(costs))
                hopeless += 1
    assert hopeless
    assert tp.advise_view(tp.Game(rules, 4).view("E"))[0].risk.chance < 0.01


def test_the_shipped_weights_are_small_and_others_are_refused():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 8_000_000
    with pytest.raises(tp.TingpaiError, match="holds 'tingpai-resnet 2'"):
        read_master(SHIPPED_RESNET)


def test_weights_of_another_shape_are_refused(tmp_path):
    weights = shipped_master(tp.load_rules("mcr"))[0]
    cut = {**weights.tensors, "policy.first.weight": weights.tensors["policy.first.weight"][1:]}
    replace(weights, tensors=cut).write(tmp_path / "cut.safetensors")
    with pytest.raises(tp.TingpaiError, match=r"cut\.safetensors.*policy\.first"):
        tp.make_bot(f"master@{tmp_path / 'cut.safetensors'}")


def written(view, seat):
    melds = "".join(f"[{meld}{',1' * (len(meld.tiles) == 4)}]" for meld in view.melds(seat) if meld)
    return " ".join([melds, *map(str, [*view.flowers(seat), *view.discards(seat)])])


@pytest.mark.parametrize("rules", ["botzone", "hk", "taiwanese"])
def test_a_described_table_is_the_table(rules):
    gaps = []
    for view, _, *_ in decisions(played(rules, 3, "master")):
        names = ("right", "across", "left")
        sides = {name: written(view, view.seat.after(n)) for n, name in enumerate(names, 1)}
        if view.offer is None and view.drawn is None:
            continue
        giver = names[(view.offered_by - view.seat - 1) % 4] if view.offer else "left"
        if view.offer:
            sides[giver] = sides[giver].rpartition(" ")[0]
        posed = tp.make_view(
            view.hand,
            rules,
            discards=view.discards(view.seat),
            seat=view.seat,
            round=view.round,
            draws=min(view.draws_left, 16),
            offer=view.offer,
            offered_by=giver,
            **sides,
        )
        assert (posed.hand, posed.seen) == (view.hand, view.seen)
        assert posed.draws_left == min(view.draws_left, 16)
        assert set(posed.legal_actions()) == set(view.legal_actions())
        for seat in "ESWN":
            assert (posed.melds(seat), posed.discards(seat)) == (
                view.melds(seat),
                view.discards(seat),
            )
        real, told = (tp.read_threats(each).risks for each in (view, posed))
        gaps += [abs(real[tile].chance - told[tile].chance) for tile in PLAYING_TILES]
    assert statistics.fmean(gaps) < 0.01


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"left": "[111m] 1m"}, "more than four copies of 1m"),
        ({"left": "[EEE][SSS][WWW][NNN][CCC]"}, "more than 4 melds"),
        ({"declared": ["behind"]}, "not 'behind'"),
        ({"draws": 90}, "from 0 to 21"),
        ({"offer": "5m"}, "a tile too many"),
        ({"discards": "1f"}, "flower"),
    ],
)
def test_an_impossible_table_is_refused(options, words):
    with pytest.raises(tp.TingpaiError, match=words):
        tp.make_view("123m 456p 9p 23789s FF", **options)
