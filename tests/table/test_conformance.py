"""What must hold in every game and match, under every rule set."""

import hashlib
import random
from collections import Counter
from pathlib import Path

import pytest

import tingpai as tp
from tests.support.games import check_finished, check_tiles_conserved, random_game
from tests.support.sizes import scaled
from tests.support.stacking import play, stacked, variant
from tingpai.errors import IllegalActionError
from tingpai.rules.presets import PRESETS
from tingpai.table.progress import MAX_REPEATS
from tingpai.tiles import SEATS

HOUSES = sorted((Path(__file__).parents[2] / "examples" / "rules").glob("*.toml"))
EVERY_RULE_SET = [*PRESETS, *(pytest.param(path, id=path.stem) for path in HOUSES)]


@pytest.mark.quick_cases("hk-association")
@pytest.mark.parametrize("rules", EVERY_RULE_SET)
def test_random_games_keep_the_invariants(rules):
    games = scaled(500 if rules in ("mcr", "botzone") else 100)
    rules = tp.load_rules(rules)
    endings = Counter()
    for seed in range(games):
        game = random_game(rules, seed, check_tiles_conserved if seed % 50 == 0 else None)
        check_finished(game)
        endings[game.result.kind] += 1
    assert endings["win"] and endings["draw"]


@pytest.mark.parametrize("rules", [each for each in EVERY_RULE_SET if "sichuan" not in str(each)])
def test_a_whole_match_ends_correctly(rules):
    match = tp.Match(rules, 1)
    settings = match.rules.play
    bots = [tp.make_bot("efficiency") for _ in SEATS]
    totals, deals, streak, hands = [0] * 4, 0, 0, 0
    while True:
        game = match.game
        opening = settings.seating[deals // 4] if settings.seating else "ABCD"
        players = ["ABCD".index(opening[(deals + seat) % 4]) for seat in range(4)]
        assert (match.dealer, game.streak, match.is_over) == (players[0], streak, False)
        assert not settings.rounds or game.round == deals // 4
        assert [match.player_at(match.seat_of(player)) for player in range(4)] == [0, 1, 2, 3]
        with pytest.raises(IllegalActionError, match="hand is not over"):
            match.next_hand()
        check_finished(tp.play_game(game, bots))
        hands += 1
        for seat, score in enumerate(game.scores):
            totals[players[seat]] += score
        assert list(match.scores) == totals
        winners = [str(win.seat) for win in game.wins]
        stays = settings.dealer_stays != "never" and (not winners or "E" in winners)
        deals, streak = (deals, streak + 1) if stays else (deals + 1, 0)
        if deals == (4 * settings.rounds or 1):
            break
        match.next_hand()
    assert match.is_over and len({record.deal for record in match.records}) == hands
    assert hands > 16 if settings.dealer_stays != "never" else hands == (4 * settings.rounds or 1)
    with pytest.raises(IllegalActionError, match="match is over"):
        match.next_hand()


def test_a_match_that_nobody_wins_still_ends():
    match, bots = tp.Match(variant("korean", play={"rounds": 1}), 0), [tp.make_bot("random")] * 4
    while tp.play_game(match.game, bots) and not match.is_over:
        match.next_hand()
    assert [record.streak for record in match.records] == [*range(MAX_REPEATS + 1)] * 4


@pytest.mark.parametrize(
    ("policy", "stays_after"),
    [("never", []), ("win", ["E win"]), ("win-or-draw", ["E win", "draw", "S foul"])],
)
@pytest.mark.parametrize("ending", ["E win", "S win", "draw", "E foul", "S foul"])
def test_when_the_dealer_stays(policy, stays_after, ending):
    match = tp.Match(variant("hk", play={"dealer_stays": policy}), 0)
    seat, _, how = ending.partition(" ")
    if how == "win":
        match.game = stacked(match.rules, draws="3m 3m", **{seat: "45m123456789pEE"})
        play(match.game, *["E"] * (seat == "S"), ending)
    elif how == "foul":
        match.game.foul(seat, "forfeit")
    else:
        tp.play_game(match.game, [tp.make_bot("random")] * 4)
    streak = match.next_hand().streak
    assert (match.dealer, streak) == ((0, 1) if ending in stays_after else (1, 0))


def test_botzone_draws_the_round_wind_by_lot():
    assert {tp.Match("botzone", seed).game.round for seed in range(30)} == set(SEATS)


@pytest.mark.parametrize("rules", PRESETS)
def test_a_foul_at_any_moment_by_any_seat_replays(rules):
    for seed in range(scaled(40)):
        rng, game = random.Random(seed), tp.Game(rules, seed)
        while not game.is_over:
            game.play(rng.choice(game.legal_actions()))
            if rng.random() < 0.04 and not game.is_over:
                kind = rng.choice(["false-win", "illegal-move"])
                playing = [seat for seat in SEATS if not game.won_on(seat)]
                game.foul(rng.choice(playing), kind, before_draw=rng.random() < 0.5)
        check_finished(game)


# A change of these means that a seed no longer gives the same game: say why in the commit.
SIGNATURES = {
    "mcr": "07123476193d",
    "mcr-green-book": "63bad9848ad2",
    "mcr-2014": "63bad9848ad2",
    "botzone": "6b2f9795fc49",
    "hk": "e7570fa605e2",
    "hk-association": "4ebc3b870a0d",
    "hk-common": "4c34be2f1eb7",
    "korean": "e85ef3b3751a",
    "taiwanese": "e748400814a8",
    "sichuan": "568e1c567a35",
}


@pytest.mark.parametrize("rules", PRESETS)
def test_the_signature_of_seeded_self_play(rules):
    digest, bots = hashlib.sha256(), [tp.make_bot("efficiency")] * 4
    for seed in range(100):
        game = tp.play_game(tp.Game(rules, seed, round=SEATS[seed % 4], streak=seed % 3), bots)
        digest.update(f"{' '.join(map(str, game.events))} {game.scores}".encode())
    assert digest.hexdigest()[:12] == SIGNATURES[rules]
