"""`tingpai replay`."""

from itertools import chain, islice
from typing import Annotated

from typer import Option

from tingpai.cli import options
from tingpai.cli.output import print_json
from tingpai.errors import TingpaiError
from tingpai.locales.languages import language
from tingpai.notation import write_tiles

EXAMPLES = (
    "tingpai replay match.json",
    "tingpai replay data.txt --hand 7 --lang zh",
    "tingpai replay games.zip logs/ --summary",
    "tingpai replay games.jsonl.gz --json",
)


def command(
    files: options.RecordFiles,
    hand: Annotated[
        int | None, Option("--hand", metavar="N", help="Only the Nth hand, counting from 1.")
    ] = None,
    moves: Annotated[bool, Option("--moves", help="Show every hand move by move.")] = False,
    summary: Annotated[bool, Option("--summary", help="Show a line for each hand.")] = False,
    rules: options.RecordRulesOption = None,
    lang: options.LangOption = "en",
    style: options.StyleOption = "standard",
    as_json: options.JsonOption = False,
) -> None:
    """Judge recorded hands again, and show them.

    It reads native records, Botzone match logs, IJCAI text and the human games of the 2020
    contest. One hand is shown move by move, and several get a line each. A bad hand is reported
    with its file and line, and the rest go on.
    """
    from tingpai.cli.hands import HandFiles

    if moves + summary + as_json > 1:
        raise TingpaiError("give only one of --moves, --summary and --json")
    lang = language(lang)
    write_tiles([], style)  # A wrong style should fail before any reading.
    found = HandFiles(files, rules, as_json, hand)
    hands = iter(found)
    if as_json:
        from tingpai.answers.replay import replay_document

        for number, entry in hands:
            print_json(replay_document(number, entry, lang))
    else:
        from tingpai.cli.display.replay import show_hand, show_summary
        from tingpai.cli.display.screen import Screen

        screen = Screen(lang, style)
        first = [] if moves or summary else list(islice(hands, 2))
        if summary or len(first) > 1:
            show_summary(screen, chain(first, hands), hint=not summary)
        else:
            for count, (_, entry) in enumerate(chain(first, hands)):
                if count:
                    screen.print()
                show_hand(screen, entry)
    found.exit_if_any_failed()
