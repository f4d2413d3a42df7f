import sys
from collections import Counter

import pytest

import tingpai as tp
from tingpai.bots.registry import BUILT_IN
from tingpai.rules.actions import PASS, WIN
from tingpai.rules.presets import PRESETS
from tingpai.table.record import EventKind


def decisions(name, rules, games):
    bot = tp.make_bot(name)
    for seed in range(games):
        game = tp.Game(rules, seed)
        while not game.is_over:
            view = game.view(game.to_act)
            action = bot.act(view)
            yield view, action
            game.play(action)


def plain_rank(view, hand):
    """Shanten, then unseen useful tiles, from the public functions alone."""
    mine = [*view.hand.tiles, *(tile for meld in view.hand.melds for tile in meld.tiles)]
    visible = Counter([*mine, *view.seen])
    return tp.shanten(hand), -sum(4 - visible[tile] for tile in tp.useful_tiles(hand))


def shanten_after_claim(hand, action):
    tiles = [*hand.tiles, action.tile]
    for tile in action.meld.tiles:
        tiles.remove(tile)
    return max(tp.shanten(tp.Hand(tiles, [*hand.melds, action.meld])), 0)


@pytest.mark.quick_cases("*-hk")
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("name", BUILT_IN)
def test_every_bot_plays_every_preset_the_same_way_twice_with_no_foul(name, preset):
    bots = [tp.make_bot(name) for _ in range(4)]
    first, second = (tp.play_game(tp.Game(preset, 5), bots, seed=5).record for _ in range(2))
    assert first == second
    assert [event for event in first.events if event.foul] == []


def test_random_never_claims_or_wins():
    kinds = {action.kind for _, action in decisions("random", "mcr", 30)}
    assert kinds == {"discard", "pass"}


@pytest.mark.parametrize("name", ["efficiency", "dfs", "search"])
def test_the_others_take_every_legal_win(name):
    taken = [action for view, action in decisions(name, "hk", 8) if WIN in view.legal_actions()]
    assert taken
    assert set(taken) == {WIN}


def test_efficiency_follows_its_definition():
    claims = 0
    for view, action in decisions("efficiency", "botzone", 6):
        hand = view.hand
        if action.kind == "discard":
            best = min(plain_rank(view, hand.without_tile(tile)) for tile in hand.tiles)
            assert plain_rank(view, hand.without_tile(action.tile)) == best
        elif action is not WIN:
            offered = [a for a in view.legal_actions() if a.kind in ("chow", "pung")]
            lowering = [a for a in offered if shanten_after_claim(hand, a) < tp.shanten(hand)]
            assert action in (lowering or [PASS])
            claims += bool(lowering)
    assert claims > 10


def test_dfs_is_efficiency_above_three_shanten():
    efficiency = tp.make_bot("efficiency")
    early = [
        (v, a) for v, a in decisions("dfs", "botzone", 6) if v.drawn and tp.shanten(v.hand) > 3
    ]
    assert early
    assert all(action is efficiency.act(view) for view, action in early)


def first_turn(text):
    *dealt, drawn = tp.Hand.parse(text).tiles
    deal = (tuple(dealt), *[(None,) * 13] * 3)
    game = tp.Game.from_deal(tp.Record(tp.load_rules("botzone"), tp.Seat.S, deal))
    game.follow(tp.Event(EventKind.DRAW, tp.Seat.E, drawn))
    return game.view("E")


def test_dfs_prefers_a_narrow_legal_wait_to_a_wide_one_under_the_minimum():
    view = first_turn("123m456pWWW11s679s")
    assert str(tp.make_bot("efficiency").act(view)) == "discard 9s"
    assert str(tp.make_bot("dfs").act(view)) == "discard 6s"


def test_dfs_waits_on_the_tile_likelier_to_be_discarded():
    assert str(tp.make_bot("dfs").act(first_turn("123m456p789s234s8mN"))) == "discard 8m"


def test_a_users_bot_is_found_in_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "first_choice.py").write_text(
        "class Bot:\n    def act(self, view):\n        return view.legal_actions()[0]\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))
    game = tp.play_game(tp.Game("mcr", 1), [tp.make_bot("first_choice:Bot")] * 4)
    assert game.result.kind in ("win", "draw")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("serch", "did you mean 'search'"),
        ("no_such_module:Bot", "No module named"),
        ("json:Nothing", "no attribute"),
        ("json:JSONDecoder", "no method act"),
        ("search@no-such-file.toml", "no-such-file.toml"),
    ],
)
def test_a_bad_name_says_what_is_wrong(name, cause):
    with pytest.raises(tp.TingpaiError, match=cause):
        tp.make_bot(name)
