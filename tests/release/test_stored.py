import json
import zipfile

import pytest

from tests.release.storing import ARCHIVES, EXPECTED, NEED_TORCH, PARTS


def assert_holds(found, expected, place):
    """A later version may add keys, and another machine may round differently."""
    if isinstance(expected, dict):
        for key, item in expected.items():
            assert_holds(found[key], item, f"{place}.{key}")
    elif isinstance(expected, list):
        for number, pair in enumerate(zip(found, expected, strict=True)):
            assert_holds(*pair, f"{place}[{number}]")
    elif isinstance(expected, float):
        assert found == pytest.approx(expected, rel=1e-4), place
    else:
        assert found == expected, place


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("archive", sorted(ARCHIVES.glob("*.zip")), ids=lambda path: path.stem)
def test_what_a_release_stored_still_opens(archive, part, tmp_path, monkeypatch):
    if part in NEED_TORCH:
        pytest.importorskip("torch")
    with zipfile.ZipFile(archive) as packed:
        packed.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    expected = json.loads((tmp_path / EXPECTED).read_text())
    if part in expected:
        assert_holds(json.loads(json.dumps(PARTS[part]())), expected[part], part)


def test_every_format_has_a_stored_sample():
    stored = set()
    for archive in ARCHIVES.glob("*.zip"):
        with zipfile.ZipFile(archive) as packed:
            stored |= json.loads(packed.read(EXPECTED)).keys()
    assert stored == PARTS.keys()
