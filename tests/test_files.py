import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tingpai import TingpaiError
from tingpai.files import decode_lines, read_text, text_lines

SIMPLIFIED = ["123m456p", "一二三万 四五六饼 东东", "", "一筒"]
TRADITIONAL = ["123m456p", "一二三萬 四五六筒 東東", "", "發發"]
KOREAN = ["123m456p", "123만 456통 동동"]


class Trickle(io.BytesIO):
    """A pipe that hands over a few bytes at a time."""

    def __init__(self, data, size):
        super().__init__(data)
        self.size = size

    def read1(self, _):
        return self.read(self.size)


def decoded(data, size=1 << 16):
    return list(decode_lines(Trickle(data, size)))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "lines"),
    [
        *((name, SIMPLIFIED) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk")),
        *((name, SIMPLIFIED) for name in ("utf-16-le", "utf-16-be", "utf-32-be")),
        ("utf-16-le", SIMPLIFIED[1:]),
        ("utf-16-be", SIMPLIFIED[1:]),
        ("utf-8", ["name = '6÷3 club'"]),
        ("big5", ['extends = "hk"', 'name = "週五雀局"']),
        ("gbk", TRADITIONAL),
        ("big5", TRADITIONAL),
        ("cp949", KOREAN),
    ],
)
def test_text_as_people_save_it(encoding, lines, ending):
    assert decoded(ending.join(lines).encode(encoding)) == lines
    assert decoded((ending.join(lines) + ending).encode(encoding)) == lines


@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\n\ufeff")), min_size=1)
)
def test_utf8_with_a_mark_reads_back(lines):
    assert decoded("".join(f"{line}\n" for line in lines).encode("utf-8-sig"), 5) == lines


@given(st.binary(), st.integers(1, 9))
def test_any_bytes_give_lines_or_a_clear_error(data, size):
    try:
        lines = decoded(data, size)
    except TingpaiError as error:
        assert str(error).startswith("it is ")
    else:
        assert not set("".join(lines)) & set("\r\n")


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_categories=["C"])), min_size=1))
def test_utf8_without_a_mark_reads_back(lines):
    assert decoded("".join(f"{line}\n" for line in lines).encode()) == lines


@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk"])
def test_a_pipe_may_split_characters(encoding, size):
    assert decoded("\r\n".join(SIMPLIFIED[1:]).encode(encoding), size) == SIMPLIFIED[1:]


@pytest.mark.parametrize("start", [199_998, 199_999, 262_143, 300_000])
def test_utf8_may_first_show_far_into_a_file(start):
    assert decoded(b"x" * (start - 1) + "\n東東".encode(), 1 << 18)[-1] == "東東"


def test_joined_files_lose_every_mark():
    assert decoded("东东\n".encode("utf-8-sig") + "發發\n".encode("utf-8-sig")) == ["东东", "發發"]


def test_bad_bytes_spoil_one_line():
    assert decoded(b"1m\n2m\xff\xff\xff\n3m") == ["1m", "2m\ufffd\ufffd\ufffd", "3m"]


def test_a_stray_zero_does_not_make_utf16():
    assert decoded(b"1\0m 456p\n789s") == ["1\0m 456p", "789s"]


def test_a_line_is_given_before_the_next_is_read():
    stream = Trickle(b"123m\n456p\n", 5)
    assert next(decode_lines(stream)) == "123m"
    assert stream.tell() == 5


def test_read_text(tmp_path):
    (tmp_path / "rules.toml").write_bytes('name = "东风"\r\ncap = 8'.encode("utf-16"))
    assert read_text(tmp_path / "rules.toml") == 'name = "东风"\ncap = 8\n'


def test_errors_name_the_file_and_the_cause(tmp_path):
    (tmp_path / "hands.gz").write_bytes(gzip.compress(b"123m"))
    for name, cause in [("hands.gz", "gzip"), ("absent.txt", "No such file")]:
        with pytest.raises(TingpaiError, match=f"cannot read .*{name}: .*{cause}"):
            list(text_lines(tmp_path / name))


class Endless(io.RawIOBase):
    def read(self, size):
        return b"x" * size


def test_an_endless_line_is_handed_over_at_once_and_a_long_one_spoils_no_other():
    assert len(next(decode_lines(Endless(), 100))) > 100
    lines = list(decode_lines(io.BytesIO(b"a\n" + b"x" * 300_000 + b"\nb\n"), 100))
    assert (lines[0], len(lines[1]) > 100, lines[2:]) == ("a", True, ["b"])


def test_too_much_text_is_refused(tmp_path):
    file = tmp_path / "long.txt"
    file.write_text("ok\n" + "x" * 2_000_000)
    with pytest.raises(TingpaiError, match="line 2 has over 1,048,576 characters"):
        list(text_lines(file))
    file.write_text("ok\n" * 100)
    assert read_text(file, 300) == "ok\n" * 100
    with pytest.raises(TingpaiError, match="over 200 characters"):
        read_text(file, 200)
