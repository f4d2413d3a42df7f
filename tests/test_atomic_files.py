import os
import re
import stat
from pathlib import Path

import pytest

from tingpai import TingpaiError
from tingpai.files import atomic_file, write_atomically


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path):
    target = tmp_path / ("long" * 60)
    write_atomically(target, "old 牌")
    with pytest.raises(KeyboardInterrupt), atomic_file(target) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert target.read_text(encoding="utf-8") == "old 牌"
    write_atomically(target, "new")
    assert (target.read_text(), list(tmp_path.iterdir())) == ("new", [target])


@pytest.mark.parametrize("name", ["missing/file", ".", ""])
def test_a_place_that_cannot_be_written_is_named(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TingpaiError, match=re.escape(f"cannot write {name}: ")):
        write_atomically(name, "text")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links, modes and pipes")
def test_links_modes_and_pipes_survive(tmp_path):
    private, link, pipe = (tmp_path / name for name in ("private", "link", "pipe"))
    private.touch(0o600)
    link.symlink_to(private)
    write_atomically(link, "new")
    assert link.is_symlink()
    assert (private.read_text(), stat.S_IMODE(private.stat().st_mode)) == ("new", 0o600)
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, "piped")
        assert reader.read() == b"piped"


def test_on_windows_a_reader_is_waited_for(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 3, Path.replace

    def replace_unless_open(scratch, target):
        if refusals:
            raise refusals.pop()
        return replace(scratch, target)

    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        patch.setattr(Path, "replace", replace_unless_open)
        write_atomically(tmp_path / "sheet", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("sheet", "new")]
