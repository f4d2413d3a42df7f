"""`--batch`: a question on each line of a file, and a line of JSON for each."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import typer

from tingpai.answers.question import Question
from tingpai.cli.output import BAD_INPUT, print_error, print_json
from tingpai.errors import TingpaiError
from tingpai.files import text_lines
from tingpai.locales.translation import translate
from tingpai.messages import English, Message

# A brace may also open a meld, as in {123m}.
_JSON_OBJECT = re.compile(r"""\{\s*(?:["'“”‘’}]|\w+\s*:|$)""")
_JSON_ARRAY = re.compile(r"\[\s*(?:\{\s*\"|$)")
_EMPTY_ROW = re.compile(r'[\s,;"\x1a]*')


def answered_as_json(question: Question, batch: str | None, as_json: bool) -> bool:
    """Answer `--batch` or `--json`. False if neither was given, and the caller has to display."""
    if batch is None and not question.has_subject():
        raise TingpaiError('give a hand, as in "123m 456p 789s 23s EE", or --batch FILE')
    if batch is not None and question.has_subject():
        raise TingpaiError("give a hand or --batch, not both")
    question.check_settings()
    if batch is not None:
        _run_batch(question, batch)
    elif as_json:
        print_json(question.document())
    return as_json or batch is not None


def _run_batch(defaults: Question, source: str) -> None:
    count = failures = 0
    first_failure: Mapping[str, object] = {}
    for answer in answer_lines(defaults, text_lines(source)):
        print_json(answer)
        count += 1
        if "error" in answer:
            failures += 1
            first_failure = first_failure or answer
    if failures:
        print_error(
            Message(
                "{failures} of {count} lines failed, starting with line {line}: {error}",
                failures=failures,
                count=count,
                line=first_failure["line"],
                error=first_failure["error"],
            )
        )
        raise typer.Exit(BAD_INPUT)


def answer_lines(defaults: Question, lines: Iterable[str]) -> Iterator[Mapping[str, object]]:
    """An answer or an error for each line that is not blank."""
    for number, line in enumerate(lines, 1):
        if _EMPTY_ROW.fullmatch(line):
            continue
        try:
            yield _question(defaults, line.strip()).document()
        except TingpaiError as error:
            yield {"error": translate(error, defaults.lang), "line": number}


def _question(defaults: Question, line: str) -> Question:
    if _JSON_ARRAY.match(line):
        raise TingpaiError("a batch is not a JSON array: write each hand or object on its own line")
    if line.startswith(("#", "//", "```")):
        raise TingpaiError("a batch has no comments: each line is a hand or a JSON object")
    if not _JSON_OBJECT.match(line):
        return replace(defaults, hand=line)
    try:
        options = json.loads(line, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise TingpaiError(
            "this is not JSON: {cause} (at character {position}); "
            "write each object on one line, as in {example}",
            cause=English(error.msg),
            position=error.pos + 1,
            example='{"hand": "123m456p789s23sEE"}',
        ) from error
    except TingpaiError:
        raise
    except (ValueError, RecursionError) as error:
        raise TingpaiError("this JSON is nested too deeply, or has too long a number") from error
    return defaults.with_options(options)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for key, value in pairs:
        if key in options:
            raise TingpaiError("the key {key!r} is given twice", key=key)
        options[key] = value
    return options
