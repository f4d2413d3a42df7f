"""Real games, which other people published."""

import json

import tingpai as tp
from tingpai.records import botzone_writer, ijcai
from tingpai.records.formats import READERS
from tingpai.records.reading import read_entries


def through_every_format(records, tmp_path):
    for format in ("native", "botzone", "ijcai"):
        tp.write_records(tmp_path / format, records, format)
        assert list(tp.read_records(tmp_path / format)) == records
    return list(tp.read_records(tmp_path / "native"))


def test_every_game_replays_to_its_recorded_result(reference_data):
    entries = list(read_entries(reference_data / "records"))
    assert {entry.format for entry in entries} == READERS.keys() - {"native"}
    assert [(entry.file, entry.line) for entry in entries if not entry.matches_record] == []


def test_the_two_sites_files_of_one_match_give_the_same_hands(reference_data):
    def hands(site):
        records = tp.read_records(reference_data / "records" / site)
        return [(r.name, r.players, r.flowers, r.events[1:], r.result) for r in records]

    assert len(hands("tziakcha")) == 16
    assert hands("tziakcha") == hands("salasasa")


def test_ijcai_text_comes_back_as_it_was(reference_data, tmp_path):
    for path in (reference_data / "records/ijcai").iterdir():
        records = through_every_format(list(tp.read_records(path)), tmp_path)
        written = "".join(map(ijcai.hand_text, records))
        assert written.strip() == path.read_text(encoding="utf-8").strip()


def essentials(entry):
    if "output" not in entry:
        # The discard that a losing claim names is not kept.
        return [entry[seat]["response"].split()[0] for seat in "0123"]
    display = entry["output"]["display"]
    return entry["output"]["content"], {k: display[k] for k in display.keys() - {"canHu", "srand"}}


def test_botzone_logs_come_back_as_they_were(reference_data, tmp_path):
    for path in (reference_data / "records/botzone").iterdir():
        (record,) = through_every_format(list(tp.read_records(path)), tmp_path)
        written = json.loads(botzone_writer.hand_text(record))
        original = json.loads(path.read_text(encoding="utf-8"))
        assert list(map(essentials, written)) == list(map(essentials, original))
