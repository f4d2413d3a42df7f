"""The text of the IJCAI competition's data set: `Match`, `Wind`, `Player`, `Fan`, `Score`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from tingpai.errors import TingpaiError
from tingpai.messages import Message, message_of
from tingpai.records.contest import (
    CODES,
    Moves,
    fans_of,
    judge_for,
    labels_of,
    named_tile,
    read_number,
    read_seat,
    read_tile,
    verb_of,
    with_labels,
    words_of,
)
from tingpai.records.drafts import (
    Draft,
    Line,
    LineFormat,
    RecordError,
    json_text,
    parse_json,
    quoted,
)
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules
from tingpai.table.record import EventKind, MaybeTiles, Record, Result
from tingpai.tiles import SEATS, Seat, Tile

_WORDS = {
    "draw": "Draw",
    "discard": "Play",
    "chow": "Chi",
    "pung": "Peng",
    "kong": "Gang",
    "concealed kong": "AnGang",
    "added kong": "BuGang",
    "win": "Hu",
}
_VERBS = {word.lower(): verb for verb, word in _WORDS.items()}
_DEAL = re.compile(r"\W*Player\W+\d\W+Deal\b", re.IGNORECASE)
_CONTINUES = re.compile(r"\W*(Match|Wind|Player|Fan|Huang|Score)\b", re.IGNORECASE)
_MATCH = re.compile(r"""["']?Match\b""", re.IGNORECASE)
_STRAY = re.compile(r"\W*(Player\W+\d\W+\w|Wind\W+\d\W*$|Score\W+\d|Fan\W+\d|Huang\W*$)", re.I)
_PLAIN_NAME = re.compile(r"\w[\w./:-]{0,200}")
_NO_NAME = "-"
_LONGEST_MOVE = 200

_Move = tuple[Seat, str, Tile | None]


def recognises(text: str) -> bool:
    return _DEAL.match(text) is not None


def continues(text: str) -> bool:
    return _CONTINUES.match(text) is not None


def read_hands(lines: Iterable[Line], rules: Rules | None) -> Iterator[Draft | RecordError]:
    return LineFormat(_MATCH.match, _read_hand, _STRAY.match).read(_after_preface(lines), rules)


def _after_preface(lines: Iterable[Line]) -> Iterator[Line]:
    """Words above the first hand may start with "Match" too."""
    rest = iter(lines)
    title: list[Line] = []
    for line in rest:
        if _STRAY.match(line[1]):
            return chain(title, [line], rest)
        if _MATCH.match(line[1].strip()):
            title = [line]
    return iter(title)


def _read_hand(lines: Iterator[Line], rules: Rules | None) -> Draft:
    moves = Moves()
    first, title = next(lines)
    moves.line = first

    def next_words(*expected: str) -> list[str]:
        """The next line that has any words, which must start as one of `expected` does."""
        for moves.line, text in lines:
            if words := words_of(text):
                if words[0].capitalize() not in expected:
                    raise TingpaiError(
                        "expected a {word} line, not {text}", word=expected[0], text=quoted(text)
                    )
                return words
        raise TingpaiError("the hand is cut short: a {word} line is missing", word=expected[0])

    try:
        name, brace, labels = title.partition("{")
        stated = parse_json(brace + labels) if brace else {}
        name = " ".join(words_of(name)[1:])
        wind = read_seat(" ".join(next_words("Wind")[1:]))
        deal = tuple([_read_deal(next_words("Player"), seat) for seat in SEATS])
        opening = Record(rules or load_rules("botzone"), wind, deal, name=name * (name != _NO_NAME))
        total = _read_moves(lines, moves)
        scores = tuple(map(read_number, next_words("Score")[1:]))
        if len(scores) != len(SEATS):
            raise TingpaiError("a Score line has four numbers, not {count}", count=len(scores))
        result = Result("draw", scores) if total is None else moves.win(total, scores)
    except TingpaiError as error:
        raise RecordError(message_of(error), moves.line) from None
    return moves.draft(with_labels(opening, stated) if stated else opening, result, first)


def _read_deal(words: list[str], seat: Seat) -> MaybeTiles:
    if [word.lower() for word in words[1:3]] != [str(int(seat)), "deal"]:
        raise TingpaiError(
            "expected 'Player {number} Deal', not {text}",
            number=int(seat),
            text=quoted(" ".join(words)),
        )
    return tuple(map(read_tile, words[3:]))


def _read_moves(lines: Iterator[Line], moves: Moves) -> int | None:
    """Read as far as the Fan line, whose total is returned, or the Huang line."""
    for moves.line, text in lines:
        found = _moves_in(text) if len(text) <= _LONGEST_MOVE else _moves_in.__wrapped__(text)
        if found:
            for seat, verb, tile in found[1:]:
                moves.overrule(seat, verb, tile)
            seat, verb, tile = found[0]
            if tile and verb == "draw":
                moves.draw(seat, tile)
            else:
                moves.act(seat, verb, tile)
        elif words := words_of(text):
            if words[0].lower() == "huang":
                return None
            if words[0].lower() == "fan" and words[1:]:
                return read_number(words[1])
            raise TingpaiError(
                "expected a Player, Fan or Huang line, not {text}", text=quoted(text)
            )
    raise TingpaiError("the hand is cut short: its Fan or Huang line is missing")


@lru_cache(maxsize=4096)
def _moves_in(text: str) -> tuple[_Move, ...]:
    """The move on a Player line, then the claims that it overruled; nothing for any other line."""
    words = [word.lower() for word in words_of(text)]
    if words[:1] != ["player"]:
        return ()
    found = []
    for part in " ".join(words).split(" ignore "):
        match part.split():
            case ["player", seat, verb, *tile] if verb in _VERBS and len(tile) <= 1:
                named = read_tile(tile[0].upper()) if tile else None
                found.append((read_seat(seat), _VERBS[verb], named))
            case _:
                raise TingpaiError(
                    "{text} is not a move, such as 'Player 0 Play W1'", text=quoted(text)
                )
    return tuple(found)


def hand_text(record: Record) -> str:
    """One hand's lines, and the empty line after them."""
    result = record.result
    if result is None:
        raise TingpaiError("IJCAI text cannot hold a hand that is not over")
    if result.kind == "foul":
        raise TingpaiError("IJCAI text cannot hold a hand that ends in a foul")
    game = judge_for(Message("IJCAI text"), record)
    lines = [_title(record), f"Wind {int(record.round)}"]
    for seat, tiles in enumerate(record.deal):
        lines.append(f"Player {seat} Deal " + " ".join([CODES[tile] for tile in tiles if tile]))
    last, ignored = 0, ""
    for event in record.events:
        action = event.action
        tile = (named_tile(action) if action else event.tile) or last
        move = f"Player {int(event.seat)} {_WORDS[verb_of(action) if action else 'draw']}"
        if event.kind is EventKind.OVERRULED:
            ignored += f" Ignore {move} {CODES[tile]}"
        else:
            lines.append(f"{move} {CODES[tile]}{ignored}")
            last, ignored = tile, ""
    if result.kind == "win":
        fans = "+".join(f"{name}*{count}" for name, count, _ in fans_of(game.wins[0]))
        lines.append(f"Fan {result.total} {fans}")
    else:
        lines.append("Huang")
    return "\n".join([*lines, "Score " + " ".join(map(str, result.scores)), "", ""])


def _title(record: Record) -> str:
    labels = labels_of(record)
    name = labels.pop("name") if _PLAIN_NAME.fullmatch(record.name) else _NO_NAME
    return f"Match {name} {json_text(labels)}" if labels else f"Match {name}"
