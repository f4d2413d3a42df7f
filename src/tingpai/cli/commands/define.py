"""`tingpai define`."""

import re
from typing import Annotated

from typer import Argument

from tingpai.cli import options
from tingpai.errors import TingpaiError, did_you_mean

EXAMPLES = (
    "tingpai define legal shanten",
    "tingpai define mixed shifted chows",
    "tingpai define 对对糊 --rules hk --lang zh",
)


def command(
    term: Annotated[list[str], Argument(metavar="TERM", help="In English or in Chinese.")],
    rules: options.PlayerRulesOption = "mcr",
    lang: options.LangOption = "en",
    style: options.StyleOption = "standard",
) -> None:
    """Say what a pattern, a class of wait or one of the coach's words means."""
    from tingpai.cli.display.screen import Screen
    from tingpai.hand import Hand
    from tingpai.locales.names import amount, pattern_name
    from tingpai.locales.terms import terms
    from tingpai.rules.example_search import example_for
    from tingpai.rules.loading import load_rules

    screen, rule_set, asked = Screen(lang, style), load_rules(rules), " ".join(term)
    known = terms("zh-Hant") | terms("zh-Hans") | terms("en")
    keys = {_bare(name): key for name, key in [*((k, k) for k in known.values()), *known.items()]}
    if (key := keys.get(_bare(asked))) is None:
        raise TingpaiError(
            "{term!r} is not a term that tingpai defines{hint}",
            term=asked[:40],
            hint=did_you_mean(asked, known),
        )
    rule = rule_set.patterns.get(key)
    names = (name for name, each in terms(screen.lang).items() if each == key)
    screen.heading(pattern_name(key, rule_set.family, screen.lang) if rule else next(names, asked))
    screen.print(screen.say(f"define.{key}"), indent=2)
    if rule:
        points = amount(rule_set.cap if rule.limit else rule.points, rule_set.family, screen.lang)
        screen.print(screen.say("define.worth", name=rule_set.name, points=points), indent=2)
        if example := example_for(rule_set, key):
            screen.print(screen.hand(Hand.parse(example.hand)), indent=2)


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()).replace("honour", "honor")
