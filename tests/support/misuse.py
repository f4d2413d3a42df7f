"""Calls all of Game and View with wrong arguments, in odd states. Prints the number of calls."""

import gc
import random
from contextlib import suppress
from dataclasses import replace

import tingpai as tp
from tests.support.games import random_game
from tingpai.rules.actions import ACTIONS
from tingpai.rules.presets import PRESETS
from tingpai.table.record import EventKind, FoulKind
from tingpai.tiles import SEATS, TILES

rng = random.Random(0)
NUMBERS = [-1, 0, 3, 4, 34, 62, 63, 255, 300, -(2**31), 2**31, 2**70, 1.5, True]
JUNK = [*NUMBERS, None, "", "E", "1f", "win", "forfeit", b"E", (), [None], object(), *SEATS]
JUNK += [replace(ACTIONS[1], code=code) for code in NUMBERS]
METHODS = ["play", "foul", "follow", "view", "hand", "resample", "melds", "legal_actions"]
calls = 0


def attempt(function, *args):
    global calls
    calls += 1
    with suppress(Exception):
        return function(*args)


def odd_event():
    seat, tile = rng.choice(SEATS), rng.choice([*TILES, *JUNK])
    action = rng.choice(rng.choice([ACTIONS, JUNK]))
    return tp.Event(rng.choice(list(EventKind)), seat, tile, action, rng.choice(list(FoulKind)))


def look_at(table):
    """Read everything, and let the compiled players read it too."""
    for name in dir(table):
        value = None if name.startswith("_") else attempt(getattr, table, name)
        if callable(value) and name not in ("play", "pass_all"):
            attempt(value, rng.choice(SEATS))
    for win in attempt(getattr, table, "wins") or ():
        attempt(lambda win=win: (win.patterns, win.payments, win.hand, win.readings))
    attempt(tp.make_bot("efficiency").act, table)
    if rng.random() < 0.1:
        for thinker in (tp.advise_view, tp.make_bot("dfs").act, tp.make_bot("search").act):
            attempt(thinker, table)


def maul(game):
    for _ in range(6):
        method = attempt(getattr, game, rng.choice(METHODS))
        attempt(method, *rng.choices(JUNK, k=rng.randrange(3)))
        attempt(game.follow, odd_event())
    look_at(game)
    if view := attempt(game.view, rng.choice(SEATS)):
        look_at(view)
        if sample := attempt(view.resample, 0):
            look_at(sample)
            attempt(tp.play_game, sample, [tp.make_bot("efficiency")] * 4)


def follow_damaged(record):
    """Some hands hidden, and some events lost, repeated or made up."""
    deal = tuple(hand if rng.random() < 0.5 else (None,) * len(hand) for hand in record.deal)
    game = attempt(tp.Game.from_deal, replace(record, deal=deal)) or tp.Game.from_deal(record)
    for event in record.events:
        for _ in range(rng.choices([0, 1, 2], [1, 100, 3])[0]):
            attempt(game.follow, event)
        if rng.random() < 0.03:
            maul(game.copy())
    for _ in range(600):
        attempt(game.follow, odd_event())
        attempt(game.play, rng.choice(ACTIONS), rng.choice(SEATS))
    maul(game)


def main():
    maul(tp.Game.__new__(tp.Game))
    blank = tp.View.__new__(tp.View)
    look_at(blank)
    look_at(attempt(blank.resample, 0))
    for thinker in (tp.advise_view, *(tp.make_bot(n).act for n in ("efficiency", "dfs", "search"))):
        for value in (None, blank, tp.Game()):
            attempt(thinker, value)
    for value in JUNK:
        game = tp.Game(replace(tp.load_rules("hk")), 0)
        for key in ("rules", "seed", "round", "streak", "wall"):
            attempt(lambda key=key, value=value, game=game: game.__init__(**{key: value}))
            attempt(setattr, game, key, value)
        record = tp.Game("mcr", 0).record
        for key in ("rules", "round", "streak", "deal", "flowers"):
            for wrong in (value, (value,) * 4, ((value,) * 13,) * 4):
                attempt(tp.Game.from_deal, replace(record, **{key: wrong}))
        gc.collect(0)
        maul(game)
    for rules in PRESETS:
        for seed in (0, 1, 4):
            game = random_game(rules, seed, lambda game: rng.random() < 0.02 and maul(game.copy()))
            follow_damaged(game.record)
            maul(game)
    print(calls)


if __name__ == "__main__":
    main()
