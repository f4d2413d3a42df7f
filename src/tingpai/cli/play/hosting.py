"""Takes the person at the keyboard through a sitting, and saves its record as it goes."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir

from tingpai.app.sitting import Sitting
from tingpai.bots.base import Bot
from tingpai.cli.display.screen import Screen
from tingpai.cli.output import print_error, printable
from tingpai.cli.play.endings import show_ending, show_standings
from tingpai.cli.play.keyboard import Leaving
from tingpai.cli.play.person import Person
from tingpai.errors import TingpaiError
from tingpai.records.saved import games_folder
from tingpai.records.writing import write_records


class Host:
    def __init__(
        self, sitting: Sitting, screen: Screen, notation: str | None, path: Path | None
    ) -> None:
        self._sitting = sitting
        self._screen = screen
        self._person = Person(screen, notation, self._save)
        self._path = path or _new_path(games_folder())
        if path is not None:
            if path.is_file() and path.stat().st_size:
                raise TingpaiError("{path} exists already; give --out a new name", path=path)
            write_records(path, sitting.records())

    def play(self, bots: Sequence[Bot]) -> None:
        """However it ends, the record is saved."""
        try:
            self._play_hands(bots)
        except Leaving as leaving:
            if leaving.__cause__:
                raise leaving.__cause__ from None
        except KeyboardInterrupt:
            print()
            raise
        finally:
            if self._save():
                print("\n" + printable(self._screen.say("play.saved", path=self._path)))

    def _play_hands(self, bots: Sequence[Bot]) -> None:
        sitting, screen, person = self._sitting, self._screen, self._person
        while True:
            person.sit_down(sitting.company)
            sitting.play_out([person, *bots])
            game, view = sitting.game, sitting.view
            assert game.result is not None
            person.catch_up(view)
            show_ending(screen, view, sitting.company, game.result, game.wins)
            if sitting.is_over:
                break
            person.wait_for_next_hand()
            sitting.next_hand()
            if sitting.has_changed_seats:
                screen.heading(screen.say("match.new-seats", seat=screen.seat(sitting.seat)))
        if sitting.company.hand_number > 1:
            show_standings(screen, sitting)

    def _save(self) -> bool:
        """If the usual place fails, the record moves to the temporary folder."""
        for last_resort in (False, True):
            if last_resort:
                self._path = _new_path(Path(gettempdir()), "tingpai-")
            try:
                write_records(self._path, self._sitting.records())
            except TingpaiError as error:
                print_error(error)
            else:
                return True
        return False


def _new_path(folder: Path, prefix: str = "") -> Path:
    with suppress(OSError):  # Writing there will say what is wrong.
        folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{prefix}{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}.jsonl"
