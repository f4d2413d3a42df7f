"""Payments at the table: liability, and the penalty and sequel of each foul."""

import pytest

import tingpai as tp
from tests.support.games import check_finished
from tests.support.stacking import options, play, run_down, settled, stacked, variant
from tingpai.errors import IllegalActionError
from tingpai.table.record import EventKind

STRAIGHT = "45m123456789pEE"  # waits on 3m and 6m
LONG_STRAIGHT = STRAIGHT + "CCC"
ROUND = ("E", "S", "W", "N")


@pytest.mark.parametrize(
    ("rules", "on_discard", "self_drawn"),
    [
        # Pure Straight, Concealed Hand and One Voided Suit: 19, or 21 fully concealed.
        ("mcr", (-8, -27, 43, -8), (-29, -29, 87, -29)),
        # 1 faan is 2 units, and 2 are 4; East's share is doubled.
        ("hk", (-4, -4, 10, -2), (-16, -8, 32, -8)),
    ],
)
def test_who_pays(rules, on_discard, self_drawn):
    game = settled(stacked(rules, W=STRAIGHT, draws="C C C F F 3m 3m"), *ROUND, "E")
    assert play(game.copy(), "S", "W win").scores == on_discard
    assert play(settled(game, "S"), "W win").scores == self_drawn


def test_the_dealers_streak_is_paid_only_with_the_dealer():
    game = stacked("taiwanese", S=LONG_STRAIGHT, draws="9m 3m", streak=2)
    owed = 5 + play(game, "E", "S win").result.total
    assert game.scores == (-owed - 5, 3 * owed + 5, -owed, -owed)


def fed(rules, hand, feeds, then):
    """North feeds South pungs of these tiles, in turn; `then` are West's next draws."""
    spares = ["1s", "4s", "7s", "9s"][: len(feeds)]
    fillers = ["2s", "3s", "5s", "6s", "8s"]
    draws = ["8s", "8s", "8s", feeds[0]]
    for filler, feed in zip(fillers, feeds[1:], strict=False):
        draws += [filler, feed]
    game = stacked(rules, S=hand + " ".join(["", *spares]), draws=" ".join([*draws, then]))
    play(game, "E", "S", "W")
    for feed, spare in zip(feeds, spares, strict=True):
        pung = next(a for a in play(game, "N").legal_actions("S") if a.kind == "pung")
        assert str(pung.tile) == feed
        play(game, f"S {pung}", f"S {spare}", "W")
    return game


def paid_by_all(game):
    return game.scores == game.wins[0].payments


def paid_by(game, seat):
    check_finished(game)
    winner = game.result.winner
    won = game.wins[0].payments[winner]
    return game.scores == tuple({str(winner): won, seat: -won}.get(payer, 0) for payer in "ESWN")


@pytest.mark.parametrize(
    ("liability", "hand", "feeds"),
    [
        ("twelve-tiles", "11m22p99pWW5m", ["1m", "2p", "9p", "W"]),
        ("third-dragon", "CCFFPP123m5m", ["C", "F", "P"]),
    ],
)
def test_the_feeder_pays_for_a_self_draw(liability, hand, feeds):
    for named in ((liability,), ()):
        rules = variant("hk-association", payments={"liability": named})
        game = play(fed(rules, hand, feeds, "6p 6p 6p 5m"), "N", "E", "S win")
        assert paid_by(game, "N") if named else paid_by_all(game) and max(game.scores[::2]) < 0
    game = play(fed("hk-association", hand, feeds, "6p 6p 5m"), "N", "E", "S win")
    assert paid_by(game, "E")


def test_three_sets_or_two_dragons_make_nobody_liable():
    game = fed("hk-association", "CCFF99p123m5m", ["C", "F", "9p"], "6p 6p 6p 5m")
    assert paid_by_all(play(game, "N", "E", "S win")) and max(game.scores[::2]) < 0


@pytest.mark.parametrize(("rest", "liable"), [("456m5m", True), ("EEE5m", False)])
def test_a_discard_into_a_flush_on_show_pays_for_all(rest, liable):
    rules = variant("hk", payments={"liability": ("nine-tiles",)})
    game = play(fed(rules, "112299m" + rest, ["1m", "2m", "9m"], "5m"), "S win")
    assert paid_by(game, "W") == liable != paid_by_all(game)


@pytest.mark.parametrize(
    ("left", "fresh", "liable"), [(4, True, True), (5, True, False), (4, False, False)]
)
def test_a_fresh_discard_at_the_end_of_the_wall_pays_for_all(left, fresh, liable):
    rules = variant("hk", payments={"liability": ("end-of-wall",)})
    tiles = ["9p" if fresh else "C", "C", *["F", "F", "F", "F", "P"][:left]]
    # The other copies are dealt, so that nobody has discarded one.
    hands = {"W": "123456789m111pC", "N": "258p147sESWN" + ("CC9p" if fresh else "C99p")}
    game = run_down(stacked(rules, last=" ".join(tiles), **hands), left)
    discarder = str(game.to_act)
    play(game, discarder, "W win")
    assert paid_by(game, discarder) == liable != paid_by_all(game)


@pytest.mark.parametrize(
    ("paid_as", "scores"), [("discard", (-8, -4, -8, 20)), ("self-draw", (0, 0, -32, 32))]
)
def test_a_robbed_kong_may_be_paid_as_a_self_draw_by_its_maker(paid_as, scores):
    rules = variant("hk", payments={"robbed_kong": paid_as})
    game = stacked(rules, W="333m58p147sCFPNS", N=STRAIGHT, draws="3m 9m 9m 9m 9s")
    play(game, "E", "W pung 333m", "W C", "N", "E", "S", "W added kong 3333m", "N win")
    assert game.scores == scores


@pytest.mark.parametrize(
    ("rules", "kind", "scores", "ends"),
    [
        ("mcr", "false-win", (0, -40, 0, 0), False),
        ("mcr", "false-win-not-ready", (0, -80, 0, 0), False),
        ("mcr", "illegal-move", (10, -30, 10, 10), True),
        ("mcr", "forfeit", (10, -30, 10, 10), True),
        ("botzone", "false-win", (10, -30, 10, 10), True),
        ("botzone", "false-win-not-ready", (10, -30, 10, 10), True),
        ("botzone", "illegal-move", (10, -30, 10, 10), True),
        ("botzone", "forfeit", (10, -30, 10, 10), True),
        ("hk", "false-win", (64, -192, 64, 64), False),
        ("hk", "illegal-move", (0, 0, 0, 0), False),
        ("hk", "forfeit", (64, -192, 64, 64), True),
        ("hk-association", "false-win", (128, -384, 128, 128), True),
        ("hk-common", "false-win", (384, -1152, 384, 384), True),
        ("korean", "false-win", (0, 0, 0, 0), False),
        ("korean", "illegal-move", (0, 0, 0, 0), False),
        ("taiwanese", "false-win", (14, -40, 13, 13), True),
        ("taiwanese", "illegal-move", (0, 0, 0, 0), False),
    ],
)
def test_each_foul(rules, kind, scores, ends):
    hand = LONG_STRAIGHT if rules == "taiwanese" else STRAIGHT
    game = stacked(rules, S=hand, draws="9m 3m 6m")
    game.foul("S", kind, "a cause")
    assert (game.scores, game.is_over) == (scores, ends)
    assert (game.events[-1].foul, game.events[-1].cause) == (kind, "a cause")
    if ends:
        assert (game.result.kind, str(game.result.offender)) == ("foul", "S")
    while not game.is_over:
        assert "win" not in options(game, "S")
        game.play("pass" if game.offer else f"discard {game.view(game.to_act).drawn}")
    check_finished(game)


def test_a_false_win_by_a_hand_that_waits_on_nothing_costs_more():
    game = stacked("mcr", S="148m258p369sESWN")
    game.foul("S", "false-win")
    assert (game.scores[1], game.events[-1].foul) == (-80, "false-win-not-ready")


def test_a_dead_hand_still_draws_claims_and_pays():
    game = stacked("hk", S=STRAIGHT, W="45m123456789sSS", draws="3m 9m 9m 9m 6m")
    game.foul("S", "illegal-move")
    assert options(play(game, "E"), "S") == ["chow 345m on 3m"]
    assert play(game, "S", "W", "N", "E", "W win").scores[1] < 0


@pytest.mark.parametrize("offender", ["E", "S"])
def test_a_seat_that_sits_out_is_passed_over(offender):
    game = stacked("hk", W="12m147p258sCFPNE", S="33m258p147sCFPNS", draws="3m 3m")
    game.foul(offender, "false-win")
    if offender == "S":
        assert (options(play(game, "E"), "S"), options(game, "W")) == ([], ["chow 123m on 3m"])
    later = run_down(game, -1).events[2:]
    assert {str(event.seat) for event in later} == set("ESWN") - {offender}
    check_finished(game)


def test_the_hand_ends_when_three_sit_out():
    game = tp.Game("hk", 0)
    for seat in "SWN":
        assert not game.is_over
        game.foul(seat, "false-win")
    assert game.result.kind == "foul"


def test_after_a_false_claim_the_others_are_still_heard_and_play_resumes_after_the_discarder():
    game = play(stacked("korean", W="33m19m258pCFPNSW", N=STRAIGHT, draws="3m"), "E")
    game.foul("W", "false-win")
    assert options(game, "N") == ["win"]
    assert str(play(game, "N pass").to_act) == "S"


def test_a_seat_that_keeps_fouling_ends_the_hand():
    game = tp.Game("korean", 0)
    while not game.is_over:
        game.foul("E", "illegal-move")
    assert [event.kind for event in game.events].count(EventKind.FOUL) == 8
    with pytest.raises(IllegalActionError, match="over"):
        game.foul("E", "forfeit")
