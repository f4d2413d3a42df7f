"""Make one meld from the tokens that spell it."""

from collections.abc import Sequence

from tingpai.errors import HandError
from tingpai.messages import English
from tingpai.notation.source import Source
from tingpai.notation.spellings import ADDED, Call
from tingpai.notation.tokens import Claimed, Mark, Number, Token
from tingpai.tiles import COPIES, RANKS, TILES, Meld, MeldKind, Tile

SET_SIZE = 3


def kind_of(tiles: Sequence[Tile]) -> MeldKind | None:
    """The meld that these tiles make, in any order. Four alike are concealed until shown open."""
    if len(tiles) not in (SET_SIZE, COPIES) or any(tile.is_flower for tile in tiles):
        return None
    low = min(tiles)
    if low == max(tiles):
        return MeldKind.PUNG if len(tiles) == SET_SIZE else MeldKind.CONCEALED_KONG
    if not low.is_honour and low.rank <= RANKS - 2 and sorted(tiles) == [low, low + 1, low + 2]:
        return MeldKind.CHOW
    return None


def faces(tokens: Sequence[Token]) -> list[Tile]:
    """The tiles that show among these tokens."""
    values = (token.value for token in tokens)
    return [
        value.tile if isinstance(value, Claimed) else value
        for value in values
        if isinstance(value, Tile | Claimed)
    ]


def make_meld(source: Source, tokens: Sequence[Token], at: int) -> Meld:
    """Read a meld word if there is one, the tiles, and a source digit if there is one."""
    body = list(tokens)
    call = body[0].value if body and isinstance(body[0].value, Call) else None
    if call:
        del body[0]
    digit = body.pop() if len(body) > 1 and isinstance(body[-1].value, Number) else None
    for token in body:
        if isinstance(token.value, Number):
            raise source.error("these numbers need a suit after them: m, p or s", token.at)
        if not isinstance(token.value, Tile | Claimed) and token.value is not Mark.BACK:
            raise source.error("a meld holds only its tiles and a source digit", token.at)

    tiles = faces(body)
    face_down = len(tiles) < len(body)
    if face_down:
        if len(body) != COPIES or len(set(tiles)) != 1:
            raise source.error("tile backs stand only in a concealed kong, as in 🀫🀇🀇🀫", at)
        tiles = tiles[:1] * COPIES
    elif call and len(tiles) == 1:
        tiles = _named_by(source, call, tiles[0], body[0].at)
    kind = kind_of(tiles)
    if kind is None:
        raise source.error(
            "a meld is three tiles in a row of one suit, or three or four alike, and no flowers", at
        )

    origin = _claimed_from(source, body, kind)
    if digit is not None and isinstance(digit.value, Number):
        at = digit.at
        if len(digit.value.digits) > 1 or origin not in (None, int(digit.value.digits)):
            raise source.error("a meld has one source: a single digit or a marked tile", at)
        origin = int(digit.value.digits)
    if kind is MeldKind.CONCEALED_KONG:
        said_open = bool(origin) or (origin is None and call in (Call.KONG, Call.ADDED_KONG))
        if not said_open or (face_down and origin is None and call is Call.KONG):
            if call in (None, Call.KONG, Call.CONCEALED_KONG):
                return Meld(kind, tiles[0])
        elif face_down or call is Call.CONCEALED_KONG:
            raise source.error("a concealed kong comes from no other player", at)
        kind = MeldKind.KONG
    if call and call.kind is not kind:
        named = English(call.kind.name.lower().replace("_", " "))
        raise source.error("these tiles are not a {named}", body[0].at, named=named)
    if origin is None:
        origin = call.source if call else 1
    elif call is Call.ADDED_KONG and 0 < origin < ADDED:
        origin += ADDED
    try:
        return Meld(kind, min(tiles), origin)
    except HandError:
        if kind is MeldKind.KONG:
            raise source.error(
                "a kong's source is 1 to 3, or 5 to 7 if added to a pung", at
            ) from None
        raise source.error(
            "a {kind}'s source is 1 to 3", at, kind=English(kind.name.lower())
        ) from None


def _named_by(source: Source, call: Call, tile: Tile, at: int) -> list[Tile]:
    """The tiles of a meld that is named by one, as Botzone does: a chow by its middle."""
    if call is not Call.CHOW:
        return [tile] * (SET_SIZE if call is Call.PUNG else COPIES)
    if tile.is_honour or tile.is_flower or tile.rank in (1, RANKS):
        raise source.error(
            "a chow is named by its middle tile, and {tile} cannot be that", at, tile=tile
        )
    return list(TILES[tile - 1 : tile + 2])


def _claimed_from(source: Source, body: Sequence[Token], kind: MeldKind) -> int | None:
    """The source that parentheses show: the chow's tile, or the side on which the tile lies."""
    places = [place for place, token in enumerate(body) if isinstance(token.value, Claimed)]
    if not places:
        return None
    added = kind is MeldKind.CONCEALED_KONG and len(places) == 2
    if len(places) > 1 and not added:
        raise source.error("only one tile of a meld is claimed", body[places[1]].at)
    if kind is MeldKind.CHOW:
        tiles = faces(body)
        return tiles[places[0]] - min(tiles) + 1
    if added:
        return places[0] + 1 + ADDED
    return 1 if places[0] == 0 else 3 if places[0] == len(body) - 1 else 2
