"""Every tile's face as an SVG symbol, 60 wide and 80 high, on no background."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tingpai.tiles import FLOWERS, TILES, Suit, Tile

RED, GREEN, BLUE, INK, FACE = "#c1272d", "#17753b", "#1d4a96", "#1c2440", "#fffdf6"
_COLOURS = {"r": RED, "g": GREEN, "b": BLUE}

# For each rank: a size, then each mark's place and colour.
_DOTS = {
    2: (12, "30,25g 30,55b"),
    3: (9.5, "17,19b 30,40r 43,61g"),
    4: (10, "18,25b 42,25g 18,55g 42,55b"),
    5: (8.5, "17,20b 43,20g 30,40r 17,60g 43,60b"),
    6: (8.5, "19,18g 41,18g 19,44r 41,44r 19,63r 41,63r"),
    7: (7.2, "14,14g 30,21g 46,28g 21,48r 39,48r 21,65r 39,65r"),
    8: (7.4, "20,15b 40,15b 20,31.7b 40,31.7b 20,48.3b 40,48.3b 20,65b 40,65b"),
    9: (7.2, "14,19b 30,19b 46,19b 14,40r 30,40r 46,40r 14,61g 30,61g 46,61g"),
}
_STICKS = {
    2: (27, "30,24g 30,56g"),
    3: (27, "30,24g 18,56g 42,56g"),
    4: (27, "19,24g 41,24g 19,56g 41,56g"),
    5: (27, "15,24g 45,24g 30,40r 15,56g 45,56g"),
    6: (27, "15,24g 30,24g 45,24g 15,56g 30,56g 45,56g"),
    7: (19, "30,18r 15,40g 30,40g 45,40g 15,62g 30,62g 45,62g"),
    8: (27, "12,24g 48,24g 12,56g 48,56g"),
    9: (19, "15,18g 30,18r 45,18g 15,40g 30,40r 45,40g 15,62g 30,62r 45,62g"),
}
# The four leaning sticks of the eight.
_LEANING = ((24, 26, 28), (36, 26, -28), (24, 54, -28), (36, 54, 28))
_HONOURS = {"E": "東", "S": "南", "W": "西", "N": "北", "C": "中", "F": "發"}
_PETALS = ("#d9486f", "#8a5fc2", "#d98a00", GREEN, "#e07a9a", "#d1452f", "#b8641c", "#4f8fc9")


@cache
def sprite(tiles: tuple[Tile, ...] = TILES) -> str:
    """Symbols for a page to define once, and to show with `<use href="#tile-5m"/>`."""
    return "".join(f'<symbol id="tile-{t}" viewBox="0 0 60 80">{_face(t)}</symbol>' for t in tiles)


def corner_label(tile: Tile) -> str:
    """For those who do not read the characters."""
    return str(tile) if tile.is_honour else "" if tile.is_flower else str(tile.rank)


def _face(tile: Tile) -> str:
    if tile.is_flower:
        return _flower(FLOWERS.index(tile))
    if tile.is_honour:
        if str(tile) not in _HONOURS:
            frame = '<rect x="{}" y="{}" width="{}" height="{}" rx="3" stroke-width="{}"/>'
            frames = frame.format(12, 15, 36, 50, 3.5) + frame.format(18, 21, 24, 38, 1.4)
            return f'<g fill="none" stroke="{BLUE}">{frames}</g>'
        colour = {"C": RED, "F": GREEN}.get(str(tile), INK)
        return _glyph(_HONOURS[str(tile)], 30, 41, 46, colour, stretch=1.15)
    if tile.suit is Suit.CHARACTERS:
        numeral = "一二三四五六七八九"[tile.rank - 1]
        return _glyph(numeral, 30, 23, 33, INK, 0.9) + _glyph("萬", 30, 56, 37, RED, 0.95)
    if tile.suit is Suit.DOTS:
        if tile.rank == 1:
            return _great_dot()
        size, marks = _DOTS[tile.rank]
        return "".join(_dot(x, y, size, colour) for x, y, colour in _marks(marks))
    if tile.rank == 1:
        return _bird()
    size, marks = _STICKS[tile.rank]
    leaning = [_stick(x, y, 24, GREEN, angle) for x, y, angle in _LEANING] * (tile.rank == 8)
    return "".join([*(_stick(x, y, size, colour) for x, y, colour in _marks(marks)), *leaning])


def _marks(text: str) -> Iterable[tuple[float, float, str]]:
    for mark in text.split():
        x, y = map(float, mark[:-1].split(","))
        yield x, y, _COLOURS[mark[-1]]


def _circle(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:.3g}" fill="{colour}"/>'


def _dot(x: float, y: float, radius: float, colour: str) -> str:
    rings = ((1, colour), (0.68, FACE), (0.46, colour))
    return "".join(_circle(x, y, radius * share, fill) for share, fill in rings)


def _around(x: float, y: float, count: int, shape: str) -> str:
    turns = "".join(f'<g transform="rotate({360 * n / count:g})">{shape}</g>' for n in range(count))
    return f'<g transform="translate({x:g} {y:g})">{turns}</g>'


def _great_dot() -> str:
    beads = _around(30, 40, 12, _circle(0, -18.5, 2.3, FACE))
    return _circle(30, 40, 23, GREEN) + beads + _circle(30, 40, 14, FACE) + _dot(30, 40, 11.5, RED)


def _stick(x: float, y: float, length: float, colour: str, angle: float = 0) -> str:
    half = length / 2 - 1.6
    joints = "".join(f"M-3 {at:g}h6" for at in (-half, 0, half))
    return (
        f'<g transform="translate({x:g} {y:g}) rotate({angle:g})" stroke="{colour}">'
        f'<path d="M0 {-half:g}V{half:g}" stroke-width="6"/>'
        f'<path d="M0 {-half:g}V{half:g}" stroke="{FACE}"/>'
        f'<path d="{joints}" stroke-width="3.2" stroke-linecap="round"/></g>'
    )


def _bird() -> str:
    plumes = "".join(
        f'<g transform="translate(33 43) rotate({angle})"><path d="M0 0Q6 20 0 30Q-6 20 0 0" '
        f'fill="{colour}"/>{_circle(0, 21, 1.6, FACE)}</g>'
        for angle, colour in ((-36, GREEN), (-12, RED), (12, GREEN))
    )
    return (
        f'{plumes}<path d="M9 58L27 51M22 44L21 53" stroke="{INK}" stroke-width="2" '
        f'stroke-linecap="round"/><path d="M15 21Q10 46 37 48Q44 33 27 22Z" fill="{GREEN}"/>'
        f'<path d="M23 29Q38 20 52 24Q46 40 33 42Q24 39 23 29" fill="{BLUE}"/>'
        f'<path d="M29 31Q38 27 46 27M31 36Q37 34 42 32" stroke="{FACE}" fill="none"/>'
        f'<path d="M6 20L15 16V23ZM20 13Q22 5 30 7Q26 10 25 15Z" fill="{RED}"/>'
        f"{_circle(21, 19, 7.5, GREEN)}{_circle(19.5, 18, 2.6, FACE)}{_circle(19.2, 18, 1.3, INK)}"
    )


def _flower(number: int) -> str:
    """Its name over a blossom, and the number of the seat that it belongs to."""
    colour, count = (RED, 5) if number < 4 else (BLUE, 8)
    petal = f'<ellipse cy="-8" rx="{22 / count:.2g}" ry="6.5" fill="{_PETALS[number]}"/>'
    return (
        _glyph("梅蘭菊竹春夏秋冬"[number], 30, 24, 34, colour)
        + _around(37, 59, count, petal)
        + _circle(37, 59, 3.4, "#f2c230")
        + _glyph(str(number % 4 + 1), 18, 62, 22, colour)
    )


def _glyph(character: str, x: float, y: float, size: float, colour: str, stretch: float = 1) -> str:
    placing = f"translate({x:g} {y:g}) scale({size / 200:.3g} {stretch * size / 200:.3g})"
    return f'<path transform="{placing}" fill="{colour}" d="{_outlines()[character]}"/>'


@cache
def _outlines() -> dict[str, str]:
    outlines: dict[str, str] = json.loads(Path(__file__).with_name("glyphs.json").read_bytes())
    return outlines
