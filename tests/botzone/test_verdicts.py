"""Which answers are fouls, and when. The official judge gives the same results."""

import pytest

import tingpai as tp
from tests.support.botzone import Keen, dealt, scripted
from tingpai.rules.actions import ActionKind

FIVE = "3 0 PLAY W5"


def ending(game):
    assert tp.replay(game.record).record == game.record
    return [str(event) for event in game.events[-2:]]


@pytest.mark.parametrize(
    ("answers", "event"),
    [
        (("PASS", "CHI W5 B1", "PENG B1", "HU"), "N win"),
        (("PASS", "CHI W5 B1", "PENG B1", "PASS"), "W pung 555m"),
        (("PASS", "CHI W5 B1", "PASS", "PASS"), "S chow 456m on 5m"),
        # What a better claim outranks is never looked at.
        (("PASS", "CHI T1 T1", "PENG B1", "PASS"), "W pung 555m"),
        (("PASS", "nonsense", "PENG J3", "HU"), "N win"),
        (("PASS", "PASS", "PENG B1", "PENG B3"), "W pung 555m"),
        # The rest is.
        (("PASS", "CHI T1 T1", "PASS", "PASS"), "S foul illegal-move"),
        (("PASS", "PENG B1", "PENG B1", "PASS"), "S foul illegal-move"),
        (("PASS", "CHI W5 B1", "PASS", "PENG B3"), "N foul illegal-move"),
        (("PASS", "PASS", "PENG W5", "PASS"), "W foul illegal-move"),
        (("PASS", "PASS", "PENG", "PASS"), "W foul illegal-move"),
        (("PASS", "PASS", "PENG B1 ", "PASS"), "W foul illegal-move"),
        (("PASS", "pass", "PASS", "PASS"), "S foul illegal-move"),
        (("PASS", "PASS", "HU", "HU"), "W foul false-win-not-ready"),
        (("PASS", "PENG B1", "PASS", None), "N foul forfeit"),
        (("PASS", "PASS", None, "HU"), "W foul forfeit"),
        (("HU", None, "PASS", "HU"), "E foul illegal-move"),
    ],
)
def test_answers_to_a_discard(answers, event):
    game = tp.play_game(dealt("5m"), [scripted({FIVE: answer}) for answer in answers])
    assert [str(event) for event in game.events if event.kind != "overruled"][2] == event
    if "foul" in event:
        assert sorted(game.scores) == [-30, 10, 10, 10]


def test_an_ordinary_bots_claim_excuses_a_program_too():
    def outcome(west):
        bots = [Keen(), scripted({FIVE: "CHI T1 T1"}), west, Keen("none")]
        return str(tp.play_game(dealt("5m"), bots).events[2])

    assert outcome(Keen(ActionKind.PUNG)) == "W pung 555m"
    assert outcome(Keen("none")) == "S foul illegal-move"


def test_a_false_win_on_a_tile_that_nobody_can_claim_comes_before_the_next_draw():
    game = dealt("E")
    wall = game.wall
    tp.play_game(game, [Keen(), Keen(), Keen(), scripted({"3 0 PLAY F1": "HU"})])
    assert ending(game) == ["E discard E", "N foul false-win"]
    assert game.events[-1].cause.endswith("the hand is not complete")
    assert (game.wall, len(game.hand("S").tiles)) == (wall, 13)


def test_a_win_under_the_minimum_is_false():
    bots = [Keen("none"), Keen("none"), Keen("none"), scripted({"3 0 PLAY W2": "HU"})]
    game = tp.play_game(dealt("2m"), bots)
    assert ending(game) == ["E discard 2m", "N foul false-win"]
    assert game.events[-1].cause.endswith("it scores 4 of the 8 needed")


def test_a_false_win_on_the_last_discard_is_no_drawn_hand():
    watcher = scripted()
    others = [Keen("none")] * 3
    assert tp.play_game(tp.Game("botzone", 3), [watcher, *others]).result.kind == "draw"
    assert len(watcher.turns) == 2 + 2 * 84
    left = len(watcher.turns)

    def respond(request, usual=watcher.respond):
        return "HU" if len(watcher.turns) == left - 1 else usual(request)

    watcher.respond = respond
    game = tp.play_game(tp.Game("botzone", 3), [watcher, *others])
    assert game.scores == (-30, 10, 10, 10)
    assert ending(game)[1] == "E foul false-win-not-ready"


def test_the_earlier_of_two_fouls_counts():
    bots = [scripted({"3 1 DRAW": None}), Keen(), Keen(), scripted({"3 0 PLAY F1": "GANG"})]
    assert ending(tp.play_game(dealt("E"), bots)) == ["E discard E", "N foul illegal-move"]


@pytest.mark.parametrize(("crasher", "end"), [(0, "E foul forfeit"), (3, "S win")])
def test_a_self_draw_forgives_only_later_seats(crasher, end):
    hands = ("1479m258p369sESC", "34m345p345s678sPP", "55m1369p1478sWNF", "46m1469p2479sWNF")
    bots = [Keen("none"), Keen(), Keen("none"), Keen("none")]
    bots[crasher] = scripted({"3 1 DRAW": None})
    assert ending(tp.play_game(dealt("E", "5m", hands=hands), bots))[1] == end


def test_a_program_is_asked_what_the_site_would_ask():
    hands = ("1479m258p369sESC", "46m469p24789sWNF", "55m1119p1478sWNF", "67m345p345s678sPP")
    south = scripted()
    west = scripted({FIVE: "PENG F3", "2 W5": "BUGANG W5"})
    north = scripted({"3 2 BUGANG W5": "HU"})
    game = dealt("5mE", "S", "5m", "C", hands=hands)
    tp.play_game(game, [scripted(), south, west, north])
    assert [request for request, _ in south.turns] == [
        "0 1 0",
        "1 0 0 0 0 W4 W6 B4 B6 B9 T2 T4 T7 T8 T9 F3 F4 J2",
        "3 0 DRAW",
        "3 0 PLAY W5",
        "3 2 PENG F3",
        "3 3 DRAW",
        "3 3 PLAY J1",
        "3 0 DRAW",
        "3 0 PLAY F1",
        "2 F2",
        "3 1 PLAY F2",
        "3 2 DRAW",
        "3 2 BUGANG W5",
    ]
    assert "robbing_the_kong" in [pattern.key for pattern in game.wins[0].patterns]
