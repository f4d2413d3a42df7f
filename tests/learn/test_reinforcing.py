import shutil
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import tingpai as tp
from tests.support.damage import DAMAGE, each_damage
from tests.support.networks import played
from tingpai.judge.pricing import Judge
from tingpai.judge.sizes import PLACES
from tingpai.judge.weights import read_master, shipped_master
from tingpai.learn.reinforcing import episodes, games, run
from tingpai.learn.reinforcing.episodes import HORIZON, Episode, is_discard
from tingpai.learn.reinforcing.explorer import Explorer
from tingpai.learn.reinforcing.games import Assignment, play_assignment
from tingpai.learn.reliability import reliability_of
from tingpai.learn.trials import Trial
from tingpai.table.decisions import decisions

BOTZONE = tp.load_rules("botzone")


def explorer(rules):
    return Explorer(Judge(rules, shipped_master(rules)[0]), Random(0))


def test_the_explorer_is_the_policy_whatever_it_tries_on_duplicates():
    episode = Episode(tp.Game(BOTZONE, 0), explorer(BOTZONE), {}, (0, 0), 1)
    policy = Judge(BOTZONE, shipped_master(BOTZONE)[0])
    assert all(policy.choose(view) is move for view, move, *_ in decisions(episode.game.record))
    assert len(episode.forks) > 10
    for seat, place, trail in episode.forks:
        step = episode.trails[seat].steps[place]
        assert trail.steps[0].best == step.other != step.best
        turns = sum(map(is_discard, trail.steps[1:]))
        assert turns == HORIZON if trail.score is None else turns < HORIZON


class Repeater:
    """Tries the best choice again as its other one."""

    def __init__(self, judge, random):
        self.own = Explorer(judge, random)
        self.glimpses = self.own.glimpses

    def step(self, view, curiosity=0):
        step = self.own.step(view)
        return step._replace(other=step.best if curiosity else None)


@pytest.mark.quick_cases("korean")
@pytest.mark.parametrize("name", ["botzone", "hk", "korean"])
@pytest.mark.quick_cases()
def test_the_same_choice_on_a_duplicate_does_no_better_or_worse(name, monkeypatch):
    monkeypatch.setattr(games, "Explorer", Repeater)
    rules = tp.load_rules(name)
    task = Assignment((rules,), shipped_master(rules)[0], None, 4, "seed")
    # An opponent may have answered the same tiles in two ways, and only one is remembered.
    assert (play_assignment(task)[0].gaps == 0).mean() > 0.95
    monkeypatch.setattr(episodes, "question_to", lambda game, seat: object())
    choices, _ = play_assignment(task)
    assert choices.forked.mean() > 0.95
    assert not choices.gaps.any()


@pytest.mark.quick_cases("botzone")
@pytest.mark.parametrize("name", ["botzone", "hk", "korean", "taiwanese"])
def test_the_readers_answers_are_what_discarding_would_bring(name):
    rules, wins = tp.load_rules(name), 0
    player = explorer(rules)
    for seed in range(6):
        game = tp.Game(rules, seed)
        while not game.is_over:
            seat, actions = game.to_act, game.legal_actions()
            if len(actions) == 1 or str(actions[0]) == "win" or game.offer is not None:
                game.play(max(actions, key=lambda action: action.kind in ("win", "pung")))
                continue
            chosen = player.step(game.view(seat)).best.action
            for glimpse in player.glimpses(game, 1, 1):
                costs = np.frombuffer(glimpse.costs, np.float32)
                for action in [action for action in actions if action.kind == "discard"]:
                    trial = game.copy()
                    trial.play(action)
                    answers = trial.legal_actions(tp.Seat(glimpse.seat)) if trial.offer else []
                    if "win" in map(str, answers):
                        trial.play("win", tp.Seat(glimpse.seat))
                        trial.pass_all()
                        wins += 1
                    assert costs[action.tile] == (-trial.scores[seat] if trial.wins else 0)
            game.play(chosen)
    assert wins


@pytest.mark.quick_cases()
def test_the_risk_model_is_calibrated_and_beats_the_baseline():
    found = reliability_of(Trial(BOTZONE, forked_share=0), 150, workers=0)
    assert found.deal_in_loss.model < 0.9 * found.deal_in_loss.baseline
    assert found.held_error.model < found.held_error.baseline
    stated, observed = (
        sum(b.count * getattr(b, k) for b in found.risk) for k in ("stated", "observed")
    )
    assert stated == pytest.approx(observed, rel=0.25)
    assert found.win_chance[-1].observed > 0.4 > 0.15 > found.win_chance[0].observed


def test_torch_and_the_compiled_networks_agree():
    torch = pytest.importorskip("torch")
    from tingpai.learn.imitation.checkpoints import set_tensors
    from tingpai.learn.reinforcing.networks import Networks

    networks, player, game = Networks(), explorer(BOTZONE), tp.Game(BOTZONE, 0)
    set_tensors(networks, shipped_master(BOTZONE)[0].tensors, "")

    def floats(data):
        return torch.tensor(np.frombuffer(data, np.float32))

    while "win" not in map(str, game.legal_actions()):
        step = player.step(game.view(game.to_act))
        rows = floats(step.best.features).reshape(1, 1, -1)
        outputs = networks.policy(floats(step.table_features)[None], rows)[0, 0]
        assert (1 - step.best.risk) * outputs[1].sigmoid().item() == pytest.approx(
            step.best.win_chance, abs=1e-4
        )
        assert step.best.prior + outputs[0].item() == pytest.approx(step.best.if_safe, abs=1e-4)
        for glimpse in player.glimpses(game, 1, 1):
            values = torch.tensor(list(glimpse.inputs))[None] / 4
            facts, planes = values[:, : PLACES["facts"]], values[:, PLACES["facts"] :]
            overall, by_tile = networks.reader(facts, planes.reshape(1, -1, 34))
            assert overall[0, 0].sigmoid().item() == pytest.approx(glimpse.stated_ready, abs=1e-4)
            assert by_tile[0, :, 2].sigmoid().tolist() == pytest.approx(
                glimpse.stated_holds, abs=1e-4
            )
            expected = (overall[0, 0].sigmoid() * by_tile[0, :27, 0].sigmoid()).tolist()
            assert expected == pytest.approx(glimpse.stated_deal_in[:27], abs=1e-4)
        game.play(step.best.action)


def test_untrained_networks_imitate_the_search():
    pytest.importorskip("torch")
    from tingpai.learn.reinforcing.networks import Networks

    judge = Judge(BOTZONE, replace(shipped_master(BOTZONE)[0], tensors=Networks().tensors()))
    made = [each for each in decisions(played("botzone", 0)) if each.played.kind != "win"]
    assert sum(judge.choose(view) is action for view, action, *_ in made) > 0.9 * len(made)


def test_learning_finds_a_merit_that_the_targets_hide_in_noise():
    torch = pytest.importorskip("torch")
    from tingpai.learn.reinforcing.learner import Learner
    from tingpai.nets.symmetries import SYMMETRIES

    task = Assignment((BOTZONE,), shipped_master(BOTZONE)[0], None, 30, "seed")
    choices, readings = play_assignment(task)
    rng, learner = np.random.default_rng(0), Learner(0, None, SYMMETRIES)
    is_chow = choices.choice_features[:, :, 1].astype(float)
    for number in range(20):
        gaps = 0.5 * (is_chow[:, 1] - is_chow[:, 0]) + rng.normal(0, 0.3, len(is_chow))
        made_up = choices._replace(
            priors=0 * choices.priors, targets=0.5 * is_chow[:, 0], gaps=gaps.astype(np.float32)
        )
        few = type(readings)(*(column[:64] for column in readings))
        learner.learn([(made_up, few)], 2e-3, 0.5, [0, number])
    features = (torch.tensor(each).float() for each in choices[:2])
    merit = learner.steady.policy(*features)[..., 0].detach().numpy()
    passes = (choices.choice_features[:, 0, 0] == 1) & (is_chow[:, 1] == 1)
    assert (merit[passes, 1] - merit[passes, 0]).mean() == pytest.approx(0.5, abs=0.15)


@pytest.fixture(scope="module")
def stopped(tmp_path_factory):
    """A run that was stopped after two short rounds of four."""
    pytest.importorskip("torch")
    folder = tmp_path_factory.mktemp("stopped")
    with pytest.MonkeyPatch.context() as patch:
        sizes = {"GAMES_A_SHARD": 4, "SHARDS_A_ROUND": 2, "ROUNDS_A_VERSION": 1}
        for name, value in {**sizes, "_SPREAD_GAMES": 10}.items():
            patch.setattr(run, name, value)
        with pytest.raises(KeyboardInterrupt):
            reinforce(folder, stop_halfway)
        yield folder


@pytest.fixture
def folder(stopped, tmp_path):
    return shutil.copytree(stopped, tmp_path / "run")


def reinforce(folder, progress=int):
    return run.reinforce([tp.load_rules("korean")], folder, 32, workers=0, progress=progress)


def stop_halfway(done):
    if done == 16:
        raise KeyboardInterrupt


def test_a_stopped_run_resumes_and_gives_a_bot(folder):
    told = []
    weights = reinforce(folder, told.append)
    assert told == [16, 24, 32]
    assert read_master(folder).games == 32
    match = tp.run_arena([f"master@{folder}", *["search"] * 3], 1, rules="korean", workers=0)
    assert match.players[0].fouls == 0
    whole = weights.read_bytes()
    for damage in DAMAGE.values():
        damage(weights)
        assert reinforce(folder).read_bytes() == whole


@pytest.mark.quick_cases("past-00001-clipped")
@each_damage
@pytest.mark.parametrize("name", ["checkpoint", "past-00001"])
def test_a_run_that_cannot_be_made_good_is_refused_and_kept(folder, damage, name):
    before = (folder / "master.safetensors").read_bytes()
    damage(folder / f"{name}.safetensors")
    with pytest.raises(tp.TingpaiError, match=rf"{name}\.safetensors is (missing|damaged)"):
        reinforce(folder)
    assert (folder / "master.safetensors").read_bytes() == before


def test_trained_weights_are_not_overwritten_for_want_of_a_checkpoint(folder):
    for path in [folder / "checkpoint.safetensors", *folder.glob("past-*")]:
        path.unlink()
    with pytest.raises(tp.TingpaiError, match=r"checkpoint\.safetensors is missing"):
        reinforce(folder)
