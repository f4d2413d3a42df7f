"""What the calls share."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal, NamedTuple, TypeVar

from annotated_types import Ge, Interval, MaxLen
from typing_extensions import TypedDict

from tingpai.app.folders import ConflictError, MissingError
from tingpai.app.store import Store
from tingpai.errors import TingpaiError
from tingpai.locales.translation import translate
from tingpai.messages import Message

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
    content: str | bytes
    name: str
    media_type: str = "application/octet-stream"

    @property
    def data(self) -> bytes:
        content = self.content
        return content if isinstance(content, bytes) else content.encode(errors="replace")


class Fault(TypedDict):
    """A file that cannot be used. A list has these if it is asked for the `faulty`."""

    id: str
    error: str


def fault(name: str, error: str | TingpaiError, lang: str) -> Fault:
    return {"id": encodable(name), "error": encodable(translate(error, lang))}


def most_bytes(path: str) -> int:
    """In the body of a request."""
    return {"/records": 20_000_000, "/backup": 50_000_000}.get(path, 100_000)


def too_large(limit: int) -> str:
    return Message("this is larger than the limit of {size:g} MB", size=limit / 1e6)


def status_of(error: TingpaiError) -> int:
    """The number by which the pages tell refusals apart, which is HTTP's."""
    if isinstance(error, MissingError | ConflictError):
        return 404 if isinstance(error, MissingError) else 409
    return 507 if isinstance(error.__cause__, OSError) else 400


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
