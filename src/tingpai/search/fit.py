"""The fitted numbers of the search, and the files that hold them."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from tingpai.errors import TingpaiError
from tingpai.files import read_text
from tingpai.rules.model import Rules
from tingpai.rules.sample_hands import playing_kinds
from tingpai.tiles import COPIES, SEATS
from tingpai.toml_text import parse_toml

FORMAT_VERSION = 1
_HEADING = "# Written by `tingpai fit`."
_LARGEST = 1000
_MAX_BYTES = 100_000
FITS_FOLDER = Path(__file__).with_name("fits")


@dataclass(frozen=True, slots=True)
class Weights:
    """How targets and choices are weighed. The defaults are where a fit starts."""

    # The odds of getting a tile each way, where winning on a discarded middle tile is 1.
    chow: float = 0.5
    pung: float = 1.2
    self_draw: float = 0.55
    # How much more freely than a middle tile these are discarded.
    near_terminal: float = 1.2
    terminal: float = 1.6
    honour: float = 4.0
    # The special forms, against sets and a pair.
    seven_pairs: float = 0.5
    thirteen_orphans: float = 0.5
    honours_and_knitted: float = 1.0
    knitted_straight: float = 0.5
    # Time.
    step: float = 1.0  # a factor for each missing tile
    hazard: float = 0.01  # the chance that somebody else wins in the first round
    hazard_growth: float = 0.012  # and its rise with each round
    # Farther targets.
    extra_level: float = 0.4  # the weight of those one tile beyond the nearest
    unlisted_level: float = 2.0  # the factor that stands in for them when they are too many to list
    redraw: float = 1.0  # the ways to replace a discarded tile, as a multiple of its own copies
    # Money, in units of the cheapest legal win.
    stake: float = 0.6  # what winning saves
    keeping_deal: float = 0.1
    # Added to the score of a discard.
    discard_seen: float = 0.02  # for each copy visible
    discard_honour: float = 0.0
    discard_terminal: float = 0.0
    discard_paired: float = 0.0
    discard_isolated: float = 0.05
    # Added to the score of an action.
    chow_margin: float = -0.5
    pung_margin: float = -0.3
    opening_margin: float = 0.0  # for a hand's first claim
    closer_margin: float = 0.5  # for a claim that lowers the legal distance
    kong_margin: float = 0.2
    declare_margin: float = 0.05
    # Looking ahead.
    lookahead: float = 0.6  # its share of the score, within two tiles of a win
    lookahead_discard: float = 1.3  # discards that can win in a round, against one draw
    lookahead_claim: float = 1.3  # a factor on the odds of claiming


@dataclass(frozen=True, slots=True)
class Calibration:
    """From a score to a win chance, by logistic regression; and from there to points."""

    intercepts: tuple[float, ...] = (0.5, 0.3, 0.0, -0.3, -0.5)  # by legal distance, from 1
    slopes: tuple[float, ...] = (0.9, 0.7, 0.5, 0.4, 0.3)
    elapsed: float = 0.0  # for the share of the player's draws that are gone
    elapsed_squared: float = 0.0
    log_draws: float = 0.0
    gain_base: float = 0.0  # a win collects this many cheapest wins,
    gain_slope: float = 1.0  # plus this multiple of the targets' mean payoff
    loss_base: float = 0.4  # any other end costs this many cheapest wins
    loss_elapsed: float = 0.0


@dataclass(frozen=True, slots=True)
class Fit:
    family: str
    minimum: int
    weights: Weights = Weights()
    calibration: Calibration = Calibration()

    def to_toml(self) -> str:
        lines = [
            _HEADING,
            f"format = {FORMAT_VERSION}",
            f'family = "{self.family}"',
            f"minimum = {self.minimum}",
        ]
        for section in ("weights", "calibration"):
            lines += ["", f"[{section}]"]
            # Lists come last: a last number that was cut short would still read as a number.
            values = asdict(getattr(self, section)).items()
            for key, value in sorted(values, key=lambda item: isinstance(item[1], tuple)):
                rounded = (
                    [round(v, 4) for v in value] if isinstance(value, tuple) else round(value, 4)
                )
                lines.append(f"{key} = {rounded}")
        return "\n".join(lines) + "\n"


def read_fit(path: Path) -> Fit:
    return fit_from_toml(read_text(path, _MAX_BYTES), str(path))


def fit_from_toml(text: str, path: str) -> Fit:
    try:
        table = parse_toml(text)
        if table["format"] != FORMAT_VERSION:
            raise TingpaiError(
                "its format is {found!r}, and this version reads {known}",
                found=table["format"],
                known=FORMAT_VERSION,
            )
        weights = {key: _number(key, value) for key, value in table["weights"].items()}
        curve: dict[str, Any] = {
            key: tuple(_number(key, entry) for entry in value)
            if key in ("intercepts", "slopes") and isinstance(value, list)
            else _number(key, value)
            for key, value in table["calibration"].items()
        }
        calibration = Calibration(**curve)
        # A file typed by hand may leave keys to their defaults.
        if text.startswith(_HEADING) and (lost := asdict(calibration).keys() - curve.keys()):
            raise TingpaiError("it lacks {key!r}, so it may have been cut short", key=min(lost))
        if not len(calibration.intercepts) == len(calibration.slopes) == len(Calibration().slopes):
            raise TingpaiError("it needs an intercept and a slope for each of five distances")
        return Fit(str(table["family"]), int(table["minimum"]), Weights(**weights), calibration)
    except KeyError as error:
        raise TingpaiError(
            "{path} is not a fit: it lacks {key}", path=path, key=str(error)
        ) from error
    except (AttributeError, OverflowError, TypeError, ValueError) as error:
        raise TingpaiError("{path} is not a fit: {error}", path=path, error=error) from error


def _number(key: str, value: object) -> float:
    if not isinstance(value, (int, float)) or not abs(value) <= _LARGEST:
        raise TingpaiError(
            "{key} must be a number between -{most} and {most}, not {value!r}",
            key=key,
            most=_LARGEST,
            value=value,
        )
    return float(value)


@cache
def _shipped_fits(family: str) -> tuple[Fit, ...]:
    """Not by `read_fit`: detecting an encoding would double a command's memory."""
    paths = sorted(FITS_FOLDER.glob("*.toml"))
    fits = [fit_from_toml(path.read_text(encoding="utf-8"), str(path)) for path in paths]
    return tuple(fit for fit in fits if fit.family == family)


def fit_for(rules: Rules) -> Fit:
    """The shipped fit of the same family whose minimum is nearest."""
    kin = _shipped_fits(rules.family)
    return min(
        kin,
        key=lambda fit: abs(fit.minimum - rules.minimum),
        default=Fit(rules.family, rules.minimum),
    )


def wall_draws(rules: Rules) -> int:
    """The playing tiles that can be drawn after the deal."""
    tiles = COPIES * len(playing_kinds(rules))
    return tiles - len(SEATS) * rules.hand_size - rules.play.dead_wall
