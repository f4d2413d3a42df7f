"""Reads what a player types: a number, tiles in any notation, or a move's name."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tingpai.answers.move_names import VERB, VERBS, names_suit, plain_kind
from tingpai.cli.output import told
from tingpai.errors import NotationError, did_you_mean
from tingpai.notation import read_tiles
from tingpai.rules.actions import ACTIONS, PASS, WIN, Action, ActionKind
from tingpai.table.game import View
from tingpai.tiles import Tile

Request = Literal["hint", "details", "waits", "table", "help", "quit"]

_REQUEST_WORDS: dict[Request, str] = {
    "hint": "hint h advise advice 提示 힌트",
    "details": "details 详情 詳情",
    "waits": "waits wait",
    "table": "table show board 牌桌",
    "help": "help ? 帮助 幫助 도움말",
    "quit": "quit q exit 退出 离开 離開 종료",
}
_REQUESTS = {word: request for request, words in _REQUEST_WORDS.items() for word in words.split()}
_BY_TEXT = {str(action): action for action in ACTIONS}
_LONGEST_NUMBER = 6


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why the text is no move. `why` ends a phrase's key."""

    why: str
    tiles: tuple[Tile, ...] = ()
    choices: tuple[Action, ...] = ()
    problem: str = ""


def menu(view: View) -> list[Action]:
    """The moves in the order of their numbers: a discard for each tile as shown, then the rest."""
    legal = view.legal_actions()
    discards = {action.tile: action for action in legal if action.kind is ActionKind.DISCARD}
    others = [action for action in legal if action.kind is not ActionKind.DISCARD]
    others.sort(key=lambda action: action is PASS)
    return [*(discards[tile] for tile in view.hand.tiles if tile in discards), *others]


def read_request(text: str) -> Request | None:
    return _REQUESTS.get(unicodedata.normalize("NFKC", text).strip().lower())


def read_move(text: str, view: View, notation: str | None = None) -> Action | Refusal:
    text = " ".join(text.split())
    legal = view.legal_actions()
    if not text:
        return PASS if enter_passes(view) else Refusal("empty")
    if text.isdecimal():
        moves = menu(view)
        number = int(text) if len(text) <= _LONGEST_NUMBER else 0
        return moves[number - 1] if 1 <= number <= len(moves) else Refusal("number")
    if _BY_TEXT.get(text) in legal:
        return _BY_TEXT[text]
    for move in (move for move in legal if names_suit(text, move)):
        return move
    verb = VERB.match(text)
    kind = verb and VERBS[verb[0].lower()]
    rest = text[verb.end() :].strip() if verb else text
    try:
        # Alone, an honour's letter is clear in either case.
        tiles = read_tiles(rest.upper() if len(rest) == 1 else rest, notation) if rest else ()
    except NotationError as error:
        known = [word for word in (*_REQUESTS, *VERBS) if len(word) > 2]
        hint = did_you_mean(text.split()[0], known)
        return Refusal("sense", problem=told(error.problem) + told(hint))
    if kind is None and not tiles:
        return Refusal("empty")
    if WIN in legal and (text == "w" or (verb and verb[0] == "食" and len(tiles) < 2)):
        # Each is also a word for winning: w beside West, and 食 beside a chow.
        others = _fitting(kind or ActionKind.DISCARD, tiles, view)
        if others:
            return Refusal("which", choices=(*others, WIN))
        kind, tiles = ActionKind.WIN, tiles if verb else ()
    return _choose(kind or (plain_kind(legal) if len(tiles) == 1 else None), tiles, view)


def enter_passes(view: View) -> bool:
    """A win is too dear to lose to a stray key."""
    legal = view.legal_actions()
    return PASS in legal and WIN not in legal


def _fitting(kind: ActionKind | None, tiles: Sequence[Tile], view: View) -> list[Action]:
    return [
        action
        for action in view.legal_actions()
        if kind in (None, action.kind) and Counter(tiles) <= Counter(_tiles_of(action, view))
    ]


def _choose(kind: ActionKind | None, tiles: Sequence[Tile], view: View) -> Action | Refusal:
    legal, fitting = view.legal_actions(), _fitting(kind, tiles, view)
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        return Refusal("which", choices=tuple(fitting))
    if kind is ActionKind.WIN and WIN not in legal:
        return Refusal("win")
    if kind is ActionKind.DISCARD and PASS in legal:
        return Refusal("claim-first", choices=tuple(legal))
    if kind is ActionKind.DISCARD and len(tiles) == 1:
        if str(tiles[0])[-1] != (missing := view.missing_suit(view.seat)) and any(
            str(tile)[-1] == missing for tile in view.hand.tiles
        ):
            return Refusal("missing-first")
        return Refusal("barred" if tiles[0] in view.hand.tiles else "tile", tuple(tiles))
    return Refusal("such-move", choices=tuple(legal))


def _tiles_of(action: Action, view: View) -> Sequence[Tile]:
    if action.meld:
        return action.meld.tiles
    tile = (view.offer or view.drawn) if action is WIN else action.tile
    return [tile] if tile else []
