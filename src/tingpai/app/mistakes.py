"""The person's own mistakes. Their order changes as hands end, so each has a key that does not."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Annotated

from annotated_types import MaxLen

from tingpai.app.folders import MissingError
from tingpai.app.reviews import hands_of
from tingpai.app.store import Store
from tingpai.coach.drills import ChoiceDrill, mistake_drills
from tingpai.errors import TingpaiError
from tingpai.records.saved import PERSON
from tingpai.table.decisions import decisions
from tingpai.table.game import View
from tingpai.table.record import Record

MistakeKey = Annotated[str, MaxLen(20)]
_RECENT_HANDS = 30
_HANDS_SEARCHED = 100  # for a question that was opened while its hand was recent


def mistake_key(view: View) -> str:
    position = f"{view.rules.name} {view.seat} {view.round} {view.hand} {view.events}"
    return hashlib.sha256(position.encode()).hexdigest()[:12]


def find_mistake(store: Store, place: int, key: str | None) -> tuple[ChoiceDrill, str | None]:
    """The one with this key, or else at this place among the worst; and the key of the next."""
    recent = _mistakes(tuple(islice(_own_hands(store), _RECENT_HANDS)))
    keys = list(recent)
    if key is None:
        if not keys:
            raise MissingError("your latest games hold no mistake to practise")
        key = keys[place % len(keys)]
    if key in recent:
        return recent[key], keys[(keys.index(key) + 1) % len(keys)]
    for hand in islice(_own_hands(store), _HANDS_SEARCHED):
        for made in decisions(hand):
            if mistake_key(made.view) == key:
                return ChoiceDrill(made.view, made.played), None
    raise MissingError("this mistake is no longer in your latest games")


def _own_hands(store: Store) -> Iterator[Record]:
    for name in store.record_names():
        with suppress(TingpaiError):  # The list of records says what is wrong with it.
            yield from (hand for hand in reversed(hands_of(store, name)) if PERSON in hand.players)


@lru_cache(maxsize=2)
def _mistakes(hands: tuple[Record, ...]) -> dict[str, ChoiceDrill]:
    return {mistake_key(drill.view): drill for drill in mistake_drills(hands, PERSON)}
