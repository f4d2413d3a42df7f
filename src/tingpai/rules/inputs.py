"""The boundary between callers and compiled code: whatever passes here is safe to index with."""

from __future__ import annotations

import re
from typing import Any

import cython
from cython import pointer

from tingpai.errors import HandError
from tingpai.hand import Hand, as_flowers
from tingpai.messages import Message, plural
from tingpai.rules.compiled import CompiledRules
from tingpai.tiles import Seat

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.layout import FIRST_HONOUR, KINDS, SEAT_COUNT, GroupKind, Mask, bit
from cython.cimports.tingpai.layout import count_bits, lowest_bit
from cython.cimports.tingpai.rules.layout import Rulebook, Situation, WinFlag, contains
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.shapes.missing import easiest_to_miss


MAX_STREAK = 1000
UNNAMED_FLOWERS = Message(
    "these rules score flowers by seat: name them, as in 1f 6f, not their count"
)
TURNS_AFTER = {"right": 1, "across": 2, "left": 3}
_SUIT_NAMES = (
    "m characters character man 万 萬",
    "p dots dot circles pin 筒 饼 餅",
    "s bamboo bamboos sou 条 條 索",
)
_SEAT = cython.declare(object, Seat)


def as_hand(hand: object) -> Hand:
    if isinstance(hand, Hand):
        return hand
    if isinstance(hand, str):
        return Hand.parse(hand)
    raise TypeError(f"expected a Hand or its text, not {type(hand).__name__}")


def compiled_form(rules: Any) -> CompiledRules:
    compiled = rules._compiled
    if isinstance(compiled, CompiledRules):
        return compiled
    raise TypeError("the rules have not been built by load_rules")


def check_fits(hand: Hand, rules: pointer[Rulebook]) -> cython.int:
    """Refuse a hand that is too long for the rules, or has tiles or melds that they leave out."""
    holding = cython.address(hand.holding)
    if holding.size // 3 + holding.meld_count > rules.shapes.sets:
        raise HandError(
            "the hand has {count} tiles, but these rules play with {size}, or one more before a "
            "discard",
            count=holding.size + 3 * holding.meld_count,
            size=3 * rules.shapes.sets + 1,
        )
    kinds: Mask = holding.more_than[0]
    for index in range(holding.meld_count):
        kinds |= bit(holding.melds[index].tile)
    if kinds & ~rules.shapes.kinds:
        raise HandError(not_in_play(lowest_bit(kinds & ~rules.shapes.kinds)))
    if rules.play.missing_suit and min(
        holding.melded_key[0], holding.melded_key[1], holding.melded_key[2]
    ):
        raise HandError("these rules allow melds in only two suits")
    for index in range(0 if rules.claims.chows else holding.meld_count):
        if holding.melds[index].kind == GroupKind.CHOW:
            raise HandError("these rules allow no chow claims: write the chow without brackets")
    return 0


def not_in_play(tile: int) -> Message:
    if tile >= FIRST_HONOUR:
        return Message("these rules have no honours")
    return Message("these rules have no bamboo")


def check_whole(hand: Hand, rules: pointer[Rulebook]) -> cython.int:
    """Refuse a short hand too, for questions that need every meld."""
    check_fits(hand, rules)
    unnamed: cython.int = rules.shapes.sets - hand.holding.size // 3 - hand.holding.meld_count
    if unnamed:
        raise HandError(
            plural(
                "the hand is {count} set short, and scores depend on "
                "the melds: add them in brackets, as in [234m] or [EEE]",
                "the hand is {count} sets short, and scores depend on "
                "the melds: add them in brackets, as in [234m] or [EEE]",
                unnamed,
            )
        )
    return 0


def as_seat(seat: Any, in_text: Any) -> cython.int:
    """The seat given, else the one in the hand's text, else East."""
    if seat is None:
        return 0 if in_text is None else int(Seat.parse(in_text))
    known: cython.bint = type(seat) is _SEAT or (type(seat) is int and 0 <= seat < 4)
    index: cython.int = seat if known else Seat.parse(seat)
    return index


def as_streak(streak: Any) -> cython.int:
    if not 0 <= streak <= MAX_STREAK:
        raise HandError(
            "the dealer's streak must be from 0 to {most}, not {streak}",
            most=MAX_STREAK,
            streak=streak,
        )
    return int(streak)


def fill_situation(
    situation: pointer[Situation],
    hand: Hand,
    rules: pointer[Rulebook],
    seat: Any,
    round: Any,
    flowers: Any,
    streak: Any,
) -> cython.int:
    """What holds all through a hand: the winds, the flowers and the dealer's streak."""
    read_situation(situation, hand, rules, seat, round, flowers, streak)
    if needs_flower_names(situation, rules):
        raise HandError(UNNAMED_FLOWERS)
    return 0


def read_situation(
    situation: pointer[Situation],
    hand: Hand,
    rules: pointer[Rulebook],
    seat: Any,
    round: Any,
    flowers: Any,
    streak: Any,
) -> cython.int:
    """The same, but it takes a bare count of flowers under any rules."""
    memset(situation, 0, cython.sizeof(Situation))
    context = hand.context
    situation.seat = as_seat(seat, None if context is None else context.seat)
    situation.round = as_seat(round, None if context is None else context.round)
    situation.discarder = (situation.seat + 3) % SEAT_COUNT
    if not streak and context is not None:
        streak = context.streak
    if streak:
        situation.streak = as_streak(streak)
    if type(flowers) is int and 0 <= flowers <= 8 and not hand.flower_count:
        _fill_flowers(situation, rules, (), flowers)
    elif flowers is not None or hand.flower_count:
        named, count = (hand.flowers, hand.flower_count) if flowers is None else as_flowers(flowers)
        if hand.flower_count and (
            count != hand.flower_count or (hand.flowers and named and named != hand.flowers)
        ):
            raise HandError("the flowers in the hand differ from those given beside it")
        _fill_flowers(situation, rules, named or hand.flowers, count)
    return 0


@cython.cfunc
def _fill_flowers(
    situation: pointer[Situation],
    rules: pointer[Rulebook],
    named: tuple[int, ...],
    count: cython.int,
) -> cython.void:
    if count and not rules.flowers:
        raise HandError("these rules have no flowers")
    situation.flower_count = count
    for flower in named:
        situation.flowers |= bit(flower - KINDS)
    if situation.flowers >> rules.flowers:
        raise HandError("these rules have only 4 flowers, 1f to 4f, and no seasons (5f to 8f)")
    if count > rules.flowers:
        raise HandError(
            "these rules have only {count} flowers, 1f to {count}f", count=rules.flowers
        )
    if count == rules.flowers:
        situation.flowers = bit(count) - 1


def needs_flower_names(situation: pointer[Situation], rules: pointer[Rulebook]) -> cython.bint:
    if situation.flower_count == count_bits(situation.flowers):
        return False
    return contains(rules.scoring.enabled, Pattern.OWN_FLOWER) or (
        situation.flower_count >= 4 and contains(rules.scoring.enabled, Pattern.FLOWER_SET)
    )


def suit_named(word: object) -> str | None:
    """As `m`, `p` or `s`."""
    bare = re.sub(r"^(missing|miss|定缺|缺)\s*", "", str(word).strip().lower())
    found = [names[0] for names in _SUIT_NAMES if bare in names.split()]
    return found[0] if found else None


def as_suit(word: Any) -> cython.int:
    letter = suit_named(word)
    if letter is None:
        raise HandError(
            "a suit is m, p or s (characters, dots or bamboo), not {word!r}", word=str(word)[:20]
        )
    return "mps".index(letter)


def fill_table_flags(
    situation: pointer[Situation], hand: Hand, rules: pointer[Rulebook], missing: Any, won: Any
) -> cython.int:
    """The missing suit, which by default is the easiest; and the sides that have won and left."""
    holding = cython.address(hand.holding)
    if missing is not None and not rules.play.missing_suit:
        raise HandError("these rules have no missing suit")
    if rules.play.missing_suit:
        suit: cython.int = easiest_to_miss(holding, cython.address(rules.shapes))
        suit = suit if missing is None else as_suit(missing)
        if holding.melded_key[suit]:
            raise HandError("the hand has a meld of its missing suit")
        situation.flags |= WinFlag.MISSES_SUIT << suit
    sides = set([won] if isinstance(won, str) else won)
    if len(sides) >= rules.play.wins_to_end:
        raise HandError(
            "under these rules a hand goes on after at most {most} wins",
            most=rules.play.wins_to_end - 1,
        )
    for side in sides:
        if side not in TURNS_AFTER:
            raise HandError("a side is left, across or right, not {side!r}", side=side)
        turns: cython.int = TURNS_AFTER[side]
        situation.flags |= WinFlag.HAS_LEFT << (situation.seat + turns) % SEAT_COUNT
    return 0
