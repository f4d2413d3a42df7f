"""Writes our own hands as tziakcha and Salasasa would, from the sites' descriptions."""

import base64
import json
import zlib
from collections import Counter

import tingpai as tp
from tingpai.table.record import EventKind

NAMES = ("阿东", "<b>Bo", "Cy", "Di")
ADDRESS = "203.0.113"
_KINDS = [f"{rank}{suit}" for suit in "msp" for rank in range(1, 10)] + [*"ESWNCFP"]
_FLOWERS = ["5f", "6f", "7f", "8f", "1f", "2f", "4f", "3f"]
_CODES = {f"{n}{suit}": 10 * row + n for row, suit in enumerate("mps", 1) for n in range(1, 10)}
_CODES |= dict(zip([*"ESWNCPF", *_FLOWERS], [*range(41, 48), *range(51, 59)], strict=True))


def _dealt(record):
    """Each seat's tiles with its flowers in place, and what then replaced those."""
    hands = [list(map(str, tiles)) for tiles in record.deal]
    hands[0].append(str(record.events[0].tile))
    swaps = []
    for seat, flowers in enumerate(record.flowers):
        kept = len(hands[seat]) - len(flowers)
        swaps += [(seat, *pair) for pair in zip(map(str, flowers), hands[seat][kept:], strict=True)]
        hands[seat] = [*map(str, flowers), *hands[seat][:kept]]
    return hands, swaps


def _verb(event):
    return event.action.text.split()[0] if event.action else str(event.kind)


def tziakcha_step(record, number=0, **settings):
    used = Counter()

    def any_copy(tile):
        tile = str(tile)
        return 136 + _FLOWERS.index(tile) if tile in _FLOWERS else 4 * _KINDS.index(tile)

    def new_copy(tile):
        used[str(tile)] += 1
        return any_copy(tile) + used[str(tile)] - 1

    def flower(tile, drawn):
        return any_copy(tile) - 136 << 8 | any_copy(drawn)

    hands, swaps = _dealt(record)
    taken = [t for at in (0, 4, 8) for hand in hands for t in hand[at : at + 4]]
    wall = list(map(new_copy, [*taken, *(hand[12] for hand in hands), hands[0][13]]))
    wall += [number for number in range(144) if number not in wall]
    # The dice 2, 5, 3 and 4 break the wall at (1 - 7) % 4 * 36 + 2 * 14.
    wall = wall[-100:] + wall[:-100]
    actions = [[seat << 4 | 1, flower(*tiles), 0] for seat, *tiles in swaps] + [[0, 0, 0]]
    events, masks, giver = iter(record.events[1:]), 0, 0
    for event in events:
        verb, meld = _verb(event), event.action and event.action.meld
        if event.kind is EventKind.OVERRULED:
            kind, data = {"chow": 3, "pung": 4, "kong": 5, "win": 6}[verb], 0
        elif verb == "flower":
            kind, data = 1, flower(event.tile, next(events).tile)
        elif meld:
            kind = {"chow": 3, "pung": 4}.get(verb, 5)
            source = (event.seat - giver) % 4 + (verb == "added")
            data = any_copy(meld.tiles[1]) // 4 | source << 6 | 0x300 * (verb == "added")
        elif verb in ("win", "foul"):
            kind, data = 6, 2 * (record.result.total or 0)
            masks |= 256 << event.seat if verb == "foul" else 1 << event.seat | 16 << giver
        else:
            kind, data = 7 if verb == "draw" else 2, any_copy(event.tile or event.action.tile)
        giver = event.seat if kind in (1, 2, 7) else giver
        actions += [[event.seat << 4 | kind, data, 0], [(event.seat + 1) % 4 << 4 | 8, 1, 0]]
    return {
        "g": {"t": "周赛", "n": 16, "l": 8, "b": 8, "z": 1, **settings},
        "p": [{"n": name, "i": "x", "e": 2000, "s": 0, "r": ADDRESS} for name in NAMES],
        "i": 4 * record.round + number,
        "t": 1_784_790_197_647,
        "w": bytes(wall).hex(),
        "d": 0x4352,
        "a": actions,
        "b": masks,
        "s": list(record.result.scores),
    }


def as_served(step):
    script = base64.b64encode(zlib.compress(json.dumps(step).encode() + b"\0")).decode()
    return {"id": "a", "belongs": "b", "next": None, "script": script}


def salasasa_hand(record):
    hands, swaps = _dealt(record)
    ticks = []
    for seat, flower, drawn in swaps:
        ticks += [["bh", _CODES[flower], seat, "F"], ["bd", _CODES[drawn], seat]]
    scores, last, giver = (0, 0, 0, 0), "draw", 0
    for count, event in enumerate(record.events[1:], 2):
        verb, seat = _verb(event), int(event.seat)
        tile = _CODES.get(str(event.tile or (event.action and event.action.tile)))
        if event.kind is EventKind.OVERRULED:
            ticks.append(["ca", seat])
            continue
        if verb in ("win", "foul"):
            part = tp.Record(
                record.rules, record.round, record.deal, record.flowers, record.events[:count]
            )
            before, scores = scores, tp.replay(part).scores
            word = ["hu_self", "hu_first", "hu_second", "hu_third"][(seat - giver) % 4]
            changes = [now - then for now, then in zip(scores, before, strict=True)]
            fans = ["错和" if verb == "foul" else "清龙"]
            ticks.append([word, seat, record.result.total or 0, fans, changes])
            continue
        if verb == "draw":
            word = {"flower": "bd", "kong": "gd", "concealed": "gd", "added": "gd"}.get(last, "d")
        elif verb == "chow":
            word = ["cl", "cm", "cr"][event.action.meld.tiles.index(event.action.tile)]
        else:
            words = {"flower": "bh", "pung": "p", "kong": "g", "concealed": "ag", "added": "jg"}
            word = words.get(verb, "c")
        ticks.append([word, tile, seat][: 2 if word in ("d", "gd") else 3])
        last, giver = verb, seat
    ticks += [["liuju"]] * (record.result.kind == "draw") + [["end"]]
    deal = {f"p{seat}_tiles": [_CODES[tile] for tile in hand] for seat, hand in enumerate(hands)}
    return {
        "current_round": 4 * record.round + 1,
        "seats": [3, 0, 1, 2],
        **deal,
        "action_ticks": ticks,
    }


def salasasa_match(records, **title):
    names = {f"p{player}_name": NAMES[player - 1] for player in range(4)}
    usual = {"rule": "guobiao", "sub_rule": "guobiao/standard", "hepai_limit": 8}
    hands = {f"round_index_{n}": salasasa_hand(each) for n, each in enumerate(records, 1)}
    return {
        "game_title": {**usual, "start_time": "2026-07-23 14:59:29.354000", **names, **title},
        "game_round": dict(sorted(hands.items())),
    }
