"""Calls the public API with good arguments, of which one or two are spoilt.

python -m tests.support.random_calls SEED ROUNDS prints how many calls answered and raised.
"""

import inspect
import random
import sys
import warnings
from collections import Counter
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace

import numpy as np

import tingpai as tp
from tests.support.games import random_game
from tingpai import learn
from tingpai.rules.presets import PRESETS
from tingpai.tiles import SEATS, TILES

NUMBERS = [-1, 0, 1, 2, 4, 5, 9, 34, 42, 63, 255, 300, -(2**31), 2**31, 2**70, 1.5, float("nan")]
BLANKS = [kind.__new__(kind) for kind in (tp.Game, tp.View, tp.Rules, tp.Meld, tp.Record)]
JUNK = [
    *NUMBERS,
    *BLANKS,
    None,
    True,
    "",
    "E",
    "1f",
    "\0",
    "\ud800",
    b"1m",
    (),
    [None],
    {},
    object(),
]

rng = random.Random()
outcomes = Counter()


def spoil(value):
    """Mostly a near miss, which gets further than junk does."""
    if rng.random() < 0.15:
        return rng.choice(JUNK)
    if isinstance(value, tp.Tile):
        return rng.choice(TILES)
    if isinstance(value, tp.Hand):
        return tp.Hand(spoil(value.tiles), spoil(value.melds) if value.melds else ())
    if is_dataclass(value):
        name = rng.choice([field.name for field in fields(value) if field.init])
        return replace(value, **{name: spoil(getattr(value, name))})
    if isinstance(value, Mapping) and value:
        key = rng.choice(list(value))
        return {**value, key: spoil(value[key])}
    if isinstance(value, np.ndarray):
        return rng.choice(
            [value[1:], value[::-1], value[None], value + 1, value - 300.0, value.astype(np.uint8)]
        )
    if isinstance(value, str | tuple | list) and value:
        cut, other = rng.randrange(len(value)), rng.randrange(len(value))
        piece = value[other : other + 1]
        if not isinstance(value, str) and rng.random() < 0.5:
            piece = type(value)([spoil(value[cut])])
        return value[:cut] + piece * rng.choice([0, 1, 1, 1, 2, 5, 300]) + value[cut + 1 :]
    if isinstance(value, bool):
        return not value
    return rng.choice(NUMBERS)


def call(function, *args, **keywords):
    named = dict(enumerate(args)) | keywords
    try:
        for key in rng.choices(list(named), k=rng.choice([0, 1, 1, 2])) if named else ():
            named[key] = spoil(named[key])
        result = function(*[named.pop(place) for place in range(len(args))], **named)
    except Exception:
        outcomes["raised"] += 1
        return None
    outcomes["answered"] += 1
    return result


def read(result):
    """Results work out much of what they hold only when they are asked."""
    for item in result[:2] if isinstance(result, list | tuple) else [result]:
        if type(item).__module__.startswith("tingpai"):
            call(lambda item=item: (inspect.getmembers(item), repr(item), str(item)))


def ask_about_a_hand(rules, hand):
    tile, seat = rng.choice(TILES), rng.choice(SEATS)
    place = {"seat": seat, "round": "E", "flowers": hand.flower_count}
    offer = {"offer": tile, "offered_by": "left"} if hand.is_waiting else {}
    hand = rng.choice([hand, hand.write()])
    read(call(tp.Hand.parse, str(hand)))
    call(tp.shanten, hand, rules)
    call(tp.useful_tiles, hand, rules)
    read(call(tp.waits, hand, rules, seen=[tile], **place))
    position = {"seen": [tile], "draws": 8, "streak": 0, **place, **offer}
    read(call(tp.advise, hand, rules, **position))
    return call(tp.make_view, hand, rules, left="[123p] 9m N", right="W 1m", **position)


def ask_about_a_view(view):
    read(call(tp.advise_view, view, "master"))
    read(call(tp.read_threats, view))
    encoder = learn.get_encoder(rng.choice(["full-1", "starter-kit-1"]))
    call(lambda encoder, view: (encoder.encode(view), encoder.mask(view)), encoder, view)
    call(encoder.index, call(encoder.action, 7))
    call(tp.make_bot(rng.choice(["master", "resnet", "search", "dfs"])).act, view)


def ask_about_a_win(rules, win):
    flags = ("self_drawn", "last_copy", "last_tile", "kong_tile")
    context = {flag: rng.random() < 0.2 for flag in flags}
    context |= {
        "seat": "S",
        "round": "E",
        "flowers": win.hand.flower_count,
        "streak": 0,
        "win": win.win,
    }
    read(call(tp.score, win.hand, rules, **context))


def step_a_batch(rules):
    def make(rules, encoder, seed):
        env = learn.BatchEnv(rules, 5, seed=seed, encoder=encoder, threads=2)
        return env, env.reset()

    if not (made := call(make, rules, learn.get_encoder(), 1)):
        return
    env, step = made
    for _ in range(20):
        step = call(env.step, step.masks.argmax(axis=1)) or step
    read(call(env.game, 4))
    smaller = {"size": 3, "action_count": 2, "encoder": learn.get_encoder("starter-kit-1")}
    setattr(env, *rng.choice(list(smaller.items())))
    call(env.step, step.masks.argmax(axis=1)[: env.size])


def play_with_changed_rules(rules):
    if game := call(tp.Game, rules, 3):
        call(tp.make_bot("master").act, game.view("E"))
        tp.play_game(game, [tp.make_bot("efficiency")] * 4)
        read(game.wins)


def one_round():
    name, views = rng.choice(PRESETS), []
    rules = tp.load_rules(name)
    game = random_game(name, rng.randrange(10**6), lambda game: views.append(game.view("S")))
    won = tp.play_game(tp.Game(rules, rng.randrange(10**6)), [tp.make_bot("efficiency")] * 4)
    for view in rng.choices(views, [1 + 20 * bool(v.legal_actions()) for v in views], k=8):
        ask_about_a_view(view)
        if described := ask_about_a_hand(rules, view.hand):
            ask_about_a_view(described)
    for win in won.wins * 20:
        ask_about_a_win(rules, win)
    for _ in range(4):
        read(call(tp.replay, game.record))
        read(call(tp.DrawOdds, 4, 60, 9, 1, 1))
        play_with_changed_rules(rules)
    read(call(tp.review, won.record, "S"))
    read(call(tp.one_suit_census, 4, rules))
    step_a_batch(rules)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    seed, rounds = map(int, sys.argv[1:])
    rng.seed(seed)
    for _ in range(rounds):
        one_round()
    print(outcomes["answered"], outcomes["raised"])
