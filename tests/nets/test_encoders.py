import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import tingpai as tp
from tests.support.botzone import dealt
from tests.support.games import random_game
from tests.support.networks import played
from tests.support.sizes import scaled
from tingpai.learn import get_encoder
from tingpai.nets.encoders import ENCODERS, FULL, STARTER_KIT, WIDE
from tingpai.nets.symmetries import AUGMENTATIONS, SYMMETRIES, safe_symmetries
from tingpai.rules.actions import ACTIONS
from tingpai.rules.presets import PRESETS
from tingpai.table.decisions import decisions
from tingpai.tiles import SEATS, MeldKind

NAMES = [f"{rank}{suit}" for suit in "msp" for rank in range(1, 10)] + [*"ESWNCFP", "-", "+"]


def marked(plane):
    return [NAMES[cell] for cell in np.flatnonzero(plane)]


def counted(planes):
    assert (planes[:-1] >= planes[1:]).all()
    return Counter(name for plane in planes for name in marked(plane))


def names(tiles):
    return Counter(map(str, tiles))


@pytest.mark.parametrize(
    ("encoder", "expected"),
    [
        (
            FULL,
            {
                0: "pass",
                1: "discard 1m",
                10: "discard 1s",
                19: "discard 1p",
                28: "discard E",
                35: "win",
                45: "kong 1111s",
                70: "concealed kong 1111m",
                135: "added kong CCCC",
                156: "pung 111p",
                172: "chow 123m on 1m",
                178: "chow 789m on 7m",
                179: "chow 123m on 2m",
                193: "chow 123s on 1s",
                234: "chow 789p on 9p",
                235: "declare 1m",
            },
        ),
        (
            STARTER_KIT,
            {
                1: "win",
                11: "discard 1s",
                37: "chow 123m on 2m",
                36 + 21 + 3 * 3 + 2: "chow 456s on 6s",
                99: "pung 111m",
                133 + 18: "kong 1111p",
                167: "concealed kong 1111m",
                234: "added kong PPPP",
            },
        ),
    ],
)
def test_actions_are_numbered_as_their_sources_number_them(encoder, expected):
    assert {index: str(encoder.action(index)) for index in expected} == expected
    assert sorted(map(encoder.index, ACTIONS[:269])) == list(range(269))
    with pytest.raises(tp.TingpaiError, match="has no number for give 1m"):
        encoder.index(ACTIONS[269])
    assert (encoder.action_count("botzone"), encoder.action_count("korean")) == (235, 269)


def test_the_starter_kit_sees_winds_and_hand():
    planes = STARTER_KIT.encode(dealt("5m").view("W"))
    assert [marked(plane) for plane in planes[:2]] == [["W"], ["E"]]
    assert counted(planes[2:]) == names(tp.Hand.parse("55m1369p1478sWNF").tiles)


def test_an_offer_shows_its_tile_and_its_giver():
    game = dealt("5m")
    game.play("discard 5m")
    offers = {seat: [marked(p) for p in FULL.encode(game.view(seat))[5:9]] for seat in "SWN"}
    assert offers == {
        "S": [[], [], ["5m"], []],
        "W": [[], ["5m"], [], []],
        "N": [["5m"], [], [], []],
    }


def check_planes(view):
    encoder = WIDE if view.rules.play.missing_suit else FULL
    planes, hand = encoder.encode(view), view.hand
    assert counted(planes[:4]) == names(hand.tiles)
    assert marked(planes[4]) == ([] if view.drawn is None else [str(view.drawn)])
    assert [marked(plane) for plane in planes[9:11]] == [[str(view.seat)], [str(view.round)]]
    own = [*hand.tiles, *(tile for meld in hand.melds for tile in meld.tiles)]
    offer = [view.offer] if view.offer is not None and not view.offer.is_flower else []
    whole = Counter(dict.fromkeys(marked(planes[24]), 4))
    if not any(str(event.action).startswith(("concealed", "added")) for event in view.events):
        assert counted(planes[11:15]) == whole - names([*own, *view.seen, *offer])
    steps = [view.draws_left >= step for step in (1, 2, 3, 4, 6, 8, 12, 16)]
    assert planes[15:23].all(axis=(1, 2)).tolist() == steps
    for turns in range(4):
        seat, block = view.seat.after(turns), planes[25 + 30 * turns :]
        melds = [meld for meld in view.melds(seat) if meld]
        assert counted(block[5:9]) == names(tile for meld in melds for tile in meld.tiles)
        assert set(marked(block[0])) == {str(m.tiles[1]) for m in melds if m.kind is MeldKind.CHOW}
        assert set(marked(block[2])) == {str(m.tile) for m in melds if m.kind is MeldKind.PUNG}
        assert set(marked(block[3])) == {str(m.tile) for m in melds if m.kind is MeldKind.KONG}
        assert block[4].sum() == sum(
            not m or m.kind is MeldKind.CONCEALED_KONG for m in view.melds(seat)
        )
        assert np.flatnonzero(block[9, 3, :8]).tolist() == [f - 34 for f in view.flowers(seat)]
        assert block[9, 3, 8] == view.has_declared(seat)
        river = [
            str(event.action.tile)
            for event in view.events
            if event.seat is seat and event.action and event.action.kind in ("discard", "declare")
        ]
        assert counted(block[10:14]) == Counter(river)
        assert [name for plane in block[14:30] for name in marked(plane)] == river[::-1][:16]
    assert set(map(encoder.action, np.flatnonzero(encoder.mask(view)))) == {*view.legal_actions()}


@pytest.mark.quick_cases("botzone")
@pytest.mark.parametrize("rules", PRESETS)
def test_the_planes_say_what_the_view_says(rules):
    for seed in range(0, scaled(8), 4):
        random_game(rules, seed, lambda game: check_planes(game.view(game.to_act)))


@pytest.mark.parametrize("rules", PRESETS)
def test_an_observation_does_not_change_when_hidden_tiles_do(rules):
    rng = random.Random(rules)
    changed = []

    def watch(game):
        seat = game.to_act if game.offer is not None else rng.choice(SEATS)
        other = game.view(seat).resample(rng.getrandbits(32))
        changed.append(other.hand(seat.after(1)) != game.hand(seat.after(1)))
        for encoder in [ENCODERS["full-2"]] if rules == "sichuan" else ENCODERS.values():
            assert (encoder.encode(other.view(seat)) == encoder.encode(game.view(seat))).all()
            assert (encoder.mask(other.view(seat)) == encoder.mask(game.view(seat))).all()

    for seed in range(0, scaled(12), 4):
        random_game(rules, seed, watch)
    assert sum(changed) > 0.9 * len(changed)


@pytest.mark.quick_cases("botzone")
@pytest.mark.parametrize("rules", ["botzone", "mcr", "hk", "taiwanese", "korean"])
def test_augmenting_and_encoding_commute(rules):
    tried = 0
    for seed in range(scaled(3)):
        record = played(rules, seed)
        made = list(decisions(record))
        safe = safe_symmetries([each.view.hand for each in made], record.rules)
        for symmetry in [each for number, each in enumerate(SYMMETRIES) if safe >> number & 1]:
            tried += 1
            for encoder in ENCODERS.values():
                cells, images = symmetry.cell_sources(), symmetry.action_images(encoder)
                for before, after in zip(made, decisions(symmetry.record(record)), strict=True):
                    moved = encoder.encode(before.view).reshape(-1, 36)[:, cells]
                    assert (moved == encoder.encode(after.view).reshape(-1, 36)).all()
                    mask = encoder.mask(before.view)
                    assert (encoder.mask(after.view)[images[: len(mask)]] == mask).all()
                    assert images[encoder.index(before.played)] == encoder.index(after.played)
    assert tried > 6


@pytest.mark.parametrize(
    "text",
    [
        "234s234s666s888sFF",
        "234m234m666m888mFF",
        "123p345p456s888sPP",
        "123m345m456s888sPP",
        "789p567p456s222sPP",
        "123m456p789s234sEE",
        "789m789p789s888s99m",
    ],
)
def test_a_symmetry_is_safe_exactly_where_it_keeps_the_score(text):
    hand, rules = tp.Hand.parse(text), tp.load_rules("botzone")
    safe = safe_symmetries([hand], rules)
    totals = [tp.score(tp.Hand(map(each.tile, hand.tiles)), rules).total for each in SYMMETRIES]
    assert {total for number, total in enumerate(totals) if safe >> number & 1} == {totals[0]}
    assert (safe == AUGMENTATIONS["both"]) == (len(set(totals)) == 1)


def test_no_symmetry_brings_in_a_missing_suit():
    safe = safe_symmetries([], tp.load_rules("korean"))
    assert [each.suits for n, each in enumerate(SYMMETRIES) if safe >> n & 1] == [
        (0, 1, 2),
        (1, 0, 2),
    ] * 2


def test_an_unknown_encoder_is_named():
    with pytest.raises(tp.TingpaiError, match="did you mean 'full-2'"):
        get_encoder("full")


@pytest.mark.parametrize("planes", [-(2**31), 0, 5, 144, 2**31 - 1])
def test_a_forged_number_of_planes_is_refused(planes):
    with pytest.raises(ValueError, match=f"no encoder has {planes} planes"):
        replace(get_encoder(), planes=planes).encode(tp.Game("mcr", 0).view("E"))
