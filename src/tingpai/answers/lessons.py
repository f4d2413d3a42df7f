"""The courses, and the maxims that they put to the test."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from typing_extensions import TypedDict

from tingpai.coach.drills import DrillKind
from tingpai.locales.phrases import say, small_percent


class MaximDocument(TypedDict):
    key: str
    text: str
    verdict: Literal["holds", "fails", "unclear"]
    finding: str


class LessonDocument(TypedDict):
    """`position` has the options of the `question`, whose answer is the worked example."""

    key: str
    title: str
    text: str
    question: Literal["score", "waits", "advise"]
    position: dict[str, str | int]
    comment: str
    maxims: list[MaximDocument]
    drill: DrillKind


class CourseDocument(TypedDict):
    rules: str
    title: str
    lessons: list[LessonDocument]


@cache
def stored_courses() -> dict[str, list[dict[str, Any]]]:
    return tomllib.loads(files("tingpai.coach").joinpath("lessons.toml").read_text("utf-8"))


@cache
def stored_maxims() -> dict[str, dict[str, Any]]:
    """As `make maxims` measured them."""
    return dict(json.loads(files("tingpai.coach").joinpath("maxims.json").read_bytes())["maxims"])


def course_documents(lang: str) -> list[CourseDocument]:
    return [
        {"rules": name, "title": say(f"lesson.{name}", lang), "lessons": list(_lessons(name, lang))}
        for name in stored_courses()
    ]


def _lessons(course: str, lang: str) -> Iterator[LessonDocument]:
    for lesson in stored_courses()[course]:
        words = f"lesson.{course}.{lesson['key']}"
        yield {
            "key": lesson["key"],
            "title": say(words, lang),
            "text": say(f"{words}.text", lang),
            "question": lesson["question"],
            "position": {**lesson["position"], "rules": course},
            "comment": say(f"{words}.comment", lang),
            "maxims": [maxim_document(key, lang) for key in lesson.get("maxims", ())],
            "drill": lesson["drill"],
        }


def maxim_document(key: str, lang: str) -> MaximDocument:
    found = stored_maxims()[key]

    def written(value: float | None, sign: str = "") -> str:
        if value is None:
            return ""
        return small_percent(value) if found["unit"] == "share" else f"{value:{sign}.1f}"

    kind = "gain" if found["unit"] == "gain" else key
    finding = say(
        "maxim.rare" if found["margin"] is None else f"maxim.{kind}.finding",
        lang,
        figure=written(found["figure"], "+" * (kind == "gain")),
        margin=written(found["margin"]),
        beside=written(found["beside"]),
        cases=f"{found['cases']:,}",
    )
    text = say(f"maxim.{key}", lang)
    return {"key": key, "text": text, "verdict": found["verdict"], "finding": finding}
