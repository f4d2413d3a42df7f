"""The `tingpai` command: presentation only.

`commands` reads options, and `display` draws the results.
"""

from __future__ import annotations

import atexit
import gc
import sys
from collections.abc import Sequence


def main(args: Sequence[str] | None = None) -> None:
    """Run one command, and exit with its status."""
    # Imports make many objects and little garbage, so the usual collections only slow the start
    # and the exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        # Imported here, so that Ctrl-C during start-up is quiet too.
        from tingpai.cli.app import run

        run(args)
    except KeyboardInterrupt:
        sys.exit(130)
