"""House rules: what the form starts from, and saving, fetching and deleting their files."""

import tempfile
import tomllib
from pathlib import Path
from typing import Any

import tomli_w
from fastapi import APIRouter, Response
from pydantic import ValidationError

from tingpai.answers.question import Document
from tingpai.answers.rules import rules_document, summary
from tingpai.errors import RulesError
from tingpai.files import blaming, read_text, write_atomically
from tingpai.locales.names import pattern_name
from tingpai.rules.files.house_patterns import family_keys
from tingpai.rules.loading import load_rules
from tingpai.rules.presets import FORMAT_VERSION, PRESETS
from tingpai.web import hand_models, models
from tingpai.web.routes.common import Files, Lang, download

router = APIRouter(prefix="/house-rules", tags=["Reference"])

_SECTIONS = ("scoring", "payments", "play", "patterns")
_TOP_KEYS = ("minimum", "cap", "limit", "flowers", "suits", "sets")


def form_document(name: str, file: Path | None, lang: str) -> Document | None:
    """A preset, or a file that the form wrote. None if saving would lose a part of the file."""
    try:
        table: Document = tomllib.loads(read_text(file)) if file else {"extends": name}
        extends = table.get("extends", "")
        changes: Document = {}
        for key, value in table.items():
            if key in _SECTIONS and isinstance(value, dict):
                changes |= {f"{key}.{inner}": each for inner, each in value.items()}
            elif key not in ("format", "extends", "name"):
                changes[key] = value
        _file_text(models.HouseRules(name="any", extends=extends, changes=changes))
    except (tomllib.TOMLDecodeError, ValidationError, RulesError):
        return None
    preset = load_rules(extends)
    usual = rules_document(preset, lang)
    return {
        "name": name if file else "",
        "extends": extends,
        "changes": changes,
        "settings": usual["settings"],
        "patterns": usual["patterns"],
        "other_patterns": [
            {"key": key, "name": pattern_name(key, preset.family, lang)}
            for key in family_keys(preset.family)
            if key not in preset.patterns
        ],
    }


def _file_text(wanted: models.HouseRules) -> str:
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
    return tomli_w.dumps(table).encode(errors="replace").decode()


@router.post("", response_model=models.RuleSet, status_code=201)
def save_house_rules(wanted: models.HouseRules, store: Files, lang: Lang = "en") -> Document:
    """Check a rule file and keep it, in place of any of the same name unless `replace` is false."""
    text = _file_text(wanted)
    with blaming("the temporary folder"), tempfile.TemporaryDirectory() as scratch:
        trial = Path(scratch, "house.toml")
        write_atomically(trial, text)
        try:
            rules = load_rules(trial)
        except RulesError as error:
            raise RulesError(str(error).removeprefix(str(trial)).split(": ", 1)[-1]) from None
    store.rule_files.save(rules.name, text, wanted.replace, wanted.renames)
    return summary(rules, lang)


@router.delete("", status_code=204)
def delete_house_rules(name: hand_models.RulesName, store: Files) -> None:
    """Games and records keep their own copy of the rules."""
    store.rule_files.remove(name)


@router.get("/file", response_class=Response)
def download_house_rules(name: hand_models.RulesName, store: Files) -> Response:
    return download(read_text(store.rule_files.file(name)), f"{name}.toml", "application/toml")
