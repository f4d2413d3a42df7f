"""A small sample of each format that users keep, and what opening it must give.

python -m tests.release.storing NAME writes stored/NAME.zip. Add one when a format gains a version.
An archive is never written again: it is what a release left on people's disks.
"""

import hashlib
import io
import json
import shlex
import shutil
import sys
import tempfile
import zipfile
from contextlib import chdir, redirect_stdout, suppress
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

import numpy as np

import tingpai as tp
from tests.support.api import NAMES, connect, furnish, furnish_club
from tingpai import learn
from tingpai.cli import main
from tingpai.coach.schedule import Schedule
from tingpai.judge.value.weights import FORMAT as JUDGE
from tingpai.judge.value.weights import read_value_weights
from tingpai.judge.weights import FORMAT as MASTER
from tingpai.judge.weights import read_master
from tingpai.nets.weight_files import read_weights, write_weights
from tingpai.search.fit import fit_from_toml

ARCHIVES = Path(__file__).with_name("stored")
EXPECTED = "expected.json"
_RULES = Path(__file__).parents[2] / "examples" / "rules"
_ARENA = "arena efficiency efficiency dfs random --walls 2 --rules hk --out arena --workers 1"
_SELFPLAY = "selfplay efficiency --games 6 --out games --workers 1"
_DATASET = "dataset games --everyone --validation 0.4 --out data --workers 1"
_TRAIN = "train data --width 4 --epochs 1 --batch-size 64 --out run --workers 1"
_REINFORCE = "reinforce --rules korean --games 1 --out reinforced --workers 1"
_LEAGUE = "league efficiency random --walls 2 --rules hk --review 1 --out league --workers 1"
_DISTIL = "distil --samples 1 --blocks 1 --width 4 --teacher-games 0 --out distilled --workers 1"
_CHECKPOINT = "tingpai-checkpoint 1"
_NEW_YEAR = datetime(2026, 1, 1, tzinfo=UTC)


def _run(line):
    printed = io.StringIO()
    with redirect_stdout(printed), suppress(SystemExit):
        main(shlex.split(line))
    assert printed.getvalue(), line
    return printed.getvalue()


def _digest(arrays):
    return hashlib.sha256(b"".join(np.asarray(a, np.float32).tobytes() for a in arrays)).hexdigest()


def _record_facts(record):
    game = tp.replay(record)
    assert game.result == record.result
    hands = [str(game.hand(seat)) for seat in tp.Seat]
    return [record.name, record.rules.name, record.players, hands, list(map(str, record.events))]


def _records(path):
    return [_record_facts(record) for record in tp.read_records(path)]


def open_records():
    return _records("records.jsonl")


def open_rule_files():
    hands = {"club.toml": "123456789m CCC 55m", "taipei.toml": "111123456789m CCC 55m"}
    scores = [tp.score(hand, name, self_drawn=True) for name, hand in hands.items()]
    minimums = [tp.load_rules(name).minimum for name in hands]
    return [minimums, [(score.total, score.payments) for score in scores]]


def open_fit():
    return asdict(fit_from_toml(Path("fit.toml").read_text(encoding="utf-8"), "fit.toml"))


def open_arena():
    """The timings would differ if the walls had to be played again."""
    return [json.loads(_run(f"{_ARENA} --json"))["players"], _records("arena/records")]


def open_selfplay():
    _run(_SELFPLAY)
    return _records("games")


def open_dataset():
    _run(_DATASET)
    data = learn.Dataset("data")
    return [
        (
            data.games(split),
            data.samples(split),
            _digest(a for b in data.batches(64, split) for a in b),
        )
        for split in ("train", "validation")
    ]


def open_resnet(run="run"):
    network = learn.load_network(run)
    policy = network.policy(tp.make_view("2234677889m56p23s"))
    return {str(action): chance for action, chance in policy.items()}


def open_training():
    """The weights are written anew from the checkpoint."""
    Path("run/model.safetensors").unlink()
    _run(_TRAIN)
    return open_resnet()


def open_linked_resnet():
    return open_resnet("distilled")


def open_distilling():
    """The weights are written anew from the checkpoint."""
    Path("distilled/model.safetensors").unlink()
    _run(_DISTIL)
    return open_linked_resnet()


def open_league():
    return json.loads(_run(f"{_LEAGUE} --json"))["leads"]


def open_master():
    weights = read_master("reinforced")
    view = tp.Game("korean", seed=1).view("E")
    assert tp.make_bot("master@reinforced").act(view) in view.legal_actions()
    tensors = [tensor for _, tensor in sorted(weights.tensors.items())]
    return [weights.rules, weights.unit, weights.games, _digest(tensors)]


def open_reinforcing():
    """A finished run loads its checkpoint, and has no more to do."""
    before = Path("reinforced/master.safetensors").read_bytes()
    _run(_REINFORCE)
    return Path("reinforced/master.safetensors").read_bytes() == before


def open_web_app():
    client = connect(Path("web"))
    listed = sorted(path.stem for path in Path("web/sittings").glob("*.json"))
    states = [client.get(f"/games/{game}").json() for game in listed]
    return [
        [(state["revision"], [move["move"] for move in state["moves"]]) for state in states],
        client.get("/rules", params={"name": "club"}).json()["minimum"],
        _records("web/games"),
    ]


def open_judge():
    weights = read_value_weights("judge.safetensors")
    tensors = [tensor for _, tensor in sorted(weights.tensors.items())]
    # The four bends of each win curve are not in every file.
    alone, table = ([*each[:3], *each[7:]] for each in weights.calibration[:2])
    curves = alone, table, weights.calibration.risk
    return [weights.rules, weights.games, curves, _digest(tensors)]


def open_table_judge():
    weights = read_value_weights("judge.safetensors")
    tensors = [tensor for _, tensor in sorted(weights.table.items())]
    return [weights.table_games, weights.calibration.loss, weights.builds, _digest(tensors)]


def open_practice():
    schedule = Schedule(Path("practice"), _NEW_YEAR)
    return [str(schedule.next_due([key])) for key in ("right", "wrong")]


def open_sheet():
    sheet = json.loads(_run("sheet show sheet.json --json"))
    return [sheet["players"], sheet["transfers"], [row["changes"] for row in sheet["rows"]]]


def open_tournament():
    return json.loads(_run("tournament show open --json"))


def open_table():
    """Its secret is stored too, so a key that was handed out must still open the seat."""
    table, player, key = json.loads(Path("seat.json").read_text())
    client = connect(Path("friends"))
    state = client.get(f"/tables/{table}/seats/{player}", headers={"Authorization": key}).json()
    return [state["chairs"], state["options"], state["game"]["table"]["players"]]


def open_sichuan():
    sheet = json.loads(_run("sheet show sichuan.json --json"))
    games = [tp.replay(record) for record in tp.read_records("sichuan.jsonl")]
    return [
        _records("sichuan.jsonl"),
        [[game.result.scores, len(game.payments)] for game in games],
        [row["changes"] for row in sheet["rows"]],
    ]


def open_backup():
    client = connect(Path("restored"))
    client.post("/backup", content=Path("backup.zip").read_bytes()).raise_for_status()
    games = [
        (game["rules"], game["points"], game["is_over"]) for game in client.get("/games").json()
    ]
    sheets = [sheet["totals"] for sheet in client.get("/sheets").json()]
    return [
        games,
        sheets,
        client.get("/tournaments").json(),
        client.get("/rules?name=club").is_success,
    ]


PARTS = {name[5:]: part for name, part in dict(globals()).items() if name.startswith("open_")}
NEED_TORCH = ("training", "reinforcing", "distilling")


def _thin_out(path, format):
    """Keep every hundredth number, so that a full-sized network packs into a few kilobytes."""
    facts, tensors = read_weights(path, format)
    kept = {
        name: np.where(np.arange(each.size).reshape(each.shape) % 101, np.zeros_like(each), each)
        for name, each in tensors.items()
    }
    write_weights(path, facts.pop("format"), facts, kept)


def _write_samples():
    for name in ("club.toml", "taipei.toml"):
        shutil.copy(_RULES / name, name)
    bots = [tp.make_bot("efficiency")] * 4
    rule_sets = ("mcr", "botzone", "hk", "korean", "taiwanese", "club.toml")
    games = [tp.play_game(tp.Game(rules, seed=3), bots) for rules in rule_sets]
    games += [tp.Game("mcr", seed=4), tp.Game("botzone", seed=4)]
    games[-1].foul("S", "forfeit", "it took more than 6 s")
    tp.write_records("records.jsonl", [game.record for game in games])
    _run("fit --calibrate 20 --check 0 --out fit.toml --workers 1")
    with patch("tingpai.learn.reinforcing.run.GAMES_A_SHARD", 4):
        for line in (_ARENA, _SELFPLAY, _DATASET, _TRAIN, _REINFORCE):
            _run(line)
    _thin_out("reinforced/master.safetensors", MASTER)
    _thin_out("reinforced/checkpoint.safetensors", _CHECKPOINT)
    client = connect(Path("web"))
    game = furnish(client)["game"]
    move = client.get(f"/games/{game}").json()["moves"][0]["move"]
    client.post(f"/games/{game}/moves", json={"revision": 0, "move": move})


def _write_club_samples():
    shutil.copy(_RULES / "club.toml", "judged.toml")
    _run("judge --rules judged.toml --games 2 --calibrate 10 --check 0 --out judge.safetensors")
    _thin_out("judge.safetensors", JUDGE)
    Path("players.txt").write_text("Ann\nBo\nCy\n阿迪\nEve\n", encoding="utf-8")
    for line in (
        "sheet new sheet.json Ann Bo Cy 阿迪 --rules hk-common --stake 0.5",
        "sheet win sheet.json Bo --from Cy --total limit",
        "sheet win sheet.json Ann --same-tile --patterns 'Half Flush'",
        "sheet win sheet.json Cy --self-drawn --hand '[123m] 456789m CCC 55m' --luck last-tile",
        "sheet draw sheet.json",
        "sheet foul sheet.json Ann --replace 3",
        "sheet penalty sheet.json Bo 5 --note late",
        "tournament new open players.txt --rounds 2",
        "sheet win open/round-1-table-1.json E --self-drawn --total 12",
        "sheet end open/round-1-table-1.json",
    ):
        _run(line)
    with tempfile.TemporaryDirectory() as folder:
        furnish(client := connect(Path(folder)))
        furnish_club(client)
        Path("backup.zip").write_bytes(client.get("/backup").content)
    client = connect(Path("friends"))
    table = client.post("/tables", json={"rules": "hk"}).json()["id"]
    seats = [client.post(f"/tables/{table}/seats", json={"name": n}).json() for n in NAMES]
    client.post(f"/tables/{table}/start")
    game = client.get(f"/tables/{table}/seats/0").json()["game"]
    move = {"step": game["step"], "move": game["moves"][0]["move"]}
    client.post(f"/tables/{table}/seats/0/moves", json=move).raise_for_status()
    seat = [table, seats[0]["player"], f"Bearer {seats[0]['key']}"]
    Path("seat.json").write_text(json.dumps(seat))


def _write_teaching_samples():
    _run(_LEAGUE)
    _run(_DISTIL)
    _thin_out("distilled/teacher.safetensors", JUDGE)
    for key in ("right", "wrong"):
        Schedule(Path("practice"), _NEW_YEAR).note(key, key == "right")


def _write_sichuan_samples():
    shutil.copy(_RULES / "sichuan-exchange.toml", "exchange.toml")
    bots = [tp.make_bot("efficiency")] * 4
    games = [tp.Game(rules, seed) for rules in ("sichuan", "exchange.toml") for seed in range(3)]
    tp.write_records("sichuan.jsonl", [tp.play_game(game, bots).record for game in games])
    for line in (
        "sheet new sichuan.json Ann Bo Cy Di --rules sichuan",
        "sheet kong sichuan.json Ann --from Bo",
        "sheet win sichuan.json Cy --from Di --total 2",
        "sheet draw sichuan.json --ready Ann=1",
    ):
        _run(line)


def _write_archive(target):
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        _write_samples()
        _write_club_samples()
        _write_teaching_samples()
        _write_sichuan_samples()
        Path(EXPECTED).write_text(json.dumps({name: part() for name, part in PARTS.items()}))
        with zipfile.ZipFile(target, "x", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted(Path().rglob("*")):
                is_scrap = path.name.endswith(".lock") or {"tensorboard", "restored"} & {
                    *path.parts
                }
                if path.is_file() and not is_scrap and path.suffix != ".onnx":
                    archive.write(path)


if __name__ == "__main__":
    ARCHIVES.mkdir(exist_ok=True)
    _write_archive(ARCHIVES.resolve() / f"{sys.argv[1]}.zip")
