"""`--json`, `--csv` and `--plot`, for the commands whose answer is a table of figures."""

from __future__ import annotations

import csv
import io
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tingpai.cli.output import print_json
from tingpai.cli.overwriting import check_apart
from tingpai.errors import TingpaiError
from tingpai.extras import require_extra
from tingpai.files import atomic_file, write_atomically

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_CHART_FORMATS = ("png", "svg", "pdf")


@dataclass(frozen=True)
class Exports:
    """Making one checks the options, so that a mistake shows before any counting."""

    as_json: bool
    csv: str | None
    plot: str | None
    rules: str | None  # these two are read, and so may not be written
    weights: Path | None = None

    def __post_init__(self) -> None:
        if self.csv == "-" and self.as_json:
            raise TingpaiError("--json and --csv - both want standard output; give --csv a file")
        if self.csv is not None and not Path(self.csv).name:
            raise TingpaiError("--csv needs the name of a file, or - for standard output")
        check_apart([self.csv, self.plot], [self.weights], self.rules)
        if self.plot is None:
            return
        if self._chart_format not in _CHART_FORMATS:
            raise TingpaiError(
                "--plot needs a .png, .svg or .pdf file, not {plot!r}", plot=self.plot
            )
        require_extra("plot", "--plot")

    @property
    def _chart_format(self) -> str:
        return Path(self.plot or "").suffix[1:].lower()

    def save_chart(self, figure: Figure) -> None:
        with atomic_file(self.plot or "") as file:
            figure.savefig(file, format=self._chart_format, dpi=150)

    def answered(
        self, document: object, columns: Sequence[str], rows: Iterable[Mapping[str, object]]
    ) -> bool:
        """Write the CSV and the JSON. False if standard output is left for the caller to fill."""
        if self.csv == "-":
            sys.stdout.write(_as_csv(columns, rows))
        elif self.csv is not None:
            write_atomically(self.csv, _as_csv(columns, rows))
        if self.as_json:
            print_json(document)
        return self.as_json or self.csv == "-"


def save_csv(name: str | None, text: str, inputs: Sequence[Path], as_json: bool) -> bool:
    """Returns whether it took standard output."""
    Exports(as_json, name, None, None)
    check_apart([name], inputs)
    if name == "-":
        sys.stdout.write(text.removeprefix("\ufeff"))
    elif name is not None:
        write_atomically(name, text)
    return name == "-"


def _as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    for row in rows:
        cells = (row[column] for column in columns)
        writer.writerow(" ".join(cell) if isinstance(cell, list) else cell for cell in cells)
    return text.getvalue()
