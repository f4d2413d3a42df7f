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
            metavar="[KIND]", help="discard, waits, score or mistakes. Default: the first three."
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
    rules: options.PlayerRulesOption = "mcr",
    notation: options.NotationOption = None,
    lang: options.LangOption = "en",
    style: options.StyleOption = "standard",
) -> None:
    """Practise discards, reading waits and scoring, or your own mistakes.

    The answer, and the reason for it, come after your choice.
    """
    from tingpai.cli.display.screen import Screen
    from tingpai.cli.hands import HandFiles
    from tingpai.cli.play.quiz import Quiz
    from tingpai.coach.drills import DRILL_KINDS, drill_kind, make_drill, mistake_drills
    from tingpai.notation import read_tiles
    from tingpai.records.saved import PERSON, saved_games
    from tingpai.rules.loading import load_rules

    read_tiles("1m", notation)
    screen = Screen(lang, style)
    screen.tiles(())
    seed = random.randrange(1_000_000) if seed is None else seed
    quiz = Quiz(screen, notation)
    if kind != "mistakes":
        kinds = DRILL_KINDS if kind is None else (drill_kind(kind, "mistakes"),)
        if files or seat or player:
            raise TingpaiError("files, --seat and --player are for `tingpai drill mistakes`")
        rule_set = load_rules(rules)
        screen.print(screen.say("drill.welcome", seed=seed))
        made = (make_drill(kinds[n % len(kinds)], rule_set, seed * 1000 + n) for n in range(count))
        quiz.run(made, count)
        return
    own = [str(path) for path in saved_games()]
    if not (files or own):
        raise TingpaiError("you have played no game here yet; give a record, or try `tingpai play`")
    found = HandFiles(files or own, None, False)
    records = [entry.record for _, entry in found]
    if player is None and seat is None and any(PERSON in record.players for record in records):
        player = PERSON
    drills = mistake_drills(records, player, None if seat is None else Seat.parse(seat))[:count]
    if drills:
        screen.print(screen.say("drill.welcome-back"))
        quiz.run(drills, len(drills))
    elif records:
        screen.print(screen.say("drill.no-mistakes"))
    found.exit_if_any_failed()
