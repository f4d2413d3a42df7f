import pytest

READY = "123m456p789s23sEE"
TOO_LOW = "[234m]567p345s68sNN"
KEYS = {"hand", "shanten", "legal_shanten", "useful", "ready", "wait_type", "waits"}


def test_json(cli):
    result = cli("waits", READY, "--seen", "11s", "--seen", "4s", "--json").json
    assert set(result) >= KEYS and "discards" not in result
    assert (result["shanten"], result["legal_shanten"], result["ready"]) == (0, 0, True)
    assert result["useful"] == ["1s", "4s"]
    assert (result["useful_left"], result["useful_count"]) == ({"1s": 2, "4s": 3}, 5)
    assert [
        (wait["tile"], wait["left"], wait["discard_total"], wait["self_draw_total"])
        for wait in result["waits"]
    ] == [("1s", 2, 11, 13), ("4s", 3, 10, 12)]


def test_seen_tiles_are_read_in_the_notation_given(cli):
    result = cli("waits", READY, "--seen", "B1 B1", "--notation", "english", "--json").json
    assert result["useful_left"]["1s"] == 2


def test_each_discard_has_the_same_keys(cli):
    result = cli("waits", READY + "9p", "--json").json
    best = result["discards"][0]
    assert (best["tile"], best["useful"], result["shanten"]) == ("9p", ["1s", "4s"], 0)
    assert len(result["discards"]) == 13
    assert all(set(after) >= KEYS for after in result["discards"])


def test_a_wait_under_the_minimum_is_not_ready_and_says_what_would_mend_it(cli):
    result = cli("waits", TOO_LOW, "--json").json
    assert (result["shanten"], result["ready"]) == (0, False)
    assert result["mends"] and all(mend["total"] >= 8 for mend in result["mends"])
    rows = cli("waits", TOO_LOW).rows
    assert "7s 4 2 fan, too low 3 fan, too low" in rows
    assert any(
        result["mends"][0]["name"] in row for row in rows[rows.index("What would mend it") :]
    )


@pytest.mark.parametrize(
    ("args", "verdict"),
    [
        ([READY], "Ready"),
        ([TOO_LOW], "Not ready: no wait reaches the minimum of 8 fan"),
        ([TOO_LOW, "--rules", "hk"], "Ready, by self-draw only"),
        ([READY, "--seen", "11114444s"], "Not ready: every tile that would win is gone"),
        (["1479m258p2589sEE"], "Not ready"),
        (["2345m"], "Ready by shape"),
        (["23455m"], "Complete by shape"),
        ([READY + "9p"], "Ready after the right discard"),
        ([READY + "4s"], "Complete: a legal win"),
        ([TOO_LOW + "7s"], "Complete, but under the minimum of 8 fan"),
    ],
)
def test_the_verdict(cli, args, verdict):
    assert cli("waits", *args).rows[3] == verdict


def test_a_short_hand_says_that_totals_need_the_melds(cli):
    assert cli("waits", "2345m", "--json").json["waits"][0]["discard_total"] is None
    assert "add the melds" in cli("waits", "2345m").out


def test_a_fifth_copy_is_refused(cli):
    assert "E" in cli("waits", READY, "--seen", "EEE").error
