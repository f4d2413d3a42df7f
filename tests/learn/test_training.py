import shutil
import signal
import subprocess
import sys

import numpy as np
import pytest

import tingpai as tp
from tests.support.damage import DAMAGE
from tingpai.learn import Recipe, build_dataset, load_network, selfplay, train

torch = pytest.importorskip("torch")
onnxruntime = pytest.importorskip("onnxruntime")

SMALL = Recipe(width=8, epochs=0.5, batch_size=64, learning_rate=0.01)


@pytest.fixture(scope="module")
def run(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    return folder, train(data, folder, SMALL, threads=1)


def test_a_run_learns_and_leaves_a_bot_and_curves(run):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    folder, result = run
    assert result.validation.by_kind["discard"].accuracy > 0.3  # guessing gets 0.1
    curves = EventAccumulator(str(folder / "tensorboard")).Reload()
    losses = [point.value for point in curves.Scalars("loss/validation")]
    assert losses[-1] < losses[0]
    assert "accuracy/discard" in curves.Tags()["scalars"]
    match = tp.run_arena([result.bot, *["random"] * 3], 1, rules="botzone", workers=0)
    assert match.players[0].fouls == 0
    assert b"site-packages" not in (folder / "model.onnx").read_bytes()


def test_numpy_onnx_and_torch_agree(run, data):
    from tingpai.learn.imitation.checkpoints import set_tensors
    from tingpai.learn.imitation.models import ResNet

    network = load_network(run[0])
    states, masks, _ = next(data.batches(33))
    model = ResNet(data.encoder, 235, 18, SMALL.width).eval()
    set_tensors(model, network.tensors, "")
    by_torch = model(torch.tensor(states).float(), torch.tensor(masks)).detach().numpy()
    session = onnxruntime.InferenceSession(run[1].onnx)
    (by_onnx,) = session.run(["logits"], {"states": states.astype(np.float32), "masks": masks})
    by_numpy = np.array([network.logits(state) for state in states])
    np.testing.assert_allclose(by_onnx, by_torch, atol=1e-4)
    np.testing.assert_allclose(by_numpy[masks], by_torch[masks], atol=1e-4)
    assert (by_torch[~masks] < -1e8).all()


@pytest.mark.parametrize(("depth", "encoder"), [(34, "full-1"), (50, "starter-kit-1")])
def test_numpy_runs_the_deeper_networks_too(tmp_path, depth, encoder):
    from tingpai.learn.imitation.checkpoints import save_resnet
    from tingpai.learn.imitation.models import ResNet

    torch.manual_seed(0)
    encoder = tp.learn.get_encoder(encoder)
    model = ResNet(encoder, 269, depth, 6)
    layers = [
        name for name in model.state_dict() if name.endswith("conv.weight") and "path" in name
    ]
    assert len(layers) + 2 == depth
    for parameter in model.parameters():
        torch.nn.init.normal_(parameter, std=0.3)
    states, masks = torch.rand(5, *encoder.shape).round(), torch.ones(5, 269, dtype=torch.bool)
    model(states, masks)
    save_resnet(tmp_path / "model.safetensors", model, {"encoder": encoder.name})
    expected = model.eval()(states, masks).detach().numpy()
    found = [load_network(tmp_path).logits(state) for state in states.numpy()]
    np.testing.assert_allclose(found, expected, atol=1e-3, rtol=1e-4)
    assert len(set(model.slots.tolist())) == 269


_KILLED = """
import os, sys
from tingpai.learn.imitation import trainer
from tingpai.learn import Recipe, train
trainer.CHECKPOINT_SECONDS = 0.2
def die(seen, total):
    if seen > total / 2 and os.path.exists(sys.argv[2] + "/checkpoint.safetensors"):
        os._exit(9)
train(sys.argv[1], sys.argv[2], eval(sys.argv[3]), threads=1, progress=die)
"""


def test_a_killed_run_resumes_to_the_same_weights(run, data, tmp_path):
    command = [sys.executable, "-c", _KILLED, data.folder, tmp_path, repr(SMALL)]
    assert subprocess.run(command).returncode == 9
    with pytest.raises(tp.TingpaiError, match="width is 8 there, and 64 here"):
        train(data, tmp_path)
    told = []
    train(data, tmp_path, SMALL, threads=1, progress=lambda seen, total: told.append(seen))
    assert told[0] > 0
    weights = "model.safetensors"
    assert (tmp_path / weights).read_bytes() == (run[0] / weights).read_bytes()


def test_a_damaged_model_is_written_again_and_a_damaged_checkpoint_is_named(run, data, tmp_path):
    folder = shutil.copytree(run[0], tmp_path / "run")
    DAMAGE["halved"](folder / "model.safetensors")
    DAMAGE["missing"](folder / "model.onnx")
    train(data, folder, SMALL, threads=1)
    for name in ("model.safetensors", "model.onnx"):
        assert (folder / name).read_bytes() == (run[0] / name).read_bytes()
    DAMAGE["holed"](folder / "checkpoint.safetensors")
    with pytest.raises(tp.TingpaiError, match=r"checkpoint\.safetensors is damaged.*new folder"):
        train(data, folder, SMALL, threads=1)


def test_an_experiments_match_is_not_left_to_another_network(run, data, tmp_path):
    shutil.copy(run[0] / "settings.json", tmp_path)
    tp.run_arena(["random"] * 4, 1, workers=0, out=tmp_path / "arena")
    with pytest.raises(tp.TingpaiError, match="width is 8 there"):
        train(data, tmp_path)


def test_weights_for_another_encoder_or_shape_cannot_start_a_run(run, games, data, tmp_path):
    kit = build_dataset(games, tmp_path / "kit", encoder="starter-kit-1", workers=0)
    with pytest.raises(tp.TingpaiError, match="encoder 'full-1', not starter-kit-1"):
        train(kit, tmp_path / "run", SMALL, start=run[0])
    with pytest.raises(tp.TingpaiError, match="another shape"):
        train(data, tmp_path / "run", start=run[0])
    with pytest.raises(tp.TingpaiError, match="cannot train on the device 'abacus'"):
        train(data, tmp_path / "run", device="abacus")


def test_ctrl_c_keeps_every_step_taken(run, data, tmp_path):
    def interrupt(seen, total):
        if seen == 3 * SMALL.batch_size:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        train(data, tmp_path, SMALL, threads=1, progress=interrupt)
    with pytest.raises(tp.TingpaiError, match="has not finished"):
        load_network(tmp_path)
    told = []
    train(data, tmp_path, SMALL, threads=1, progress=lambda seen, total: told.append(seen))
    assert told[0] == 3 * SMALL.batch_size
    whole, resumed = (load_network(folder).tensors for folder in (run[0], tmp_path))
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)


def test_sichuan_records_make_a_network_that_chooses_its_own_missing_suit(tmp_path):
    selfplay(tmp_path / "games", 6, rules="sichuan", workers=0)
    data = build_dataset(tmp_path / "games", tmp_path / "data", validation=0, workers=0)
    assert (data.encoder.name, data.action_count) == ("full-2", 299)
    train(data, tmp_path / "run", SMALL, threads=1)
    view = tp.Game("sichuan", 1).view("E")
    policy = load_network(tmp_path / "run").policy(view)
    assert sorted(action.suit for action in policy) == ["m", "p", "s"]
    assert tp.make_bot(f"resnet@{tmp_path / 'run'}").act(view) is next(iter(policy))
