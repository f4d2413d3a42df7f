import traceback
from itertools import islice, zip_longest

import pytest

import tingpai as tp
from tests.support.botzone import Keen, Wired
from tests.support.localai import SECRET, mock_site
from tingpai.botzone.localai import Site, play_matches
from tingpai.botzone.player import Player

ENDED = "0 1\nm1 2 4 -8 -8 33 -17\n"


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


def run(address, matches=1, poll_seconds=60, **options):
    notes, waits = [], []
    site = Site(address, poll_seconds)
    finishes = play_matches(site, Keen, notes.append, sleep=waits.append, **options)
    return list(islice(finishes, matches)), notes, waits


def turns_of(seed):
    player = Player(Keen())
    wired = Wired(lambda request: player.answer(request).response)
    tp.play_game(tp.Game("botzone", seed), [Keen(), wired, Keen(), Keen()])
    return wired.turns


def test_matches_are_played_side_by_side():
    rounds = [
        {name: turn for name, turn in zip(("a1", "b2"), turns, strict=True) if turn}
        for turns in zip_longest(turns_of(1), [None] * 3 + turns_of(2))
    ]
    pages = [
        f"{len(turns)} 0\n" + "".join(f"{name}\n{turn[0]}\n" for name, turn in turns.items())
        for turns in rounds
    ]
    with mock_site(*pages, "0 2\r\na1 1 4 10 -30 10 10\r\nb2 1 0\r\n") as (address, polls):
        finishes, notes, _ = run(address, 2)
    assert polls[1:] == [{name: turn[1] for name, turn in turns.items()} for turns in rounds]
    assert finishes == [("a1", 1, (10, -30, 10, 10)), ("b2", 1, ())]
    assert notes == ["match a1 has begun", "match b2 has begun"]


def hang_up(handler):
    handler.close_connection = True


def cut_short(handler):
    handler.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 99\r\n\r\n1 0\nm1\n3 0 PL")


def babble(handler):
    handler.wfile.write(handler.path.encode() + b"\r\n")


def test_failures_are_retried_with_longer_waits_and_the_same_answers():
    failures = (500, hang_up, cut_short, babble, f"<html>{SECRET}", "2 0\nm1\n", 429, 502)
    with mock_site("1 0\nm1\n0 2 0\n", *failures, "0 0\n", 503, ENDED) as (address, polls):
        finishes, notes, waits = run(address)
    assert polls == [{}, *[{"m1": "PASS"}] * 9, {}, {}]
    assert waits[:8] + waits[-1:] == [0.5, 1, 2, 4, 8, 16, 30, 30, 0.5]
    assert finishes == [("m1", 2, (-8, -8, 33, -17))]
    assert SECRET not in "".join(notes)


def test_a_long_wait_is_no_failure():
    with mock_site(lambda handler: handler.rfile.read(), *[ENDED] * 50) as (address, _):
        assert run(address, poll_seconds=0.3, retries=0) == ([("m1", 2, (-8, -8, 33, -17))], [], [])


def test_a_request_sent_twice_is_played_once():
    requests = ["0 0 0", "1 0 0 0 0 W1 W4 W7 B2 B5 B8 T3 T6 T9 T9 F1 F1 J1", "2 W2", '"2 W2"']
    with mock_site(*(f"1 0\nm1\n{request}\n" for request in requests), ENDED) as (address, polls):
        assert run(address)[1] == ["match m1 has begun"]
    assert polls[-2:] == [{"m1": "PLAY W2"}] * 2


def test_a_match_joined_late_is_played_safe():
    with mock_site("1 0\nm1\n2 T5\n", "1 0\nm1\n3 0 PLAY T5\n", ENDED) as (address, polls):
        notes = run(address)[1]
    assert polls[1:] == [{"m1": "PLAY T5"}, {"m1": "PASS"}]
    assert len(notes) == 2
    assert "playing blind" in notes[1]


def test_a_secret_that_the_site_repeats_goes_no_further():
    with mock_site(f"1 1\n{SECRET}\n3 {SECRET}\n{SECRET} 0 0\n") as (address, _):
        assert SECRET not in repr(run(address))


@pytest.mark.parametrize(
    ("pages", "problem"),
    [
        ([403], "status 403"),
        ([302], "status 302"),
        ([500] * 3, "status 500"),
        ([babble] * 3, "Bad"),
    ],
)
def test_no_traceback_holds_the_address(pages, problem):
    with (
        mock_site(*pages) as (address, polls),
        pytest.raises(tp.TingpaiError, match=problem) as end,
    ):
        run(address, retries=2)
    assert len(polls) == len(pages)
    assert SECRET not in "".join(traceback.format_exception(end.value))


@pytest.mark.parametrize(
    "start", ["", "file:///", "https://[", "http://x:y/", "http://x/ ", "http://x/秘"]
)
def test_a_bad_address_is_refused_unquoted(start):
    with pytest.raises(tp.TingpaiError, match="must hold the whole") as end:
        Site(start + SECRET)
    assert SECRET not in "".join(traceback.format_exception(end.value))
