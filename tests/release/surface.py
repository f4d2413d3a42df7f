"""All that users' programs can rely on, a fact to a line.

python -m tests.release.surface adds what is new to the files in surface/. It never removes a line.
"""

import ast
import inspect
import io
import json
import re
import shlex
import tempfile
from collections.abc import Mapping
from contextlib import chdir, redirect_stdout, suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path

import typer

import tingpai as tp
from tests.support.api import HAND, connect
from tingpai import learn
from tingpai.advice.reasons import Reason
from tingpai.bots.registry import BUILT_IN
from tingpai.cli import main
from tingpai.cli.app import build_app
from tingpai.nets.encoders import ENCODERS
from tingpai.rules.presets import PRESETS

PINNED = Path(__file__).with_name("surface")
_DATA_KEY = re.compile(r"-?\d+|\d[mpsf]|[ESWNCFP]")
# Only the library makes these, so their constructors are no promise.
_RECEIVED = (
    *(tp.Action, tp.ArenaResult, tp.Choice, tp.Review, tp.Rules, tp.Threats, tp.Waits),
    *(tp.Result, learn.Encoder, learn.Network, learn.Step),
)
_INTERNAL = {(tp.Action, "code")}
_LEFT = "[123p] [789p] 9m 4s"
_COMMANDS = [
    f"score {HAND}4s",
    f"waits {HAND}9p",
    "waits [123m]456p678s99p23s",
    "advise 2234677889m56p23s",
    "advise 123m469p23789sEE --offer 5p",
    f"advise 345m678m256p234s88s --left '{_LEFT}'",
    "rules",
    "rules hk",
    "rules hk korean",
    f"odds {HAND}",
    "odds 139m345p23678sEN",
    "odds --opening",
    "census --tiles 4 --gates 2",
    "census --tiles 4 --impossible",
    "census --tiles 4 --full-set",
    "census --tiles 5 --full-set",
    "census --hand 11m",
    "arena efficiency efficiency random tests.release.surface:Fouler --walls 2 --workers 1",
    "selfplay efficiency --games 12 --out games --workers 1",
    "replay games",
    "review games --hand 1 --details",
    "dataset games --everyone --validation 0.5 --out data --workers 1",
    "fit --calibrate 0 --check 20 --workers 1",
    "reliability --games 10 --workers 1",
    "botzone export --out bot.zip",
    "judge --games 0 --calibrate 0 --check 10 --workers 1 --out judge.safetensors",
    "sheet new sheet.json Ann Bo Cy Di",
    f"sheet win sheet.json Bo --from Cy --hand {HAND}4s",
    "tournament new open players.txt --rounds 1",
]
_TRAINING_COMMANDS = ["train data --width 4 --epochs 0.1 --out run --workers 1"]


class Fouler:
    def act(self, view):
        return "win"


def python_names():
    for module in (tp, learn):
        for name in module.__all__:
            yield from _callable_lines(f"{module.__name__}.{name}", getattr(module, name))
    for name, value in _results().items():
        yield from _attribute_lines(name, value)
    yield from (f"gym_env().{name}" for name in _members(type(learn.gym_env())))
    yield f"gym_env().spec.id = {learn.gym_env().spec.id}"
    yield from (f"tingpai.Match.{name}" for name in vars(tp.Match()) if not name.startswith("_"))


def _callable_lines(name, value):
    yield name
    if not inspect.isclass(value):
        yield from _parameter_lines(name, value)
        return
    if (
        value is not tp.Bot
        and not issubclass(value, (Enum, Exception, *_RECEIVED))
        and "__init__" in vars(value)
    ):
        yield from _parameter_lines(name, _constructor(value))
    for member in _members(value):
        yield f"{name}.{member}"
        if callable(method := getattr(value, member, None)):
            yield from _parameter_lines(f"{name}.{member}", method)


def _constructor(kind):
    """A compiled class hides its signature, which is then taken from its source."""
    if not inspect.ismethoddescriptor(kind.__init__):
        return kind.__init__
    source = Path(tp.__file__).parents[1].joinpath(*kind.__module__.split(".")).with_suffix(".py")
    tree = ast.parse(source.read_text(encoding="utf-8"))
    (body,) = [node.body for node in tree.body if getattr(node, "name", "") == kind.__name__]
    (method,) = [node for node in body if getattr(node, "name", "") == "__init__"]
    scope = {}
    exec(f"from __future__ import annotations\n{ast.unparse(method)}", scope)
    return scope["__init__"]


def _members(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("tingpai")]
    names = [name for base in own for name in vars(base)]
    names += [entry.name for entry in fields(kind)] if is_dataclass(kind) else []
    return sorted({name for name in names if name[0] != "_" and (kind, name) not in _INTERNAL})


def _parameter_lines(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, each in enumerate(parameters, 1):
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            where = "" if each.kind is each.KEYWORD_ONLY else f"{place}: "
            default = "" if each.default is each.empty else f"={each.default!r}"
            yield f"{name}({where}{each.name}{default})"


def _results():
    """Values whose classes have no public name, though their attributes are public."""
    game = tp.play_game(tp.Game("botzone", 1), [tp.make_bot("efficiency")] * 4)
    view = tp.make_view("345m678m256p234s88s", left=_LEFT)
    bots = [*["efficiency"] * 2, "random", Fouler]
    return {
        "load_rules()": tp.load_rules("hk"),
        "score()": tp.score(HAND, win="4s"),
        "waits()": tp.waits("[123m]456p678s99p23s"),
        "waits().wait_shape": tp.waits(HAND).wait_shape,
        "Choice": tp.advise_view(view, "search")[0],
        "Choice.risk": tp.advise_view(view)[0].risk,
        "read_threats()": tp.read_threats(view),
        "review()": tp.review(game.record),
        "Game.result": game.result,
        "run_arena()": tp.run_arena(bots, 2, workers=0),
        "one_suit_census()": tp.one_suit_census(4),
        "FullSetCensus()": tp.FullSetCensus(4),
        "BatchEnv.reset()": learn.BatchEnv(size=1).reset(),
    }


def _attribute_lines(path, value, outermost=True):
    kind = type(value)
    if isinstance(value, Mapping) or kind in (list, tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _attribute_lines(f"{path}[]", item, False)
    elif kind is Reason:
        yield f"{path}.text"
    elif kind.__module__.startswith("tingpai") and (outermost or kind.__name__ not in tp.__all__):
        for member in _members(kind):
            yield f"{path}.{member}"
            with suppress(tp.TingpaiError):
                if not isinstance(value, Enum):
                    yield from _attribute_lines(f"{path}.{member}", getattr(value, member), False)


def flags():
    def walk(path, command):
        yield path
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        for place, each in enumerate(arguments, 1):
            yield f"{path} {place}: {each.name}"
        for each in command.params:
            for flag in each.opts if each not in arguments else ():
                taking = "" if each.is_flag else " VALUE"
                default = f" = {each.default}" if each.default not in (None, False, "") else ""
                yield f"{path} {flag}{taking}{default}{' (required)' * each.required}"
        for name, inner in getattr(command, "commands", {}).items():
            yield from walk(f"{path} {name}", inner)

    return walk("tingpai", typer.main.get_command(build_app()))


def json_keys():
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        Path("players.txt").write_text("Ann\nBo\nCy\n")
        for line in _COMMANDS + _TRAINING_COMMANDS:
            words, printed = shlex.split(line), io.StringIO()
            with redirect_stdout(printed), suppress(SystemExit):
                main([*words, "--json"])
            assert printed.getvalue(), line
            for answer in printed.getvalue().splitlines():
                yield from _key_lines(f"{words[0]}: ", json.loads(answer))


def _key_lines(path, value):
    if isinstance(value, list):
        for item in value:
            yield from _key_lines(f"{path.rstrip('.')}[].", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            name = "*" if _DATA_KEY.fullmatch(key) else key
            yield path + name
            yield from _key_lines(f"{path}{name}.", item)


def routes():
    with tempfile.TemporaryDirectory() as scratch:
        client = connect(Path(scratch))
        document = client.get("/openapi.json").json()
        models = document["components"]["schemas"]
        for path, methods in document["paths"].items():
            for method, route in methods.items():
                name = f"{method.upper()} {path}"
                yield name
                for each in route.get("parameters", []):
                    yield f"{name} {each['in']} {each['name']}{' (required)' * each['required']}"
                yield from _schema_lines(f"{name} takes ", route.get("requestBody"), models, True)
                for status, answer in route["responses"].items():
                    if status < "300":
                        yield from _schema_lines(f"{name} gives {status} ", answer, models, False)


def _schema_lines(path, schema, models, marks_required):
    if not isinstance(schema, dict):
        return
    if "$ref" in schema:
        schema = models[schema["$ref"].rpartition("/")[2]]
    body = schema.get("content", {}).get("application/json", {}).get("schema")
    for inner in (body, schema.get("items"), *schema.get("anyOf", [])):
        yield from _schema_lines(path, inner, models, marks_required)
    for key, inner in schema.get("properties", {}).items():
        yield path + key + " (required)" * (marks_required and key in schema.get("required", []))
        yield from _schema_lines(f"{path}{key}.", inner, models, marks_required)


def built_in_names():
    for kind, names in {"bot": BUILT_IN, "rules": PRESETS, "encoder": ENCODERS}.items():
        yield from (f"{kind} {name}" for name in names)


PARTS = {
    "python": python_names,
    "flags": flags,
    "json": json_keys,
    "routes": routes,
    "names": built_in_names,
}


def pinned(part):
    path = PINNED / f"{part}.txt"
    return set(path.read_text(encoding="utf-8").splitlines() if path.exists() else [])


if __name__ == "__main__":
    for part, describe in PARTS.items():
        lines = sorted(pinned(part) | set(describe()))
        (PINNED / f"{part}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
