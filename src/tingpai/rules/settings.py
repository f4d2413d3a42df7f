"""The settings of a rule set, as frozen values. Their fields are the keys of a rule file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from tingpai.pickling import may_grow

Units = Literal["linear", "full-spicy", "half-spicy", "banded"]
Liability = Literal["twelve-tiles", "third-dragon", "nine-tiles", "end-of-wall"]
Default = TypeVar("Default")


def _rare(default: Default) -> Default:
    """It is written out only when changed, so rules that lack it are stored as they always were."""
    return field(default=default, metadata={"rare": True})


@dataclass(frozen=True, slots=True)
class PatternRule:
    points: int = 0
    excludes: tuple[str, ...] = ()
    bonus: bool = False  # paid, but not counted toward the minimum
    limit: bool = False  # worth the cap, with nothing added


@dataclass(frozen=True, slots=True)
class ScoringRules:
    four_alike_as_two_pairs: bool = False
    all_chows_wind_pair: Literal["any", "not-own", "none"] = "any"
    all_chows_dragon_pair: bool = True
    all_chows_needs_open_wait: bool = False
    all_chows_self_drawn: bool = True
    all_chows_concealed: bool = True
    all_chows_with_flowers: bool = True
    concealed_kong_opens_hand: bool = False
    nine_gates_nine_sided: Literal["always", "on-discard", "never"] = "always"
    flower_replacement_as_kong: bool = False
    earthly_hand: Literal["first-draw", "first-discard"] = "first-draw"
    flower_wins: Literal["instant", "added"] = "instant"


@dataclass(frozen=True, slots=True)
class Share:
    """One payer owes `ante` plus `times` the units of the win."""

    ante: int = 0
    times: int = 0


@may_grow
@dataclass(frozen=True, slots=True)
class PaymentRules:
    units: Units = "linear"
    rate: int = 1
    discarder: Share = Share()
    bystander: Share = Share()
    self_draw: Share = Share()
    concealed_self_draw_ante: int = 0  # on top of the ante of any self-draw
    discarder_pays_all: bool = False
    discarder_multiplier: int = 1  # on the whole of the discarder's share, ante included
    robbed_kong: Literal["discard", "self-draw"] = "discard"  # its maker pays a self-draw for all
    dealer_times: int = 1
    dealer_units: int = 0
    streak_units: int = 0
    streak_cap: int = 0  # the most repeats that are paid for; 0 for no end
    liability: tuple[Liability, ...] = ()
    # In place of the shares: what each payer owes for each total, from the minimum to the cap.
    discarder_table: tuple[int, ...] = ()
    bystander_table: tuple[int, ...] = ()
    self_draw_table: tuple[int, ...] = ()
    # Paid at once, and multiplied by the rate.
    claimed_kong: int = _rare(0)  # by the discarder
    concealed_kong: int = _rare(0)  # by each player still in
    added_kong: int = _rare(0)  # the same, if the tile was just drawn
    kongs_returned: bool = _rare(False)  # by one who then deals in, fouls, or ends not ready
    ready_check: bool = _rare(False)  # when the wall ends, those not ready pay those who are


@may_grow
@dataclass(frozen=True, slots=True)
class PlayRules:
    wall: Literal["shared", "per-seat"] = "shared"
    dice: bool = False  # whether two dice choose where the wall is broken
    dead_wall: int = 0  # the hand is drawn when this many tiles remain
    chow_claims: bool = True
    kong_from_left: bool = True
    discard_after_claim: Literal["any", "not-same-tile", "not-either-end"] = "any"
    win_after_claimed_kong: bool = True
    orphans_rob_concealed_kong: bool = False
    ready_declaration: bool = False
    declaration_needs_wall: int = 4
    passed_win: bool = False  # whether declining a win bars the next one
    sacred_discard: Literal["none", "same-tile", "any-wait"] = "none"
    winners: Literal["first", "all", "first-or-three"] = "first"
    dealer_stays: Literal["never", "win", "win-or-draw"] = "never"
    rounds: int = 4  # 0 for a match of one hand, whose round wind is drawn by lot
    # Who opens each round as East to North, the first hand's players being A to D. It repeats.
    seating: tuple[str, ...] = ()
    table_points: tuple[int, ...] = ()  # for the first to the last of a match
    wins_to_end: Literal[1, 2, 3] = _rare(1)  # until then, each winner leaves and the rest play on
    missing_suit: bool = _rare(False)  # each names a suit, discards it first and wins without it
    exchange: Literal["none", "right", "across", "left", "by-lot"] = _rare("none")
    passed_win_bars: Literal["any-win", "no-higher"] = _rare("any-win")
    replacement: Literal["back", "front"] = _rare("back")
    pung_last_discard: bool = _rare(False)
    concealed_kong_shown: bool = _rare(False)
    winner_deals: bool = _rare(False)  # the next hand, in place of the deal moving on


@dataclass(frozen=True, slots=True)
class Penalty:
    sequel: Literal["end", "dead-hand", "sit-out"] = "end"
    to_each: int | Literal["limit"] = 0  # paid to each opponent
    as_total: int = 0  # each opponent is paid as for dealing in to a hand with this total
    to_nobody: int = 0


@dataclass(frozen=True, slots=True)
class FoulRules:
    false_win: Penalty = Penalty(to_each=10)  # under the minimum, or on the wrong tile
    false_win_not_ready: Penalty = Penalty(to_each=10)
    illegal_move: Penalty = Penalty(to_each=10)
    forfeit: Penalty = Penalty(to_each=10)  # a program that crashes or runs out of time


@dataclass(frozen=True, slots=True, repr=False)
class Settings:
    """Everything that one table's rules decide, before it is checked and compiled."""

    name: str
    family: str  # whose words name the patterns
    patterns: Mapping[str, PatternRule] = field(hash=False)
    suits: Literal["mps", "mp"] = "mps"
    flowers: Literal[0, 4, 8] = 8
    sets: Literal[4, 5] = 4
    minimum: int = 0
    cap: int = 0  # 0 for none
    limit: int = 0  # the units of a limit hand; 0 to pay it as the cap
    scoring: ScoringRules = ScoringRules()
    payments: PaymentRules = PaymentRules()
    play: PlayRules = PlayRules()
    fouls: FoulRules = FoulRules()
    honours: bool = _rare(True)

    @property
    def hand_size(self) -> int:
        """The tiles of a waiting hand, a kong counted as three."""
        return 3 * self.sets + 1

    @property
    def pays_in_play(self) -> bool:
        """Whether points can move other than at the one win that ends a hand."""
        pay = self.payments
        kongs = pay.claimed_kong + pay.concealed_kong + pay.added_kong
        return self.play.wins_to_end > 1 or pay.ready_check or kongs > 0
