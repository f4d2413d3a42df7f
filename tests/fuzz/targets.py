"""Each reader of outside input, as a function of bytes, with some inputs that it accepts.

Bad input may raise TingpaiError, and nothing else.
"""

import gzip
import io
import json
import tempfile
from contextlib import suppress
from pathlib import Path

import tingpai as tp
from tests.fuzz.api import api, api_samples
from tests.fuzz.backups import backup, backup_samples
from tests.support.online import salasasa_match, tziakcha_step
from tingpai.app.tournaments import read_roster
from tingpai.botzone.player import Player
from tingpai.botzone.serving import Lines, serve
from tingpai.notation import NOTATIONS, STYLES, read_tiles
from tingpai.records.writing import WRITERS
from tingpai.rules.presets import PRESETS

ROOT = Path(__file__).parents[2]
_scratch = tempfile.TemporaryDirectory()
SCRATCH = Path(_scratch.name, "input")


def notation(data):
    choice, text = data[0] if data else 0, data[1:].decode(errors="surrogateescape")
    dialect = (None, None, *NOTATIONS)[choice % (len(NOTATIONS) + 2)]
    with suppress(tp.TingpaiError):
        read_tiles(text, dialect)
    try:
        hand = tp.Hand.parse(text, dialect)
    except tp.TingpaiError:
        return
    assert eval(repr(hand), {"Hand": tp.Hand}) == hand
    for question in (tp.score, tp.shanten):
        with suppress(tp.TingpaiError):
            question(hand, PRESETS[choice % len(PRESETS)])


def notation_samples():
    hands = map(tp.Hand.parse, ["[234m][EEE][1111p,1]55s67s8s1f", "123m456p789s23sEE"])
    texts = [hand.write(style) for hand in hands for style in STYLES]
    texts += [
        "3 bam, red dragon, east wind",
        "[123m,1]456p789s11z234s|EE1000|2",
        "吃 一二三万 碰 东",
    ]
    return [b"\0" + text.encode() for text in texts]


def records(data):
    SCRATCH.write_bytes(data)
    for record in tp.read_records(SCRATCH, lambda error: str(error)):
        tp.replay(record)
        for write in WRITERS.values():
            with suppress(tp.TingpaiError):
                write(record)


def records_samples():
    def hand(rules, seed):
        return tp.play_game(tp.Game(rules, seed), [tp.make_bot("search")] * 4).record

    shortest = min((hand("botzone", seed) for seed in range(20)), key=lambda each: len(each.events))
    texts = [write(shortest) for write in WRITERS.values()]
    texts += [WRITERS["native"](hand(rules, 1)) for rules in ("hk", "sichuan")]
    online = hand("mcr", 1)
    texts += map(json.dumps, [tziakcha_step(online), salasasa_match([online])])
    return [*(text.encode() for text in texts), gzip.compress(texts[1].encode())]


def rules(data):
    SCRATCH.write_bytes(data)
    try:
        loaded = tp.load_rules(SCRATCH)
    except tp.TingpaiError:
        return
    game = tp.play_game(tp.Game(loaded, len(data)), [tp.make_bot("efficiency")] * 4)
    assert tp.replay(game.record).result == game.result


def rules_samples():
    files = [*ROOT.glob("examples/rules/*.toml"), *ROOT.glob("src/tingpai/rules/presets/*.toml")]
    return [path.read_bytes() for path in sorted(files)]


def protocol(data):
    with suppress(tp.TingpaiError):
        player = Player(tp.make_bot("efficiency"), 0, None)
        serve(player, Lines(io.BytesIO(data)), io.BytesIO(), str)


def protocol_samples():
    requests = [
        "0 1 0",
        "1 0 0 0 0 W1 W1 W1 W2 W3 B2 B3 B4 T2 T3 F1 F1 J1",
        "3 0 DRAW",
        "3 0 PLAY W1",
    ]
    requests += [
        "3 2 PENG T4",
        "3 3 CHI T5 F1",
        "3 0 DRAW",
        "3 0 GANG",
        "3 0 DRAW",
        "3 0 PLAY B9",
        "2 W1",
    ]
    history = {"requests": requests, "responses": ["PASS"] * (len(requests) - 1)}
    return [json.dumps(history).encode(), "\n".join(["1", *requests]).encode()]


def players(data):
    with suppress(tp.TingpaiError):
        names = read_roster(data)["players"]
        assert all(names) and len({name.casefold() for name in names}) == len(names)


def players_samples():
    lists = [
        "Ann\nBo\nCy\n阿迪\n",
        "1. 陳大文\n2. 李小明",
        'Open\n\nNo;Name;Club\n1;"Li; Na";East\n2;Bo;',
    ]
    return [text.encode(encoding) for text in lists for encoding in ("utf-8", "utf-16", "big5")]


TARGETS = {
    "notation": (notation, notation_samples),
    "records": (records, records_samples),
    "rules": (rules, rules_samples),
    "protocol": (protocol, protocol_samples),
    "api": (api, api_samples),
    "players": (players, players_samples),
    "backup": (backup, backup_samples),
}
