import json
import os
import random
import shlex
import subprocess
import zipfile

import pytest

import tingpai as tp
from tests.support.botzone import Wired
from tests.support.games import eager_choice
from tests.support.networks import random_network
from tests.support.sizes import scaled
from tingpai.botzone.export import export_bot
from tingpai.learn import load_network


@pytest.fixture(scope="module")
def python36():
    if not os.environ.get("TINGPAI_PYTHON36"):
        pytest.skip("TINGPAI_PYTHON36 does not name a Python 3.6 with NumPy and PyMahjongGB")
    return os.environ["TINGPAI_PYTHON36"]


def games_of(bots, walls, folder):
    result = tp.run_arena(bots, walls, rules="botzone", seed=6, workers=0, out=folder)
    assert [player.foul_causes for player in result.players] == [()] * 4
    return [record.events for record in tp.read_records(folder / "records")]


@pytest.mark.parametrize("encoder", [None, "full-1", "starter-kit-1"])
def test_the_zip_makes_the_same_moves_under_python_3_6(python36, tmp_path, encoder):
    """The random networks claim and make kongs whenever they can; None is the shipped one."""
    weights = encoder and random_network(tmp_path / "keen.safetensors", encoder, keen=50)
    export_bot(load_network(weights), tmp_path / "bot.zip", encoder == "starter-kit-1")
    program = f"cmd:{shlex.join([python36, str(tmp_path / 'bot.zip')])}"
    bot, walls = f"resnet@{weights}" if weights else "resnet", scaled(1)
    expected = games_of([bot, bot, "search", "efficiency"], walls, tmp_path / "ours")
    assert games_of([program, program, "search", "efficiency"], walls, tmp_path / "zip") == expected


def test_the_standalone_player_sees_what_the_engine_sees(tmp_path):
    """Eager players reach kongs, robbed kongs and last tiles."""
    from tingpai.botzone.standalone.player import Player

    network = load_network(random_network(tmp_path / "keen.safetensors", keen=3))
    export_bot(network, tmp_path / "bot.zip")
    settings = json.loads(zipfile.ZipFile(tmp_path / "bot.zip").read("settings.json"))
    shown, rng = set(), random.Random(0)

    def logits(planes):
        shown.add(planes.astype("int8").tobytes())
        return network.logits(planes.reshape(145, 4, 9))

    class Checked(Wired):
        def act(self, view):
            action, legal = super().act(view), view.legal_actions()
            if tp.Action.parse("win") in legal:
                assert str(action) == "win"
            elif len(legal) > 1:
                assert network.encoder.encode(view).tobytes() in shown
                assert action is next(iter(network.policy(view)))
            return action

    class Eager:
        def act(self, view):
            return eager_choice(game, rng)

    bot = Checked(Player(settings, logits).answer)
    for seed in range(scaled(24)):
        game, bots = tp.Game("botzone", seed), [Eager()] * 4
        bots[seed % 4] = bot
        assert [event for event in tp.play_game(game, bots).events if event.foul] == []
    bot.close()


@pytest.mark.parametrize("is_json", [True, False])
def test_a_restart_takes_up_from_the_history(python36, tmp_path, is_json):
    export_bot(load_network(random_network(tmp_path / "w.safetensors")), tmp_path / "bot.zip")
    requests = [
        "0 0 0",
        "1 0 0 0 0 W1 W1 W1 W2 W3 W4 B2 B3 B4 T2 T3 F1 F1",
        "2 W1",
        "3 0 GANG",
        "2 T4",
    ]
    responses = ["PASS", "PASS", "GANG W1", "PASS"]
    lines = ["5", *(line for pair in zip(requests, [*responses, ""], strict=True) for line in pair)]
    text = (
        json.dumps({"requests": requests, "responses": responses}) if is_json else "\n".join(lines)
    )
    out = subprocess.check_output([python36, tmp_path / "bot.zip"], input=text, text=True)
    assert out.splitlines()[0] == ('{"response": "HU"}' if is_json else "HU")
