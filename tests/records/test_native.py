import base64
import json
import zlib
from dataclasses import replace

import pytest

import tingpai as tp
from tests.support.games import random_game
from tests.support.records import IJCAI, botzone_records, faults_in, record_in
from tingpai.records.native import hand_text
from tingpai.rules.plain_data import rules_to_table
from tingpai.rules.presets import PRESETS
from tingpai.table.record import Event, EventKind


@pytest.fixture
def text(tmp_path):
    return hand_text(record_in(tmp_path, IJCAI))


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_survives(preset, tmp_path):
    records = [random_game(tp.load_rules(preset), seed).record for seed in range(26)]
    assert tp.write_records(tmp_path / "hands", records) == len(records)
    assert list(tp.read_records(tmp_path / "hands")) == records


def test_the_lines_of_version_1(text):
    header, *rest = text.splitlines()
    stated = json.loads(header)
    table = json.loads(zlib.decompress(base64.b64decode(stated.pop("settings"))))
    assert table == rules_to_table(tp.load_rules("botzone"))
    assert stated.pop("deal")[0] == "1m 2m 3m 4m 5m 6m 7m 8m 9m 2p 4p 5s 5s"
    assert stated == {"tingpai": 1, "name": "first", "round": "S", "rules": "botzone"}
    assert rest[1:3] == ['["E","discard 6p"]', '["S","overruled chow 567p on 6p"]']
    assert rest[-2:] == [
        '["E","win"]',
        '{"result":"win","winner":"E","discarder":"N","total":21,"scores":[45,-8,-8,-29]}',
    ]


def test_any_text_survives_in_names_and_causes(tmp_path):
    odd = '一\n"\\ \u2028\x1b[31m\udc80 {"tingpai":1}'

    def record_with(text):
        game = tp.Game("mcr", 1, streak=3)
        game.foul("S", "false-win", text)
        game.foul("W", "forfeit")
        return replace(game.record, name=text, players=(text, "", "b", "c"))

    # Half of a surrogate pair is no text.
    mended = record_with(odd.replace("\udc80", "\ufffd"))
    assert record_in(tmp_path, hand_text(record_with(odd))) == mended


def test_a_hand_may_stop_anywhere(tmp_path):
    record = record_in(tmp_path, IJCAI)
    parts = [replace(record, events=record.events[:size], result=None) for size in range(9)]
    tp.write_records(tmp_path / "parts", parts)
    assert list(tp.read_records(tmp_path / "parts")) == parts


def test_hidden_tiles_and_unnamed_flowers_survive(tmp_path):
    dealt = tp.Game("mcr", 1).record
    record = replace(
        dealt,
        deal=((None,) * 13, *dealt.deal[1:]),
        flowers=((None, None), (), (), ()),
        events=(Event(EventKind.DRAW, tp.Seat.E), Event(EventKind.UNSEEN_KONG, tp.Seat.E)),
    )
    assert record_in(tmp_path, hand_text(record)) == record


def test_house_rules_and_several_winners_need_no_file(tmp_path):
    house = tmp_path / "club.toml"
    house.write_text('extends = "botzone"\nminimum = 0\n[play]\nwinners = "all"\n')
    typed = record_in(tmp_path, IJCAI)
    waiting = tp.Hand.parse("123456789m24p66s").tiles
    deal = (typed.deal[0], typed.deal[1], waiting, typed.deal[3])
    events = [("E", "1s"), ("S", "3p")]
    game = tp.Game.from_deal(replace(typed, rules=tp.load_rules(house), deal=deal))
    for seat, tile in events:
        game.follow(Event(EventKind.DRAW, tp.Seat.parse(seat), tp.Tile.parse(tile)))
        game.play(f"discard {tile}")
        while tile == "3p" and not game.is_over:
            game.play("win" if tp.Action.parse("win") in game.legal_actions() else "pass")
    house.unlink()
    again = record_in(tmp_path, hand_text(game.record))
    assert again == game.record
    assert [str(win.seat) for win in tp.replay(again).wins] == ["W", "E"]


def test_a_hand_outlives_a_change_to_its_preset(tmp_path):
    earlier = replace(tp.load_rules("botzone"), minimum=6)
    record = record_in(tmp_path, hand_text(tp.Game(earlier, 1).record))
    assert (record.rules.name, record.rules.minimum) == ("botzone", 6)


def test_other_spacing_and_order_are_read(tmp_path, text):
    lines = [json.dumps(json.loads(line), sort_keys=True) for line in text.splitlines()]
    assert record_in(tmp_path, "\r\n\r\n".join(lines)) == record_in(tmp_path, text)


@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        ('"tingpai":1', '"tingpai":2', 1, "version 2 of the record format"),
        ('"round":"S"', '"round":1', 1, "'round' must be text"),
        ('"rules":"botzone"', '"rules":"hk"', 1, "does not name the rules"),
        ('"settings":"eN', '"settings":"AA', 1, "packed rules are damaged"),
        ("1m 2m 3m", "1m 2m 0m", 1, "'0m' is not a tile"),
        ("1m 2m 3m", "1m 2m", 1, "E is dealt 12 tiles"),
        ("1m 2m 3m", "1m 2m ?", 1, "all known or all unknown"),
        ('"discard 6p"', '"discard C"', 3, "E cannot discard C"),
        ('"discard 6p"', '"dance"', 3, "is not an event"),
        ('"discard 6p"]', '"discard 6p"', 3, "is not JSON"),
        ('"overruled pung 333p"', '"overruled kong 3333p"', 9, "W cannot kong"),
        ('"result":"win"', '"result":[]', 11, "'result' must be"),
        ("[45,", "[true,", 11, "'scores' must list a whole number"),
    ],
)
def test_a_bad_hand_names_its_line_and_spoils_no_other(tmp_path, text, old, new, line, problem):
    before, fault, after = faults_in(tmp_path, text + text.replace(old, new, 1) + text)
    assert (before, fault[0], after) == (None, 11 + line, None)
    assert problem in fault[1]


@pytest.mark.parametrize("kept", [3, 30, -100, -5])
def test_appending_after_a_crash_loses_only_the_torn_hand(tmp_path, text, kept):
    found = faults_in(tmp_path, text + text[:kept] + text)
    assert [fault is None for fault in found] == [True, False, True]


def test_packed_rules_cannot_expand_without_end(tmp_path, text):
    header = json.loads(text.splitlines()[0])
    header["settings"] = base64.b64encode(zlib.compress(b" " * 10**7)).decode()
    assert "exceed 100,000 bytes" in faults_in(tmp_path, json.dumps(header))[0][1]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "hands"
    path.write_text("old")
    with pytest.raises(tp.TingpaiError, match="hand 2: IJCAI text cannot hold a hand that is not"):
        tp.write_records(path, [*botzone_records([2]), tp.Game("botzone").record], "ijcai")
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_no_hands_make_a_file_of_no_hands(tmp_path):
    assert tp.write_records(tmp_path / "none.gz", []) == 0
    assert list(tp.read_records(tmp_path / "none.gz")) == []


def test_a_record_that_would_not_read_back_is_not_written():
    with pytest.raises(tp.TingpaiError, match="four players or none, not 1"):
        hand_text(replace(tp.Game("mcr", 1).record, players=("me",)))
