import json
import random
import sys
from collections import Counter

import pytest

import tingpai as tp
from tests.support.botzone import Keen, Wired, dealt
from tingpai.botzone.player import Player
from tingpai.rules.actions import ACTIONS

OPENING = ("0 0 0", "1 0 0 0 0 W1 W4 W7 B2 B5 B8 T3 T6 T9 T9 F1 F1 J1")


class Moody(Keen):
    """Claims often. Its moves depend on every view that it has been shown."""

    def start_game(self, seed):
        self.memory = seed

    def act(self, view):
        seen = (view.events, view.hand.tiles, view.seen, view.draws_left, view.legal_actions())
        rng = random.Random(f"{self.memory} {seen}")
        self.memory = rng.random()
        legal = view.legal_actions()
        pairs = [tile for tile, count in Counter(view.hand.tiles).items() if count > 1]
        singles = [action for action in legal if action.meld or action.tile not in pairs]
        keen = super().act(view)
        return keen if keen.kind != "discard" else rng.choice(singles or legal)


def kept_running(new_bot, seed):
    player = Player(new_bot(), seed)
    return Wired(lambda request: player.answer(request).response)


def restarted(new_bot, seed):
    def respond(request):
        player = Player(new_bot(), seed)
        for turn in wired.turns:
            player.recall(*turn)
        return player.answer(request).response

    wired = Wired(respond)
    return wired


@pytest.mark.parametrize("name", ["random", "efficiency", "search"])
def test_the_built_in_bots_play_as_they_do_in_process(name):
    for seed in range(3):
        direct = tp.play_game(tp.Game("botzone", seed), [tp.make_bot(name) for _ in "ESWN"], seed)
        wired = [kept_running(lambda: tp.make_bot(name), seed) for _ in "ESWN"]
        assert tp.play_game(tp.Game("botzone", seed), wired).record == direct.record


def test_a_bot_with_a_memory_sees_just_the_views_that_it_would_in_process():
    happened = set()
    for seed in range(16):
        direct = tp.play_game(tp.Game("botzone", seed), [Moody() for _ in "ESWN"], seed)
        wired = [kept_running(Moody, seed) for _ in "ESWN"]
        if seed < 2:
            wired[seed] = restarted(Moody, seed)
        assert tp.play_game(tp.Game("botzone", seed), wired).record == direct.record
        happened |= {str(event).split()[1] for event in direct.events}
    assert happened >= {"chow", "pung", "kong", "added", "concealed", "overruled"}


class Unruly:
    def __init__(self):
        self.rng = random.Random(0)

    def act(self, view):
        return self.rng.choice(
            [
                lambda: 1 / 0,
                sys.exit,
                lambda: None,
                lambda: "win",
                lambda: "PLAY W1",
                lambda: self.rng.choice(ACTIONS),
                lambda: Keen().act(view),
                lambda: str(Keen().act(view)),
            ]
        )()


def test_an_unruly_bot_never_fouls():
    wired = [kept_running(Unruly, 0) for _ in "ESWN"]
    for seed in range(5):
        assert tp.play_game(tp.Game("botzone", seed), wired).result.kind != "foul"


class Broken:
    def act(self, view):
        raise KeyError("weights")


def test_the_stand_in_takes_a_win_and_gives_the_cause():
    assert tp.play_game(dealt("5m"), [kept_running(Broken, 0) for _ in "ESWN"]).result.winner == 3
    player = Player(Broken())
    assert [player.answer(request) for request in (*OPENING, "2 W2")][2] == (
        "PLAY W2",
        "'discard 2m' stands in for the bot: KeyError: 'weights'",
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs a timer signal")
def test_a_bot_that_hangs_is_interrupted():
    class Stuck:
        def act(self, view):
            while True:
                pass

    player = Player(Stuck(), time_limit=0.05)
    response, note = [player.answer(request) for request in (*OPENING, "2 W2")][2]
    assert (response, note.endswith("ran out of time")) == ("PLAY W2", True)


@pytest.mark.parametrize(
    "wrong",
    ["", "7", "2", "2 X9", "2 H1", "3 9 DRAW", "3 1 DRAW", "3 0 GANG", "3 0 BUHUA H1", OPENING[1]],
)
def test_after_a_request_that_makes_no_sense_it_plays_safe(wrong):
    player = Player(tp.make_bot("efficiency"))
    replies = [player.answer(request) for request in (*OPENING, wrong, "3 3 PLAY F1", "2 T9")]
    assert [reply.response for reply in replies[3:]] == ["PASS", "PLAY T9"]
    assert replies[2].note.startswith(f"playing blind, since the request {wrong!r}")
    assert [player.answer(request).note for request in (*OPENING, "2 T9")] == [""] * 3


def test_any_requests_at_all_get_an_answer():
    rng = random.Random(1)
    words = ["0", "1", "2", "3", "DRAW", "PLAY", "PENG", "CHI", "GANG", "BUGANG", "W2", "F1", "H1"]
    wired = kept_running(Keen, 0)
    tp.play_game(tp.Game("botzone", 5), [wired, Keen(), Keen(), Keen()])
    for _ in range(300):
        requests = [request.split() for request, _ in wired.turns[: rng.randrange(3, 40)]]
        spoilt = rng.choice(requests)
        spoilt[rng.randrange(len(spoilt))] = rng.choice(words)
        player = Player(Keen())
        for request in requests:
            assert player.answer(" ".join(request)).response.split()[0].isupper()


def test_real_logs_are_followed_from_every_seat(reference_data):
    followed = 0
    for path in sorted((reference_data / "records" / "botzone").glob("*.json")):
        text = path.read_text(encoding="utf-8-sig")
        log = json.JSONDecoder().raw_decode(text, text.index("["))[0]
        for seat in "0123":
            player = Player(Keen())
            for asked, answered in zip(log[::2], log[1::2], strict=False):
                player.recall(asked["output"]["content"][seat], answered[seat].get("response", ""))
                assert not player._lost, path.name
            followed += 1
    assert followed
