import pickle

import pytest

from tingpai import Meld, MeldKind, Seat, Tile, TingpaiError
from tingpai.tiles import FLOWERS, PLAYING_TILES, TILES, Suit


def test_every_tile_comes_back_from_its_text_its_repr_and_its_suit_and_rank():
    assert (len(PLAYING_TILES), len(FLOWERS)) == (34, 8)
    for tile in TILES:
        copies = [Tile.parse(str(tile)), eval(repr(tile)), Tile.of(tile.suit, tile.rank)]
        for copy in [*copies, pickle.loads(pickle.dumps(tile))]:
            assert (copy, type(copy)) == (tile, Tile)


@pytest.mark.parametrize(
    ("text", "suit", "rank"),
    [
        ("1m", Suit.CHARACTERS, 1),
        ("9s", Suit.BAMBOO, 9),
        ("E", Suit.HONOURS, 1),
        ("P", Suit.HONOURS, 7),
        ("1f", Suit.FLOWERS, 1),
        ("8f", Suit.FLOWERS, 8),
    ],
)
def test_suit_and_rank(text, suit, rank):
    tile = Tile.parse(text)
    assert (tile.suit, tile.rank) == (suit, rank)
    assert (tile.is_honour, tile.is_flower) == (suit is Suit.HONOURS, suit is Suit.FLOWERS)


def test_the_first_tile_and_seat_are_true_and_format_as_names():
    assert TILES[0] and Seat.E
    assert f"{TILES[0]:>3}{Seat.E:>2}" == " 1m E"


@pytest.mark.parametrize(
    "make",
    [
        lambda: Tile(-1),
        lambda: Tile(42),
        lambda: Tile.of(Suit.DOTS, 0),
        lambda: Tile.of(Suit.DOTS, 10),
        lambda: Tile.of(Suit.HONOURS, 8),
        lambda: Tile.of(Suit.FLOWERS, 9),
        lambda: Seat.parse("up"),
        lambda: Seat.parse(4),
        lambda: Meld(MeldKind.CHOW, Tile.parse("8m")),
        lambda: Meld(MeldKind.CHOW, Tile.parse("E")),
        lambda: Meld(MeldKind.PUNG, Tile.parse("1f")),
        lambda: Meld(MeldKind.PUNG, Tile.parse("1m"), 5),
        lambda: Meld(7, Tile.parse("1m")),
        lambda: Meld(0, Tile.parse("P")),
        lambda: Meld(MeldKind.PUNG, 99),
    ],
)
def test_values_that_do_not_exist_are_refused(make):
    with pytest.raises(TingpaiError):
        make()


def test_seats():
    assert {Seat.parse(text) for text in (" s ", "South", "南", "남", 1)} == {Seat.S}
    assert (Seat.N.after(), Seat.E.after(3), Seat.W.wind) == (Seat.E, Seat.N, Tile.parse("W"))


def test_melds():
    chow = Meld(MeldKind.CHOW, Tile.parse("7p"), 3)
    assert (str(chow), str(Meld(MeldKind.KONG, Tile.parse("C"), 6))) == ("789p", "CCCC")
    assert eval(repr(chow)) == chow
    assert hash(chow) == hash(Meld(MeldKind.CHOW, Tile.parse("7p")))
