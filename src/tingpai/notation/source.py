"""The user's text, tidied for reading, with the way back to each original character."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from tingpai.errors import NotationError
from tingpai.messages import Message

MAX_LENGTH = 4000

_LINK_START = re.compile(r"\s*(?:https?://|[a-z.]*tziakcha\.|\?q=)")
_QUERY = re.compile(r"[?&]q=([^&#]*)")
_ESCAPED = re.compile(r"%[0-7][0-9a-f]|%[c-f][0-9a-f](?:%[89ab][0-9a-f]){1,3}|.", re.I | re.S)
# A Korean syllable may arrive as its two or three letters.
_CHARACTER = re.compile("[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?|.", re.S)
# NFKC on everything would also turn ① and ² into plain digits.
_FOLDED = re.compile("[\u1100-\u1112\u2f00-\u2fd5\uf900-\ufaff\uff01-\uffee\U0002f800-\U0002fa1d]")
_INVISIBLE = frozenset("\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060")
_BRACKETS = str.maketrans("【】〔〕〖〗", "[][][]")


class Source:
    """`text` is what gets read; `error` points into what the user wrote."""

    def __init__(self, original: str) -> None:
        self.original = original
        self.text = original
        self._origins: Sequence[int] = range(len(original))
        if len(original) > MAX_LENGTH:
            raise self.error(
                "the text is longer than {most} characters", MAX_LENGTH, most=MAX_LENGTH
            )
        if _LINK_START.match(original):
            self._rewrite(self._query())
        if not self.text.isascii():
            self._rewrite(self._folded())

    def error(self, problem: str, at: int, /, **values: object) -> NotationError:
        position = self._origins[at] if at < len(self._origins) else 0
        return NotationError(Message(problem, **values), self.original, position)

    def _rewrite(self, pieces: Iterator[tuple[int, str]]) -> None:
        kept = [(self._origins[at], char) for at, piece in pieces for char in piece]
        self._origins = [origin for origin, _ in kept]
        self.text = "".join(char for _, char in kept)

    def _query(self) -> Iterator[tuple[int, str]]:
        query = _QUERY.search(self.text)
        if query is None:
            raise self.error("this link holds no hand; it needs a ?q= part", 0)
        for match in _ESCAPED.finditer(self.text, *query.span(1)):
            piece = match[0]
            if len(piece) > 1:
                piece = bytes.fromhex(piece.replace("%", "")).decode(errors="replace")
            yield match.start(), piece

    def _folded(self) -> Iterator[tuple[int, str]]:
        for match in _CHARACTER.finditer(self.text):
            piece = match[0]
            if _FOLDED.match(piece):
                yield match.start(), normalize("NFKC", piece)
            elif piece not in _INVISIBLE:
                yield match.start(), piece.translate(_BRACKETS)
