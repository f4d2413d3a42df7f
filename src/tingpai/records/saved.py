"""Where the games that a person plays here are kept."""

from __future__ import annotations

from pathlib import Path

PERSON = "you"  # their name in the records
_RECENT = 50


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("tingpai", appauthor=False)


def games_folder() -> Path:
    return data_folder() / "games"


def saved_games() -> list[Path]:
    """The latest few, whose names begin with their time."""
    return sorted(games_folder().glob("*.jsonl"), reverse=True)[:_RECENT]
