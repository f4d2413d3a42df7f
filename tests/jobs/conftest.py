import pytest


@pytest.fixture(autouse=True)
def notes(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ARENA_NOTES", str(tmp_path_factory.mktemp("notes")))
