"""What the calls share."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal, NamedTuple, TypeVar

from annotated_types import Ge, Interval, MaxLen
from typing_extensions import TypedDict

from tingpai.app.store import Store
from tingpai.errors import TingpaiError
from tingpai.locales.translation import translate

_Told = TypeVar("_Told")
Language = Literal["en", "zh-Hans", "zh-Hant"]
Text = Annotated[str, MaxLen(2000)]
Word = Annotated[str, MaxLen(100)]
Seed = Annotated[int, Interval(ge=0, lt=1 << 53)]
Skip = Annotated[int, Ge(0)]
Limit = Annotated[int, Interval(ge=1, le=100)]


class Calls:
    def __init__(self, store: Store) -> None:
        self._store = store


class Download(NamedTuple):
    text: str
    name: str
    media_type: str = "application/octet-stream"


class Fault(TypedDict):
    """A file that cannot be used. A list has these if it is asked for the `faulty`."""

    id: str
    error: str


def fault(name: str, error: str | TingpaiError, lang: str) -> Fault:
    return {"id": encodable(name), "error": encodable(translate(error, lang))}


def listing(
    names: Iterable[str], describe: Callable[[str], _Told], lang: str
) -> list[_Told | Fault]:
    """A file that cannot be read does not hide the others."""
    found: list[_Told | Fault] = []
    for name in names:
        try:
            found.append(describe(name))
        except TingpaiError as error:
            found.append(fault(name, error, lang))
    return found


def encodable(text: str) -> str:
    """Records and file names may hold half a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def addressable(name: str) -> str:
    if name != encodable(name):
        raise TingpaiError("the name of the file {name} is not UTF-8; rename it", name=name)
    return name
