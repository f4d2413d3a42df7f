"""The way in to the PettingZoo environment. It imports even where PettingZoo is missing."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING, SupportsIndex

from numpy.typing import DTypeLike

from tingpai.errors import TingpaiError
from tingpai.learn.spaces import Observation, Setting
from tingpai.nets.encoders import FULL, AnyEncoder
from tingpai.rules.model import AnyRules

if TYPE_CHECKING:
    from pettingzoo import AECEnv


def aec_env(
    rules: AnyRules = "mcr",
    *,
    encoder: AnyEncoder = FULL.name,
    render_mode: str | None = None,
    mask_dtype: DTypeLike = "int8",
) -> AECEnv[str, Observation, SupportsIndex]:
    """`player_0` is East. The rewards are the hand's points, and come as it ends.

    An illegal action raises an error and changes nothing. `env.unwrapped.game` is the Game.
    """
    if find_spec("pettingzoo") is None:
        raise TingpaiError(
            "aec_env needs PettingZoo, which is left out from Python 3.15 on because its own "
            "package does not allow that; run: pip install --ignore-requires-python pettingzoo"
        )
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from tingpai.learn.aec_hand import HandEnv

    return OrderEnforcingWrapper(HandEnv(Setting(rules, encoder, render_mode, mask_dtype)))
