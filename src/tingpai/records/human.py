"""The human games of the 2020 competition: tab-separated, in Chinese, with flowers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from tingpai.errors import TingpaiError
from tingpai.messages import English, message_of
from tingpai.records.contest import CODES, Moves, read_number, read_seat, read_tile, words_of
from tingpai.records.drafts import Draft, Line, LineFormat, RecordError, quoted
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules
from tingpai.table.record import EventKind, FoulKind, Record, Result
from tingpai.table.replay import ReplayError, replay
from tingpai.tiles import FLOWER_COUNT, SEATS, Seat, Tile

_VERBS = {
    **dict.fromkeys(("摸牌", "补花后摸牌", "杠后摸牌"), "draw"),
    "补花": "flower",
    "打牌": "discard",
    "吃": "chow",
    "碰": "pung",
    "明杠": "kong",
    "暗杠": "concealed kong",
    "补杠": "added kong",
    "和牌": "win",
}
_SUMMARY = re.compile(r"\W*[东南西北東]\W+\d")
_CONTINUES = re.compile(r"\W*\d\W")
_DEAL = re.compile(r"\W*[0-3](\W+[WBTFJH]\d){13}", re.IGNORECASE)
_BY_A_SEAT = re.compile(r"\W*\d\W")
_FAN = re.compile(r".+-(\d{1,4})")
_DRAWN = ("荒庄", "荒牌", "流局")
_ANTE = 8  # what the format's receipts include from each loser
_LONGEST_MOVE = 200

_Move = tuple[Seat, str, Tile]


def recognises(text: str) -> bool:
    return _DEAL.match(text) is not None


def continues(text: str) -> bool:
    return _CONTINUES.match(text) is not None


def read_hands(lines: Iterable[Line], rules: Rules | None) -> Iterator[Draft | RecordError]:
    return LineFormat(_SUMMARY.match, _read_hand, _BY_A_SEAT.match).read(_named(lines), rules)


def _named(lines: Iterable[Line]) -> Iterator[Line]:
    """Joins each name to the summary below it, the first line that shows a new hand."""
    held: Line | None = None
    for number, text in lines:
        if _SUMMARY.match(text):
            yield number, f"{text}\n{held[1] if held else ''}"
            held = None
        elif text.strip(' \t,;"\x1a'):
            if held:
                yield held
            held = None if _BY_A_SEAT.match(text) else (number, text)
            if not held:
                yield number, text
    if held:
        yield held


def _read_hand(lines: Iterator[Line], rules: Rules | None) -> Draft:
    moves = Moves()
    first, title = next(lines)
    summary, _, name = title.partition("\n")
    rest = list(lines)
    # The format has no last line, so a hand runs to its last move.
    while rest and not _BY_A_SEAT.match(rest[-1][1]):
        rest.pop()
    moves.line = first
    try:
        wind, *outcome = words_of(summary)
        deals: list[tuple[list[Tile], int]] = []
        for moves.line, text in rest[: len(SEATS)]:
            deals.append(_read_deal(text, len(deals)))
        dealer = _find_dealer([len(tiles) for tiles, _ in deals])
        played = []
        for moves.line, text in rest[len(SEATS) :]:
            seat, verb, tile = (_move_in if len(text) <= _LONGEST_MOVE else _read_move)(text)
            played.append((moves.line, SEATS[(seat - dealer) % len(SEATS)], verb, tile))
        deals = deals[dealer:] + deals[:dealer]
        moves.line = rest[dealer][0]
        moves.draw(Seat.E, _take_first_draw(deals[0][0], played[0][2:] if played else None))
        opening = Record(
            rules or load_rules("mcr"),
            Seat.parse(wind),
            tuple([tuple(tiles) for tiles, _ in deals]),
            tuple([(None,) * flowers for _, flowers in deals]),
            name=name.strip(' \t,;"'),
        )
        is_drawn = any(word in _DRAWN for word in outcome)
        for index, (moves.line, seat, verb, tile) in enumerate(played, 1):
            _add_move(moves, seat, verb, tile, may_win=index == len(played) and not is_drawn)
        if not is_drawn and not (played and played[-1][2] == "win"):
            raise TingpaiError("the hand is cut short: it is not drawn, and nobody wins")
        moves.line = first
        result = _read_result(outcome, moves, _penalties(opening, moves), is_drawn)
    except TingpaiError as error:
        raise RecordError(message_of(error), moves.line) from None
    return moves.draft(opening, result, first)


def _read_deal(text: str, seat: int) -> tuple[list[Tile], int]:
    match words_of(text):
        case [number, *codes, count] if number == str(seat) and count.isdecimal():
            if read_number(count) > FLOWER_COUNT:
                raise TingpaiError("nobody can hold {count} flowers", count=count)
            return [read_tile(code) for code in codes], int(count)
    raise TingpaiError(
        "expected seat {number}, its tiles and its flower count, not {text}",
        number=seat,
        text=quoted(text),
    )


def _find_dealer(sizes: list[int]) -> int:
    if sorted(sizes) != [13, 13, 13, 14]:
        raise TingpaiError(
            "a deal gives one seat 14 tiles and three seats 13, not {sizes}", sizes=sizes
        )
    return sizes.index(14)


def _take_first_draw(tiles: list[Tile], first_move: tuple[str, Tile] | None) -> Tile:
    """The dealer's fourteenth tile is the last listed, unless a flower or a win says otherwise."""
    shown = first_move[1] if first_move and first_move[0] == "win" else max(tiles)
    is_telling = shown.is_flower or (first_move == ("win", shown) and shown in tiles)
    return tiles.pop(tiles.index(shown) if is_telling else -1)


def _read_move(text: str) -> _Move:
    match words_of(text):
        case [seat, word, *codes] if word in _VERBS and codes:
            verb = _VERBS[word]
            # A claim ends with the tile claimed and its seat, which the moves before it tell too.
            listed = codes[:-2] if codes[-1].isdecimal() else codes[: 3 if verb == "chow" else None]
            tiles = sorted(map(read_tile, listed))
            if verb == "chow" and len(tiles) == 3 and tiles[0] + 1 == tiles[1] == tiles[2] - 1:
                return read_seat(seat), verb, tiles[1]
            if verb != "chow" and len(set(tiles)) == 1:
                return read_seat(seat), verb, tiles[0]
            shown = quoted(" ".join(CODES[tile] for tile in tiles))
            raise TingpaiError("{tiles} is no {verb}", tiles=shown, verb=English(verb))
    raise TingpaiError(
        "{text} is not a move: a seat, a verb such as 打牌, and tiles", text=quoted(text)
    )


_move_in = lru_cache(maxsize=8192)(_read_move)


def _add_move(moves: Moves, seat: Seat, verb: str, tile: Tile, may_win: bool) -> None:
    if verb == "draw":
        moves.draw(seat, tile)
    elif verb == "win" and not may_win:
        moves.foul(seat, FoulKind.FALSE_WIN, "")
    elif tile.is_flower and verb in ("flower", "discard"):
        moves.flower(seat, tile, EventKind.FLOWER if verb == "flower" else EventKind.FLOWER_DISCARD)
    else:
        moves.act(seat, verb, tile)


def _penalties(opening: Record, moves: Moves) -> tuple[int, ...]:
    """The format does not say what a false win costs, so the rules do."""
    fouls = [index for index, event in enumerate(moves.events) if event.foul]
    try:
        if fouls:
            return replay(replace(opening, events=tuple(moves.events[: fouls[-1] + 1]))).scores
    except ReplayError:
        pass  # It is reported, with its line, when the whole hand is judged.
    return (0,) * len(SEATS)


def _read_result(
    outcome: list[str], moves: Moves, penalties: tuple[int, ...], is_drawn: bool
) -> Result:
    """The summary gives the fans and what the winner receives, from which the scores follow."""
    if is_drawn:
        return Result("draw", penalties)
    stated = read_number(outcome[0] if outcome else "")
    total = sum(int(fan[1]) for fan in map(_FAN.fullmatch, outcome[1:]) if fan)
    result = moves.win(total, penalties)
    payers = [seat for seat in SEATS if seat is not result.winner]
    liable = [result.discarder] if result.discarder else payers
    antes = _ANTE * len(payers)
    receipts = antes + total * len(liable) if stated == total else stated
    share = (receipts - antes) // len(liable)
    changes = [-_ANTE - share * (seat in liable) if seat in payers else receipts for seat in SEATS]
    return replace(result, scores=tuple(map(sum, zip(penalties, changes, strict=True))))
