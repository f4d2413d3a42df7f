import gzip
import io
import json
import random
import zipfile
from itertools import islice
from types import SimpleNamespace

import pytest

import tingpai as tp
from tests.support.records import HUMAN, IJCAI, botzone_log, entries_in, faults_in, record_in
from tingpai.records import formats, sources
from tingpai.records.drafts import MAX_LINE
from tingpai.records.native import hand_text
from tingpai.records.reading import read_entries

BOTZONE = json.dumps(botzone_log(), indent=1) + "\n"


class Pipe(io.BytesIO):
    """Makes zipfile put each member's sizes after its contents."""

    def seek(self, *_):
        raise OSError


def zipped(members, method=zipfile.ZIP_DEFLATED, stream=io.BytesIO, wide=False):
    file = stream()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            with archive.open(name, "w", force_zip64=wide) as member:
                member.write(content if isinstance(content, bytes) else content.encode())
    return file.getvalue()


def test_folders_are_read_in_order_whatever_the_names(tmp_path):
    files = {"a/b/1.json": IJCAI, "a/c.txt": BOTZONE, "d.zip": HUMAN, "README.md": "Hello"}
    for name, text in {**files, ".git/config": "x", "a/.DS_Store": "x"}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "a/loop").symlink_to(tmp_path)
    assert [entry.format for entry in read_entries(tmp_path)] == ["ijcai", "botzone", "human"]


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("stream", [io.BytesIO, Pipe])
@pytest.mark.parametrize("wide", [False, True])
def test_zip_archives_of_every_kind(tmp_path, method, stream, wide):
    members = {
        "牌谱/": "",
        "牌谱/1": IJCAI * 300,
        "__MACOSX/._1": "PK\x07\x08 and more",
        "2.gz": gzip.compress(HUMAN.encode()),
        "3.zip": zipped({"4": BOTZONE}, stream=Pipe),
    }
    found = entries_in(tmp_path, zipped(members, method, stream, wide))
    names = [entry.file.removeprefix(str(tmp_path / "in")) for entry in found]
    assert names == ["/牌谱/1"] * 300 + ["/2.gz", "/3.zip/4"]


def test_gzip_may_be_appended_to(tmp_path):
    assert faults_in(tmp_path, gzip.compress(IJCAI.encode()) * 2) == [None, None]


def test_a_broken_gzip_gives_its_good_hands_and_one_error(tmp_path):
    text = "".join(IJCAI.replace("first", str(number**5)) for number in range(600))
    packed = gzip.compress(text.encode())
    *good, last = faults_in(tmp_path, packed[: len(packed) // 2])
    assert (set(good), last) == ({None}, (None, "the archive is cut short"))


def test_a_zip_without_its_index_is_refused(tmp_path):
    packed = zipped({"a": IJCAI, "b": IJCAI})
    assert faults_in(tmp_path, packed[:-30]) == [(None, "the archive is cut short")]


def test_a_zip_may_come_through_a_pipe(monkeypatch):
    pipe = Pipe(zipped({"a": IJCAI, "b": HUMAN}))
    monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=pipe))
    assert [entry.file for entry in read_entries("-")] == ["standard input/a", "standard input/b"]


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "big5"])
def test_a_member_is_named_as_windows_stored_it(tmp_path, encoding):
    name = "星期五的比賽第一局.txt".encode(encoding)
    packed = zipped({"n" * len(name): IJCAI}).replace(b"n" * len(name), name)
    assert entries_in(tmp_path, packed)[0].file.endswith("/星期五的比賽第一局.txt")


@pytest.mark.parametrize("members", [{}, {"a/": ""}, {".DS_Store": "x"}, {"README.md": "Hello"}])
def test_a_zip_with_no_records_says_so(tmp_path, members):
    assert faults_in(tmp_path, zipped(members)) == [(None, "the archive holds no file of records")]


@pytest.mark.parametrize("filler", ["\n", " \r\n", "x\n", "]\n"])
@pytest.mark.parametrize("hand", ["", IJCAI, BOTZONE], ids=range(3))
def test_a_long_run_of_lines_without_a_hand_ends_the_reading(tmp_path, monkeypatch, hand, filler):
    monkeypatch.setattr(formats, "MAX_GAP", 900)
    *_, (_, problem) = faults_in(tmp_path, gzip.compress((hand + filler * 2000 + IJCAI).encode()))
    assert problem.startswith("no hand begins in lines ")


@pytest.mark.quick_cases("compress")
@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"牌": data, "b": data})])
def test_a_damaged_archive_never_crashes(tmp_path, pack):
    packed = pack(IJCAI.encode())
    for place in range(len(packed)):
        damaged = packed[:place] + bytes([packed[place] ^ 0xFF]) + packed[place + 1 :]
        assert faults_in(tmp_path, damaged), place


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "it is empty"),
        (b"Dear reader", "it holds no hand"),
        (random.Random(1).randbytes(5000), "it holds no hand"),
        (b"Rar!\x1a", "packed with RAR"),
        (zipped({"a": IJCAI}, zipfile.ZIP_BZIP2), "other than deflate"),
        (zipped({"a": IJCAI}, zipfile.ZIP_STORED).replace(b"first", b"worst"), "checksum"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"x")))), "nested more than 3"),
    ],
    ids=range(7),
)
def test_what_is_no_record_says_why(tmp_path, content, problem):
    assert problem in faults_in(tmp_path, content)[-1][1]


def test_expansion_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "EXPANSION_ALLOWANCE", 1000)
    (fault,) = faults_in(tmp_path, zipped({"a": b"x" * 10**7, "b": IJCAI}))
    assert "expands more than 500 times" in fault[1]


@pytest.mark.parametrize("hand", [IJCAI, HUMAN, BOTZONE], ids=range(3))
def test_a_line_that_is_too_long_spoils_no_other_hand(tmp_path, hand):
    before, fault, after = faults_in(tmp_path, hand + "0 " * MAX_LINE + "\n" + hand)
    assert (before, fault[0], after) == (None, hand.count("\n") + 1, None)
    assert "16,777,216 characters" in fault[1]


def test_a_hand_cannot_run_on_for_ever(tmp_path):
    endless = IJCAI.replace("Player 0 Draw B6\n", "Player 0 Draw B6\n" * 5000)
    fault, after = faults_in(tmp_path, endless + IJCAI)
    assert (fault[0], after) == (1001, None)


def test_errors_raise_unless_they_are_handled(tmp_path):
    path = tmp_path / "in.txt"
    path.write_text(IJCAI + IJCAI.replace("Play F4", "Play F1") + IJCAI, encoding="utf-8")
    records = tp.read_records(path)
    assert next(records).name == "first"
    with pytest.raises(tp.RecordError, match=r"in\.txt, line 26: W cannot discard E"):
        next(records)
    errors = []
    assert len(list(tp.read_records([tmp_path / "absent", str(path)], errors.append))) == 2
    assert [(error.file, error.line) for error in errors] == [
        (str(tmp_path / "absent"), None),
        (str(path), 26),
    ]


@pytest.mark.parametrize("hand", [IJCAI, HUMAN, BOTZONE, None], ids=range(4))
def test_hands_come_before_the_input_ends(tmp_path, monkeypatch, hand):
    hand = (hand or hand_text(record_in(tmp_path, IJCAI))).encode()
    pieces = iter([hand] * 1000)
    pipe = SimpleNamespace(read=lambda size: next(pieces, b""))
    monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=pipe))
    assert len(list(islice(tp.read_records("-"), 20))) == 20
    assert len(list(pieces)) > 970


@pytest.mark.quick_cases("1")
@pytest.mark.parametrize("hand", [IJCAI, HUMAN, BOTZONE, None], ids=range(4))
def test_damage_never_crashes_and_never_spreads(tmp_path, hand):
    hand = (hand or hand_text(record_in(tmp_path, IJCAI))) + "\n"
    rng = random.Random(1)
    scraps = ["", "\n", "null", "[]", "{}", "-1", "9" * 30, "H1", "?", "²", "\0", '"', "1e999", " "]
    for _ in range(150):
        damaged = hand
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(damaged))
            end = start + rng.choice([0, 1, 2, 3, 20])
            damaged = damaged[:start] + rng.choice(scraps) + damaged[end:]
        assert faults_in(tmp_path, f"{hand}{damaged}\n{hand}")[-1] is None, damaged
