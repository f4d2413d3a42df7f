"""Moves as people name them: a verb in any of our languages, tiles, or both."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from tingpai.errors import TingpaiError
from tingpai.messages import English, listed
from tingpai.notation import read_tiles
from tingpai.rules.actions import Action, ActionKind
from tingpai.rules.inputs import suit_named

_VERB_WORDS = {
    ActionKind.PASS: "pass,skip,no,过,過,不要,패스",
    ActionKind.DISCARD: "discard,play,d,打,出,버림",
    ActionKind.WIN: "win,hu,mahjong,和,胡,糊,和牌,胡牌,食糊,食胡,吃糊,吃胡,自摸,화료,쓰무",
    ActionKind.KONG: "kong,gang,kan,concealed kong,added kong,angang,bugang,"
    "杠,槓,明杠,明槓,暗杠,暗槓,加杠,加槓,补杠,補槓,깡,밍깡,안깡,가깡",
    ActionKind.PUNG: "pung,pong,peng,pon,碰,퐁",
    ActionKind.CHOW: "chow,chi,吃,上,食,치",
    ActionKind.DECLARE: "declare,ready,报听,報聽,엎어",
    ActionKind.GIVE: "give,换,換",
}
VERBS = {word: kind for kind, words in _VERB_WORDS.items() for word in words.split(",")}
# A Latin verb must end at a word's end, or "d" would swallow "dragon".
VERB = re.compile(
    "|".join(word + "(?![a-z])" * word.isascii() for word in sorted(VERBS, key=len, reverse=True)),
    re.IGNORECASE | re.ASCII,
)


def names_suit(text: str, move: Action) -> bool:
    return move.suit is not None and move.suit == suit_named(text)


def plain_kind(moves: Sequence[Action]) -> ActionKind:
    """What a tile alone stands for."""
    return ActionKind.GIVE if moves and moves[0].kind is ActionKind.GIVE else ActionKind.DISCARD


def named_move(text: str, moves: Sequence[Action], notation: str | None = None) -> Action:
    """A tile alone names its discard."""
    text = " ".join(text.split())
    verb = VERB.match(text)
    rest = text[verb.end() :].strip() if verb else text
    fitting = [move for move in moves if str(move) == text or names_suit(text, move)]
    if not fitting:
        tiles = read_tiles(rest.upper() if len(rest) == 1 else rest, notation) if rest else ()
        kind = VERBS[verb[0].lower()] if verb else plain_kind(moves) if len(tiles) == 1 else None
        fitting = [
            move
            for move in moves
            if kind in (None, move.kind)
            and Counter(tiles) <= Counter(move.meld.tiles if move.meld else [move.tile])
        ]
    if len(fitting) != 1:
        raise TingpaiError(
            "{text!r} does not name one of the choices: {choices}",
            text=text[:40],
            choices=listed(map(English, fitting or moves)),
        )
    return fitting[0]
