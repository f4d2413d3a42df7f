"""House rules: a short TOML file of changes to a preset, or to another such file."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tingpai.errors import RulesError, TingpaiError, did_you_mean
from tingpai.files import read_text
from tingpai.messages import English, Message, listed, message_of
from tingpai.rules.checks import (
    FAMILIES,
    MAX_DOUBLINGS,
    MAX_NAME,
    MAX_VALUE,
    SettingError,
    is_plain_text,
)
from tingpai.rules.files.checked import checked_rules_from_table
from tingpai.rules.files.house_patterns import (
    Table,
    as_key,
    change_patterns,
    pattern_key,
    usual_flowers,
)
from tingpai.rules.files.reach import best_short_of_minimum
from tingpai.rules.files.schema import key_text, unknown_key, where_it_belongs, wrong_value
from tingpai.rules.model import Rules
from tingpai.rules.payment_tables import units_at_cap
from tingpai.rules.plain_data import merge_tables, rules_to_table
from tingpai.rules.presets import FORMAT_VERSION, PRESETS, preset_rules, read_preset_file
from tingpai.rules.settings import Penalty
from tingpai.toml_text import parse_toml

MAX_BYTES = 100_000
_MAX_DEPTH = 4  # of tables inside tables
_MAX_FILES = 20  # in a chain of `extends`
_MAX_SEARCHED = 500_000  # characters, parsed again to find the line at fault
_LIMIT_TIMES_CAP = {"cap": 1, "double-cap": 2, "triple-cap": 3}
_SCHEMES: dict[str, Table] = {
    **{units: {"units": units} for units in ("linear", "full-spicy", "half-spicy", "banded")},
    "discarder-pays-all": {"discarder_pays_all": True},
    "shared": {"discarder_pays_all": False},
}
_CHINESE_SCHEMES = {
    **dict.fromkeys(("辣辣上", "全辣"), "full-spicy"),
    **dict.fromkeys(("半辣上", "半辣"), "half-spicy"),
    **dict.fromkeys(("全銃", "全铳", "全沖", "全衝", "全冲"), "discarder-pays-all"),
    **dict.fromkeys(("半銃", "半铳", "半沖", "半衝", "半冲"), "shared"),
}
_USUAL_LIABILITY = ("twelve-tiles", "third-dragon")
_TOML_HINTS = (
    (r"[“”‘’＝，［］【】]", Message("use plain quotes and punctuation")),
    (
        r"(?i)=\s*(true|false|yes|no|on|off)\s*(#.*)?$",
        Message("write true or false, in lower case"),
    ),
    (r"^\s*[^\"'=\[#]*([^\0-\x7f]|\w \w)[^\"'=]*=", Message("put the key in quotes")),
    (r"=\s*[^\W\d][^\"']*$", Message("put the value in quotes")),
    (r'"[^"]*\\', Message("write a path with / or in single quotes")),
    (r"^[^=]*[:：]", Message("write key = value")),
)


def read_house_rules(path: Path) -> Rules:
    return _read(path, ())[0]


def written_table(path: Path) -> Table:
    """What a file says, with its keys spelt in the one way. No other file is opened."""
    return _tidy(_parse(path, _text_of(path)), (), (), {})


def extends_a_file(path: Path) -> bool:
    try:
        return _as_word(written_table(path).get("extends")) not in (None, *PRESETS)
    except (RulesError, SettingError):
        return False


def _read(path: Path, chain: tuple[Path, ...]) -> tuple[Rules, str | None]:
    """The rules, and the preset at the root of their chain."""
    text = _text_of(path)
    written = _parse(path, text)
    places: dict[str, tuple[str, ...]] = {}
    try:
        changes = _tidy(written, (), (), places)
        _check_format(changes.pop("format", FORMAT_VERSION))
        base, preset = _base(changes, path, (*chain, path.resolve()))
        _name_patterns(changes, base["family"], places)
        changes.setdefault(
            "name", "".join(c for c in path.stem if is_plain_text(f"*{c}"))[:MAX_NAME]
        )
        if changes["name"] in PRESETS:
            changes["name"] += " (house)"
        rules = _apply(base, changes, preset)
        if not chain:
            _check_reach(rules)
        return rules, preset
    except SettingError as error:
        # A minimum that is only inherited is at fault because of the cap.
        key = "cap" if error.key == "minimum" and "minimum" not in places else error.key
        if line := _line_of(text, places, key):
            raise RulesError(
                "{file}, line {line}: {problem}", file=path, line=line, problem=error
            ) from None
        raise RulesError("{file}: {problem}", file=path, problem=error) from None


def _check_reach(rules: Rules) -> None:
    """Only a file is held to this, so that games stored with such rules still open."""
    if (best := best_short_of_minimum(rules)) is not None:
        raise SettingError(
            "minimum",
            "{key} ({minimum}) is out of reach: the best hand found under these rules has {best}",
            minimum=rules.minimum,
            best=best,
        )


def _text_of(path: Path) -> str:
    try:
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            raise RulesError("{path} is too large to be a rule file", path=path)
        return read_text(path, MAX_BYTES)
    except (OSError, TingpaiError) as error:
        raise RulesError(message_of(error)) from None


def _parse(path: Path, text: str) -> Table:
    # Spaces that word processors and input methods leave are invisible, and never meant.
    text = re.sub("[\u00a0\u202f\u3000]", " ", text)
    try:
        return parse_toml(text)
    except ValueError as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)
        if not found:
            raise RulesError(
                "{path}: this is not valid TOML ({error})", path=path, error=error
            ) from None
        line = text.split("\n")[int(found[2]) - 1]
        hints = [hint for sign, hint in _TOML_HINTS if re.search(sign, line[:200])]
        is_repeat = found[1].startswith("Cannot")
        cause = Message("it repeats a key or a section") if is_repeat else English(found[1])
        is_syntax = isinstance(error, tomllib.TOMLDecodeError) and not is_repeat
        advice = Message("; {advice}", advice=hints[0]) if hints and is_syntax else ""
        raise RulesError(
            "{path}, line {line}: {text!r} is not valid TOML ({cause}){advice}",
            path=path,
            line=found[2],
            text=line.strip()[:60],
            cause=cause,
            advice=advice,
        ) from None


def _check_format(version: object) -> None:
    if type(version) is not int or version < 1:
        raise wrong_value("format", str(FORMAT_VERSION), version)
    if version > FORMAT_VERSION:
        raise SettingError(
            "format",
            "{key} {version} is newer than this tingpai reads ({known}); upgrade tingpai",
            version=version,
            known=FORMAT_VERSION,
        )


def _tidy(
    written: Table,
    section: tuple[str, ...],
    as_written: tuple[str, ...],
    places: dict[str, tuple[str, ...]],
) -> Table:
    """Spell keys and choices in the one way, and note in `places` how each key was written."""
    tidy: Table = {}
    for spelling, value in written.items():
        key = as_key(spelling)
        path = (*section, key_text(key))
        places[".".join(path)] = (*as_written, spelling)
        if key in tidy:
            raise SettingError(".".join(path), "{key} is set twice")
        if isinstance(value, dict) and len(path) < _MAX_DEPTH:
            value = _tidy(value, path, (*as_written, spelling), places)
        elif path == ("play", "seating") and isinstance(value, list):
            value = [each.upper() if isinstance(each, str) else each for each in value]
        elif path[0] not in ("name", "extends", "patterns"):
            value = list(map(_as_word, value)) if isinstance(value, list) else _as_word(value)
        tidy[key] = value
    return tidy


def _as_word(value: object) -> object:
    return as_key(value).replace("_", "-") if isinstance(value, str) else value


def _name_patterns(changes: Table, family: str, places: dict[str, tuple[str, ...]]) -> None:
    written = changes.get("patterns", {})
    if not isinstance(written, dict):
        raise wrong_value("patterns", Message("a section, [patterns]"), written)
    changes["patterns"] = {}
    for name, value in written.items():
        key = pattern_key(name, family)
        place = f"patterns.{key_text(key)}"
        places[place] = places[f"patterns.{key_text(name)}"]
        if key in changes["patterns"]:
            raise SettingError(place, "{key} is set twice")
        changes["patterns"][key] = value


def _base(changes: Table, path: Path, chain: tuple[Path, ...]) -> tuple[Table, str | None]:
    parent = changes.pop("extends", None)
    if parent is None:
        return _blank(changes), None
    if not isinstance(parent, str):
        raise wrong_value("extends", Message("a preset or a file, in quotes"), parent)
    preset: str | None = str(_as_word(parent))
    if preset in PRESETS:
        rules = preset_rules(preset)
    else:
        # Unlike Path's methods, these two raise nothing for a name that no file can have.
        file = path.parent / os.path.expanduser(parent)  # noqa: PTH111
        if not is_plain_text(parent) or not os.path.isfile(file):  # noqa: PTH113
            expected = Message("a preset ({choices}) or a file", choices=listed(PRESETS))
            raise wrong_value("extends", expected, parent, did_you_mean(parent, PRESETS))
        if file.resolve() in chain or len(chain) >= _MAX_FILES:
            raise SettingError(
                "extends", "{key} leads back to {file}, or through too many files", file=file
            )
        rules, preset = _read(file, chain)
    if changes.get("family", rules.family) != rules.family:
        raise SettingError(
            "family", "{key} comes from the rules extended, and is {family!r}", family=rules.family
        )
    return rules_to_table(rules), preset


def _blank(changes: Table) -> Table:
    """The start of a file that extends nothing, and so must give every setting itself."""
    if "family" not in changes:
        for key in changes:
            if not where_it_belongs(key):
                raise unknown_key((), key, list(rules_to_table(preset_rules("mcr"))))
        raise SettingError(
            "extends",
            '{key} is missing; start the file with a line such as extends = "hk" (presets: '
            "{choices})",
            choices=listed(PRESETS),
        )
    if changes["family"] not in FAMILIES:
        raise wrong_value(
            "family", Message("one of {choices}", choices=listed(FAMILIES)), changes["family"]
        )
    nothing = {"family": changes["family"], "patterns": {}, "payments": {}, "play": {}}
    return {**nothing, "suits": "mps", "sets": 4, "flowers": 8, "limit": 0}


def _apply(base: Table, changes: Table, preset: str | None) -> Rules:
    pattern_changes = changes.pop("patterns")
    wants_flowers = changes.get("flowers") not in (None, 0)
    if isinstance(changes.get("flowers"), bool):
        usual = 4 if base["family"] == "korean" else 8
        changes["flowers"] = (base["flowers"] or usual) if wants_flowers else 0
    for key in ("minimum", "cap", "limit"):
        if changes.get(key) is False:
            changes[key] = 0
    limit = changes.pop("limit") if isinstance(changes.get("limit"), str) else changes.get("limit")
    changes["payments"] = _payment_changes(base["payments"], changes.get("payments", {}))
    changes["fouls"] = _foul_changes(changes.get("fouls", {}))
    table = merge_tables(base, changes)
    # What a pattern needs is judged by the other settings, so those are checked first.
    bare = checked_rules_from_table({**table, "patterns": {}})
    if wants_flowers and preset:
        pattern_changes = {**usual_flowers(table), **pattern_changes}
    table["patterns"] = change_patterns(table, bare, pattern_changes, preset)
    if "declared_ready" in pattern_changes.keys() & table["patterns"].keys():
        table["play"] = {**table["play"], "ready_declaration": True, **changes.get("play", {})}
    table["limit"] = _limit_units(checked_rules_from_table(table), limit)
    return checked_rules_from_table(table)


def _payment_changes(base: Table, written: object) -> Table:
    """Spell out the shorthands: `scheme`, `base`, and `liability` as true or false."""
    changes: Table = dict(written) if isinstance(written, Mapping) else {"scheme": written}
    words = changes.pop("scheme", [])
    place = "payments.scheme" if isinstance(written, Mapping) else "payments"
    implied: Table = {}
    for word in words if isinstance(words, list) else [words]:
        scheme = _SCHEMES.get(_CHINESE_SCHEMES.get(word, word)) if isinstance(word, str) else None
        if scheme is None:
            guess = did_you_mean(word, _SCHEMES) if isinstance(word, str) else ""
            raise wrong_value(
                place, Message("one or more of {choices}", choices=listed(_SCHEMES)), word, guess
            )
        for key, value in scheme.items():
            if {**implied, **changes}.get(key, value) != value:
                raise SettingError(
                    place,
                    "{key} has {word!r}, but {other} is also set to something else",
                    word=word,
                    other=key,
                )
        implied.update(scheme)
    if "base" in changes:
        stake = changes.pop("base")
        payers = [key for key, share in base.items() if isinstance(share, dict) and share["ante"]]
        least = 0 if payers else 1
        if type(stake) is not int or not least <= stake <= MAX_VALUE:
            raise wrong_value(
                "payments.base",
                Message("a whole number from {least} to {most}", least=least, most=MAX_VALUE),
                stake,
            )
        antes: Table = {payer: {"ante": stake} for payer in payers}
        implied.update(antes or {"rate": stake})
    liability = changes.get("liability")
    if isinstance(liability, bool):
        changes["liability"] = list(_USUAL_LIABILITY) if liability else []
    elif isinstance(liability, str):
        changes["liability"] = [liability]
    return merge_tables(implied, changes)


def _foul_changes(written: object) -> Table:
    """Spell out `book`, whose penalties replace the inherited ones whole."""
    changes: Table = dict(written) if isinstance(written, Mapping) else {"book": written}
    if "book" not in changes:
        return changes
    book, books = changes.pop("book"), read_preset_file("usual")["fouls"]
    if str(book) not in books:
        place = "fouls.book" if isinstance(written, Mapping) else "fouls"
        raise wrong_value(place, Message("one of {choices}", choices=listed(books)), book)
    penalties = {foul: asdict(Penalty(**cost)) for foul, cost in books[str(book)].items()}
    return merge_tables(penalties, changes)


def _limit_units(rules: Rules, written: Any) -> int:
    """What a limit hand pays. One that is only inherited never falls below the cap's payment."""
    at_cap = units_at_cap(rules)
    if written is None:
        return rules.limit if rules.limit >= at_cap else 0
    if isinstance(written, str):
        if written not in _LIMIT_TIMES_CAP:
            expected = Message(
                "a number of units, or one of {choices}", choices=listed(_LIMIT_TIMES_CAP)
            )
            raise wrong_value("limit", expected, written, did_you_mean(written, _LIMIT_TIMES_CAP))
        return 0 if written == "cap" else _LIMIT_TIMES_CAP[written] * at_cap
    if written and not any(rule.limit for rule in rules.patterns.values()):
        raise SettingError(
            "limit",
            "{key} is what a limit hand pays, and these rules have none; did you mean 'cap'?",
        )
    if 0 < written < min(at_cap, MAX_DOUBLINGS + 1):
        raise SettingError(
            "limit",
            "{key} is in units of payment, and {written} is less than the {at_cap} that a hand at "
            "the cap is worth; did you mean 'cap'?",
            written=written,
            at_cap=at_cap,
        )
    return rules.limit


def _line_of(text: str, places: Mapping[str, tuple[str, ...]], key: str) -> int | None:
    """The line that sets a key: the first at which the file, read so far, has it."""
    while key and key not in places:
        key = key.rpartition(".")[0]
    if not key:
        return None
    lines = text.split("\n")
    start, searched = 1, 0
    for end in range(1, len(lines) + 1):
        if searched > _MAX_SEARCHED:
            break
        so_far = "\n".join(lines[:end])
        searched += len(so_far)
        try:
            found: Any = tomllib.loads(so_far)
        except tomllib.TOMLDecodeError:
            continue
        for step in places[key]:
            found = found.get(step) if isinstance(found, dict) else None
        if found is not None:
            return start
        start = end + 1
    return None
