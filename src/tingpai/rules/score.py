"""Scoring a winning hand."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.errors import HandError
from tingpai.hand import Hand, as_tile
from tingpai.rules.breakdown import ScoredPattern, TileGroups, UncountedPattern
from tingpai.rules.compiled import CompiledRules
from tingpai.rules.inputs import UNNAMED_FLOWERS
from tingpai.rules.model import AnyRules
from tingpai.sealing import seal, unseal
from tingpai.tiles import SEATS, TILES, Seat, Tile

# isort: off
from cython.cimports.tingpai.holding import add_tile, count_claimed
from cython.cimports.tingpai.layout import COPIES, KINDS, SEAT_COUNT, GroupKind, Holding, Mask
from cython.cimports.tingpai.layout import TileIndex, bit, has
from cython.cimports.tingpai.rules.explain import explain
from cython.cimports.tingpai.rules.inputs import as_hand, as_seat, check_fits, check_whole
from cython.cimports.tingpai.rules.inputs import compiled_rules, needs_flower_names, read_situation
from cython.cimports.tingpai.rules.layout import Rulebook, Situation, Tally, WinFlag, contains
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.rules.payments import settle
from cython.cimports.tingpai.rules.tally import is_better, score_win, tally_flower_win
from cython.cimports.tingpai.shapes.distance import distance


_TILE = declare(object, Tile)
TURNS_AWAY: dict[object, int] = {
    word: turns
    for turns, words in enumerate(("right 下家", "across 对家 對家", "left 上家"), 1)
    for word in words.split()
}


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
    return new_score(compiled_rules(rules), as_hand(hand), address(situation))


def score(
    hand: Hand | str,
    rules: AnyRules = "mcr",
    win: Tile | str | None = None,
    *,
    self_drawn: bool = False,
    seat: Seat | str | None = None,
    round: Seat | str | None = None,
    last_copy: bool = False,
    last_tile: bool = False,
    kong_tile: bool = False,
    flowers: Iterable[Tile | str] | str | int | None = None,
    discarder: Seat | str | None = None,
    streak: int = 0,
    luck: Iterable[str] = (),
) -> Score:
    """Score a complete hand, whose last loose tile is the winning one unless `win` names it.

    `kong_tile` is a replacement tile when self-drawn, and a robbed kong otherwise. `discarder`
    is a seat, `right`, `across` or `left` (the default). `streak` counts the dealer's repeats.
    `luck` names the rarer circumstances, from `LUCK`. A hand that is not complete, or a win that
    cannot happen, raises HandError; a complete hand under the minimum has `legal` false.

    Where the rules have flower wins, enough flowers win with any hand. `win` may name the last of
    them, and `discarder` the player who turned up the eighth to a holder of seven.
    """
    given: Hand = as_hand(hand)
    compiled: CompiledRules = compiled_rules(rules)
    book = address(compiled.book)
    situation = declare(Situation)
    check_fits(given, book)
    read_situation(address(situation), given, book, seat, round, flowers, streak)
    situation.flags = _flags(self_drawn, last_copy, last_tile, kong_tile)
    if given.context is not None:
        context = given.context
        drawn = context.self_drawn or (context.moon and compiled.family != "mcr")
        situation.flags |= _flags(drawn, context.last_copy, context.last_tile, context.kong_tile)
    if luck:
        situation.flags |= _luck_flags(luck)
    if discarder is not None:
        turns = TURNS_AWAY.get(discarder)
        situation.discarder = (
            (situation.seat + turns) % SEAT_COUNT if turns else as_seat(discarder, None)
        )
        if situation.flags & WinFlag.BY_SELF_DRAW:
            raise HandError("a self-drawn win has no discarder")
        if situation.discarder == situation.seat:
            raise HandError("the winner cannot be the discarder")
    tile: TileIndex = -1
    if win is not None:
        named: Any = win
        tile = named if type(named) is _TILE else as_tile(named)
    if tile >= KINDS or (tile < 0 and situation.flower_count >= 7 and _unfinished(given, book)):
        situation.tile = _winning_flower(book, address(situation), tile, discarder is not None)
    else:
        check_whole(given, book)
        if situation.flower_count and needs_flower_names(address(situation), book):
            raise HandError(UNNAMED_FLOWERS)
        situation.tile = _winning_tile(given, tile)
    return new_score(compiled, given, address(situation))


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
        check_possible(book, holding, situation)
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
def _incomplete(result: Score) -> str:
    if result.situation.tile >= KINDS:
        return "a flower does not win this hand, and the hand has no other winning tile"
    lacking = distance(address(result.holding), address(result.compiled.book.shapes))
    return f"{result.hand} is not complete: {lacking} tile{'s' if lacking > 1 else ''} must change"


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _flags(
    self_drawn: cython.bint, last_copy: cython.bint, last_tile: cython.bint, kong_tile: cython.bint
) -> cython.int:
    flags: cython.int = (WinFlag.BY_SELF_DRAW if self_drawn else 0) | (
        WinFlag.ON_LAST_COPY if last_copy else 0
    )
    return (
        flags
        | (WinFlag.ON_LAST_TILE if last_tile else 0)
        | (WinFlag.ON_KONG_TILE if kong_tile else 0)
    )


_LUCK_FLAGS = {
    "first-turn": WinFlag.ON_FIRST_TURN,
    "flower-tile": WinFlag.ON_FLOWER_TILE | WinFlag.BY_SELF_DRAW,
    "second-kong": WinFlag.ON_SECOND_KONG | WinFlag.ON_KONG_TILE | WinFlag.BY_SELF_DRAW,
    "declared": WinFlag.WAS_DECLARED,
    "ready-from-deal": WinFlag.READY_FROM_DEAL,
    "ready-from-first-discard": WinFlag.READY_FROM_FIRST_DISCARD,
}
LUCK = tuple(_LUCK_FLAGS)


def _luck_flags(luck: Iterable[str]) -> int:
    flags = 0
    for name in [luck] if isinstance(luck, str) else luck:
        if name not in _LUCK_FLAGS:
            raise HandError(f"{name!r} is not one of {', '.join(LUCK)}")
        flags |= _LUCK_FLAGS[name]
    return flags


@cython.cfunc
def _unfinished(hand: Hand, rules: pointer[Rulebook]) -> cython.bint:
    """Whether only its flowers could make this hand a win."""
    scoring = address(rules.scoring)
    if not scoring.instant_flower_wins or not (
        contains(scoring.enabled, Pattern.EIGHT_FLOWERS)
        or contains(scoring.enabled, Pattern.SEVEN_FLOWERS)
        or contains(scoring.enabled, Pattern.SEVEN_ROB_ONE)
    ):
        return False
    if hand.holding.size + 3 * hand.holding.meld_count != 3 * rules.shapes.sets + 2:
        return True
    return distance(address(hand.holding), address(rules.shapes)) > 0


@cython.cfunc
def _winning_flower(
    rules: pointer[Rulebook],
    situation: pointer[Situation],
    tile: TileIndex,
    names_discarder: cython.bint,
) -> cython.int:
    """Settle whether the last flower was drawn or robbed. A robber holds the other seven."""
    count: cython.int = situation.flower_count
    is_new: cython.bint = tile >= 0 and count < 8 and not has(situation.flowers, tile - KINDS)
    if rules.flowers < 8:
        raise HandError("a flower is never the winning tile under these rules")
    robbed_kong: cython.bint = (
        situation.flags & (WinFlag.ON_KONG_TILE | WinFlag.BY_SELF_DRAW) == WinFlag.ON_KONG_TILE
    )
    if robbed_kong or situation.flags & WinFlag.ON_LAST_COPY:
        raise HandError("a win by flowers does not rob a kong, or take a last copy")
    can_rob: cython.bint = contains(rules.scoring.enabled, Pattern.SEVEN_ROB_ONE)
    if names_discarder and not can_rob:
        raise HandError("a win by flowers has no discarder under these rules")
    if names_discarder and (count < 7 or (count == 7 and tile >= 0 and not is_new)):
        raise HandError("only a holder of seven flowers can rob another player of the eighth")
    robs: cython.bint = names_discarder or (
        can_rob and is_new and count == 7 and not situation.flags & WinFlag.BY_SELF_DRAW
    )
    if tile < 0:
        # Which came last is not said, so it is taken to be the highest that fits.
        possible: Mask = ~situation.flowers if robs and count == 7 else situation.flowers
        tile = KINDS + 7
        while possible and not has(possible, tile - KINDS):
            tile -= 1
    if robs:
        situation.flowers = 0xFF & ~bit(tile - KINDS)
        situation.flower_count = 7
    else:
        situation.flags |= WinFlag.BY_SELF_DRAW
        situation.flowers |= bit(tile - KINDS) if is_new else 0
        situation.flower_count += is_new
    return tile


@cython.cfunc
def _winning_tile(hand: Hand, tile: TileIndex) -> cython.int:
    waiting: cython.bint = hand.holding.size % 3 == 1
    if tile < 0:
        if waiting:
            raise HandError("the hand lacks its winning tile: write it last, or name it as the win")
        return hand.last
    if not waiting and not hand.holding.loose[tile]:
        raise HandError(f"the winning tile {TILES[tile]} is not among the hand's loose tiles")
    if waiting and hand.holding.loose[tile] + hand.holding.melded[tile] == COPIES:
        raise HandError(f"the winning tile would be a fifth {TILES[tile]}")
    return tile


@cython.cfunc
def check_possible(
    rules: pointer[Rulebook], holding: pointer[Holding], situation: pointer[Situation]
) -> cython.void:
    """Refuse circumstances that contradict the hand, or one another."""
    flags: cython.int = situation.flags
    tile: TileIndex = situation.tile
    if not has(rules.shapes.kinds, tile):
        raise HandError("these rules have no bamboo")
    if flags <= WinFlag.BY_SELF_DRAW:
        return
    kongs: cython.int = 0
    for index in range(holding.meld_count):
        kongs += holding.melds[index].kind >= GroupKind.KONG
    if flags & WinFlag.ON_LAST_COPY and holding.loose[tile] > 1:
        raise HandError(
            f"the winning {TILES[tile]} cannot be the last copy: the hand conceals another"
        )
    if flags & WinFlag.ON_KONG_TILE and flags & WinFlag.BY_SELF_DRAW and not kongs:
        raise HandError("a win on a kong's replacement tile needs a kong in the hand")
    if flags & WinFlag.ON_KONG_TILE and not flags & WinFlag.BY_SELF_DRAW:
        if holding.loose[tile] + holding.melded[tile] > 1:
            raise HandError(
                f"a kong of {TILES[tile]} cannot be robbed: the hand holds another copy"
            )
        if flags & WinFlag.ON_LAST_TILE:
            raise HandError("no kong can be made, or robbed, once the wall is empty")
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
