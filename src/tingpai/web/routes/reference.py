"""Rule sets, the census of gates, and the pages' own words."""

from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Literal

from fastapi import APIRouter, Query

from tingpai.answers.census import CensusQuestion
from tingpai.answers.question import Document
from tingpai.answers.rules import rules_document, summary
from tingpai.hand import Hand
from tingpai.locales.languages import in_language
from tingpai.locales.phrases import PHRASES
from tingpai.locales.settings import setting_text
from tingpai.rules.presets import PRESETS
from tingpai.web import hand_models, models, tables
from tingpai.web.folders import MissingError
from tingpai.web.routes.common import Faulty, Files, Lang, fault_document
from tingpai.web.routes.house_rules import form_document

router = APIRouter(tags=["Reference"])


@router.get("/words")
def words(lang: Lang = "en") -> dict[str, str]:
    """The phrases of the pages. Their keys may change in any release."""
    return {key: in_language(phrase, lang) for key, phrase in PHRASES.items()}


@router.get("/rule-sets", response_model=list[models.RuleSet | models.Fault])
def list_rule_sets(store: Files, lang: Lang = "en", faulty: Faulty = False) -> list[Document]:
    faults = store.rule_files.faults() if faulty else {}
    return [
        summary(rules, lang) | {"preset": name in PRESETS}
        for name, rules in store.rule_files.offered().items()
    ] + [fault_document(name, error) for name, error in faults.items()]


@router.get("/rules", response_model=models.RuleSet)
def show_rules(store: Files, name: hand_models.RulesName = "mcr", lang: Lang = "en") -> Document:
    """As `tingpai rules NAME --json`, with the examples as tiles and the settings in words."""
    document = rules_document(store.rules(name), lang)
    for pattern in document["patterns"]:
        example = pattern["example"]
        pattern["tiles"] = example and tables.tiles_document(Hand.parse(example["hand"]))
    worded = {key: setting_text(key, value, lang) for key, value in document["settings"].items()}
    file = None
    with suppress(MissingError):
        file = store.rule_files.file(name)
    is_forms = file in (None, store.rule_files.form_file(name))
    form = form_document(name, file, lang) if is_forms else None
    return document | {"worded": worded, "has_file": file is not None, "form": form}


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
