"""`tingpai review`."""

from collections import defaultdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tingpai.cli import options
from tingpai.cli.output import print_json, printable
from tingpai.cli.overwriting import check_apart
from tingpai.errors import TingpaiError
from tingpai.tiles import Seat

EXAMPLES = (
    "tingpai review game.jsonl --seat S",
    "tingpai review match.json --html review.html --lang zh",
    "tingpai review runs/first/records --summary",
)


def command(
    files: Annotated[
        list[str] | None,
        Argument(metavar="[FILE...]", help="Records in any format. Default: your last game here."),
    ] = None,
    seat: Annotated[
        str | None, Option("--seat", metavar="WIND", help="Only this seat: E, S, W or N.")
    ] = None,
    player: options.PlayerOption = None,
    hand: Annotated[
        int | None, Option("--hand", metavar="N", help="Only the Nth hand, counting from 1.")
    ] = None,
    details: Annotated[
        bool, Option("--details", help="Show every decision; in JSON, every choice too.")
    ] = False,
    summary: Annotated[
        bool, Option("--summary", help="Show only each player's rating over all the hands.")
    ] = False,
    html: Annotated[
        Path | None, Option("--html", metavar="FILE", help="Write one self-contained web page.")
    ] = None,
    rules: options.RecordRulesOption = None,
    lang: options.LangOption = "en",
    style: options.StyleOption = "standard",
    as_json: options.JsonOption = False,
) -> None:
    """Find the mistakes in recorded hands, and say what was better.

    Every decision is priced against master's choice, in expected points, on what the player could
    see. Moves that are nearly as good as the best are not called mistakes.
    """
    from tingpai.answers.review import PlacedReview, review_document
    from tingpai.cli.display.review import show_overall, show_review
    from tingpai.cli.display.screen import Screen
    from tingpai.cli.hands import HandFiles
    from tingpai.coach.reviewing import Tally, review, seats_of
    from tingpai.records.saved import saved_games

    files = files or [str(path) for path in saved_games()[:1]]
    if not files:
        raise TingpaiError("name a record: you have finished no game of `tingpai play` or `serve`")
    if summary and (as_json or details):
        raise TingpaiError("--summary goes with neither --json nor --details")
    only = None if seat is None else Seat.parse(seat)
    screen = Screen(lang, style)
    screen.tiles(())  # A wrong style should fail before any reading.
    found = HandFiles(files, rules, as_json, hand)
    page = None
    if html:
        from tingpai.coach.page import ReviewPage

        check_apart([html], files, rules)
        page = ReviewPage(screen.lang)
    tallies: dict[str, Tally] = defaultdict(Tally)
    count = 0
    for number, entry in found:
        if not (seats := seats_of(entry.record, player, only)):
            continue
        count += 1
        result = review(entry.record, seats)
        title = entry.record.name or screen.say(
            "replay.place", file=Path(entry.file).name, line=entry.line
        )
        for each in result.seats:
            own = [verdict for verdict in result.decisions if verdict.seat is each.seat]
            tallies[each.player or screen.seat(each.seat)].add(own)
        if page:
            page.add(result, title)
        if as_json:
            document = review_document(result, screen.lang, details)
            print_json(PlacedReview(number=number, file=entry.file, line=entry.line, **document))
        elif not (summary or page):
            show_review(screen, result, title, details)
    if player and not count and not found.failures:
        raise TingpaiError("nobody named {player!r} plays in these hands", player=player)
    if tallies and not as_json:
        if count > 1 or summary or page:
            show_overall(screen, count, tallies)
        screen.note(screen.say("review.note"))
    if page and html and count:
        page.write(html)
        if not as_json:
            print(printable(screen.say("review.saved", path=html)))
    found.exit_if_any_failed()
