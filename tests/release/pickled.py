"""One of each kind of value that the public API returns or takes, as a release pickled it.

With the release first on the path, python -m tests.release.pickled NAME writes
stored/pickles/NAME.zip. So this file uses public names only. An archive is never written again.
"""

import inspect
import json
import pickle
import sys
import tempfile
import zipfile
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import tingpai as tp
from tingpai import learn

ARCHIVES = Path(__file__).with_name("stored") / "pickles"
NAMES = "names.json"
HAND = "123m456p789s23sEE"
BOTS = ("random", "efficiency", "dfs", "search", "master", "resnet")
_HOUSE_RULES = """
extends = "hk-common"
name = "雀友會"
minimum = 2
[patterns]
all_chows = 2
[payments]
rate = 5
"""


def play(game, moves=1000):
    """By a rule of its own, which no change to a bot can alter."""
    while not game.is_over and moves:
        view, moves = game.view(game.to_act), moves - 1
        game.play(min(view.legal_actions(), key=lambda action: _rank(view, action)))
    return game


def _rank(view, action):
    if action.kind != "discard":
        return {"win": -2, "pung": -1}.get(action.kind, 20), str(action)
    tiles = list(view.hand.tiles)
    tiles.remove(action.tile)
    return tp.shanten(tp.Hand(tiles, view.hand.melds), view.rules), str(action)


def _house_rules():
    Path("club.toml").write_text(_HOUSE_RULES, encoding="utf-8")
    return tp.load_rules("club.toml")


def _view():
    game = play(tp.Game("botzone", 1), 30)
    return game.view(game.to_act)


def _won():
    return play(tp.Game("taiwanese", 2))


def _match(rules, hands):
    match = tp.Match(rules, seed=5)
    for _ in range(hands):
        play(match.game)
        match.next_hand()
    play(match.game, 9)
    return match


def _raised(call, *arguments):
    try:
        call(*arguments)
    except tp.TingpaiError as error:
        return error
    raise AssertionError(f"{call} took {arguments}")


def _errors():
    Path("bad.txt").write_text("Match one\nWind 9\n")
    return [
        _raised(tp.Hand.parse, "123x"),
        _raised(tp.score, "123m"),
        _raised(tp.load_rules, "nowhere"),
        _raised(tp.make_bot, "nobody"),
        _raised(tp.Game("hk", 1).play, "win"),
        _raised(list, tp.read_records("bad.txt")),
    ]


def _dataset():
    tp.write_records("games.jsonl", _won().record)
    return learn.build_dataset("games.jsonl", "data", everyone=True, validation=0, workers=0)


def _batch_env():
    env = learn.BatchEnv("botzone", 2, seed=1)
    env.step(env.reset().masks.argmax(axis=1))
    return env


def _started(env):
    env.reset(seed=1)
    return env


def _bot(name):
    bot = tp.make_bot(name)
    tp.play_game(tp.Game("botzone", 1), [bot, "efficiency", "efficiency", "efficiency"])
    return bot


# These follow from the rules alone, so one made today is the same.
EXACT = {
    "values": lambda: [tp.Tile.parse("5m"), tp.Seat.W, *tp.Hand.parse("[123m,2][EEEE]5p").melds],
    "hand": lambda: tp.Hand.parse("碰中 123萬 456萬 789萬 東東 1f 門風南 自摸"),
    "actions": lambda: _view().legal_actions(),
    "rules": lambda: [tp.load_rules(name) for name in ("botzone", "hk", "korean", "taiwanese")],
    "house-rules": _house_rules,
    "score": lambda: tp.score(HAND, "botzone", "4s", seat="S", discarder="W"),
    "patterns": lambda: [(won := tp.score(HAND, win="4s")).patterns, won.not_counted],
    "game": lambda: play(tp.Game("hk", 4), 40),
    "won-game": _won,
    "view": _view,
    "record": lambda: _won().record,
    "match": lambda: _match("taiwanese", 5),
    "census": lambda: [tp.one_suit_census(4), tp.one_suit_census(5), tp.FullSetCensus(4)],
    "odds": lambda: tp.DrawOdds(8, 100, 3),
    "recipe": lambda: learn.Recipe(depth=34, epochs=0.5),
    "dataset": _dataset,
    "encoders": lambda: [learn.get_encoder(name) for name in ("full-1", "starter-kit-1")],
    "step": lambda: learn.BatchEnv("botzone", 1, seed=1).reset(),
}
# These hold estimates, timings or words, or rules that have since changed.
OTHERS = {
    "mcr-match": lambda: _match("mcr", 3),
    "waits": lambda: [tp.waits(hand) for hand in (HAND, "[123m]456p678s99p23s", HAND + "9p")],
    "choices": lambda: tp.advise("2234677889m56p23s") + tp.advise_view(_view()),
    "threats": lambda: tp.read_threats(_view()),
    "review": lambda: tp.review(play(tp.Game("botzone", 1), 12).record, "E"),
    "arena": lambda: tp.run_arena(["efficiency"] * 3 + ["random"], 2, workers=0),
    "errors": _errors,
    "batch-env": _batch_env,
    "gym-env": lambda: _started(learn.gym_env("hk")),
    "aec-env": lambda: _started(learn.aec_env("hk")),
    "bots": lambda: [_bot(name) for name in BOTS if name != "resnet"],
}
MAKERS = EXACT | OTHERS


def _names():
    """The home of each public name, as a pickle of it states it, and every class of bot."""
    values = [getattr(module, name) for module in (tp, learn) for name in module.__all__]
    for found in iter_modules(tp.bots.__path__):
        members = inspect.getmembers(import_module(f"tingpai.bots.{found.name}"), inspect.isclass)
        values += [kind for _, kind in members if hasattr(kind, "act")]
    return sorted({f"{value.__module__}:{value.__qualname__}" for value in values})


def _write_archive(target):
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        pickles = {name: pickle.dumps(make()) for name, make in MAKERS.items()}
    with zipfile.ZipFile(target, "x", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(NAMES, json.dumps(_names(), indent=0))
        for name, data in pickles.items():
            archive.writestr(f"{name}.pickle", data)


if __name__ == "__main__":
    ARCHIVES.mkdir(exist_ok=True)
    _write_archive(ARCHIVES.resolve() / f"{sys.argv[1]}.zip")
