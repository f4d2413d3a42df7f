"""The list of lessons, and one lesson up to its exercises."""

from __future__ import annotations

from collections.abc import Iterable

from rich.text import Text

from tingpai.answers.advice import AdviceQuestion
from tingpai.answers.lessons import CourseDocument, LessonDocument
from tingpai.answers.score import WinQuestion
from tingpai.answers.waits import WaitsQuestion
from tingpai.cli.display.advice import show_advice
from tingpai.cli.display.score import show_score
from tingpai.cli.display.screen import Screen
from tingpai.cli.display.waits import show_waits


def show_courses(screen: Screen, courses: Iterable[CourseDocument]) -> None:
    for course in courses:
        screen.heading(course["title"])
        lessons = enumerate(course["lessons"], 1)
        screen.table(
            "<~", [[f"tingpai learn {course['rules']} {n}", e["title"]] for n, e in lessons]
        )


def show_lesson(screen: Screen, lesson: LessonDocument, number: int, style: str) -> None:
    screen.heading(f"{number}. {lesson['title']}")
    screen.print(lesson["text"])
    screen.heading(screen.say("lesson.worked"))
    screen.print(lesson["comment"])
    screen.print()
    options = {**lesson["position"], "lang": screen.lang, "style": style}
    for side in ("left", "across", "right"):
        if side in options:
            screen.print(f"{screen.say(f'play.{side}')}: {options[side]}")
    if lesson["question"] == "score":
        show_score(WinQuestion.among(options))
    elif lesson["question"] == "waits":
        show_waits(WaitsQuestion.among(options))
    else:
        show_advice(AdviceQuestion.among(options), how_to_ask="")
    if lesson["maxims"]:
        screen.heading(screen.say("lesson.maxims"))
    for maxim in lesson["maxims"]:
        verdict = screen.say(f"maxim.{maxim['verdict']}")
        screen.print(Text.assemble(maxim["text"], " ", (verdict, "bold")), indent=2)
        screen.print(Text(maxim["finding"], "dim"), indent=4)
