"""One file carries everything, and bringing it in loses nothing."""

import io
import json
import random
import zipfile
from dataclasses import replace

import pytest

import tingpai as tp
from tests.support.api import NAMES, WIN, connect, furnish, furnish_club
from tingpai.judge.value.choosing import judge_for, keep_judge

LABEL = {"backup.json": json.dumps({"format": "tingpai-backup 1"})}
LISTS = ("/games", "/records", "/records?uploads=true", "/sheets", "/tournaments", "/rule-sets")


@pytest.fixture
def here(tmp_path):
    return connect(tmp_path / "here")


@pytest.fixture
def there(tmp_path):
    return connect(tmp_path / "there")


def carry(source, target):
    done = target.post("/backup", content=source.get("/backup").content).raise_for_status().json()
    return done["added"], done["known"], done["copied"]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def house_rules(client):
    listed = client.get("/rule-sets?faulty=true").json()
    return {each["name"]: each["minimum"] for each in listed if not each["preset"]}


def test_everything_arrives_and_twice_is_once(here, there):
    record = furnish(here)["record"]
    furnish_club(here)
    here.post("/records?name=周五.txt", content=here.get(f"/records/{record}/file").content)
    assert carry(here, there) == (6, 0, 0)
    assert carry(here, there) == carry(there, here) == (0, 6, 0)
    for route in LISTS:
        assert there.get(route).json() == here.get(route).json() != []


def test_what_went_on_in_both_places_is_kept_twice(here, there, tmp_path):
    names = furnish(here) | furnish_club(here)
    carry(here, there)
    for client, total in ((here, 20), (there, 30)):
        entry = WIN | {"wins": [{"player": 0, "total": total}]}
        for sheet in (names["sheet"], f"{names['tournament']}_1_1"):
            client.post(f"/sheets/{sheet}/entries", json={"entry": entry}).raise_for_status()
    before = files_of(tmp_path / "there")
    assert carry(here, there) == (0, 3, 2)
    assert carry(here, there) == (0, 5, 0)
    assert before.items() <= files_of(tmp_path / "there").items()
    assert sorted(sheet["totals"][0] for sheet in there.get("/sheets").json()) == [36, 46]
    events = [there.get(f"/tournaments/{e['id']}").json() for e in there.get("/tournaments").json()]
    assert sorted(event["rounds"][0][0]["totals"][0] for event in events) == [44, 54]


def test_rules_of_one_name_are_told_apart_and_can_still_be_edited(here, there, tmp_path):
    for client, minimum in ((here, 2), (there, 3)):
        wanted = {"name": "Club", "extends": "hk", "changes": {"minimum": minimum}}
        client.post("/house-rules", json=wanted)
    (tmp_path / "here/rules/own.toml").write_text('Extends = "HK"\nNAME = "Mine"\nminimum = 4')
    (tmp_path / "there/rules/own.toml").write_text('extends = "hk"\nminimum = 5')
    assert carry(here, there) == (1, 0, 1)
    assert carry(here, there) == (0, 2, 0)
    assert house_rules(there) == {"Club": 3, "Club (2)": 2, "Mine": 4, "own": 5}
    assert there.get("/rules", params={"name": "Club (2)"}).json()["form"]["changes"] == {
        "minimum": 2
    }


def test_rules_that_extend_a_file_arrive_whole(here, there, tmp_path):
    (tmp_path / "base.toml").write_text('extends = "taiwanese"\nminimum = 2')
    (tmp_path / "here/rules/child.toml").write_text('extends = "../../base.toml"\ncap = 20')
    carry(here, there)
    ours, theirs = (
        tp.load_rules(tmp_path / side / "rules/child.toml") for side in ("here", "there")
    )
    assert ours == theirs


def test_a_judge_goes_with_its_rules(here, there, tmp_path, monkeypatch):
    rules = replace(tp.load_rules("hk"), minimum=5)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "one"))
    kept = keep_judge(judge_for(rules).weights, rules)
    backup = here.get("/backup").content
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "other"))
    assert there.post("/backup", content=backup).json()["added"] == 1
    assert (tmp_path / "other/tingpai/judges" / kept.name).read_bytes() == kept.read_bytes()


def test_it_may_be_unpacked_and_packed_again(here, there):
    here.post("/sheets", json={"players": NAMES})
    with zipfile.ZipFile(io.BytesIO(here.get("/backup").content)) as archive:
        files = {f"周五/{name}": archive.read(name) for name in archive.namelist()}
    files |= {"__MACOSX/周五/._backup.json": "x", "周五/sheets/.DS_Store": "x", "周五/sheets/": ""}
    assert there.post("/backup", content=zipped(files)).json()["added"] == 1


def test_no_name_leads_out_of_its_folder(there, tmp_path):
    before = files_of(tmp_path)
    names = (
        "../a",
        "/b",
        "games/../../c",
        "games/..\\..\\d",
        "games/C:e",
        "secret",
        "tables/f.json",
    )
    there.post("/backup", content=zipped(LABEL | dict.fromkeys(names, "x"))).raise_for_status()
    assert files_of(tmp_path) == before


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "not one that Save everything made"),
        (zipped({"games/a.jsonl": ""}), "not one that Save everything made"),
        (zipped(LABEL, zipfile.ZIP_BZIP2), "not one that Save everything made"),
        (zipped({"backup.json": '{"format": "tingpai-backup 2"}'}), "its format is not"),
        (
            zipped(LABEL | {"games/a": "", "rules/a.toml": 'extends = "../secret"'}),
            "extends a file",
        ),
    ],
    ids=range(5),
)
def test_anything_else_is_refused_and_changes_nothing(there, tmp_path, data, words):
    before, answer = files_of(tmp_path), there.post("/backup", content=data)
    assert (answer.status_code, files_of(tmp_path)) == (400, before)
    assert words in answer.json()["error"]


def test_a_damaged_one_is_refused_or_harmless(here, there):
    furnish(here)
    whole, lot = here.get("/backup").content, random.Random(1)
    for _ in range(200):
        data = bytearray(whole)
        data[-lot.randrange(1, 400)] = data[lot.randrange(len(data))] = lot.randrange(256)
        assert there.post("/backup", content=bytes(data)).status_code in (200, 400)
