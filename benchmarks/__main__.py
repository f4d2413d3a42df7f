"""Runs the named benchmarks, or all of them, and prints one Markdown table."""

import argparse
import importlib
import pkgutil
import platform
import sys
from collections.abc import Callable, Iterable

import benchmarks
from benchmarks.measure import Row, UnavailableError

HEADINGS = ("Work", "tingpai", "Peer", "Peer's figure", "Ratio", "Bar")


def find_benchmarks() -> dict[str, Callable[[], Iterable[Row]]]:
    names = [entry.name for entry in pkgutil.iter_modules(benchmarks.__path__)]
    modules = {n: importlib.import_module(f"benchmarks.{n}") for n in names if n != "__main__"}
    return {name: module.run for name, module in modules.items() if hasattr(module, "run")}


def table(rows: Iterable[Row]) -> str:
    lines = [HEADINGS, *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, tuple("-" * width for width in widths))
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def _cells(row: Row) -> tuple[str, ...]:
    ratio = "" if row.ratio is None else f"{row.ratio:.1f}x"
    verdict = {None: "", True: ": met", False: ": MISSED"}[row.met]
    return row.work, row.figure, row.peer, row.peer_figure, ratio, row.bar + verdict


def main() -> int:
    known = find_benchmarks()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(known)}")
    names = parser.parse_args().names or list(known)
    for name in names:
        if name not in known:
            parser.error(f"there is no benchmark {name!r}; choose from {', '.join(known)}")
    rows: list[Row] = []
    skipped = []
    for name in names:
        print(f"running {name}", file=sys.stderr)
        try:
            rows.extend(known[name]())
        except UnavailableError as reason:
            skipped.append(f"Skipped {name}: {reason}")
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}\n")
    print(table(rows), *skipped, sep="\n")
    return int(any(row.met is False for row in rows))


if __name__ == "__main__":
    sys.exit(main())
