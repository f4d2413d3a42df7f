import json
import os
import random
import shlex
import subprocess
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import tingpai as tp
from tests.support.botzone import Wired
from tests.support.games import eager_choice
from tests.support.networks import random_network
from tests.support.sizes import scaled
from tingpai.advice.master import read_threats
from tingpai.botzone.export import contents_of, export_bot
from tingpai.judge.value.choosing import judge_for
from tingpai.judge.value.network import Valuer
from tingpai.judge.value.weights import Calibration
from tingpai.learn import load_network
from tingpai.nets.encoders import GRID
from tingpai.tiles import SEATS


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
    from tingpai.botzone.standalone.player import Player, network_scorer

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

    bot = Checked(Player(network_scorer(settings, logits)).answer)
    for seed in range(scaled(24)):
        game, bots = tp.Game("botzone", seed), [Eager()] * 4
        bots[seed % 4] = bot
        assert [event for event in tp.play_game(game, bots).events if event.foul] == []
    bot.close()


def test_the_standalone_value_network_gives_the_engines_values():
    """Every choice's value, and so the best, among eager players who reach kongs and last tiles."""
    from tingpai.botzone.standalone.player import Player
    from tingpai.botzone.standalone.valuing import Valuer as Restated

    rules, rng = tp.load_rules("botzone"), random.Random(0)
    weights = replace(judge_for(rules).weights, calibration=Calibration())
    engine = Valuer(rules, weights)
    restated = Restated({k: np.array(v) for k, v in weights.tensors.items()}, engine.family_points)
    given, gaps = [], []

    def scores(table, moves):
        given.append(restated.scores(table, moves))
        return given[-1]

    class Checked(Wired):
        def act(self, view):
            action, legal = super().act(view), view.legal_actions()
            if len(legal) > 1 and str(action) != "win":
                own = sorted(each.points / 32 for each in engine.figures(view).values())
                alike = [sorted(each) for each in given[-2:] if len(each) == len(own)]
                gaps.append(min(np.abs(np.subtract(each, own)).max() for each in alike))
            return action

    class Eager:
        def act(self, view):
            return eager_choice(game, rng)

    bot = Checked(Player(scores).answer)
    for seed in range(scaled(16, 5)):
        game, bots = tp.Game("botzone", seed), [Eager()] * 4
        bots[seed % 4] = bot
        assert [event for event in tp.play_game(game, bots).events if event.foul] == []
    bot.close()
    assert len(gaps) > 50 and max(gaps) < 1e-4


def exported_master():
    settings, tensors = contents_of("master")
    return settings, {name: np.array(each) for name, each in tensors.items()}


def test_the_standalone_reader_gives_the_engines_risks():
    from tingpai.botzone.standalone.player import Player
    from tingpai.botzone.standalone.reading import Reader

    (settings, tensors), given, melds = exported_master(), [], set()
    reader, rng = Reader(tensors, *settings["reader"]), random.Random(0)

    def scores(table, moves):
        if table.turn == table.seat:
            given.append(reader.dangers(table))
        return [rng.random() for _ in moves]

    class Checked(Wired):
        def act(self, view):
            action = super().act(view)
            if view.drawn is not None and str(action) != "win" and len(view.legal_actions()) > 1:
                risks, (chances, costs) = read_threats(view).risks, given[-1]
                assert chances == pytest.approx([risks[t].chance for t in GRID[:34]], abs=1e-5)
                melds.add(most := max(len(view.melds(s)) for s in SEATS if s != view.seat))
                if most < 3:  # from there, the engine puts a floor under a flush's cost
                    losses = [risks[tile].chance * risks[tile].cost for tile in GRID[:34]]
                    assert 32 * chances * costs == pytest.approx(losses, abs=1e-3)
            return action

    class Eager:
        def act(self, view):
            return eager_choice(game, rng)

    bot = Checked(Player(scores).answer)
    for seed in range(scaled(40, 12)):
        game = tp.Game("botzone", seed, round=SEATS[seed // 4 % 4])
        bots = [Eager() if seed % 3 else tp.make_bot("search")] * 4
        bots[seed % 4] = bot
        assert [event for event in tp.play_game(game, bots).events if event.foul] == []
    bot.close()
    assert melds == {0, 1, 2, 3, 4}


def test_the_exported_master_plays_as_portable_does():
    """Near ties may fall the other way."""
    from tingpai.botzone.standalone.main import scorer_for
    from tingpai.botzone.standalone.player import Player

    twin, agreed = tp.make_bot("portable"), []

    class Checked(Wired):
        def act(self, view):
            action = super().act(view)
            agreed.extend([action is twin.act(view)] * (len(view.legal_actions()) > 1))
            return action

    bot = Checked(Player(scorer_for(*exported_master())).answer)
    for seed in range(scaled(8, 5)):
        tp.play_game(tp.Game("botzone", seed), [bot, *[tp.make_bot("search")] * 3])
    bot.close()
    assert len(agreed) > 50 and np.mean(agreed) > 0.97


def test_the_exported_master_plays_under_python_3_6_on_the_sites_clock(python36, tmp_path):
    export_bot("master", tmp_path / "bot.zip")
    program = f"cmd:{shlex.join([python36, str(tmp_path / 'bot.zip')])}"
    found = tp.run_arena([program, *["random"] * 3], 1, time_limit="site", workers=0).players[0]
    assert (found.fouls, found.win_rate > 0) == (0, True)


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


def test_a_judge_for_rules_that_pay_in_play_is_refused(tmp_path):
    with pytest.raises(tp.TingpaiError, match="for the rules sichuan"):
        export_bot(judge_for(tp.load_rules("sichuan")).weights, tmp_path / "bot.zip")
