"""`tingpai learn`."""

import random
from typing import Annotated

from typer import Argument, Option

from tingpai.cli import options
from tingpai.errors import TingpaiError
from tingpai.messages import listed

EXAMPLES = ("tingpai learn", "tingpai learn mcr 1", "tingpai learn hk 7 --lang zh-HK")


def command(
    course: Annotated[
        str | None, Argument(metavar="[COURSE]", help="mcr or hk. Default: list the lessons.")
    ] = None,
    number: Annotated[int, Argument(metavar="[LESSON]", min=1, help="Its number.")] = 1,
    count: Annotated[int, Option("--count", metavar="N", min=0, help="How many exercises.")] = 5,
    seed: Annotated[
        int | None, Option("--seed", metavar="N", help="The same seed gives the same exercises.")
    ] = None,
    notation: options.NotationOption = None,
    lang: options.LangOption = "en",
    style: options.StyleOption = "standard",
) -> None:
    """Take a lesson: a few sentences, a worked position, and then exercises."""
    from tingpai.answers.lessons import course_documents
    from tingpai.cli.display.lessons import show_courses, show_lesson
    from tingpai.cli.display.screen import Screen
    from tingpai.cli.play.quiz import Quiz
    from tingpai.coach.drill_making import make_drill
    from tingpai.rules.loading import load_rules

    screen = Screen(lang, style)
    courses = {each["rules"]: each for each in course_documents(screen.lang)}
    if course is None:
        show_courses(screen, courses.values())
        return
    if (course := course.lower()) not in courses:
        raise TingpaiError("a course is one of {choices}", choices=listed(courses))
    lessons = courses[course]["lessons"]
    if number > len(lessons):
        raise TingpaiError("this course has {count} lessons", count=len(lessons))
    lesson, rules = lessons[number - 1], load_rules(course)
    show_lesson(screen, lesson, number, style)
    if count:
        seed = random.randrange(1_000_000) if seed is None else seed
        screen.note(screen.say("drill.welcome", seed=seed))
        drills = (make_drill(lesson["drill"], rules, seed * 1000 + n) for n in range(count))
        Quiz(screen, notation).run(drills, count)
    if number < len(lessons):
        screen.note(screen.say("lesson.then", command=f"tingpai learn {course} {number + 1}"))
