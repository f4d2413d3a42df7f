"""Seat changes and table points, with no hand played."""

from dataclasses import replace

import pytest

import tingpai as tp
from tingpai.errors import RulesError
from tingpai.records.packed_rules import pack_rules, unpack_rules
from tingpai.rules.files.checked import checked_rules_from_table
from tingpai.rules.plain_data import rules_to_table
from tingpai.table.progress import Progress, table_points
from tingpai.tiles import Seat


def seatings(rules):
    """Who sits East to North in each hand of a match that South always wins."""
    progress, hands = Progress(tp.load_rules(rules).play), []
    while progress:
        hands.append("".join("ABCD"[player] for player in progress.players))
        progress = progress.after([Seat.S])
    return hands


def house(tmp_path, settings, extends="hk"):
    path = tmp_path / "club.toml"
    path.write_text(f'extends = "{extends}"\n[play]\n{settings}\n')
    return tp.load_rules(path)


def test_mcr_changes_seats_between_rounds():
    hands = seatings("mcr")
    assert hands[::4] == ["ABCD", "BADC", "CDBA", "DCAB"]
    assert hands[4:8] == ["BADC", "ADCB", "DCBA", "CBAD"]
    assert seatings(unpack_rules(pack_rules(tp.load_rules("mcr")))) == hands


def test_other_rules_keep_their_seats():
    assert seatings("hk") == ["ABCD", "BCDA", "CDAB", "DABC"] * 4
    assert seatings("botzone") == ["ABCD"]


def test_rules_stored_without_a_seating_keep_their_seats():
    table = rules_to_table(tp.load_rules("mcr"))
    del table["play"]["seating"], table["play"]["table_points"]
    stored = checked_rules_from_table(table)
    assert seatings(stored)[::4] == ["ABCD"] * 4
    assert tp.Match(stored, 0).table_points == ()


def test_a_rule_file_sets_the_seating_and_it_repeats(tmp_path):
    rules = house(tmp_path, 'seating = ["ABCD", "dcba"]')
    assert seatings(rules)[::4] == ["ABCD", "DCBA", "ABCD", "DCBA"]
    assert seatings(house(tmp_path, "seating = []", "mcr"))[::4] == ["ABCD"] * 4


def test_a_dealer_who_stays_holds_back_the_seat_change():
    play = replace(tp.load_rules("mcr").play, dealer_stays="win")
    last = Progress(play, deals_passed=3)
    assert (last.after([Seat.E]).players, last.after([Seat.E]).streak) == (last.players, 1)
    assert (last.after().dealer, last.after().round) == (1, Seat.S)


@pytest.mark.parametrize(
    ("scores", "points"),
    [
        ((-5, 40, -60, 25), (1, 4, 0, 2)),
        ((30, 30, -10, -50), (3, 3, 1, 0)),
        ((-8, 24, -8, -8), (1, 4, 1, 1)),
        ((0, 0, 0, 0), (1.75,) * 4),
    ],
)
def test_table_points_go_by_rank_and_ties_share(scores, points):
    assert table_points(tp.load_rules("mcr").play, scores) == points


def test_a_match_gives_table_points_by_player():
    match = tp.Match("mcr", 0)
    for _ in range(4):
        match.game.foul(match.seat_of(2), "forfeit")
        match.next_hand()
    assert [match.player_at(seat) for seat in Seat] == [1, 0, 3, 2]
    assert match.table_points == pytest.approx((7 / 3, 7 / 3, 0, 7 / 3))


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ('seating = ["ABCD", "AABC"]', "A, B, C and D once"),
        ('seating = ["BADC"]', 'must start with "ABCD"'),
        ("seating = true", "must be a list"),
        ("table_points = [4, 2, 1]", "four numbers"),
        ("table_points = [0, 1, 2, 4]", "the highest first"),
        ("table_points = [99999, 2, 1, 0]", "must be from"),
    ],
)
def test_faulty_match_settings_are_refused(tmp_path, setting, message):
    with pytest.raises(RulesError, match=f"line 3: play.*{message}"):
        house(tmp_path, setting)
