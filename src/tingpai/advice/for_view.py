"""Advice for a seat in a game, from either advisor."""

from __future__ import annotations

from cython import address, declare

from tingpai.advice.drafts import past_of
from tingpai.advice.results import Choice
from tingpai.errors import TingpaiError

# isort: off
from cython.cimports.tingpai.advice.drafts import ranked_choices
from cython.cimports.tingpai.rules.layout import Choices
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.search.searcher import searcher_for
from cython.cimports.tingpai.search.seat_position import read_view
from cython.cimports.tingpai.table.game import View


def advise_view(view: View, bot: str = "master") -> list[Choice]:
    """Rank the legal actions of a seat in a game; the best comes first.

    `master` weighs the risk of each discard too. `search` is that bot, with its own estimates.
    """
    if bot == "master":
        # It loads NumPy, which advice on a hand alone does without.
        from tingpai.advice.master import master_choices

        return master_choices(view)
    if bot != "search":
        raise TingpaiError("advice comes from master or search, not {bot!r}", bot=bot)
    position = declare(Position)
    choices = declare(Choices)
    read_view(view, address(position), address(choices))
    return ranked_choices(
        searcher_for(view.rules), address(position), address(choices), past_of(view)
    )
