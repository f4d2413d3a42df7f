"""Find the melds among tokens: in brackets, after a meld word, or shown by backs and claims."""

from dataclasses import dataclass

from tingpai.notation.melds import SET_SIZE, faces, kind_of, make_meld
from tingpai.notation.source import Source
from tingpai.notation.spellings import GLYPHS, Call
from tingpai.notation.tokens import Bracket, Claimed, Mark, Token
from tingpai.notation.vocabulary import CHOW_OR_WIN, Remark
from tingpai.tiles import COPIES, MeldKind, Tile

_CLOSERS = {"[": "]", "(": ")", "{": "}"}


@dataclass(slots=True)
class _Open:
    """A bracket not yet closed, whose contents start at `first` in the output."""

    token: Token
    char: str
    first: int
    quoted: bool = False
    nested: bool = False


def group_melds(source: Source, tokens: list[Token]) -> list[Token]:
    return _bare_melds(source, _bracketed_melds(source, _settled_chows(source, tokens)))


def _settled_chows(source: Source, tokens: list[Token]) -> list[Token]:
    """食 is a meld word before three tiles in a row, and else marks the winning tile."""
    out = list(tokens)
    for index, token in enumerate(tokens):
        if token.value is not CHOW_OR_WIN:
            continue
        before = _unopened(out[max(index - COPIES - 1, 0) : index])
        ahead = _unopened(tokens[index + 1 : index + 1 + COPIES])[:SET_SIZE]
        touches = bool(before) and _is_piece(before[-1]) and not token.apart
        is_last = not ahead or not _is_piece(ahead[0]) or (touches and tokens[index + 1].apart)
        leads = not is_last and _spells(Call.CHOW, ahead)
        # In 上123萬食 the tiles before it are a meld already.
        is_free = len(before) < COPIES or not isinstance(before[-COPIES].value, Call)
        if leads and (ahead[0].in_run or not ahead[1].apart):
            out[index] = token._replace(value=Call.CHOW)
        elif leads or (is_last and is_free and _spells(Call.CHOW, before[-SET_SIZE:])):
            raise source.error(
                "食 may mean a chow, or mark the winning tile; write 上 for a chow, or 糊 to win",
                token.at,
            )
    return out


def _unopened(tokens: list[Token]) -> list[Token]:
    return [t for t in tokens if not (isinstance(t.value, Bracket) and t.value.char in _CLOSERS)]


def _bracketed_melds(source: Source, tokens: list[Token]) -> list[Token]:
    out: list[Token] = []
    stack: list[_Open] = []
    apart = False
    for token in tokens:
        value = token.value
        if value is Mark.QUOTE:
            apart = True
            if stack:
                stack[-1].quoted = True
        elif not isinstance(value, Bracket):
            out.append(token._replace(apart=True) if apart else token)
            apart = False
        elif value.char in _CLOSERS:
            stack.append(_Open(token, value.char, len(out)))
            apart = apart or token.apart
        elif not stack or _CLOSERS[stack[-1].char] != value.char:
            raise source.error(
                "this {bracket} closes nothing that is open", token.at, bracket=value.char
            )
        else:
            group = stack.pop()
            if not group.nested:
                _close(source, group, out, whole=group.token is tokens[0] and token is tokens[-1])
            apart = not (len(out) == group.first + 1 and isinstance(out[-1].value, Claimed))
            if stack and apart:
                stack[-1].nested = True
    if stack:
        raise source.error(
            "this {bracket} is never closed", stack[-1].token.at, bracket=stack[-1].char
        )
    return out


def _close(source: Source, group: _Open, out: list[Token], whole: bool) -> None:
    """Replace the brackets' contents with a meld, unless they are a pasted list or an aside."""
    first, body = group.first, out[group.first :]
    tiles = faces(body)
    if not body or any(isinstance(token.value, Remark) for token in body):
        return
    if isinstance(body[0].value, Call):
        if len(body) == 1:
            return
    elif group.quoted or (tiles and all(tile.is_flower for tile in tiles)):
        return
    elif group.char == "(" and len(body) == 1 and isinstance(body[0].value, Tile):
        out[-1] = body[0]._replace(value=Claimed(body[0].value))
        return
    elif whole and len(tiles) == len(body) and kind_of(tiles) is None:
        if len(body) > COPIES or all(token.apart for token in body):
            return
    elif first and isinstance(out[first - 1].value, Call):
        first -= 1
    meld = make_meld(source, out[first:], group.token.at)
    out[first:] = [Token(meld, group.token.at, True)]


def _bare_melds(source: Source, tokens: list[Token]) -> list[Token]:
    out: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        if isinstance(token.value, Call):
            behind = _tiles_before_call(source, token.value, out, tokens, index)
            body = [token, *(behind or _tiles_after_call(source, token.value, tokens, index))]
            del out[len(out) - len(behind) :]
            index += 1 if behind else len(body)
        elif not (body := _pictured_meld(source, tokens, index)):
            out.append(token)
            index += 1
            continue
        else:
            index += len(body)
        out.append(Token(make_meld(source, body, token.at), token.at, True))
    return out


def _is_piece(token: Token) -> bool:
    return isinstance(token.value, Tile | Claimed) or token.value is Mark.BACK


def _size(call: Call) -> int:
    return SET_SIZE if call.kind in (MeldKind.CHOW, MeldKind.PUNG) else COPIES


def _spells(call: Call, tokens: list[Token]) -> bool:
    if len(tokens) != _size(call) or not all(map(_is_piece, tokens)):
        return False
    tiles = faces(tokens)
    return kind_of(tiles) is MeldKind.CHOW if call is Call.CHOW else len(set(tiles)) == 1


def _ends_group(tokens: list[Token], at: int) -> bool:
    return at + 1 == len(tokens) or tokens[at + 1].apart or not _is_piece(tokens[at + 1])


def _tiles_before_call(
    source: Source, call: Call, out: list[Token], tokens: list[Token], at: int
) -> list[Token]:
    """The meld of a word that touches its end, as in 东东东碰."""
    behind, ahead = out[-_size(call) :], tokens[at + 1 : at + 1 + _size(call)]
    if tokens[at].apart or not _spells(call, behind):
        return []
    if not _ends_group(tokens, at) and (
        _spells(call, ahead) or not (call is Call.CHOW or ahead[0].in_run)
    ):
        raise source.error(
            "this meld word may belong to the tiles before it or to those after it; "
            "put a space on the other side",
            tokens[at].at,
        )
    return behind


def _tiles_after_call(source: Source, call: Call, tokens: list[Token], at: int) -> list[Token]:
    ahead = tokens[at + 1 : at + 1 + _size(call)]
    if _spells(call, ahead):
        return ahead
    if not ahead or not isinstance(ahead[0].value, Tile):
        raise source.error("this meld word needs its tiles after it", tokens[at].at)
    if call is Call.CHOW:
        raise source.error("a chow needs three tiles in a row of one suit", ahead[0].at)
    is_doubled = len(ahead) > 1 and not ahead[1].apart and ahead[1].value == ahead[0].value
    if is_doubled or ahead[0].in_run:
        raise source.error(
            "name this meld by one tile or by all {count}", ahead[0].at, count=_size(call)
        )
    return ahead[:1]


def _pictured_meld(source: Source, tokens: list[Token], at: int) -> list[Token]:
    """A meld drawn without brackets: a kong with backs, or a group with a claimed tile."""
    run = tokens[at : at + 1] if _is_piece(tokens[at]) else []
    for token in tokens[at + 1 : at + COPIES + 1] if run else ():
        if token.apart or not _is_piece(token):
            break
        run.append(token)
    backs = [token.value is Mark.BACK for token in run[:COPIES]]
    if len(backs) == COPIES and (backs[0] or backs == [False, True, True, False]):
        return run[:COPIES]
    # Outside pictures, 23m(4m) is how people show a winning tile.
    claimed = any(
        isinstance(token.value, Claimed) and source.text[token.at] in GLYPHS for token in run
    )
    return run if claimed and tokens[at].apart and kind_of(faces(run)) is not None else []
