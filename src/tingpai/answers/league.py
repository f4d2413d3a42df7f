"""A league's table, and a profile of each of its bots."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from typing_extensions import TypedDict

from tingpai.arena.duplicate import ROTATIONS
from tingpai.arena.league import League, Pairing, Trial, ratings
from tingpai.coach.progress.library import Played
from tingpai.locales.names import pattern_name

_PATTERNS_NAMED = 5
_POSITIONS_NAMED = 3


class PatternShare(TypedDict):
    key: str
    name: str
    share: float  # of the bot's wins


class CostlyPosition(TypedDict):
    """`tingpai advise --record FILE --hand HAND --move MOVE --seat SEAT` shows it."""

    file: str
    hand: int
    move: int
    seat: str
    loss: float
    habit: str


class BotProfile(TypedDict):
    name: str
    rating: float
    ci95: list[float] | None
    games: int
    win_rate: float
    deal_in_rate: float
    win_turn: float | None  # its mean count of discards before a win
    fouls: int
    patterns: list[PatternShare]
    reviewed_hands: int
    worst: list[CostlyPosition]


class LeagueDocument(TypedDict):
    rules: str
    seed: int
    bots: list[BotProfile]  # the best first
    leads: list[dict[str, Any]]
    test: dict[str, Any] | None


def league_document(
    league: League,
    bots: Sequence[str],
    pairings: Sequence[Pairing],
    reviewed: Sequence[Played],
    trial: Trial | None,
    lang: str,
) -> LeagueDocument:
    profiles: list[BotProfile] = []
    for name, rating in ratings(bots, pairings).items():
        tallies = [
            tally
            for pairing in pairings
            for wall in pairing.walls
            for player, tally in enumerate(wall.tallies)
            if pairing.bots[player // 2] == name
        ]
        games, wins = len(tallies) * len(ROTATIONS), sum(tally.wins for tally in tallies)
        patterns = Counter(key for tally in tallies for key in tally.patterns)
        own = [each for each in reviewed if each.player == name]
        profiles.append(
            {
                "name": name,
                "rating": rating.points,
                "ci95": list(rating.ci95) if rating.ci95 else None,
                "games": games,
                "win_rate": wins / games,
                "deal_in_rate": sum(tally.deal_ins for tally in tallies) / games,
                "win_turn": sum(tally.win_turns for tally in tallies) / wins if wins else None,
                "fouls": sum(len(tally.fouls) for tally in tallies),
                "patterns": [
                    {
                        "key": k,
                        "name": pattern_name(k, league.rules.family, lang),
                        "share": n / wins,
                    }
                    for k, n in patterns.most_common(_PATTERNS_NAMED)
                ],
                "reviewed_hands": len(own),
                "worst": _costliest(own),
            }
        )
    return {
        "rules": league.rules.name,
        "seed": league.seed,
        "bots": profiles,
        "leads": [asdict(pairing.lead()) for pairing in pairings],
        "test": asdict(trial) if trial else None,
    }


def _costliest(played: Sequence[Played]) -> list[CostlyPosition]:
    faults = [(fault, each) for each in played if each.digest for fault in each.digest["mistakes"]]
    faults.sort(key=lambda pair: -pair[0]["points"])
    return [
        {
            "file": str(each.source.path),
            "hand": each.place + 1,
            "move": fault["move"],
            "seat": str(each.seat),
            "loss": fault["points"],
            "habit": fault["habit"],
        }
        for fault, each in faults[:_POSITIONS_NAMED]
    ]
