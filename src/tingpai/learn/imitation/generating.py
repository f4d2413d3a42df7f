"""Records of games between bots, in shards that each have their own seed."""

from __future__ import annotations

import gzip
import os
import random
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from tingpai.arena.duplicate import Schedule, holds_games, new_bots, seed_shared_generators
from tingpai.bots.base import Entrant, one_or_more
from tingpai.bots.runner import play_game
from tingpai.errors import TingpaiError
from tingpai.files import atomic_file, blaming
from tingpai.jobs.folders import Job, claim_folder
from tingpai.jobs.shards import finish_shards
from tingpai.messages import Message
from tingpai.records.native import hand_text
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules
from tingpai.rules.plain_data import hand_rules_table
from tingpai.table.game import Game
from tingpai.tiles import SEATS

GAMES_A_SHARD = 100
MAX_GAMES = 99_999_999
_SHARDS = "games-*.jsonl.gz"
# Readers of records pass over hidden files, so the folder can be read as it is.
_JOB = Job(
    Message("selfplay"), "tingpai-selfplay 1", lambda out: any(out.glob(_SHARDS)), ".settings.json"
)


def selfplay(
    out: str | os.PathLike[str],
    games: int,
    *,
    bots: Entrant | Sequence[Entrant] = ("search",),
    rules: AnyRules = "botzone",
    seed: int = 0,
    workers: int | None = None,
    ray: str | bool = False,
    progress: Callable[[int], object] | None = None,
) -> list[Path]:
    """Fill a folder with native records, and list its files. A later call resumes, or adds games.

    `bots` are one for all seats, or four, which move on a seat with each game. The other options
    are those of `run_arena`, whose walls these games never share.
    """
    entrants = one_or_more(bots)
    if len(entrants) not in (1, len(SEATS)):
        raise TingpaiError(
            "give one bot for all the seats, or four, not {count}", count=len(entrants)
        )
    if not 1 <= games <= MAX_GAMES:
        raise TingpaiError(
            "the number of games must be from 1 to {most:,}, not {games}",
            most=MAX_GAMES,
            games=games,
        )
    schedule = Schedule(entrants * (len(SEATS) // len(entrants)), load_rules(rules), seed)
    settings = {"bots": schedule.names, "seed": seed, "rules": hand_rules_table(schedule.rules)}
    folder = Path(out)
    spans = {
        first: range(first, min(first + GAMES_A_SHARD, games + 1))
        for first in range(1, games + 1, GAMES_A_SHARD)
    }
    with claim_folder(folder, _JOB, settings):
        kept = _longest_spans(folder)
        # The folder is read as a whole, so damage past the last game that is asked for counts too.
        wanted = spans | {n: span for n, span in kept.items() if len(span) >= len(spans.get(n, ()))}
        due = [
            span
            for span in wanted.values()
            if not holds_games(_file(folder, span), [f"game {number}" for number in span])
        ]
        done = games - sum(len(spans.get(span.start, ())) for span in due)
        if progress:
            progress(done)
        with closing(finish_shards(partial(_play, schedule), due, workers, ray)) as finished:
            for index, packed in finished:
                with atomic_file(_file(folder, due[index])) as file:
                    file.write(packed)
                done += len(spans.get(due[index].start, ()))
                if progress:
                    progress(done)
        _longest_spans(folder)
    return [_file(folder, wanted[first]) for first in spans]


def _file(folder: Path, span: range) -> Path:
    return folder / _SHARDS.replace("*", f"{span[0]:08}-{span[-1]:08}")


def _longest_spans(folder: Path) -> dict[int, range]:
    """By first game. A short last shard is removed once a longer one repeats its games."""
    kept: dict[int, range] = {}
    with blaming(folder):
        for path in sorted(folder.glob(_SHARDS.replace("*", "-".join(["[0-9]" * 8] * 2)))):
            first, last = map(int, path.name.split(".")[0].split("-")[1:])
            if 0 <= last - first < GAMES_A_SHARD:
                if first in kept:
                    _file(folder, kept[first]).unlink()
                kept[first] = range(first, last + 1)
    return kept


def _play(schedule: Schedule, span: range) -> bytes:
    texts = []
    with new_bots(schedule) as bots:
        for number in span:
            generator = random.Random(f"selfplay {schedule.seed} {number}")
            game = Game(schedule.rules, generator.getrandbits(64), round=generator.choice(SEATS))
            luck = generator.getrandbits(28)
            seed_shared_generators(luck)
            seating = schedule.seatings[(number - 1) % len(SEATS)]
            record = play_game(game, [bots[player] for player in seating], luck).record
            players = tuple(schedule.names[player] for player in seating)
            texts.append(hand_text(replace(record, players=players, name=f"game {number}")))
    return gzip.compress("".join(texts).encode(), 6, mtime=0)
