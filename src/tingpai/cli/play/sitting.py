"""One sitting: a hand or a match between a person and three bots, saved as it goes."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import gettempdir

from tingpai.bots.base import Bot
from tingpai.bots.runner import play_game
from tingpai.cli.display.screen import Screen
from tingpai.cli.output import print_error, printable
from tingpai.cli.play.board import Company
from tingpai.cli.play.endings import show_ending, show_standings
from tingpai.cli.play.keyboard import Leaving
from tingpai.cli.play.person import Person
from tingpai.errors import TingpaiError
from tingpai.records.saved import PERSON, games_folder
from tingpai.records.writing import write_records
from tingpai.table.match import Match
from tingpai.table.narration import actor_name
from tingpai.table.record import Record
from tingpai.tiles import SEATS, Seat


class Sitting:
    """The person is player number `place` of the match, and the bots follow at the first deal."""

    def __init__(
        self,
        match: Match,
        place: int,
        bots: Sequence[tuple[str, Bot]],
        screen: Screen,
        notation: str | None,
        path: Path | None,
    ) -> None:
        self._match = match
        self._place = place
        self._screen = screen
        self._person = Person(screen, notation, self._save)
        in_turn = [(PERSON, self._person), *bots]
        self._players = [in_turn[(player - place) % len(SEATS)] for player in range(len(SEATS))]
        self._hands: list[Company] = []
        self._path = path or _new_path(games_folder())
        self._begin_hand()
        if path is not None:
            if path.is_file() and path.stat().st_size:
                raise TingpaiError(f"{path} exists already; give --out a new name")
            write_records(path, self._records())

    def play(self, whole_match: bool, seed: int) -> None:
        """However it ends, the record is saved."""
        try:
            self._play_hands(whole_match, seed)
        except Leaving as leaving:
            if leaving.__cause__:
                raise leaving.__cause__ from None
        except KeyboardInterrupt:
            print()
            raise
        finally:
            if self._save():
                print("\n" + printable(self._screen.say("play.saved", path=self._path)))

    def _play_hands(self, whole_match: bool, seed: int) -> None:
        match = self._match
        while True:
            company = self._hands[-1]
            bots = [self._players[match.player_at(seat)][1] for seat in SEATS]
            game = play_game(match.game, bots, (seed + company.hand_number) % (1 << 28))
            view = game.view(match.seat_of(self._place))
            assert game.result is not None
            self._person.catch_up(view)
            show_ending(self._screen, view, company, game.result, game.wins)
            if not whole_match or match.is_over:
                break
            self._person.wait_for_next_hand()
            self._next_hand()
        if len(self._hands) > 1:
            show_standings(self._screen, view, company)
            self._show_table_points(view.seat)

    def _next_hand(self) -> None:
        match, screen = self._match, self._screen
        before = [match.player_at(seat) for seat in SEATS]
        match.next_hand()
        if [match.player_at(seat) for seat in SEATS] not in (before, before[1:] + before[:1]):
            seat = screen.seat(match.seat_of(self._place))
            screen.heading(screen.say("match.new-seats", seat=seat))
        self._begin_hand()

    def _show_table_points(self, own: Seat) -> None:
        match, screen = self._match, self._screen
        earned = [
            f"{actor_name(match.seat_of(player), own, screen.lang)} {round(points, 2):g}"
            for player, points in sorted(enumerate(match.table_points), key=lambda each: -each[1])
        ]
        if earned:
            screen.heading(screen.say("match.table-points"))
            screen.print(screen.say("separator").join(earned), indent=2)

    def _begin_hand(self) -> None:
        players = [self._match.player_at(seat) for seat in SEATS]
        names = tuple(self._players[player][0] for player in players)
        banked = tuple(self._match.scores[player] for player in players)
        self._hands.append(Company(len(self._hands) + 1, names, banked))
        self._person.sit_down(self._hands[-1])

    def _records(self) -> list[Record]:
        return [
            replace(record, players=hand.names, name=f"hand {hand.hand_number}")
            for record, hand in zip(self._match.records, self._hands, strict=False)
        ]

    def _save(self) -> bool:
        """If the usual place fails, the record moves to the temporary folder."""
        for last_resort in (False, True):
            if last_resort:
                self._path = _new_path(Path(gettempdir()), "tingpai-")
            try:
                write_records(self._path, self._records())
            except TingpaiError as error:
                print_error(error)
            else:
                return True
        return False


def _new_path(folder: Path, prefix: str = "") -> Path:
    with suppress(OSError):  # Writing there will say what is wrong.
        folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{prefix}{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}.jsonl"
