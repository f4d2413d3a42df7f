import pytest

import tingpai as tp
from tests.support.botzone import dealt
from tests.support.games import random_game
from tests.support.sizes import scaled
from tingpai.rules.presets import PRESETS
from tingpai.table.decisions import decisions


@pytest.mark.parametrize("rules", PRESETS)
def test_a_record_gives_back_the_choices_that_were_made(rules):
    class Noting:
        def act(self, view):
            action = bot.act(view)
            if len(view.legal_actions()) > 1:
                made.append((len(view.events), view.seat, view.hand, action))
            return action

    bot = tp.make_bot("efficiency")
    for seed in range(scaled(20)):
        made = []
        record = tp.play_game(tp.Game(rules, seed), [Noting()] * 4).record
        found = [(len(v.events), v.seat, v.hand, played) for v, played, *_ in decisions(record)]
        assert found == [each for each in made if each in found]
        assert {str(each[-1]) for each in made if each not in found} <= {"pass"}


def test_a_game_with_fouls_gives_only_legal_choices():
    for seed in range(1, scaled(200), 8):
        for view, played, *_ in decisions(random_game("hk", seed).record):
            assert played in view.legal_actions()


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["pass", "pass", "pass"], ["S pass", "W pass", "N pass"]),
        (["pass", "pung 555m", "pass"], ["W pung 555m", "N pass"]),
        (["chow 456m on 5m", "pass", "win"], ["S chow 456m on 5m", "N win"]),
    ],
)
def test_silence_behind_a_better_claim_is_not_taken_for_a_pass(answers, expected):
    game = dealt("5m")
    for action in ["discard 5m", *answers]:
        game.play(action)
    assert [f"{view.seat} {played}" for view, played, *_ in decisions(game.record)][1:] == expected
