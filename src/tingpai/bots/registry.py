"""Bots by name."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Callable
from pathlib import Path

from tingpai.bots.base import Bot, Entrant, is_bot
from tingpai.errors import TingpaiError, did_you_mean
from tingpai.messages import Message, listed

BUILT_IN = {
    "random": "tingpai.bots.random_bot:RandomBot",
    "efficiency": "tingpai.bots.efficiency:EfficiencyBot",
    "dfs": "tingpai.bots.dfs:DfsBot",
    "search": "tingpai.bots.search:SearchBot",
    "resnet": "tingpai.bots.resnet:ResNetBot",
    "value": "tingpai.bots.value:ValueBot",
    "portable": "tingpai.bots.portable:PortableBot",
    "master": "tingpai.bots.master:MasterBot",
}
# Their classes take the path of other weights, given as NAME@PATH.
WEIGHTED = ("search", "resnet", "value", "master")
DEFAULT_BOT = "master"


def make_bot(name: str) -> Bot:
    """A new bot: one built in, `NAME@PATH` with other weights, or `package.module:Class`."""
    kind, _, weights = name.partition("@")
    if weights and kind in WEIGHTED:
        module_name, _, class_name = BUILT_IN[kind].partition(":")
        weighted: Bot = getattr(importlib.import_module(module_name), class_name)(Path(weights))
        return weighted
    module_name, colon, class_name = BUILT_IN.get(name, name).partition(":")
    if not (module_name and colon and class_name) or module_name.startswith("."):
        raise TingpaiError(
            "there is no bot {name!r} (choose from {choices}, resnet@PATH, package.module:Class "
            "or cmd:COMMAND){hint}",
            name=name,
            choices=listed(BUILT_IN),
            hint=near_name(name),
        )
    if name not in BUILT_IN and str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        bot: Bot = getattr(importlib.import_module(module_name), class_name)()
    except Exception as error:
        raise TingpaiError(
            "cannot make the bot {name!r}: {kind}: {error}{hint}",
            name=name,
            kind=type(error).__name__,
            error=error,
            hint=_import_hint(module_name, class_name),
        ) from error
    if not callable(getattr(bot, "act", None)):
        raise TingpaiError("the bot {name!r} has no method act(view)", name=name)
    return bot


def near_name(name: str) -> str:
    """A hint for what is no bot's name, or nothing."""
    if os.path.isfile(os.path.join(name, "model.safetensors")):  # noqa: PTH113, PTH118
        return Message("; did you mean resnet@{name}?", name=name)
    return did_you_mean(name, BUILT_IN)


def _import_hint(module_name: str, class_name: str) -> str:
    if module_name.endswith(".py"):
        return Message(
            "; write {module}:{class_name}",
            module=module_name.removesuffix(".py"),
            class_name=class_name,
        )
    own, loaded = Path.cwd() / f"{module_name}.py", sys.modules.get(module_name)
    if loaded and own.is_file() and getattr(loaded, "__file__", None) != str(own):
        return Message(
            "; Python has another module named {module_name}, so rename {name}",
            module_name=module_name,
            name=own.name,
        )
    return ""


def as_bot(entrant: Entrant, by_name: Callable[[str], Bot] = make_bot) -> Bot:
    """A bot is used as it is; a name or a class gives a new one."""
    if isinstance(entrant, str):
        return by_name(entrant)
    if is_bot(entrant):
        return entrant
    bot = entrant() if callable(entrant) else entrant
    if not is_bot(bot):
        raise TingpaiError("{bot!r} is not a bot: it has no method act(view)", bot=bot)
    return bot
