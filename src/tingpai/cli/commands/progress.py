"""`tingpai progress`."""

from typing import Annotated

from typer import Argument, Option

from tingpai.cli import options
from tingpai.errors import TingpaiError
from tingpai.messages import listed

EXAMPLES = (
    "tingpai progress",
    "tingpai progress downloads/tziakcha --player 小明 --lang zh",
)
_NAMES_SHOWN = 8


def command(
    files: Annotated[
        list[str] | None,
        Argument(metavar="[FILE...]", help="Records or folders. Default: all your games here."),
    ] = None,
    player: options.PlayerOption = None,
    family: Annotated[
        str | None,
        Option("--family", metavar="NAME", help="Of rules, such as mcr. Default: the most played."),
    ] = None,
    workers: options.WorkersOption = None,
    lang: options.LangOption = "en",
    as_json: options.JsonOption = False,
) -> None:
    """Show your rating over time, where you lose most, and which habits cost it.

    Each hand is reviewed once and remembered, so only new games take time.
    """
    from tingpai.answers.progress import own_hands, progress_document
    from tingpai.cli.library import Shelved, review_showing
    from tingpai.cli.output import print_json
    from tingpai.locales.languages import language
    from tingpai.records.saved import PERSON

    lang, shelved = language(lang), Shelved(files, False)
    counts = shelved.library.players()
    (first, most), (_, second) = [*counts.most_common(2), ("", 0), ("", 0)][:2]
    name = player or (PERSON if PERSON in counts else first if most > second else "")
    if name not in counts:
        names = listed([name for name, _ in counts.most_common(_NAMES_SHOWN)])
        if not counts:
            shelved.exit_if_any_failed()
            raise TingpaiError("these records hold no finished hand that names its players")
        raise TingpaiError("say who you are with --player; these hands have {names}", names=names)
    families = own_hands(shelved.library.played, {name, PERSON})
    if family is not None and family not in families:
        raise TingpaiError("--family is one of {choices} here", choices=listed(families))
    played = families[family] if family else next(iter(families.values()))
    review_showing(shelved.library, played, workers)
    report = progress_document(played, lang)
    if report is None:
        raise TingpaiError("{player} has no decision in these hands", player=name)
    if as_json:
        print_json({"player": name, "families": list(families), **report})
    else:
        from tingpai.cli.display.progress import show_progress

        show_progress(report, name, [each for each in families if each != report["family"]], lang)
    shelved.exit_if_any_failed()
