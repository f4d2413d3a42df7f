"""The score of a winning hand."""

from __future__ import annotations

from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.errors import HandError
from tingpai.hand import Hand
from tingpai.messages import Message, plural
from tingpai.pickling import seal, unseal
from tingpai.rules.breakdown import ScoredPattern, TileGroups, UncountedPattern
from tingpai.rules.compiled import CompiledRules
from tingpai.rules.inputs import not_in_play
from tingpai.tiles import SEATS, TILES, Seat, Tile

# isort: off
from cython.cimports.tingpai.holding import add_tile, count_claimed
from cython.cimports.tingpai.layout import COPIES, KINDS, GroupKind, Holding, TileIndex, has
from cython.cimports.tingpai.rules.inputs import as_hand, compiled_form
from cython.cimports.tingpai.rules.layout import Rulebook, Situation, Tally, WinFlag
from cython.cimports.tingpai.rules.payments import settle
from cython.cimports.tingpai.rules.scoring.explain import explain
from cython.cimports.tingpai.rules.scoring.tally import is_better, score_win, tally_flower_win
from cython.cimports.tingpai.shapes.distance import distance


class Score:
    """What a complete hand is worth. The breakdown is worked out when it is first asked for."""

    explained: Any

    def __cinit__(self, compiled: CompiledRules, given: Hand) -> None:
        if compiled is None or given is None:
            raise TypeError("scores come from tingpai.score")
        self.compiled = compiled
        self.given = given

    @property
    def total(self) -> int:
        """The sum of the patterns, after any cap."""
        return self.verdict.total

    @property
    def basic(self) -> int:
        """The part that counts toward the minimum, before any cap."""
        return self.verdict.basic

    @property
    def legal(self) -> bool:
        return self.verdict.legal

    @property
    def limit(self) -> bool:
        return self.verdict.limit

    @property
    def hand(self) -> Hand:
        """The hand, with the winning tile last."""
        if self.situation.tile >= KINDS:
            return self.given
        if self.given.is_waiting:
            return self.given.with_tile(self.win)
        if self.situation.tile == self.given.last:
            return self.given
        return self.given.without_tile(self.win).with_tile(self.win)

    @property
    def win(self) -> Tile:
        return TILES[self.situation.tile]

    @property
    def seat(self) -> Seat:
        return SEATS[self.situation.seat]

    @property
    def round(self) -> Seat:
        return SEATS[self.situation.round]

    @property
    def discarder(self) -> Seat | None:
        """Who gave the winning tile; None if it was self-drawn."""
        return (
            None if self.situation.flags & WinFlag.BY_SELF_DRAW else SEATS[self.situation.discarder]
        )

    @property
    def payments(self) -> tuple[int, ...]:
        """Each seat's gain or loss, from East to North; all 0 if the win is not legal."""
        changes = declare("long long[4]")
        if not self.verdict.legal:
            return (0, 0, 0, 0)
        settle(
            address(self.compiled.book.payments),
            address(self.verdict),
            address(self.situation),
            changes,
        )
        return (changes[0], changes[1], changes[2], changes[3])

    @property
    def reading(self) -> TileGroups:
        """The best way to split the tiles: melds first, the pair last."""
        groups: TileGroups = self._breakdown().reading
        return groups

    @property
    def readings(self) -> tuple[TileGroups, ...]:
        """Every way to split the tiles, the best first."""
        return (self.reading, *self._breakdown().other_readings)

    @property
    def patterns(self) -> tuple[ScoredPattern, ...]:
        return tuple(self._breakdown().patterns)

    @property
    def not_counted(self) -> tuple[UncountedPattern, ...]:
        """Patterns that the hand seems to show, each with the reason that it does not count."""
        return tuple(self._breakdown().not_counted)

    def _breakdown(self) -> Any:
        if self.explained is None:
            self.explained = explain(
                address(self.compiled.book),
                address(self.holding),
                address(self.situation),
                self.compiled.family,
            )
        return self.explained

    def __reduce__(self) -> tuple[Any, ...]:
        memory = cython.cast(cython.p_char, address(self.situation))[: cython.sizeof(Situation)]
        return _restore, (self.compiled.rules, self.given, seal(memory))

    def __repr__(self) -> str:
        names = ", ".join([pattern.name for pattern in self.patterns])
        return f"<Score {self.total}{'' if self.legal else ', not legal'}: {names}>"


def _restore(rules: Any, hand: Any, sealed: Any) -> Score:
    memory: bytes = unseal(sealed, cython.sizeof(Situation))
    situation: Situation = cython.cast(pointer[Situation], cython.cast(cython.p_char, memory))[0]
    return new_score(compiled_form(rules), as_hand(hand), address(situation))


def new_score(compiled: CompiledRules, hand: Hand, situation: pointer[Situation]) -> Score:
    """Score a hand that fits the rules, with or without its winning tile."""
    result: Score = Score.__new__(Score, compiled, hand)  # type: ignore[call-arg]
    book = address(compiled.book)
    holding = address(result.holding)
    holding[0] = hand.holding
    result.verdict.total = -1
    if situation.tile < KINDS:
        if holding.size % 3 == 1:
            add_tile(holding, situation.tile)
        _check_possible(book, holding, situation)
        if holding.melded[situation.tile] == COPIES - 1:
            situation.flags |= WinFlag.ON_LAST_COPY
        result.verdict = score_win(book, holding, situation)
    result.situation = situation[0]
    if situation.flower_count >= 7:
        _consider_flower_win(result)
    if result.verdict.total < 0:
        raise HandError(_incomplete(result))
    return result


@cython.cfunc
def _consider_flower_win(result: Score) -> cython.void:
    tally = declare(Tally)
    situation = address(result.situation)
    if situation.flags & WinFlag.BY_SELF_DRAW or situation.tile >= KINDS:
        verdict = tally_flower_win(address(result.compiled.book.scoring), situation, address(tally))
        if not is_better(address(result.verdict), address(verdict)):
            result.verdict = verdict


@cython.cfunc
def _incomplete(result: Score) -> object:
    if result.situation.tile >= KINDS:
        return Message("a flower does not win this hand, and the hand has no other winning tile")
    lacking = distance(address(result.holding), address(result.compiled.book.shapes))
    if not lacking:
        return Message("{hand} has all three suits, and a win has at most two", hand=result.hand)
    return plural(
        "{hand} is not complete: {count} tile must change",
        "{hand} is not complete: {count} tiles must change",
        lacking,
        hand=result.hand,
    )


@cython.cfunc
def _check_possible(
    rules: pointer[Rulebook], holding: pointer[Holding], situation: pointer[Situation]
) -> cython.void:
    """Refuse circumstances that contradict the hand, or one another."""
    flags: cython.int = situation.flags
    tile: TileIndex = situation.tile
    if not has(rules.shapes.kinds, tile):
        raise HandError(not_in_play(tile))
    if flags <= WinFlag.BY_SELF_DRAW:
        return
    kongs: cython.int = 0
    for index in range(holding.meld_count):
        kongs += holding.melds[index].kind >= GroupKind.KONG
    if flags & WinFlag.ON_LAST_COPY and holding.loose[tile] > 1:
        raise HandError(
            "the winning {tile} cannot be the last copy: the hand conceals another",
            tile=TILES[tile],
        )
    if flags & WinFlag.ON_KONG_TILE and flags & WinFlag.BY_SELF_DRAW and not kongs:
        raise HandError("a win on a kong's replacement tile needs a kong in the hand")
    if flags & WinFlag.ON_KONG_TILE and not flags & WinFlag.BY_SELF_DRAW:
        if holding.loose[tile] + holding.melded[tile] > 1:
            raise HandError(
                "a kong of {tile} cannot be robbed: the hand holds another copy", tile=TILES[tile]
            )
        if flags & WinFlag.ON_LAST_TILE:
            raise HandError("no kong can be made, or robbed, once the wall is empty")
    if flags & WinFlag.AFTER_KONG and flags & WinFlag.BY_SELF_DRAW:
        raise HandError("the tile that follows another player's kong is not self-drawn")
    if flags & WinFlag.ON_SECOND_KONG and kongs < 2:
        raise HandError("a win after two kongs running needs two kongs in the hand")
    if flags & WinFlag.ON_FLOWER_TILE and not situation.flower_count:
        raise HandError("a win on a flower's replacement needs a flower")
    if flags & (
        WinFlag.WAS_DECLARED | WinFlag.READY_FROM_DEAL | WinFlag.READY_FROM_FIRST_DISCARD
    ) and count_claimed(holding):
        raise HandError("only a concealed hand can be declared ready, or be ready from the start")
    if flags & WinFlag.ON_FIRST_TURN:
        if holding.meld_count or flags & (
            WinFlag.ON_LAST_TILE | WinFlag.ON_KONG_TILE | WinFlag.WAS_DECLARED
        ):
            raise HandError(
                "a win on the first turn comes before any meld, declaration or last tile"
            )
        if not flags & WinFlag.BY_SELF_DRAW and situation.discarder > situation.seat:
            raise HandError("on the first turn, only a seat that plays earlier can have discarded")
