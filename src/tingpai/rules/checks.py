"""Whether the settings of a rule set make sense, each alone and together."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator
from operator import attrgetter

from tingpai.errors import RulesError, did_you_mean
from tingpai.messages import Message, listed
from tingpai.rules.patterns import Pattern
from tingpai.rules.settings import PlayRules, Settings

PATTERN_KEYS = tuple(pattern.name.lower() for pattern in Pattern)
FAMILIES = ("mcr", "hk", "korean", "taiwanese", "sichuan")

# Limits that keep every payment inside 64 bits.
MAX_VALUE = 10_000
MAX_DOUBLINGS = 20
MAX_MULTIPLIER = 100
MAX_NAME = 80
MAX_ROUNDS = 16
MAX_DEAD_WALL = 32
MAX_PENALTY = 1_000_000
MAX_TABLE = 32  # totals; layout.pxd has the same
PAYERS = ("discarder", "bystander", "self_draw")
PLAYERS = "ABCD"

# Python calls both unprintable: what joins letters, emoji and flags, and emoji newer than itself.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_EMOJI = re.compile("[\U0001f000-\U0001faff]")

_KNITTED = (
    "lesser_honors_and_knitted_tiles",
    "greater_honors_and_knitted_tiles",
    "knitted_straight",
)
_SETS_NEEDED = {
    **dict.fromkeys(("seven_pairs", "seven_shifted_pairs", "thirteen_orphans", "nine_gates"), 4),
    **dict.fromkeys(_KNITTED, 4),
    **dict.fromkeys(("pure_terminal_chows", "three_suited_terminal_chows", "quadruple_chow"), 4),
    **dict.fromkeys(("four_pure_shifted_chows", "four_pure_shifted_pungs"), 4),
    **dict.fromkeys(("seven_pairs_and_a_pung", "five_kongs", "five_concealed_pungs"), 5),
}
_NEED_BAMBOO = (
    *_KNITTED,
    "thirteen_orphans",
    "all_green",
    "all_terminals",
    "all_types",
    "triple_pung",
    "three_suited_terminal_chows",
    "mixed_straight",
    "mixed_triple_chow",
    "mixed_shifted_chows",
    "mixed_shifted_pungs",
)
_NEED_HONOURS = (
    *(key for key in PATTERN_KEYS if re.search("wind|dragon|^all_honors|and_honors$", key)),
    *_KNITTED[:2],
    "thirteen_orphans",
    "all_types",
    "half_flush",
)
FLOWERS_NEEDED = {
    **dict.fromkeys(("flower_tiles", "own_flower", "flower_set", "no_flowers"), 4),
    "no_flowers_or_honors": 4,
    **dict.fromkeys(("seven_flowers", "seven_rob_one", "eight_flowers", "dealt_flower_win"), 8),
}
# A special shape wins only if its plain form does.
_PLAIN_FORM = {
    "seven_shifted_pairs": "seven_pairs",
    "greater_honors_and_knitted_tiles": "lesser_honors_and_knitted_tiles",
}


class SettingError(RulesError):
    """A fault in one setting. `key` is its path of keys, joined by dots, and fills `{key}`."""

    def __init__(self, key: str, problem: str, /, **values: object) -> None:
        self.key = key
        self.problem = Message(problem, key=key, **values)
        super().__init__(key, self.problem)

    def _message(self) -> str:
        # One from an old pickle has a plain problem, without its key.
        return self.problem if isinstance(self.problem, Message) else f"{self.key} {self.problem}"


def unmet_need(key: str, rules: Settings, patterns: Collection[str]) -> str | None:
    """What a pattern needs and this table lacks, in words; None if it can occur."""
    sets, flowers = rules.sets, rules.flowers
    if _SETS_NEEDED.get(key, sets) != sets:
        return Message("hands of {count} sets", count=_SETS_NEEDED[key])
    in_three_suits = key in _NEED_BAMBOO and key not in ("all_green", "all_terminals")
    if (key in _NEED_BAMBOO and "s" not in rules.suits) or (
        in_three_suits and rules.play.missing_suit
    ):
        return Message("all three suits")
    if key in _NEED_HONOURS and not rules.honours:
        return Message("honours")
    if FLOWERS_NEEDED.get(key, 0) > flowers:
        return Message("all eight flowers") if flowers else Message("flowers")
    if key in _PLAIN_FORM and _PLAIN_FORM[key] not in patterns:
        return Message("{pattern} as well", pattern=_PLAIN_FORM[key])
    return None


def is_plain_text(text: str) -> bool:
    """Whether there is something to see, and nothing that a terminal would obey."""
    visible = _EMOJI.sub("*", _JOINERS.sub("", text))
    return bool(visible) and visible.isprintable()


def check_rules(rules: Settings) -> None:
    if len(rules.name) > MAX_NAME or not is_plain_text(rules.name):
        raise SettingError("name", "{key} must be 1 to {most} printable characters", most=MAX_NAME)
    if rules.family not in FAMILIES:
        hint = did_you_mean(rules.family, FAMILIES)
        raise SettingError(
            "family", "{key} must be one of {choices}{hint}", choices=listed(FAMILIES), hint=hint
        )
    _check_patterns(rules)
    for key, value, low, high in _ranges(rules):
        if not low <= value <= high:
            raise SettingError(
                key,
                "{key} must be from {low} to {high}, not {value}",
                low=low,
                high=high,
                value=value,
            )
    if rules.payments.units != "linear" and not 1 <= rules.cap <= MAX_DOUBLINGS:
        raise SettingError(
            "cap",
            "{key} must be from 1 to {most} where payments double, not {cap}",
            most=MAX_DOUBLINGS,
            cap=rules.cap,
        )
    if 0 < rules.cap < rules.minimum:
        raise SettingError(
            "minimum",
            "{key} ({minimum}) is above cap ({cap}); set both, the cap no lower",
            minimum=rules.minimum,
            cap=rules.cap,
        )
    if rules.play.wall == "per-seat" and (rules.flowers or rules.play.dead_wall):
        raise SettingError(
            "play.wall", '{key} = "per-seat" leaves no room for flowers or a dead wall'
        )
    _check_company(rules)
    _check_match(rules.play)
    _check_tables(rules)
    for payer in () if rules.payments.discarder_table else ("discarder", "self_draw"):
        share = getattr(rules.payments, payer)
        if not share.ante and not share.times:
            raise SettingError(f"payments.{payer}", "{key} pays nothing; give it an ante or times")


def _check_company(rules: Settings) -> None:
    """Some settings work only beside others."""
    play = rules.play
    three_suits = {"suits": "mps", "honours": False, "flowers": 0, "play.ready_declaration": False}
    plain_wall = {"flowers": 0, "play.wall": "shared", "play.orphans_rob_concealed_kong": False}
    for key, is_on, needs in (
        ("play.missing_suit", play.missing_suit, three_suits),
        ("play.exchange", play.exchange != "none", three_suits),
        ("play.wins_to_end", play.wins_to_end > 1, plain_wall),
        ("honours", not rules.honours, {"suits": "mps"}),
    ):
        for other, value in needs.items():
            if is_on and attrgetter(other)(rules) != value:
                raise SettingError(key, "{key} needs {need}", need=f"{other} = {json.dumps(value)}")


def _check_match(play: PlayRules) -> None:
    if len(play.seating) > MAX_ROUNDS or any(sorted(each) != [*PLAYERS] for each in play.seating):
        raise SettingError(
            "play.seating",
            '{key} must give up to {most} rounds, each with A, B, C and D once, such as "BADC"',
            most=MAX_ROUNDS,
        )
    if play.seating and play.seating[0] != PLAYERS:
        raise SettingError(
            "play.seating",
            '{key} must start with "{seats}", the first hand\'s seats',
            seats=PLAYERS,
        )
    points = list(play.table_points)
    if points and (len(points) != len(PLAYERS) or points != sorted(points, reverse=True)):
        raise SettingError(
            "play.table_points", "{key} must be four numbers, the highest first, or []"
        )
    if any(abs(each) > MAX_VALUE for each in points):
        raise SettingError(
            "play.table_points", "{key} must be from -{most} to {most}", most=MAX_VALUE
        )


def _check_tables(rules: Settings) -> None:
    tables = {payer: getattr(rules.payments, f"{payer}_table") for payer in PAYERS}
    if not any(tables.values()):
        return
    totals = rules.cap - rules.minimum + 1
    for payer, amounts in tables.items():
        key, least = f"payments.{payer}_table", int(payer != "bystander")
        if amounts and not (rules.cap and totals <= MAX_TABLE):
            raise SettingError(
                key, "{key} needs a cap, of at most {most}", most=rules.minimum + MAX_TABLE - 1
            )
        if (amounts or least) and len(amounts) != totals:
            raise SettingError(
                key,
                "{key} needs {totals} amounts, one for each total from {minimum} to {cap}, and "
                "has {count}",
                totals=totals,
                minimum=rules.minimum,
                cap=rules.cap,
                count=len(amounts),
            )
        if not all(least <= amount <= MAX_PENALTY for amount in amounts):
            raise SettingError(
                key, "{key} must have amounts from {least} to {most}", least=least, most=MAX_PENALTY
            )
        if list(amounts) != sorted(amounts):
            raise SettingError(key, "{key} must not pay less for a higher total")


def _check_patterns(rules: Settings) -> None:
    for key, rule in rules.patterns.items():
        if key not in PATTERN_KEYS:
            hint = did_you_mean(key, PATTERN_KEYS)
            raise SettingError(
                "patterns", "{key} has {name!r}, which is not a pattern{hint}", name=key, hint=hint
            )
        for other in rule.excludes:
            if other not in PATTERN_KEYS or other == key:
                hint = "" if other == key else did_you_mean(other, PATTERN_KEYS)
                raise SettingError(
                    f"patterns.{key}.excludes",
                    "{key} has {other!r}, which is not another pattern{hint}",
                    other=other,
                    hint=hint,
                )
        if rule.limit and not rules.cap:
            raise SettingError(f"patterns.{key}", "{key} is a limit hand, so the rules need a cap")
        if need := unmet_need(key, rules, rules.patterns):
            raise SettingError(f"patterns.{key}", "{key} needs {need}", need=need)


def _ranges(rules: Settings) -> Iterator[tuple[str, int, int, int]]:
    pay = rules.payments
    yield "sets", rules.sets, 4, 5
    yield "flowers", rules.flowers, 0, 8
    yield "minimum", rules.minimum, 0, MAX_VALUE
    yield "cap", rules.cap, 0, MAX_VALUE
    yield "limit", rules.limit, 0, 3 * 2**MAX_DOUBLINGS
    yield "payments.rate", pay.rate, 1, MAX_VALUE
    for key in ("dealer_times", "discarder_multiplier"):
        yield f"payments.{key}", getattr(pay, key), 1, MAX_MULTIPLIER
    for key in ("concealed_self_draw_ante", "dealer_units", "streak_units", "streak_cap"):
        yield f"payments.{key}", getattr(pay, key), 0, MAX_VALUE
    for key in ("claimed_kong", "concealed_kong", "added_kong"):
        yield f"payments.{key}", getattr(pay, key), 0, MAX_VALUE
    for payer in PAYERS:
        yield f"payments.{payer}.ante", getattr(pay, payer).ante, 0, MAX_VALUE
        yield f"payments.{payer}.times", getattr(pay, payer).times, 0, MAX_MULTIPLIER // 10
    yield "play.dead_wall", rules.play.dead_wall, 0, MAX_DEAD_WALL
    yield "play.declaration_needs_wall", rules.play.declaration_needs_wall, 0, MAX_DEAD_WALL
    yield "play.rounds", rules.play.rounds, 0, MAX_ROUNDS
    for foul in rules.fouls.__slots__:
        penalty = getattr(rules.fouls, foul)
        if penalty.to_each != "limit":
            yield f"fouls.{foul}.to_each", penalty.to_each, 0, MAX_PENALTY
        elif not rules.cap and not rules.limit:
            raise SettingError(
                f"fouls.{foul}.to_each", "{key} is the limit, so the rules need a cap"
            )
        yield f"fouls.{foul}.to_nobody", penalty.to_nobody, 0, MAX_PENALTY
        most = MAX_VALUE if pay.units == "linear" else MAX_DOUBLINGS
        yield f"fouls.{foul}.as_total", penalty.as_total, 0, most
    for key, rule in rules.patterns.items():
        yield f"patterns.{key}", rule.points, 0, MAX_VALUE
