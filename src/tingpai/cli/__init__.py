"""The `tingpai` command: presentation only.

`commands` reads options, `answers` turns results into JSON data, and `display` draws them.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence


def main(args: Sequence[str] | None = None) -> None:
    """Run one command, and exit with its status."""
    try:
        # Imported here, so that `answers` can be used without typer.
        from tingpai.cli.app import run

        run(args)
    except KeyboardInterrupt:
        sys.exit(130)
