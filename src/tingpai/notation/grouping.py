"""Find the melds among tokens: in brackets, after a meld word, or shown by backs and claims."""

from dataclasses import dataclass

from tingpai.notation.melds import SET_SIZE, faces, kind_of, make_meld
from tingpai.notation.source import Source
from tingpai.notation.spellings import GLYPHS, Call
from tingpai.notation.tokens import Bracket, Claimed, Mark, Token
from tingpai.notation.vocabulary import Remark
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
    return _bare_melds(source, _bracketed_melds(source, tokens))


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
            raise source.error(f"this {value.char} closes nothing that is open", token.at)
        else:
            group = stack.pop()
            if not group.nested:
                _close(source, group, out, whole=group.token is tokens[0] and token is tokens[-1])
            apart = not (len(out) == group.first + 1 and isinstance(out[-1].value, Claimed))
            if stack and apart:
                stack[-1].nested = True
    if stack:
        raise source.error(f"this {stack[-1].char} is never closed", stack[-1].token.at)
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
            behind = _tiles_before_call(token.value, out, tokens, index)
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


def _tiles_before_call(call: Call, out: list[Token], tokens: list[Token], at: int) -> list[Token]:
    """The meld of a word that ends its group, as in 东东东碰."""
    ends_group = not tokens[at].apart and (at + 1 == len(tokens) or tokens[at + 1].apart)
    behind = out[-_size(call) :]
    return behind if ends_group and _spells(call, behind) else []


def _tiles_after_call(source: Source, call: Call, tokens: list[Token], at: int) -> list[Token]:
    ahead = tokens[at + 1 : at + 1 + _size(call)]
    if _spells(call, ahead):
        return ahead
    if not ahead or not isinstance(ahead[0].value, Tile):
        raise source.error("this meld word needs its tiles after it", tokens[at].at)
    if call is Call.CHOW:
        raise source.error("a chow needs three tiles in a row of one suit", ahead[0].at)
    if len(ahead) > 1 and not ahead[1].apart and ahead[1].value == ahead[0].value:
        raise source.error(f"name this meld by one tile or by all {_size(call)}", ahead[0].at)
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
