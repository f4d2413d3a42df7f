"""Tables with friends, on a clock that the test turns."""

import random
import re
from collections import Counter
from itertools import pairwise

import pytest
from pydantic_core import to_json

import tingpai as tp
from tests.support.sizes import scaled
from tingpai.app.folders import ConflictError
from tingpai.app.friends import Friends
from tingpai.app.gathering import TableOptions
from tingpai.app.store import Store

NAMES = ["Ann", "Bo", "Cy", "Di"]


class Party:
    def __init__(self, folder, people=4, rules="hk", **options):
        self.folder, self.now = folder, 0.0
        self.restart()
        wanted = TableOptions(**{"bot": "efficiency", "match": False, **options})
        self.table = self.friends.open_table(rules=rules, options=wanted)["id"]
        self.players = [self.friends.join_table(self.table, name)[0] for name in NAMES[:people]]
        self.friends.start_table(self.table)

    def restart(self):
        self.friends = Friends(Store(self.folder), lambda: self.now)

    @property
    def gathering(self):
        with self.friends._entering(self.table) as gathering:
            return gathering

    def state(self, player):
        return self.friends.show_seat(self.table, player)

    def play(self, player, move):
        step = self.state(player)["game"]["step"]
        return self.friends.play_at_table(self.table, player, step=step, move=move)

    def wait(self):
        """Until the table next has something to do."""
        self.now = max(self.now, self.gathering.due)
        self.friends.watch_seat(self.table, self.players[0])

    def best(self, player):
        view = self.gathering.deciding_view(player)
        return str(tp.make_bot("efficiency").act(view)) if view else self.moves(player)[0]

    def moves(self, player):
        return [each["move"] for each in self.state(player)["game"]["moves"]]

    def step(self):
        movers = [player for player in self.players if self.moves(player)]
        self.play(movers[0], self.best(movers[0])) if movers else self.wait()


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    rng = random.Random(0)
    monkeypatch.setattr("secrets.randbits", rng.getrandbits)
    monkeypatch.setattr("secrets.choice", rng.choice)


@pytest.mark.quick_cases("korean")
@pytest.mark.parametrize("rules", ["mcr", "hk-common", "korean", "taiwanese"])
def test_no_message_to_a_seat_holds_a_hidden_tile(tmp_path, rules):
    for _ in range(scaled(2, 1)):
        party, shown = Party(tmp_path, 3, rules), set()
        while not party.gathering.hand_is_over:
            gathering = party.gathering
            game = gathering.shown_game()
            for event in gathering.series.game.events[: len(game.events) + bool(gathering.offer)]:
                meld = event.action and event.action.meld
                if event.action and not (meld and meld.kind.name == "CONCEALED_KONG"):
                    shown |= {event.action.tile, *(meld.tiles if meld else ())}
            for player in party.players:
                state, seat = party.state(player), gathering.seat_of(player)
                own = game.hand(seat)
                known = {*own.tiles, *(tile for meld in own.melds for tile in meld.tiles), *shown}
                text = to_json({**state, "id": ""}).decode()
                assert set(re.findall(r"\b([1-9][mps]|[CFP])\b", text)) <= set(map(str, known))
                assert "seed" not in text and "ticket" not in text
                for each in state["game"]["table"]["players"]:
                    is_own = each["seat"] == str(seat)
                    assert Counter(each["tiles"] or ()) == Counter(map(str, own.tiles * is_own))
                    assert all(is_own or not m["tiles"] for m in each["melds"] if m["concealed"])
            party.step()
        player = party.players[0]
        review = party.friends.review_own_hand(party.table, player, 1)
        seats = {p["seat"] for frame in review["frames"] for p in frame["players"] if p["tiles"]}
        assert (
            seats
            == {each["seat"] for each in review["decisions"]}
            == {party.state(player)["game"]["seat"]}
        )


def test_an_offer_looks_and_lasts_the_same_whoever_could_claim_it(tmp_path):
    party, offers = Party(tmp_path, 3, claim_time=2), Counter()
    while not party.gathering.hand_is_over:
        gathering = party.gathering
        if not gathering.offer:
            wall = gathering.series.game.wall_left()
            party.step()
            continue
        opened, silent = party.now, next(p for p in party.players if party.moves(p))
        before = party.state(silent)
        assert before["game"]["table"]["wall"] == wall
        assert before["game"]["table"]["turn"] == str(gathering.offer.seat)
        assert sum(map(bool, map(party.moves, party.players))) >= 2
        offers[gathering.series.game.offered_by is not None] += 1
        for player in party.players:
            if player != silent and party.moves(player):
                party.play(player, party.best(player))
        while party.gathering.saved.step == before["game"]["step"]:
            assert party.state(silent) == before
            party.wait()
        assert party.now - opened == pytest.approx(2)
    assert offers[True] and offers[False]


def test_a_restart_at_any_moment_loses_nothing(tmp_path):
    party = Party(tmp_path, 2, "korean")
    while not party.state(0)["is_over"]:
        earlier = party.gathering.saved.model_copy(deep=True)
        while party.gathering.saved == earlier:
            party.step()
        before = [party.state(player)["game"] for player in party.players]
        party.restart()
        assert [party.state(player)["game"] for player in party.players] == before
    (record,) = tp.read_records(tmp_path / "games" / f"{party.table}.jsonl")
    assert list(tp.replay(record).scores) == before[0]["ending"]["scores"]


def test_a_second_answer_to_an_offer_is_stale_and_the_first_stands(tmp_path):
    party = Party(tmp_path)
    party.step()
    party.play(1, "pass")
    before = party.state(1)
    for move in ("pass", "win"):
        with pytest.raises(ConflictError, match="answered already"):
            party.play(1, move)
        party.restart()
    assert party.state(1) == before and party.gathering.saved.answers == {1: "pass"}


def test_a_move_from_a_seat_just_lent_is_stale_and_an_illegal_one_is_not(tmp_path):
    party = Party(tmp_path)
    move = party.best(0)
    with pytest.raises(tp.IllegalActionError, match="cannot pass"):
        party.play(0, "pass")
    party.friends.lend_seat(party.table, 0)
    with pytest.raises(ConflictError, match="moved on"):
        party.play(0, move)


def test_the_clock_plays_for_those_who_do_not(tmp_path):
    party, times = Party(tmp_path, clock=10, claim_time=1), []
    while not party.gathering.hand_is_over:
        times += [party.now] * (not party.gathering.offer)
        party.wait()
    assert {round(later - earlier) for earlier, later in pairwise(times)} == {11}


def test_a_bot_plays_a_lent_seat_until_its_owner_is_back(tmp_path):
    party = Party(tmp_path, 2)
    ann, bo = party.players
    ticket = party.friends.ticket_of(party.table, bo)
    with pytest.raises(tp.TingpaiError, match="no free seat"):
        party.friends.join_table(party.table, "Bo")
    party.friends.lend_seat(party.table, bo)
    while len(party.gathering.series.game.discards(party.gathering.seat_of(bo))) < 2:
        assert party.moves(bo) == []
        party.step()
    player, new_ticket = party.friends.join_table(party.table, "bo")
    assert player == bo != ann and new_ticket != ticket


@pytest.mark.parametrize("is_open", [False, True])
def test_hints_and_undo_are_off_unless_the_table_has_them(tmp_path, is_open):
    party = Party(tmp_path, hints=is_open, undo=is_open)
    before = party.state(0)["game"]["table"]

    def hint_and_undo():
        party.play(0, party.friends.hint_at_table(party.table, 0)["choices"][0]["move"])
        while party.gathering.offer:
            party.wait()
        return party.play(0, "undo")["game"]["table"]

    if is_open:
        assert hint_and_undo() == before
        return
    for attempt in (hint_and_undo, lambda: party.play(0, "undo")):
        with pytest.raises(tp.TingpaiError, match=r"without hints|no move of yours"):
            attempt()
    with pytest.raises(tp.TingpaiError, match="no hand 1"):
        party.friends.review_own_hand(party.table, 0, 1)


def test_opening_choices_are_made_at_once_and_outlast_a_restart(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "x.toml").write_text('extends = "sichuan"\nplay.exchange = "by-lot"')
    party = Party(tmp_path, 3, "x")
    first, second, third = party.players
    unmoved = party.state(first)
    for count in range(3):
        assert len(party.state(third)["game"]["table"]["given"]) == count
        party.play(third, party.moves(third)[0])
        party.restart()
    assert party.moves(third) == [] and party.moves(second) and party.state(first) == unmoved
    while not party.gathering.hand_is_over:
        party.step()
        gone = [
            p
            for p in party.players
            if party.gathering.shown_game().won_on(party.gathering.seat_of(p))
        ]
        assert not any(map(party.moves, gone))
    assert sum(party.state(first)["game"]["ending"]["scores"]) == 0
