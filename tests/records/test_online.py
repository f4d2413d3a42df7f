"""tziakcha and Salasasa files, made of hands that were played here."""

import json
import random
from dataclasses import replace
from functools import cache

import pytest

import tingpai as tp
from tests.support.api import connect
from tests.support.online import ADDRESS, NAMES, as_served, salasasa_match, tziakcha_step
from tests.support.sizes import scaled
from tests.support.stacking import play, settled, stacked, variant
from tingpai.records.native import hand_text
from tingpai.records.reading import Entry, read_entries
from tingpai.rules.settings import Penalty
from tingpai.table.record import EventKind

SITES = {
    "tziakcha": lambda records: {
        "session": {},
        "records": [{"step": tziakcha_step(r)} for r in records],
    },
    "script": lambda records: [as_served(tziakcha_step(each)) for each in records],
    "salasasa": lambda records: {"record": salasasa_match(records)},
}
WAITING = "123456789m 23p EE"


class Claimer:
    """Makes every kong that it can."""

    def act(self, view):
        kongs = [action for action in view.legal_actions() if action.kind == "kong"]
        return kongs[0] if kongs else tp.make_bot("efficiency").act(view)


@cache
def hands():
    games = (tp.Game("mcr", seed, round="ESWN"[seed % 4]) for seed in range(scaled(240)))
    records = [tp.play_game(game, [Claimer()] * 4).record for game in games]
    # On these sites East's first draw is a part of the deal, and a flower is shown only for a tile.
    return [
        record
        for record in records
        if not record.events[0].tile.is_flower and record.events[-1].kind is not EventKind.FLOWER
    ]


@pytest.fixture
def read(tmp_path):
    def entries(value, encoding="utf-8", **layout):
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, **layout)
        (tmp_path / "saved.json").write_text(text, encoding=encoding)
        return list(read_entries(tmp_path / "saved.json"))

    return entries


def play_of(record):
    events = [event for event in record.events if event.kind is not EventKind.OVERRULED]
    return (
        record.round,
        [sorted(tiles) for tiles in record.deal],
        record.flowers,
        events,
        record.result,
    )


def check_same(entries, records):
    assert [str(entry) for entry in entries if not isinstance(entry, Entry)] == []
    assert [play_of(entry.record) for entry in entries] == list(map(play_of, records))
    assert all(entry.matches_record and entry.record.players == NAMES for entry in entries)


@pytest.mark.parametrize("site", SITES)
def test_hands_with_every_kind_of_move_and_ending_come_back(read, site):
    verbs = {str(event).split()[1] for record in hands() for event in record.events}
    assert verbs >= {"chow", "pung", "kong", "added", "concealed", "flower", "overruled", "win"}
    assert {record.result.kind for record in hands()} == {"win", "draw"}
    check_same(read(SITES[site](hands())), hands())


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_indented_and_with_a_byte_order_mark(read, site, encoding):
    check_same(read(SITES[site](hands()[:3]), encoding, indent=2), hands()[:3])


def test_joined_with_other_formats(read):
    record = replace(hands()[0], players=NAMES)
    texts = [json.dumps(make([record])) for make in SITES.values()] + [hand_text(record)]
    check_same(read("\n".join([*texts, json.dumps(tziakcha_step(record))])), [record] * 5)


@pytest.mark.parametrize("site", SITES)
def test_a_concealed_kong_of_the_first_tile_and_a_robbed_kong(read, site):
    dealt = {"E": "111m 44p 258s ESWNC", "W": "234m 567m 35p 678s 99s"}
    game = stacked("mcr", **dealt, draws="1m 4p 1s 1s 1s 4p", back="F")
    play(game, "E concealed kong 1111m", "E F", "S 4p", "E pung 444p", "E C", "S", "W", "N")
    record = play(game, "E added kong 4444p", "W win").record
    check_same(read(SITES[site]([record])), [record])


@pytest.mark.parametrize(
    ("penalty", "setting"), [(Penalty("dead-hand", 10), 1), (Penalty("dead-hand", to_nobody=40), 0)]
)
@pytest.mark.parametrize("is_self_drawn", [False, True])
def test_a_false_win_is_paid_as_the_site_says_and_play_goes_on(
    read, penalty, setting, is_self_drawn
):
    rules = variant("mcr", fouls={"false_win": penalty, "false_win_not_ready": penalty})
    game = stacked(rules, W=WAITING, draws="9s 8s 1p")
    settled(game, "E")
    game.foul("S" if is_self_drawn else "N", "false-win", before_draw=not is_self_drawn)
    record = play(game, "S", "W win").record
    assert sum(record.result.scores) == -penalty.to_nobody and record.result.winner is tp.Seat.W
    check_same(read(tziakcha_step(record, z=setting)), [record])
    check_same(read(salasasa_match([record])), [record])


def test_names_dates_and_settings_are_kept_and_addresses_are_not(read, tmp_path):
    rules = variant("mcr", minimum=6)
    record = tp.play_game(tp.Game(rules, 1), ["search"] * 4).record
    (ours,), (theirs,) = (
        read(tziakcha_step(record, 2, l=6)),
        read(salasasa_match([record], hepai_limit=6)),
    )
    assert [(e.record.name, e.record.date, e.record.rules.minimum) for e in (ours, theirs)] == [
        ("周赛 3", "2026-07-23T07:03:17+00:00", 6),
        ("1", "2026-07-23T14:59:29", 6),
    ]
    assert read(hand_text(ours.record))[0].record == ours.record
    client = connect(tmp_path / "data")
    for step in (tziakcha_step(record, l=6), tziakcha_step(record) | {"p": [{"r": ADDRESS}]}):
        assert ADDRESS not in client.post("/records", json=step).text
    kept = [path.read_text(encoding="utf-8") for path in (tmp_path / "data/uploads").iterdir()]
    assert kept and ADDRESS not in "".join(kept)


def test_a_flower_from_the_deal_may_be_shown_later(read):
    record = play(stacked("mcr", W=WAITING, draws="9s 8s 1p"), "E", "S", "W win").record
    match = salasasa_match([record])
    hand = match["game_round"]["round_index_1"]
    replacement, hand["p1_tiles"][0] = hand["p1_tiles"][0], 55
    hand["action_ticks"][2:2] = [["bh", 55, 1, "F"], ["bd", replacement, 1]]
    (entry,) = read(match)
    assert entry.matches_record and entry.record.result == record.result
    assert [str(e.kind) for e in entry.record.events[2:5]] == ["draw", "flower", "draw"]


def test_a_bad_hand_is_named_and_spoils_no_other(read):
    session = SITES["tziakcha"](hands()[:4])
    session["records"][1]["step"]["a"][-6:-4] = []
    session["records"][2] = {"script": "eJw"}
    first, second, third, fourth = read(session)
    assert "saved.json, line 1: hand 2: " in str(second)
    assert str(third).endswith("hand 3: its 'script' is damaged")
    check_same([first, fourth], [hands()[0], hands()[3]])


def test_other_rules_of_salasasa_are_refused_once(read):
    (error,) = read(salasasa_match(hands()[:3], rule="riichi", sub_rule="riichi/standard"))
    assert "played under 'riichi/standard'" in str(error)


def test_a_hand_that_was_left_unfinished_is_read_as_one(read):
    step = tziakcha_step(hands()[0])
    del step["b"], step["s"], step["a"][30:]
    (entry,) = read(step)
    assert entry.record.result is None and entry.matches_record


@pytest.mark.parametrize("site", ["tziakcha", "salasasa"])
def test_any_value_in_any_place_gives_a_hand_or_an_error(read, site):
    lot, whole = random.Random(site), json.dumps(SITES[site](hands()[:1]))
    for _ in range(scaled(1200)):
        holder = spoilt = json.loads(whole)
        while True:
            key = lot.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list)) or lot.random() < 0.15:
                break
            holder = holder[key]
        holder[key] = lot.choice(
            [None, True, -1, 0, 7, 63, 255, 10**30, 1.5, "", "x", [], [[]], {}]
        )
        assert all(isinstance(each, Entry | tp.RecordError) for each in read(spoilt))
