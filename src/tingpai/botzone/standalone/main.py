"""The program: it speaks the JSON or the simple protocol, and keeps running."""

import io
import json
import sys
import zipfile
from pathlib import Path
from typing import Any, Dict, Iterator, List, Tuple

import numpy as np

from tingpai.botzone.standalone.player import Player, Scorer, joint_scorer, network_scorer
from tingpai.botzone.standalone.reading import Reader
from tingpai.botzone.standalone.valuing import Valuer
from tingpai.nets.forward import Forward
from tingpai.nets.linked import LinkedForward

KEEP_RUNNING = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"
RESNET = "resnet."


def main(archive: str) -> None:
    player = _load(archive)
    lines = (line.strip() for line in iter(sys.stdin.readline, "") if line.strip())
    is_json = None
    for line in lines:
        is_json = line.startswith("{") if is_json is None else is_json
        requests, responses = _read_turn(line, lines)
        if not requests:
            continue
        for request, response in zip(requests[:-1], responses):
            player.answer(request, response)
        response = player.answer(requests[-1])
        print(json.dumps({"response": response}) if is_json else response)
        print(KEEP_RUNNING, flush=True)


def _read_turn(line: str, lines: Iterator[str]) -> Tuple[List[str], List[str]]:
    """The requests and the earlier responses; none for a line of data."""
    if line.isdigit():
        history = [next(lines, "") for _ in range(2 * int(line) - 1)]
        return history[::2], history[1::2]
    if line.startswith(("{", '"')):
        turn = json.loads(line)
        if isinstance(turn, dict):
            return turn.get("requests", []), turn.get("responses", [])
        line = turn
    return [line] if line[:2] in ("0 ", "1 ", "2 ", "3 ") else [], []


def _load(archive: str) -> Player:
    settings = json.loads(_read(archive, "settings.json").decode())
    weights = np.load(io.BytesIO(_read(archive, settings["weights"])), allow_pickle=False)
    return Player(scorer_for(settings, dict(weights)))


def scorer_for(settings: Dict[str, Any], weights: Dict[str, Any]) -> Scorer:
    """A value network, a ResNet, or both and the reader."""
    if "family_points" not in settings:
        forward = LinkedForward if "stem.weight" in weights else Forward
        return network_scorer(settings, forward(weights).logits)
    if "reader" not in settings:
        return Valuer(weights, settings["family_points"]).scores
    valuer = Valuer(weights, settings["family_points"], Reader(weights, *settings["reader"]))
    own = {name[len(RESNET) :]: each for name, each in weights.items() if name.startswith(RESNET)}
    return joint_scorer(valuer, scorer_for(settings["resnet"], own), *settings["resnet_say"])


def _read(archive: str, name: str) -> bytes:
    """From the zip, or the folder that it was unpacked to; else from the site's storage."""
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as packed:
            if name in packed.namelist():
                return packed.read(name)
    for folder in (archive, "data", "/data", str(Path(archive).parent)):
        if Path(folder, name).is_file():
            return Path(folder, name).read_bytes()
    sys.exit(f"{name} is missing: upload it to your Botzone storage")
