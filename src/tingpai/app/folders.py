"""What the app's stores share: a folder's files, and two refusals."""

from pathlib import Path

from tingpai.errors import TingpaiError


class MissingError(TingpaiError):
    """No such game, record or rule set."""


class ConflictError(TingpaiError):
    """A request that answers a state which has since changed, or asks for a name that is taken."""


def files_in(folder: Path) -> list[Path]:
    """Without the hidden ones, among which are those still being written."""
    return [path for path in folder.glob("*") if not path.name.startswith(".")]
