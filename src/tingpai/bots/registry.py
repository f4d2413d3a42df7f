"""Bots by name."""

from __future__ import annotations

import importlib
import sys
from pathlib import Path

from tingpai.bots.base import Bot
from tingpai.errors import TingpaiError, did_you_mean

BUILT_IN = {
    "random": "tingpai.bots.random_bot:RandomBot",
    "efficiency": "tingpai.bots.efficiency:EfficiencyBot",
    "dfs": "tingpai.bots.dfs:DfsBot",
    "search": "tingpai.bots.search:SearchBot",
    "resnet": "tingpai.bots.resnet:ResNetBot",
    "master": "tingpai.bots.master:MasterBot",
}
# Their classes take the path of other weights, given as NAME@PATH.
WEIGHTED = ("search", "resnet", "master")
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
            f"there is no bot {name!r} (choose from {', '.join(BUILT_IN)}, or package.module:Class)"
            + did_you_mean(name, BUILT_IN)
        )
    if name not in BUILT_IN and str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        bot: Bot = getattr(importlib.import_module(module_name), class_name)()
    except Exception as error:
        raise TingpaiError(
            f"cannot make the bot {name!r}: {type(error).__name__}: {error}"
        ) from error
    if not callable(getattr(bot, "act", None)):
        raise TingpaiError(f"the bot {name!r} has no method act(view)")
    return bot
