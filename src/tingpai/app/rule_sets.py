"""The rule sets on offer, and the form that saves house rules."""

import tempfile
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import tomli_w
from annotated_types import Len, MaxLen
from typing_extensions import TypedDict

from tingpai.answers import rules as answers
from tingpai.answers.tables import TilesDocument, tiles_document
from tingpai.app.calls import Calls, Download, Fault, Language, Word, encodable, fault
from tingpai.app.folders import MissingError
from tingpai.errors import RulesError
from tingpai.files import blaming, read_text, write_atomically
from tingpai.hand import Hand
from tingpai.locales.settings import setting_text
from tingpai.messages import Message, message_of
from tingpai.rules.loading import load_rules
from tingpai.rules.presets import FORMAT_VERSION, PRESETS

_SECTIONS = ("scoring", "payments", "play", "patterns")
_TOP_KEYS = ("minimum", "cap", "limit", "flowers", "suits", "sets")
_LONGEST_LIST = 100

Change = bool | int | Word | Annotated[list[int | Word], MaxLen(_LONGEST_LIST)]


class OfferedRules(answers.RuleSetSummary):
    preset: bool


class ShownPattern(answers.PatternWithExample):
    tiles: TilesDocument | None


class RulesForm(TypedDict):
    """The `changes` so far, and the settings and patterns of the preset that they change."""

    name: str
    extends: str
    changes: dict[str, Change]
    settings: dict[str, answers.Setting]
    patterns: list[answers.PatternWithExample]
    other_patterns: list[answers.PatternName]


class RulesPage(answers.RuleSetSummary):
    settings: dict[str, answers.Setting]
    patterns: list[ShownPattern]
    payments: list[answers.PaymentDocument]
    worded: dict[str, str]
    has_file: bool
    form: RulesForm | None


class RuleSets(Calls):
    def list_rule_sets(
        self, lang: Language = "en", faulty: bool = False
    ) -> list[OfferedRules | Fault]:
        files = self._store.rule_files
        offered: list[OfferedRules] = [
            {**answers.summary(rules, lang), "preset": name in PRESETS}
            for name, rules in files.offered().items()
        ]
        return [
            *offered,
            *(fault(name, error, lang) for name, error in files.faults().items() if faulty),
        ]

    def show_rules(self, name: Word = "mcr", lang: Language = "en") -> RulesPage:
        """As `tingpai rules NAME --json`, with the examples as tiles and the settings in words."""
        files, rules, file = self._store.rule_files, self._store.rules(name), None
        document = answers.rules_document(rules, lang)
        with suppress(MissingError):
            file = files.file(name)
        return {
            **answers.summary(rules, lang),
            "settings": document["settings"],
            "patterns": list(map(_shown, document["patterns"])),
            "payments": document["payments"],
            "worded": {
                key: setting_text(key, value, lang) for key, value in document["settings"].items()
            },
            "has_file": file is not None,
            "form": _form(name, file, lang) if file in (None, files.form_file(name)) else None,
        }

    def save_house_rules(
        self,
        lang: Language = "en",
        *,
        name: Annotated[str, Len(1, 60)],
        extends: Word,
        changes: Annotated[dict[str, Change], MaxLen(300)],
        replace: bool = True,
        renames: Word | None = None,
    ) -> answers.RuleSetSummary:
        """Check a rule file and keep it, over any of the same name unless `replace` is false.

        `changes` go by dotted key of a rule file, such as `minimum` or `patterns.all_pungs`.
        `renames` names house rules that these take the place of.
        """
        text = _file_text(name, extends, changes)
        with blaming(Message("the temporary folder")), tempfile.TemporaryDirectory() as scratch:
            trial = Path(scratch, "house.toml")
            write_atomically(trial, text)
            try:
                rules = load_rules(trial)
            except RulesError as error:
                # The person has never seen this file, or its lines.
                raise RulesError(Message(message_of(error)).values.get("problem", error)) from None
        self._store.rule_files.save(rules.name, text, replace, renames)
        return answers.summary(rules, lang)

    def delete_house_rules(self, name: Word) -> None:
        """Games and records keep their own copy of the rules."""
        self._store.rule_files.remove(name)

    def download_house_rules(self, name: Word) -> Download:
        text = read_text(self._store.rule_files.file(name))
        return Download(text, f"{name}.toml", "application/toml")


def _shown(pattern: answers.PatternWithExample) -> ShownPattern:
    example = pattern["example"]
    return {
        **pattern,
        "tiles": tiles_document(Hand.parse(str(example["hand"]))) if example else None,
    }


def _form(name: str, file: Path | None, lang: str) -> RulesForm | None:
    """A preset, or a file that the form wrote. None if saving would lose a part of the file."""
    # Only house rules need pydantic, which this loads.
    from tingpai.rules.files.house_patterns import family_keys

    try:
        table: dict[str, Any] = tomllib.loads(read_text(file)) if file else {"extends": name}
        extends = table.get("extends", "")
        changes: dict[str, Change] = {}
        for key, value in table.items():
            if key in _SECTIONS and isinstance(value, dict):
                changes |= {f"{key}.{inner}": each for inner, each in value.items()}
            elif key not in ("format", "extends", "name"):
                changes[key] = value
        _file_text("any", extends, changes)
    except (tomllib.TOMLDecodeError, RulesError):
        return None
    preset = load_rules(extends)
    usual = answers.rules_document(preset, lang)
    others = [key for key in family_keys(preset.family) if key not in preset.patterns]
    return {
        "name": name if file else "",
        "extends": extends,
        "changes": changes,
        "settings": answers.settings(preset, whole=True),
        "patterns": usual["patterns"],
        "other_patterns": [answers.named_pattern(preset, key, lang) for key in others],
    }


def _file_text(name: str, extends: str, changes: Mapping[str, object]) -> str:
    if extends not in PRESETS or name in PRESETS:
        raise RulesError("house rules extend a preset, and need a name of their own")
    table: dict[str, Any] = {"format": FORMAT_VERSION, "extends": extends, "name": name}
    for key, value in changes.items():
        section, _, inner = key.rpartition(".")
        items = value if isinstance(value, list) else [value]
        is_plain = len(items) <= _LONGEST_LIST and all(
            isinstance(item, int | str) for item in items
        )
        if not (is_plain and (section in _SECTIONS or key in _TOP_KEYS)):
            raise RulesError("{key!r} is not a setting that can be changed here", key=key[:60])
        (table.setdefault(section, {}) if section else table)[inner] = value
    return encodable(tomli_w.dumps(table))
