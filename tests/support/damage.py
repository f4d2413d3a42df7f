"""What a full disk, a broken copy or a slip does to a file."""

import pytest


def _rewriting(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def _hole(data):
    middle = len(data) // 2
    return data[:middle] + bytes(64) + data[middle + 64 :]


DAMAGE = {
    "missing": lambda path: path.unlink(),
    "empty": _rewriting(lambda data: b""),
    "halved": _rewriting(lambda data: data[: len(data) // 2]),
    "clipped": _rewriting(lambda data: data[:-3]),
    "holed": _rewriting(_hole),
}
each_damage = pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
