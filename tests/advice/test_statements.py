"""What advice and waits say is true: their counts, the patterns that they name, and bars."""

import random
from collections import Counter

import pytest

import tingpai as tp
from tests.support import legal, shapes
from tests.support.hands import dealt_hand
from tests.support.sizes import scaled
from tests.support.stacking import variant
from tingpai.advice.bars import with_bars
from tingpai.advice.drafts import past_of
from tingpai.advice.reasons import Reason
from tingpai.answers.hand_odds import HandOddsQuestion
from tingpai.rules.actions import WIN

KOREAN = tp.load_rules("korean")
ON_1P_4P = "234m678m23p678p55m"


def names(tiles):
    return " ".join(map(str, tiles))


@pytest.mark.parametrize("bot", ["search", "master"])
def test_the_best_choice_counts_its_useful_tiles_even_when_it_steps_back(bot):
    rng, rules, stepped_back = random.Random(5), tp.load_rules("mcr"), 0
    dealt = [dealt_hand(rng, 14, 0, tuple(shapes.kinds_in_play(rules))) for _ in range(scaled(400))]
    for hand in [tp.Hand.parse("3556m27889p14689s"), *dealt]:
        choices = tp.advise_view(tp.make_view(hand), bot)
        best = choices[0]
        if best.action == "discard":
            found = tp.waits(hand.without_tile(best.tile), seen=[best.tile])
            assert best.legal_useful == found.legal_useful, hand
            assert best.reason.outs == sum(found.legal_useful.values()) > 0, hand
            stepped_back += best.legal_shanten > max(2, min(c.legal_shanten for c in choices))
    assert stepped_back


def test_the_count_in_a_reason_agrees_with_brute_force():
    rng, rules, compared = random.Random(2), tp.load_rules("mcr"), 0
    while compared < scaled(15):
        hand = dealt_hand(rng, 5, 3, tuple(shapes.kinds_in_play(rules)))
        best = tp.advise(hand)[0]
        if best.action == "discard":
            _, useful = legal.nearest_wins(hand.without_tile(best.tile), rules, [best.tile], 10**6)
            visible = [*hand.tiles, *(tile for meld in hand.melds for tile in meld.tiles)]
            assert best.reason.outs == sum(4 - visible.count(tile) for tile in useful), hand
            compared += 1


@pytest.mark.parametrize("lang", ["en", "zh-Hans", "zh-Hant"])
@pytest.mark.parametrize("kind", ["most-ways", "more-room"])
def test_an_unknown_count_is_left_out(kind, lang):
    assert not any(map(str.isdigit, Reason(kind, "mcr").text(lang)))
    assert "17" in Reason(kind, "mcr", outs=17).text(lang)


@pytest.mark.parametrize(
    ("hand", "rules", "offer", "leading", "named"),
    [
        ("[234s]12m45p78s99pNW1f", "hk", "3m", "own_flower", None),
        ("[234s]12m45p78s99pNW", "hk", "3m", "self_drawn", None),
        ("[CCC]12m45p78s99pNW", "hk", "3m", "dragon_pung", None),
        ("[234s]CC45p78s99pNW", "hk", "C", "dragon_pung", "dragon_pung"),
        ("[123m]45p78s23s99pNW", "mcr", "9s", "mixed_straight", "mixed_straight"),
        ("[123m]45p78s22s99pNW", "mcr", "2s", "mixed_straight", "melded_hand"),
    ],
)
def test_a_claim_helps_only_a_pattern_that_takes_in_its_set(hand, rules, offer, leading, named):
    best = tp.advise(hand, rules, offer=offer)[0]
    assert best.targets[0].key == leading
    assert (best.reason.kind, best.reason.target and best.reason.target.key) == (
        "claim-advances",
        named,
    )


@pytest.mark.parametrize("rules", ["hk", "taiwanese"])
def test_no_reason_in_play_names_a_pattern_of_luck(rules):
    luck, led_by_luck = {"own_flower", "self_drawn", "flower_tiles", "no_flowers"}, 0
    for seed in range(3):
        game = tp.Game(rules, seed)
        while not game.is_over:
            choices = tp.advise_view(game.view(game.to_act), "search")
            game.play(choices[0].move)
            for choice in choices:
                led_by_luck += any(target.key in luck for target in choice.targets[:1])
                assert choice.reason.target is None or choice.reason.target.key not in luck
    assert led_by_luck


@pytest.mark.parametrize(
    ("rule", "barred"), [("any-wait", "1p 4p"), ("same-tile", "1p"), ("none", "")]
)
def test_an_own_discard_bars_what_the_rules_say(rule, barred):
    rules = variant("korean", play={"sacred_discard": rule, "ready_declaration": False})
    found = tp.waits(ON_1P_4P, rules, seen="1p", discarded="1p")
    assert found.ready and all(wait.legal_self_drawn for wait in found.waits)
    assert names(wait.tile for wait in found.waits if wait.barred) == barred
    assert all(wait.legal_on_discard != wait.barred for wait in found.waits)
    reason = tp.advise(ON_1P_4P + "N", rules, seen="1p", discarded="1p")[0].reason
    assert reason.kind == ("ready-barred" if barred else "ready")
    if barred:
        assert str(reason) == (
            "waits on 1p 4p, with 7 tiles left; "
            f"with 1p among your discards, only a self-draw can win on {barred}"
        )


def test_the_discard_itself_can_bar_the_hand():
    after = tp.waits(ON_1P_4P + "1p", KOREAN).discards[tp.Tile.parse("1p")]
    assert [wait.barred for wait in after.waits] == [True, True]
    bars = {str(c.move): c.reason.bar for c in tp.advise(ON_1P_4P + "1p", KOREAN)}
    assert names(bars["discard 1p"].tiles) == names(bars["declare 1p"].tiles) == "1p 4p"


def test_the_odds_count_a_barred_wait_by_self_draw_only():
    odds = HandOddsQuestion(hand=ON_1P_4P, rules="korean", seen="1p", discarded="1p").document()
    assert [(wait["self_drawn"], wait["on_discard"]) for wait in odds["waits"]] == [
        (True, False)
    ] * 2


@pytest.mark.quick_cases("same tile")
@pytest.mark.parametrize(
    "rules",
    [
        KOREAN,
        variant("korean", play={"sacred_discard": "same-tile"}),
        variant("korean", play={"sacred_discard": "none", "passed_win": True}),
    ],
    ids=["any wait", "same tile", "passed win"],
)
def test_a_wait_is_said_to_win_exactly_when_the_engine_offers_the_win(rules):
    """Players who decline every win come to hold many barred waits."""
    bot, offered = tp.make_bot("efficiency"), Counter()
    for seed in range(scaled(120, 120)):
        game = tp.Game(rules, seed)
        while not game.is_over:
            seat, view = game.to_act, game.view(game.to_act)
            move = bot.act(view)
            if move is WIN:
                move = next(each for each in view.legal_actions() if each is not WIN)
            is_last = game.wall_left() < 2
            game.play(move)
            for other in set(tp.Seat) - {seat} if move.kind == "discard" and not is_last else ():
                view = game.view(other)
                if view.hand.is_waiting and move.tile in tp.useful_tiles(view.hand, rules):
                    found = tp.waits(view.hand, rules, seat=other, round=view.round)
                    found = with_bars(found, past_of(view))
                    barred = found.bar is not None and move.tile in found.bar.tiles
                    if any(
                        w.tile == move.tile and (w.legal_on_discard or w.barred)
                        for w in found.waits
                    ):
                        assert (WIN in view.legal_actions()) != barred, (seed, view)
                        offered[barred] += 1
    assert offered[True] and offered[False]
