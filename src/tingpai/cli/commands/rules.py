"""`tingpai rules`."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from typer import Argument

from tingpai.cli import options
from tingpai.cli.output import print_json
from tingpai.errors import TingpaiError
from tingpai.rules.loading import load_rules

Answer = TypeVar("Answer")
EXAMPLES = (
    "tingpai rules",
    "tingpai rules mcr --lang zh",
    "tingpai rules hk-association hk-common",
    "tingpai rules hk my-table.toml --json",
)


def command(
    names: Annotated[
        list[str] | None,
        Argument(metavar="NAME", show_default=False, help="A preset, or a TOML file."),
    ] = None,
    lang: options.LangOption = "en",
    style: options.StyleOption = "standard",
    as_json: options.JsonOption = False,
) -> None:
    """List the rule sets, show one, or compare two.

    One rule set comes with its settings, every pattern with its value, its exclusions and an
    example hand, and the payment table.
    """
    from tingpai.answers import rules as answers
    from tingpai.cli.display import rules as display
    from tingpai.cli.display.screen import Screen

    def tell(document: Answer, show: Callable[[Screen, Answer], None]) -> None:
        if as_json:
            print_json(document)
        else:
            show(Screen(lang, style), document)

    match [load_rules(name) for name in names or ()]:
        case []:
            tell(answers.list_document(lang), display.show_list)
        case [only]:
            tell(answers.rules_document(only, lang), display.show_rules)
        case [first, second]:
            tell(answers.comparison_document(first, second, lang), display.show_comparison)
        case more:
            raise TingpaiError(
                "give one rule set to show or two to compare, not {count}", count=len(more)
            )
