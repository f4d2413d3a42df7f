"""The names of the files in a tournament's folder."""

from pathlib import Path

FILE_NAME = "tournament.json"


def sheet_file(folder: Path, round: int, table: int) -> Path:
    return folder / f"round-{round}-table-{table}.json"
