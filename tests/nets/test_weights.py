import os
import pickle

import numpy as np
import pytest
from safetensors.numpy import save_file

import tingpai as tp
from tests.support.networks import random_network
from tingpai.learn import load_network
from tingpai.nets.resnet import FORMAT, SHIPPED_RESNET
from tingpai.nets.weight_files import write_weights
from tingpai.rules.presets import PRESETS


@pytest.fixture
def file(tmp_path):
    return random_network(tmp_path / "model.safetensors")


def test_a_policy_covers_the_legal_actions(file):
    view = tp.Game("botzone", 1).view("E")
    policy = load_network(file.parent).policy(view)
    assert set(policy) == set(view.legal_actions())
    assert sum(policy.values()) == pytest.approx(1)
    assert list(policy.values()) == sorted(policy.values(), reverse=True)
    assert tp.make_bot(f"resnet@{file}").act(view) is next(iter(policy))


@pytest.mark.quick_cases("mcr")
@pytest.mark.parametrize("rules", PRESETS)
def test_the_shipped_network_plays_any_preset_without_a_foul(rules):
    game = tp.play_game(tp.Game(rules, 2), [tp.make_bot("resnet")] * 4)
    assert [event for event in game.events if event.foul] == []


def test_the_shipped_network_is_small():
    assert SHIPPED_RESNET.stat().st_size < 4_000_000


def test_weights_for_another_encoder_are_refused(file):
    with pytest.raises(tp.TingpaiError, match="encoder 'full-1', not starter-kit-1"):
        load_network(file, "starter-kit-1")
    with pytest.raises(tp.TingpaiError, match=r"encoder full-1.*not \(6, 4, 9\)"):
        load_network(file).logits(np.zeros((6, 4, 9)))
    tensors = load_network(file).tensors
    for name, words in (("full-9", "'full-9', not full-1, "), ("starter-kit-1", "no ResNet's")):
        write_weights(file, FORMAT, {"encoder": name}, tensors)
        with pytest.raises(tp.TingpaiError, match=words):
            load_network(file)


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-9], lambda data: data[:-1] + bytes([data[-1] ^ 1]), lambda data: b""],
)
def test_damaged_weights_are_refused(file, damage):
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(tp.TingpaiError, match=r"model\.safetensors is damaged"):
        load_network(file)


def test_other_peoples_tensors_are_refused(file):
    save_file({"weight": np.zeros(3)}, file)
    with pytest.raises(tp.TingpaiError, match="not written by tingpai"):
        load_network(file)


def test_a_pickle_is_never_loaded(tmp_path):
    class Marker:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    (tmp_path / "model.pkl").write_bytes(pickle.dumps(Marker(), protocol=4))
    with pytest.raises(tp.TingpaiError, match="is a pickle"):
        tp.make_bot(f"resnet@{tmp_path / 'model.pkl'}")
    assert not (tmp_path / "ran").exists()
