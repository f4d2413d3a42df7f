"""Rule sets, house rules, the census of gates, and the pages' own words."""

import tempfile
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import tomli_w
from fastapi import APIRouter, Query, Response

from tingpai.answers.census import CensusQuestion
from tingpai.answers.question import Document
from tingpai.answers.rules import rules_document, summary
from tingpai.errors import RulesError
from tingpai.files import blaming, read_text, write_atomically
from tingpai.hand import Hand
from tingpai.locales.languages import in_language
from tingpai.locales.names import pattern_name
from tingpai.locales.phrases import PHRASES
from tingpai.locales.settings import setting_text
from tingpai.rules.house_patterns import family_keys
from tingpai.rules.loading import FORMAT_VERSION, PRESETS, load_rules
from tingpai.web import hand_models, models, tables
from tingpai.web.routes.common import Files, Lang
from tingpai.web.store import MissingError

router = APIRouter(tags=["Reference"])

_SECTIONS = ("scoring", "payments", "play", "patterns")
_TOP_KEYS = ("minimum", "cap", "limit", "flowers", "suits", "sets")


@router.get("/words")
def words(lang: Lang = "en") -> dict[str, str]:
    """The phrases of the pages. Their keys may change in any release."""
    return {key: in_language(phrase, lang) for key, phrase in PHRASES.items()}


@router.get("/rule-sets", response_model=list[models.RuleSet])
def list_rule_sets(store: Files, lang: Lang = "en") -> list[Document]:
    return [
        summary(rules, lang) | {"preset": name in PRESETS}
        for name, rules in store.rule_sets().items()
    ]


@router.get("/rules", response_model=models.RuleSet)
def show_rules(store: Files, name: hand_models.RulesName = "mcr", lang: Lang = "en") -> Document:
    """As `tingpai rules NAME --json`, with the examples as tiles and the settings in words."""
    document = rules_document(store.rules(name), lang)
    for pattern in document["patterns"]:
        example = pattern["example"]
        pattern["tiles"] = example and tables.tiles_document(Hand.parse(example["hand"]))
    worded = {key: setting_text(key, value, lang) for key, value in document["settings"].items()}
    file = store.rules_file(name)
    return document | {
        "worded": worded,
        "has_file": file.is_file(),
        "form": _form(name, file, lang),
    }


def _form(name: str, file: Path, lang: str) -> Document | None:
    """What the house-rule form starts from: a preset, or a file that the form wrote."""
    table: Document = tomllib.loads(read_text(file)) if file.is_file() else {"extends": name}
    if table.get("extends") not in PRESETS:
        return None
    preset = load_rules(table["extends"])
    changes = {key: table[key] for key in _TOP_KEYS if key in table}
    for section in _SECTIONS:
        changes |= {f"{section}.{key}": value for key, value in table.get(section, {}).items()}
    return {
        "name": table.get("name", ""),
        "extends": table["extends"],
        "changes": changes,
        "patterns": rules_document(preset, lang)["patterns"],
        "other_patterns": [
            {"key": key, "name": pattern_name(key, preset.family, lang)}
            for key in family_keys(preset.family)
            if key not in preset.patterns
        ],
    }


@router.post("/house-rules", response_model=models.RuleSet, status_code=201)
def save_house_rules(wanted: models.HouseRules, store: Files, lang: Lang = "en") -> Document:
    """Check a rule file and keep it, in place of any of the same name."""
    if wanted.extends not in PRESETS or wanted.name in PRESETS:
        raise RulesError("house rules extend a preset, and need a name of their own")
    table: dict[str, Any] = {
        "format": FORMAT_VERSION,
        "extends": wanted.extends,
        "name": wanted.name,
    }
    for key, value in wanted.changes.items():
        section, _, inner = key.rpartition(".")
        if section not in _SECTIONS and key not in _TOP_KEYS:
            raise RulesError(f"{key[:60]!r} is not a setting that can be changed here")
        (table.setdefault(section, {}) if section else table)[inner] = value
    text = tomli_w.dumps(table).encode(errors="replace").decode()
    with blaming("the temporary folder"), tempfile.TemporaryDirectory() as scratch:
        trial = Path(scratch, "house.toml")
        write_atomically(trial, text)
        try:
            rules = load_rules(trial)
        except RulesError as error:
            raise RulesError(str(error).removeprefix(str(trial)).split(": ", 1)[-1]) from None
    write_atomically(store.rules_file(rules.name), text)
    return summary(rules, lang)


@router.get("/house-rules/file", response_class=Response)
def download_house_rules(name: hand_models.RulesName, store: Files) -> Response:
    path = store.rules_file(name)
    if not path.is_file():
        raise MissingError(f"there is no file of house rules named {name!r}")
    headers = {"Content-Disposition": f'attachment; filename="{path.stem[:-7]}.toml"'}
    return Response(read_text(path), 200, headers, "application/toml")


@lru_cache(maxsize=8)
def _census(tiles: int, gates: int | None, waits: str | None) -> Document:
    return CensusQuestion(tiles=tiles, gates=gates, waits=waits).document()


@router.get("/census", response_model=models.Census)
def census(
    tiles: Literal["1", "4", "7", "10", "13", "16"] = "13",
    gates: Annotated[int | None, Query(ge=1, le=9)] = None,
    waits: Annotated[str | None, Query(pattern="^[1-9]{1,9}$")] = None,
    skip: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> Document:
    """One-suit hands by their number of winning tiles; and those of one class, or of one wait."""
    document = _census(int(tiles), gates, waits)
    listed = document.get("listed", [])
    page = [
        each | tables.tiles_document(Hand.parse(each["hand"]))
        for each in listed[skip : skip + limit]
    ]
    return document | {"found": len(listed), "listed": page}
