"""Records in which a player keeps a flower, and shows or discards it later."""

import random
from dataclasses import replace

import pytest

import tingpai as tp
from tingpai.errors import HandError
from tingpai.rules.actions import Action
from tingpai.table.decisions import decisions
from tingpai.table.record import Event, EventKind, Record
from tingpai.table.replay import ReplayError
from tingpai.tiles import Seat, Tile

DEAL = ("123456789m 234p 5s", "147m 258p 369s ESWN", "258m 369p 147s CFPP", "369m 147p 258s ESWN")
KEEPS = "E draw 2f, E discard 5s"
OTHERS = "S draw C, S discard C, W draw F, W discard F, N draw N, N discard N"


def event(text):
    seat, kind, *rest = text.split()
    if kind in ("draw", "flower", "flower-discard"):
        return Event(EventKind(kind), Seat.parse(seat), Tile.parse(rest[0]))
    return Event(EventKind.ACTION, Seat.parse(seat), action=Action.parse(text[2:]))


def record(*moves, east=DEAL[0]):
    deal = tuple(tp.Hand.parse(hand).tiles for hand in (east, *DEAL[1:]))
    events = tuple(map(event, ", ".join(moves).split(", ")))
    return Record(tp.load_rules("mcr"), Seat.E, deal, events=events)


SHOWN_LATER = record(KEEPS, OTHERS, "E draw 8s, E flower 2f, E draw 8s, E win")


def test_a_flower_shown_a_turn_later_scores_and_its_replacement_wins():
    game = tp.replay(SHOWN_LATER)
    drawn_at_once = tp.score("123456789m 234p 88s 2f", self_drawn=True)
    assert (game.result.total, game.scores) == (drawn_at_once.total, drawn_at_once.payments)
    assert game.events == SHOWN_LATER.events


def test_a_kept_flower_fills_a_place_in_the_hand():
    game = tp.replay(record(KEEPS))
    assert (game.loose_count("E"), game.flowers("E")) == (13, ())
    assert game.loose_tiles("E") == (*tp.Hand.parse(DEAL[0]).tiles[:12], Tile.parse("2f"))
    assert game.loose_tiles("S") == game.hand("S").tiles
    for question in (game.hand, game.view):
        with pytest.raises(HandError, match="E keeps a flower"):
            question("E")


@pytest.mark.parametrize(
    ("later", "shown"),
    [
        ("E draw 8s, E flower-discard 2f, S draw 9s", ""),
        ("E draw 6f, E flower 6f, E draw 8s, E flower 2f, E draw 7s, E discard 7s", "2f 6f"),
        ("E draw 6f, E flower 2f, E draw 8s, E flower 6f, E draw 7s, E discard 7s", "2f 6f"),
    ],
)
def test_the_hand_is_whole_again_once_its_flowers_are_gone(later, shown):
    game = tp.replay(record(KEEPS, OTHERS, later))
    assert " ".join(map(str, game.flowers("E"))) == shown
    assert [str(wait.tile) for wait in tp.waits(game.hand("E")).waits] == ["8s"]


def test_others_do_not_see_a_kept_flower_and_can_follow_what_they_see():
    view = tp.replay(record(KEEPS)).view("S")
    assert (view.events[0].tile, view.loose_count("E")) == (None, 13)
    assert len(view.resample(0).hand("E").tiles) == 13
    whole = record(KEEPS, OTHERS, "E draw 8s, E flower 2f, E draw 7s, E discard 7s")
    unknown = (None,) * 13
    seen = tp.replay(whole).view("S").events
    game = tp.replay(replace(whole, deal=(unknown, whole.deal[1], unknown, unknown), events=seen))
    assert (game.flowers("E"), game.loose_count("E")) == ((Tile.parse("2f"),), 13)


def test_a_review_leaves_out_the_choices_of_a_short_hand():
    made = [str(each.played) for each in decisions(SHOWN_LATER) if each.view.seat is Seat.E]
    assert made == ["win"]
    assert tp.review(SHOWN_LATER).decisions


@pytest.mark.parametrize(
    ("later", "message"),
    [
        ("S draw 2f", "S cannot draw 2f: none is left"),
        ("S draw C, S flower 2f", "S has not just drawn 2f, nor kept it"),
        ("S draw C, E flower 2f", "E has not just drawn 2f, nor kept it for this turn"),
        (f"{OTHERS}, E draw 8s, E flower 3f", "E has not just drawn 3f"),
        (f"{OTHERS}, E draw 8s, E win", "E cannot win while it keeps a flower"),
        ("S draw 3f, W discard 2m", "S must first show or discard the flower"),
        (
            "S draw C, S discard C, W draw F, W discard F, N draw N, N discard 3m, "
            "E chow 123m on 3m, E flower 2f",
            "only after a draw",
        ),
    ],
)
def test_what_a_kept_flower_does_not_allow(later, message):
    with pytest.raises(ReplayError, match=message):
        tp.replay(record(KEEPS, later))


def test_three_kept_flowers_do_not_stand_for_a_set():
    rounds = [
        f"E draw {flower}, E discard {tile}, "
        + ", ".join(f"{seat} draw {drawn}, {seat} discard {drawn}" for seat in "SWN")
        for flower, tile, drawn in [("1f", "2p", "C"), ("2f", "3p", "F"), ("3f", "4p", "9p")]
    ]
    assert "win" not in map(str, tp.replay(record(*rounds, "E draw 5s")).legal_actions())


@pytest.mark.parametrize("rules", ["mcr", "korean", "taiwanese"])
def test_a_seat_that_never_shows_its_flowers_plays_to_the_end(rules):
    rng = random.Random(rules)
    for seed in range(10):
        played = tp.Game(rules, seed)
        wall = [played.events[0].tile, *(e.tile for e in played.events[2::2]), *played.wall]
        game = tp.Game.from_deal(played.record)
        seat = Seat.E
        while not game.is_over:
            drawn = wall.pop(0)
            game.follow(Event(EventKind.DRAW, seat, drawn))
            tile = rng.choice([t for t in game.loose_tiles(seat) if not t.is_flower])
            game.follow(event(f"{seat} discard {tile}"))
            game.pass_all()
            assert len(game.loose_tiles(seat)) == game.loose_count(seat) == game.rules.hand_size
            seat = seat.after(1)
        assert tp.replay(game.record).record == game.record
