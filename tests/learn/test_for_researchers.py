"""An encoder of one's own, hidden tiles for critics, opponents in a batch, and the masks' type."""

import pickle
from collections import Counter

import numpy as np
import pytest

import tingpai as tp
from tests.support.sizes import scaled
from tingpai.learn import BatchEnv, aec_env, build_dataset, get_encoder, gym_env
from tingpai.nets.encoders import GRID

FULL = get_encoder()


def counts(view):
    return np.bincount(view.hand.tiles, minlength=34).astype(np.float32) / 4


def hand_planes(view):
    return FULL.encode(view)[:8]


def tiles_in(planes):
    return Counter(
        {tile: int(n) for tile, n in zip(GRID, planes.sum(0).ravel(), strict=False) if n}
    )


def test_every_environment_takes_a_function_for_its_encoder():
    gym, aec = gym_env(encoder=counts), aec_env(encoder=counts)
    seen, _ = gym.reset(seed=1)
    assert gym.observation_space.contains(seen)
    assert (seen["observation"] == counts(gym.game.view(gym.seat))).all()
    aec.reset(seed=1)
    assert aec.observe("player_0")["observation"].sum() == 14 / 4
    batch = pickle.loads(pickle.dumps(BatchEnv("hk", 5, seed=1, encoder=counts)))
    step = batch.step(batch.reset().masks.argmax(1))
    assert (step.states[3] == counts(batch.game(3).view(batch.game(3).to_act))).all()


def test_an_encoder_that_changes_its_shape_or_cannot_be_found_is_named():
    with pytest.raises(tp.TingpaiError, match=r"<lambda> gave the shape \(17,\)"):
        BatchEnv("taiwanese", 1, encoder=lambda view: np.array(view.hand.tiles, int)).reset()
    with pytest.raises(tp.TingpaiError, match="cannot load the encoder 'no_such:planes'"):
        get_encoder("no_such:planes")
    with pytest.raises(tp.TingpaiError, match="parameter named view"):
        get_encoder("shutil:rmtree")


def test_a_data_set_and_a_bot_from_ones_own_planes(games, tmp_path):
    pytest.importorskip("torch")
    from tingpai.learn import Recipe, train

    with pytest.raises(tp.TingpaiError, match="planes of 4 x 9"):
        build_dataset(games, tmp_path / "no", encoder=counts, workers=0)
    data = build_dataset(games, tmp_path / "data", encoder=hand_planes, workers=0)
    assert next(data.batches(4)).states.shape == (4, 8, 4, 9)
    bot = train(data, tmp_path / "run", Recipe(width=4, epochs=0.2), threads=1).bot
    assert tp.run_arena([bot, *["random"] * 3], 1, rules="botzone", workers=0).players[0].fouls == 0


@pytest.mark.parametrize("rules", ["botzone", "hk", "korean"])
def test_the_whole_state_has_the_hidden_tiles(rules):
    env = BatchEnv(rules, 6, seed=2)
    step = env.reset()
    for _ in range(scaled(40)):
        step = env.step(step.masks.argmax(1))
        wholes, game, seat = env.state(), env.game(0), tp.Seat.E.after(step.seats[0])
        assert (wholes[:, :145] == step.states).all()
        for turns in (1, 2, 3):
            planes = wholes[0, 141 + 4 * turns :][:4]
            assert tiles_in(planes) == Counter(game.hand(seat.after(turns)).tiles)
        held = sum(game.loose_count(each) for each in "ESWN")
        shown = sum(len(game.discards(each)) for each in "ESWN")
        assert held + shown + wholes[0, 157:161].sum() == 4 * wholes[0, 24].sum()


def test_the_next_tile_of_the_whole_state_is_the_next_drawn():
    env = gym_env("botzone", "random", seat="E")
    env.reset(seed=0)
    coming = [next(iter(tiles_in(plane[None]))) for plane in env.state()[161:]]
    for _ in range(4):
        env.step(env.action_masks().argmax())
    drawn = [event.tile for event in env.game.events if event.kind == "draw"][1:]
    assert drawn == coming[: len(drawn)] and len(drawn) > 4
    aec = aec_env()
    aec.reset(seed=0)
    assert aec.state_space.contains(aec.state())


def test_one_seat_of_a_batch_gets_what_its_moves_earn_against_those_bots():
    env, own = (
        BatchEnv("hk", 8, seed=3, opponents=["value", "efficiency", "dfs"]),
        tp.make_bot("dfs"),
    )
    others, step, ended = list(map(tp.make_bot, ["value", "efficiency", "dfs"])), env.reset(), 0
    assert len(set(step.seats)) > 1
    for _ in range(40):
        games, seats = [env.game(index) for index in range(8)], step.seats.tolist()
        moves = [own.act(game.view(game.to_act)) for game in games]
        step = env.step([FULL.index(move) for move in moves])
        for index, (game, seat, move) in enumerate(zip(games, seats, moves, strict=True)):
            game.play(move)
            while game.to_act not in (None, tp.Seat.E.after(seat)):
                game.play(others[(game.to_act - seat) % 4 - 1].act(game.view(game.to_act)))
            assert step.done[index] == game.is_over
            if game.is_over:
                ended += 1
                assert tuple(step.rewards[index]) == game.scores[seat:] + game.scores[:seat]
            else:
                assert env.game(index).events == game.events
    assert ended > 5


@pytest.mark.parametrize("dtype", [bool, np.int8])
def test_masks_can_be_of_one_type_throughout(dtype):
    gym, aec = gym_env(mask_dtype=dtype), aec_env(mask_dtype=dtype)
    aec.reset(seed=0)
    seen = gym.reset(seed=0)[0]
    masks = [seen["action_mask"], aec.observe("player_0")["action_mask"]]
    masks.append(BatchEnv(size=2, mask_dtype=dtype).reset().masks)
    assert {mask.dtype for mask in masks} == {np.dtype(dtype)}
    assert gym.observation_space.contains(seen)
