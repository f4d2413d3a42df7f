"""Three depths by four augmentations, each trained alike and then set against three `random`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from tingpai.arena.run import run_arena
from tingpai.arena.standings import Interval
from tingpai.learn.imitation.dataset import Dataset
from tingpai.learn.imitation.recipe import DEPTHS, Recipe
from tingpai.learn.imitation.training import train
from tingpai.nets.symmetries import AUGMENTATIONS

CELLS = tuple(product(DEPTHS, AUGMENTATIONS))


@dataclass(frozen=True, slots=True)
class Outcome:
    depth: int
    augment: str
    accuracy: float | None  # on the games held out
    games: int
    win_rate: float
    win_rate_ci95: Interval | None
    mean: float
    ci95: Interval | None


def run_experiment(
    data: Dataset,
    out: Path,
    recipe: Recipe,
    walls: int,
    *,
    workers: int | None = None,
    ray: str | bool = False,
    device: str | None = None,
    progress: Callable[[float], object] = float,
) -> Iterator[Outcome]:
    """Every network takes the same number of steps, and plays the same walls.

    `progress` is told how many networks are done, with the fraction of the one in hand.
    """
    for done, (depth, augment) in enumerate(CELLS):

        def advance(seen: int, total: int, done: int = done) -> None:
            progress(done + seen / total)

        folder = out / f"resnet{depth}-{augment}"
        own = replace(recipe, depth=depth, augment=augment)
        trained = train(data, folder, own, device=device, threads=workers, progress=advance)
        match = run_arena(
            [trained.bot, "random", "random", "random"],
            walls,
            rules=data.manifest.rules[0],
            seed=recipe.seed,
            workers=workers,
            ray=ray,
            out=folder / "arena",
            records=False,
        )
        player = match.players[0]
        yield Outcome(
            depth,
            augment,
            trained.validation.accuracy if trained.validation else None,
            match.games,
            player.win_rate,
            player.win_rate_ci95,
            player.mean,
            player.ci95,
        )
