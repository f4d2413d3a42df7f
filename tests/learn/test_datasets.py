import io
import shutil
import zipfile
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import tingpai as tp
from tests.support.damage import each_damage
from tests.support.networks import played
from tingpai.learn import Dataset, build_dataset, selfplay
from tingpai.learn.imitation import building
from tingpai.nets.encoders import FULL
from tingpai.nets.symmetries import SYMMETRIES
from tingpai.table.decisions import decisions


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name[0] != "."}


def rows(batches):
    return [
        (state.tobytes(), mask.tobytes(), action)
        for batch in batches
        for state, mask, action in zip(*batch, strict=True)
    ]


def encoded(records):
    return [
        (FULL.encode(view).tobytes(), FULL.mask(view).tobytes(), FULL.index(action))
        for record in records
        for view, action, *_ in decisions(record)
    ]


def test_selfplay_resumes_and_grows_to_the_same_files(games, tmp_path):
    selfplay(tmp_path, 30, bots=["efficiency"], workers=0)
    told = []
    selfplay(tmp_path, 100, bots=["efficiency"], workers=0)
    selfplay(tmp_path, 120, bots=["efficiency"], workers=2, progress=told.append)
    assert told == [100, 120]
    assert contents(tmp_path) == contents(games)
    assert [record.name for record in tp.read_records(games)] == [
        f"game {n + 1}" for n in range(120)
    ]
    with pytest.raises(tp.TingpaiError, match="seed is 0 there, and 1 here"):
        selfplay(tmp_path, 200, bots=["efficiency"], seed=1)


@pytest.mark.quick_cases("clipped")
@each_damage
def test_selfplay_plays_a_damaged_file_again(games, tmp_path, damage):
    folder, heard = shutil.copytree(games, tmp_path / "games"), []
    damage(folder / "games-00000101-00000120.jsonl.gz")
    selfplay(folder, 120, bots=["efficiency"], workers=0, progress=heard.append)
    assert (contents(folder), heard) == (contents(games), [100, 120])


@pytest.mark.parametrize("asked", [7, 105])
def test_selfplay_mends_games_past_those_asked_for(games, tmp_path, asked):
    folder = shutil.copytree(games, tmp_path / "games")
    (folder / "games-00000101-00000120.jsonl.gz").write_bytes(b"")
    selfplay(folder, asked, bots=["efficiency"], workers=0)
    assert contents(folder) == contents(games)


@each_damage
@pytest.mark.parametrize("name", ["train-000001.npz", "dataset.json"])
def test_a_damaged_data_set_is_built_again(tmp_path, damage, name):
    tp.write_records(hand := tmp_path / "hand.jsonl", played("botzone", 0))
    whole = contents(build_dataset(hand, tmp_path / "data", validation=0, workers=0).folder)
    damage(tmp_path / "data" / name)
    assert contents(build_dataset(hand, tmp_path / "data", validation=0, workers=0).folder) == whole


def test_four_bots_move_round_the_table(tmp_path):
    selfplay(tmp_path, 4, bots=["efficiency", *["random"] * 3], rules="korean", workers=0)
    seats = {record.players.index("efficiency") for record in tp.read_records(tmp_path)}
    assert seats == {0, 1, 2, 3}


def test_a_data_set_holds_each_decision_once_and_splits_by_game(games, data):
    held_out = set(rows(data.batches(split="validation")))
    assert Counter([*rows(data.batches(seed=1)), *held_out]) == Counter(
        encoded(tp.read_records(games))
    )
    sides = [{row in held_out for row in encoded([record])} for record in tp.read_records(games)]
    assert Counter(map(tuple, sides)) == {(False,): data.games(), (True,): data.games("validation")}


def test_workers_do_not_change_a_data_set(games, tmp_path, monkeypatch):
    monkeypatch.setattr(building, "GAMES_A_SHARD", 8)
    for workers in (0, 2):
        build_dataset(games, tmp_path / str(workers), workers=workers)
    assert contents(tmp_path / "0") == contents(tmp_path / "2")
    data = Dataset(tmp_path / "0")
    whole = list(data.batches(50, augment="both", seed=4))
    assert len(data.manifest.shards) > 6
    for first in (3, len(whole) - 2):
        skip = sum(len(batch.actions) for batch in whole[:first])
        assert rows(data.batches(50, augment="both", seed=4, skip=skip)) == rows(whole[first:])


def test_only_sound_games_and_their_winners_are_kept(tmp_path):
    good, fouled = played("botzone", 0), tp.Game("botzone", 1)
    fouled.foul("E", "illegal-move")
    drawn = played("botzone", 2, "random")
    mistold = replace(good, result=replace(good.result, scores=(1, 2, 3, -6)))
    broken = replace(good, events=good.events[1:])
    unfinished = tp.Game("botzone", 1).record
    hands = [good, fouled.record, drawn, mistold, broken, unfinished, played("hk", 0)]
    tp.write_records(tmp_path / "hands.jsonl", hands)
    errors = []
    data = build_dataset(
        tmp_path / "hands.jsonl", tmp_path / "data", validation=0, workers=0, on_error=errors.append
    )
    assert data.manifest.dropped == {
        "foul": 1,
        "no winner": 1,
        "error": 2,
        "unfinished": 1,
        "other rules": 1,
    }
    assert all("hands.jsonl, line " in str(error) for error in errors)
    own = [
        FULL.index(made.played) for made in decisions(good) if made.view.seat is good.result.winner
    ]
    assert [action for _, _, action in rows(data.batches())] == own


@pytest.mark.parametrize(("augment", "count"), [("suits", 6), ("mirror", 2), ("both", 12)])
def test_an_augmented_sample_is_a_sample_of_an_augmented_game(tmp_path, augment, count):
    record = played("hk", 1)
    tp.write_records(tmp_path / "hand.jsonl", record)
    data = build_dataset(
        tmp_path / "hand.jsonl", tmp_path / "data", everyone=True, validation=0, workers=0
    )
    images = {row: n for n, each in enumerate(SYMMETRIES) for row in encoded([each.record(record)])}
    used = {
        images[row] for seed in range(4) for row in rows(data.batches(augment=augment, seed=seed))
    }
    assert len(used) == count
    assert any(SYMMETRIES[number].mirror for number in used) == (augment != "suits")


def with_pickled_member(data):
    member, packed = io.BytesIO(), io.BytesIO()
    np.save(member, np.array([print], object))
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            padded = member.getvalue().ljust(old.getinfo(name).file_size)
            new.writestr(name, padded if name == "actions.npy" else old.read(name))
    return packed.getvalue()


@pytest.mark.quick_cases("with_pickled_member")
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:],
        lambda data: b"",
        with_pickled_member,
    ],
)
def test_a_corrupt_shard_is_named(data, tmp_path, damage):
    shard = shutil.copytree(data.folder, tmp_path / "data") / "train-000001.npz"
    shard.write_bytes(damage(shard.read_bytes()))
    with pytest.raises(tp.TingpaiError, match=r"train-000001\.npz is corrupt"):
        list(Dataset(shard.parent).batches())


def test_a_finished_data_set_is_neither_rebuilt_nor_overwritten(games, data):
    told = []
    build_dataset(games, data.folder, everyone=True, validation=0.1, progress=told.append)
    assert told == []
    with pytest.raises(tp.TingpaiError, match="everyone is true there"):
        build_dataset(games, data.folder, validation=0.1)


def test_nothing_to_learn_from_says_why(tmp_path):
    with pytest.raises(tp.TingpaiError, match=r"no game is left.*missing\.txt: cannot read"):
        build_dataset(tmp_path / "missing.txt", tmp_path / "data")
    with pytest.raises(tp.TingpaiError, match="not a finished data set"):
        Dataset(tmp_path / "data")
