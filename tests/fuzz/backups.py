"""Backups, from bytes: the first picks a file in a sound one, and the rest take its place."""

import io
import shutil
import tempfile
import zipfile
from functools import cache
from pathlib import Path

from tests.support.api import connect, furnish, furnish_club

_WHOLE_ZIP = 255
_LISTS = "/games", "/records", "/sheets", "/tournaments"
_scratch = tempfile.TemporaryDirectory()
_FOLDER = Path(_scratch.name, "data")


@cache
def _app():
    client = connect(_FOLDER)
    furnish(client)
    furnish_club(client)
    with zipfile.ZipFile(io.BytesIO(client.get("/backup").content)) as sound:
        return client, {name: sound.read(name) for name in sound.namelist()}


def _packed(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zip:
        for name, content in files.items():
            zip.writestr(name, content)
    return packed.getvalue()


def _answered(response):
    assert response.is_success or (response.status_code < 500 and response.json()["error"])
    return response.is_success


def backup(data):
    client, files = _app()
    choice, content = (data or b"\0")[0], data[1:]
    if choice != _WHOLE_ZIP:
        content = _packed(files | {list(files)[choice % len(files)]: content})
    shutil.rmtree(_FOLDER, ignore_errors=True)
    if _answered(client.post("/backup", content=content)):
        client.get("/rule-sets").raise_for_status()
        for path in _LISTS:
            for each in client.get(path).raise_for_status().json():
                _answered(client.get(f"{path}/{each['id']}"))


def backup_samples():
    files = _app()[1]
    single = [bytes([number]) + content for number, content in enumerate(files.values())]
    return [*single, bytes([_WHOLE_ZIP]) + _packed(files)]
