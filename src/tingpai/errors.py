"""The errors that bad input raises. Anything else that escapes is a bug."""

from collections.abc import Iterable
from difflib import get_close_matches

from tingpai.messages import Message


class TingpaiError(ValueError):
    """Bad input. The message names the cause and the place, and is fit to show to a user.

    It is made as a `Message` is: `HandError("there is only one {tile}", tile=tile)`.
    """

    def __init__(self, *args: object, **values: object) -> None:
        super().__init__(*([Message(str(args[0]), **values)] if values else args))

    def _message(self) -> str:
        only = self.args[0] if len(self.args) == 1 else None
        return only if isinstance(only, str) else super().__str__()

    def __str__(self) -> str:
        return str(self._message())


class NotationError(TingpaiError):
    """Text that cannot be read as tiles. `position` is the index of the character at fault."""

    def __init__(self, problem: str, text: str, position: int) -> None:
        super().__init__(problem, text, position)
        self.problem = Message(problem)
        self.text = text
        self.position = position

    def _message(self) -> str:
        return Message(
            "{problem} (at character {position})", problem=self.problem, position=self.position + 1
        )


class HandError(TingpaiError):
    """Tiles, or a situation, that cannot occur at a table or do not suit the question."""


class RulesError(TingpaiError):
    """A rule set that does not exist or does not make sense."""


class IllegalActionError(TingpaiError):
    """An action that the rules do not allow now. The game is unchanged."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint to end an error message with, or nothing if no known word is close."""
    close = get_close_matches(word.lower(), list(known), n=1)
    return Message("; did you mean {word!r}?", word=close[0]) if close else ""
