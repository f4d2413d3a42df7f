"""The person's progress, and their mistakes as exercises. Each call reviews a few more hands."""

from typing import Annotated, NamedTuple

from annotated_types import MaxLen
from typing_extensions import TypedDict

from tingpai.answers.progress import ProgressDocument, own_hands, progress_document
from tingpai.app.calls import Calls, Language, Word, encodable
from tingpai.app.folders import MissingError
from tingpai.app.store import Store
from tingpai.coach.drills import Drill
from tingpai.coach.progress.library import Library, Played
from tingpai.coach.progress.mistakes import drill_of, worst_first
from tingpai.coach.schedule import Schedule
from tingpai.locales.translation import translate
from tingpai.records.drafts import RecordError
from tingpai.records.saved import PERSON

MistakeKey = Annotated[str, MaxLen(20)]
_HANDS_A_CALL = 32
_HANDS_SEARCHED = 100  # for a mistake whose review is no longer cached
_NAMES_OFFERED = 30
_ERRORS_SHOWN = 5


class PlayerCount(TypedDict):
    name: str
    hands: int


class ProgressState(TypedDict):
    """Ask again while hands are `pending`. `players` are the names in the uploads."""

    players: list[PlayerCount]
    families: list[str]
    hands: int
    pending: int
    mistakes_due: int
    errors: list[str]
    report: ProgressDocument | None


class Progress(Calls):
    def show_progress(
        self, player: Word = "", family: Word = "", lang: Language = "en"
    ) -> ProgressState:
        """Over your own games, and the uploads in which you are `player`."""
        errors: list[RecordError] = []
        library = _library(self._store, errors)
        families = own_hands(library.played, {PERSON, player or PERSON})
        played = families.get(family) or next(iter(families.values()), [])
        _review_latest(library, [each for each in played if not each.digest])
        mistakes = worst_first(each for hands in families.values() for each in hands)
        names = library.players(set(self._store.upload_files())).most_common(_NAMES_OFFERED)
        return {
            "players": [
                {"name": encodable(n), "hands": count} for n, count in names if n != PERSON
            ],
            "families": list(families),
            "hands": len(played),
            "pending": sum(not each.digest for each in played),
            "mistakes_due": len(schedule_of(self._store).queue(mistakes)),
            "errors": [encodable(translate(error, lang)) for error in errors[:_ERRORS_SHOWN]],
            "report": progress_document(played, lang),
        }


class Posed(NamedTuple):
    drill: Drill
    following: str | None = None  # the key of the next mistake
    left: int = 0  # of those due, this one included


def find_mistake(store: Store, player: str, place: int, key: str | None) -> Posed:
    """The one with this key, or else at this place among those due."""
    library = _library(store, [])
    played = [each for each in library.played if each.player in (PERSON, player or PERSON)]
    _review_latest(library, played)
    mistakes, schedule = worst_first(played), schedule_of(store)
    due = schedule.queue(mistakes)
    if key is None:
        if when := None if due else schedule.next_due(mistakes):
            date = when.astimezone().date().isoformat()
            raise MissingError("no mistake is due now; the next comes back on {date}", date=date)
        if not due:
            raise MissingError("your latest games hold no mistake to practise")
        key = due[place % len(due)]
    later = due[due.index(key) + 1 :] if key in due else due
    for each in [mistakes[key]] if key in mistakes else played[::-1][:_HANDS_SEARCHED]:
        if drill := drill_of(each, key):
            return Posed(drill, next(iter(later), None), 1 + len(later))
    raise MissingError("this mistake is no longer in your latest games")


def schedule_of(store: Store) -> Schedule:
    return Schedule(store.folder / "practice")


def _library(store: Store, errors: list[RecordError]) -> Library:
    return Library(
        [*store.record_files(), *store.upload_files()], store.folder / "reviews", errors.append
    )


def _review_latest(library: Library, played: list[Played]) -> None:
    for _ in library.review(played[-_HANDS_A_CALL:]):
        pass
