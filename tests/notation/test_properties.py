from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sizes import scaled
from tingpai.errors import NotationError
from tingpai.notation import (
    NOTATIONS,
    STYLES,
    read_hand,
    read_tile,
    read_tiles,
    write_hand,
    write_tiles,
)
from tingpai.notation.vocabulary import WORDS
from tingpai.tiles import FLOWERS, PLAYING_TILES, TILES, Meld, MeldKind

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=scaled(300))

SOURCES = {
    MeldKind.CHOW: (1, 2, 3),
    MeldKind.PUNG: (1, 2, 3),
    MeldKind.KONG: (1, 2, 3, 5, 6, 7),
    MeldKind.CONCEALED_KONG: (1,),
}
MELDS = [
    Meld(kind, tile, source)
    for kind, sources in SOURCES.items()
    for tile in PLAYING_TILES
    for source in sources
    if kind is not MeldKind.CHOW or (not tile.is_honour and tile.rank <= 7)
]
PIECES = [
    *"0123456789mpszhfrabcESWNCFPBTJHDMZ[](){}|,-\"' %🀫🀇🀈\ufe0f①１吃碰杠和万\ud800",
    *("123m", "1111p", "EEE", "W2", "|EE0000", "||", "?q=", "%5B", "%E4%B8", "(🀇)", "CHI", "GANG"),
]


def tuples_of(values, **sizes):
    return st.lists(st.sampled_from(values), **sizes).map(tuple)


def with_sources(melds):
    return [(meld, meld.source) for meld in melds]


def test_every_meld_reads_back():
    for style in STYLES:
        for meld in MELDS:
            hand = read_hand(write_hand([meld], (), style=style))
            assert (with_sources(hand.melds), hand.tiles) == (with_sources([meld]), ())


def test_every_two_tiles_read_back():
    for style in STYLES:
        for pair in ((first, second) for first in TILES for second in TILES):
            assert read_tiles(write_tiles(pair, style)) == pair


@seeded
@given(
    tuples_of(MELDS, max_size=5),
    tuples_of(PLAYING_TILES, min_size=1, max_size=17),
    tuples_of(FLOWERS, max_size=8),
)
def test_hands_read_back(melds, tiles, flowers):
    for style in STYLES:
        hand = read_hand(write_hand(melds, tiles, flowers, style))
        assert with_sources(hand.melds) == with_sources(melds)
        assert (hand.tiles, hand.flowers, hand.context) == (tiles, flowers, None)


def outcome(read, text, notation):
    try:
        return read(text, notation)
    except NotationError as error:
        assert error.text == text
        assert 0 <= error.position < max(len(text), 1)
        assert error.problem.isprintable()
        return None


@seeded
@given(
    tuples_of(["1m", "23p", "9s", "1", " ", "[123m]", "[EEEE,5]", "[135s]", *"ESWNCFP"]),
    st.sampled_from(NOTATIONS),
)
def test_the_fast_path_agrees_with_the_full_reader(pieces, notation):
    text = "".join(pieces)
    for read in (read_hand, read_tiles):
        assert outcome(read, text, notation) == outcome(read, text + ";", notation)


@settings(seeded, max_examples=scaled(1000))
@given(
    st.text() | st.lists(st.sampled_from(PIECES) | st.sampled_from(list(WORDS))).map("".join),
    st.sampled_from(NOTATIONS),
)
def test_any_text_is_read_or_refused_with_a_place(text, notation):
    outcome(read_tile, text, notation)
    outcome(read_tiles, text, notation)
    if hand := outcome(read_hand, text, notation):
        again = read_hand(write_hand(hand.melds, hand.tiles, hand.flowers))
        assert (again.melds, again.tiles, again.flowers) == (hand.melds, hand.tiles, hand.flowers)
