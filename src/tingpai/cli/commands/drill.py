"""`tingpai drill`."""

import random
from typing import Annotated

from typer import Argument, Option

from tingpai.cli import options
from tingpai.errors import TingpaiError
from tingpai.tiles import Seat

EXAMPLES = (
    "tingpai drill",
    "tingpai drill waits --count 20 --rules hk --lang zh-HK",
    "tingpai drill mistakes",
    "tingpai drill mistakes match.json --seat W",
)


def command(
    kind: Annotated[
        str | None,
        Argument(
            metavar="[KIND]",
            help="discard, waits, score, claims, defence, fan, classes or mistakes. "
            "Default: the first three.",
        ),
    ] = None,
    files: Annotated[
        list[str] | None,
        Argument(
            metavar="[FILE...]", help="For mistakes. Default: the games that you played here."
        ),
    ] = None,
    count: Annotated[int, Option("--count", metavar="N", min=1, help="How many exercises.")] = 10,
    seed: Annotated[
        int | None, Option("--seed", metavar="N", help="The same seed gives the same exercises.")
    ] = None,
    seat: Annotated[
        str | None, Option("--seat", metavar="WIND", help="For mistakes: only this seat's.")
    ] = None,
    player: options.PlayerOption = None,
    every: Annotated[
        bool, Option("--all", help="For mistakes: those that are not due yet too.")
    ] = False,
    rules: options.PlayerRulesOption = "mcr",
    notation: options.NotationOption = None,
    lang: options.LangOption = "en",
    style: options.StyleOption = "standard",
) -> None:
    """Practise discards, claims, defence, waits and scoring, or your own mistakes.

    The answer, and the reason for it, come after your choice.
    """
    from tingpai.cli.display.screen import Screen
    from tingpai.cli.play.quiz import Quiz
    from tingpai.coach.drill_making import make_drill
    from tingpai.coach.drills import DRILL_KINDS, drill_kind
    from tingpai.notation import read_tiles
    from tingpai.rules.loading import load_rules

    read_tiles("1m", notation)
    screen = Screen(lang, style)
    screen.tiles(())
    if kind == "mistakes":
        from tingpai.cli.play.mistakes import practise_mistakes

        only = None if seat is None else Seat.parse(seat)
        practise_mistakes(screen, notation, files, player, only, count, every)
        return
    seed = random.randrange(1_000_000) if seed is None else seed
    kinds = DRILL_KINDS[:3] if kind is None else (drill_kind(kind, "mistakes"),)
    if files or seat or player:
        raise TingpaiError("files, --seat and --player are for `tingpai drill mistakes`")
    rule_set = load_rules(rules)
    screen.print(screen.say("drill.welcome", seed=seed))
    made = (make_drill(kinds[n % len(kinds)], rule_set, seed * 1000 + n) for n in range(count))
    Quiz(screen, notation).run(made, count)
