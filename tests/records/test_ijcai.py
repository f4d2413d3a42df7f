from dataclasses import replace

import pytest

import tingpai as tp
from tests.support.records import IJCAI, MOVES, botzone_records, entries_in, faults_in, record_in
from tingpai.records.ijcai import hand_text
from tingpai.table.record import Result


def test_a_typed_hand(tmp_path):
    record = record_in(tmp_path, IJCAI)
    assert (record.name, record.rules.name, record.round) == ("first", "botzone", tp.Seat.S)
    assert [str(event) for event in record.events] == MOVES
    assert record.result == Result("win", (45, -8, -8, -29), tp.Seat.E, 21, tp.Seat.N)
    assert hand_text(record) == IJCAI


@pytest.mark.parametrize(
    "content",
    [
        IJCAI.replace("\n", "\r\n").encode("gbk"),
        IJCAI.replace("\n", "\r").encode("utf-16"),
        IJCAI.replace("Chi", "CHI").replace("Peng", "PENG").encode("utf-8-sig"),
        IJCAI.replace(" ", "\t").replace("\n", "\t\t\n"),
        IJCAI.replace("\n", "\n,,\n").strip(),
        f"# Match of the day\n\nMatch report\n```\n{IJCAI}```\nThe end",
    ],
)
def test_as_people_save_it(tmp_path, content):
    assert record_in(tmp_path, content) == record_in(tmp_path, IJCAI)


@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        ("Wind 1", "Wind 4", 2, "'4' is not a seat or wind"),
        ("Wind 1\n", "", 2, "expected a Wind line"),
        ("Player 1 Deal", "Player 2 Deal", 4, "expected 'Player 1 Deal'"),
        ("Draw B6", "Draw X6", 7, "'X6' is not a tile"),
        ("Draw B6", "Draw", 7, "no tile"),
        ("Play F4", "Play F1", 10, "W cannot discard E"),
        ("Play F4", "Toss F4", 10, "is not a move"),
        ("3 Draw B3", "0 Draw B3", 11, "E is not due to draw"),
        ("Hu B3", "Hu B4", 13, "B4 makes no win on B3"),
        ("Player 0 Hu B3 Ignore Player 2 Peng B3\n", "", 14, "nobody has declared one"),
        ("-8 -29", "-8", 15, "four numbers, not 3"),
        ("Score 45 -8 -8 -29\n", "", 14, "a Score line is missing"),
        ("Match first\n", "", 1, "is outside any hand"),
    ],
)
def test_a_bad_hand_names_its_line_and_spoils_no_other(tmp_path, old, new, line, problem):
    before, fault, after = faults_in(tmp_path, IJCAI + IJCAI.replace(old, new, 1) + IJCAI)
    assert (before, fault[0], after) == (None, 16 + line, None)
    assert problem in fault[1]


@pytest.mark.parametrize("claim", ["Player 1 Chi T2", "Player 3 Peng B6"])
def test_an_impossible_losing_claim_is_left_out(tmp_path, claim):
    record = record_in(tmp_path, IJCAI.replace("Player 1 Chi B6", claim))
    assert [str(event) for event in record.events] == MOVES[:2] + MOVES[3:]


def test_a_wrong_score_is_read_but_not_written(tmp_path):
    (entry,) = entries_in(tmp_path, IJCAI.replace("Score 45", "Score 44"))
    assert not entry.matches_record
    with pytest.raises(tp.TingpaiError, match="another result"):
        hand_text(entry.record)


def test_other_rules_may_judge_it(tmp_path):
    (entry,) = entries_in(tmp_path, IJCAI, replace(tp.load_rules("mcr"), minimum=22))
    assert (entry.line, entry.problem) == (13, "E cannot win now: it scores 21 of the 22 needed")


def test_generated_hands_read_back(tmp_path):
    records = [r for r in botzone_records(range(0, 240, 2)) if r.result.kind != "foul"]
    records[0] = replace(records[0], name='a {b}\n"c"', players=tuple("wxyz"))
    tp.write_records(tmp_path / "out", records, "ijcai")
    assert list(tp.read_records(tmp_path / "out")) == records
    words = set((tmp_path / "out").read_text(encoding="utf-8").split())
    assert words >= {"Gang", "AnGang", "BuGang", "Ignore", "Hu", "Huang"}


def test_what_it_cannot_hold_is_refused():
    fouled = tp.Game("botzone", 1)
    fouled.foul("E", "forfeit")
    flowery = tp.Game("mcr", 1)
    while not flowery.is_over:
        flowery.play(flowery.legal_actions()[0])
    for game, cause in ((fouled, "ends in a foul"), (flowery, "botzone rules, not 'mcr'")):
        with pytest.raises(tp.TingpaiError, match=cause):
            hand_text(game.record)
