"""Lists of players from spreadsheets, and tables for them in which names stay text."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

from tingpai.club.stored import tidy
from tingpai.club.tournament import MAX_PLAYERS
from tingpai.errors import TingpaiError
from tingpai.messages import message_of

_MOST_LINES = 10 * MAX_PLAYERS
_SEPARATORS = "\t;,，"
_NO_CONTENT = r"sep=.|[-=_*`]{3,}"  # Excel's hint, or a ruled line
_WHOLE = (
    "name|names|player|players|player name|full name|"
    "姓名|名字|选手|選手|选手姓名|選手姓名|玩家|名稱|名称|이름|선수"
)
_FIRST, _LAST = "first name|given name|名", "last name|surname|family name|姓"
_NUMBERING = re.compile(r"^\d{1,3}\s*[.、)]\s*(?=\D)")
# A spreadsheet would take these for formulas, numbers, dates or truth values.
_NOT_TEXT = re.compile(
    r"[\s=+\-@＝＋－＠'#]|[.,($¥]?\d|(true|false)$|[a-z]{3,9}[ -]?\d{1,4}$", re.I
)


def read_players(lines: Iterable[str]) -> list[str]:
    """One name a line; or a table whose header says which column holds the names."""
    kept = list(islice(lines, _MOST_LINES + 1))
    if len(kept) > _MOST_LINES:
        raise TingpaiError("a list holds at most {most} players", most=MAX_PLAYERS)
    rows = _rows([line if not re.fullmatch(_NO_CONTENT, line) else "" for line in kept])
    names = _under_header(rows)
    if names is None:
        names = _without_header(rows)
    lines_of: dict[str, int] = {}
    for line, name in names:
        if name.casefold() in lines_of:
            raise TingpaiError(
                "line {line}: {name!r} is on line {first} too; tell them apart",
                line=line,
                name=name,
                first=lines_of[name.casefold()],
            )
        lines_of[name.casefold()] = line
    if not 0 < len(names) <= MAX_PLAYERS:
        raise TingpaiError(
            "a list holds from 1 to {most} players, not {count}", most=MAX_PLAYERS, count=len(names)
        )
    return [name for _, name in names]


def _rows(lines: list[str]) -> list[tuple[int, list[str]]]:
    """Those with anything in them, each with the number of its line."""
    outside_quotes = [re.sub('"[^"]*"', "", line) for line in lines]
    separator = max(_SEPARATORS, key=lambda each: sum(each in line for line in outside_quotes))
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, list(map(tidy, row))) for row in reader]
    except csv.Error as error:
        raise TingpaiError(
            "line {line}: {problem}", line=reader.line_num, problem=message_of(error)
        ) from None
    return [(line, [cell.removeprefix("'") for cell in row]) for line, row in rows if any(row)]


def _under_header(rows: list[tuple[int, list[str]]]) -> list[tuple[int, str]] | None:
    # A title may read as a header, as in "Players", so the last that fits is taken.
    for place, (_, row) in reversed(list(enumerate(rows[:10]))):
        titles = [
            re.sub("[_:]", " ", unicodedata.normalize("NFKC", cell)).casefold().strip()
            for cell in row
        ]
        whole, first, last = (
            next((titles.index(word) for word in words.split("|") if word in titles), None)
            for words in (_WHOLE, _FIRST, _LAST)
        )
        if first is not None and last is not None:
            columns = sorted([first, last])
        elif whole is not None:
            columns = [whole] if last is None else sorted([whole, last])
        else:
            continue
        names = [
            (line, _joined([cells[column] for column in columns if column < len(cells)]))
            for line, cells in rows[place + 1 :]
        ]
        return [(line, name) for line, name in names if name]
    return None


def _joined(parts: list[str]) -> str:
    """Chinese and Korean names have no space."""
    is_wide = all(unicodedata.east_asian_width(letter) == "W" for letter in "".join(parts))
    return ("" if is_wide else " ").join(parts).strip()


def _without_header(rows: list[tuple[int, list[str]]]) -> list[tuple[int, str]]:
    if len(rows) == 1:
        line, cells = rows[0]
        return [(line, name) for cell in cells for name in _listed_in(cell)]
    names = []
    for line, cells in rows:
        texts = [cell for cell in cells if cell and not cell.isdecimal()] or [max(cells, key=len)]
        if len(texts) > 1:
            raise TingpaiError(
                "line {line} has several columns; put the header Name above the one with the names",
                line=line,
            )
        names += [(line, name) for name in _listed_in(_NUMBERING.sub("", texts[0]))]
    return names


def _listed_in(cell: str) -> list[str]:
    return [name.strip() for name in cell.split("、") if name.strip()]


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """With the mark by which Excel knows UTF-8. An apostrophe keeps text as it is."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.match(cell) else cell for cell in row]
        for row in rows
    )
    return f"\ufeff{text.getvalue()}"
