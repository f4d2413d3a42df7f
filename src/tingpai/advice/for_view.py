"""Advice for a seat in a game, from either advisor."""

from __future__ import annotations

from cython import address, declare

from tingpai.advice.drafts import past_of
from tingpai.advice.openings import opening_choices
from tingpai.advice.results import Choice
from tingpai.errors import TingpaiError
from tingpai.rules.model import Rules

# isort: off
from cython.cimports.tingpai.advice.drafts import ranked_choices
from cython.cimports.tingpai.rules.layout import Choices, Do
from cython.cimports.tingpai.rules.moves import offer_one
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
    return opening_choices(view) if view.is_opening else advise_by_search(view, view.rules)


def advise_by_search(view: View, rules: Rules) -> list[Choice]:
    """`rules` are the view's own, or the same with a higher minimum. A win is then left out."""
    position = declare(Position)
    offered = declare(Choices)
    choices = declare(Choices)
    read_view(view, address(position), address(offered))
    choices.size = 0
    for index in range(offered.size):
        if rules is view.rules or offered.codes[index] != Do.WIN:
            offer_one(address(choices), offered.codes[index])
    return ranked_choices(searcher_for(rules), address(position), address(choices), past_of(view))
