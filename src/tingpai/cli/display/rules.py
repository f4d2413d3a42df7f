"""Rule sets as tables, drawn from the same data that `--json` prints."""

from __future__ import annotations

from itertools import groupby

from rich.text import Text

from tingpai.answers import rules as answers
from tingpai.cli.display.screen import Cell, Screen
from tingpai.hand import Hand
from tingpai.locales.names import amount
from tingpai.locales.settings import setting_text

_PAYERS: dict[answers.Payer, str] = {
    "discarder": "discarder",
    "bystander": "bystander",
    "self_draw": "self-drawn",
    "concealed_self_draw": "concealed-self-drawn",
}
_LONGEST_NAME_BESIDE_A_HAND = 24


def show_list(screen: Screen, document: answers.RuleSetList) -> None:
    rows: list[list[Cell]] = [
        [
            Text(entry["name"], "bold"),
            entry["hand_size"],
            amount(entry["minimum"], entry["family"], screen.lang),
            entry["cap"] or "-",
            entry["description"],
        ]
        for entry in document["rule_sets"]
    ]
    screen.table(
        "<>>>~", rows, screen.columns("name", "hand-size", "minimum", "cap", "description")
    )
    screen.note(screen.say("rules.list-note"))


def show_rules(screen: Screen, document: answers.RulesDocument) -> None:
    _show_title(screen, document)
    screen.heading(screen.say("rules.patterns", count=len(document["patterns"])))
    _show_patterns(screen, document["patterns"])
    screen.heading(screen.say("rules.payments"))
    _show_payments(screen, document["payments"])
    settings = document["settings"]
    for section, keys in groupby(settings, lambda key: key.rpartition(".")[0]):
        screen.heading(screen.say(f"setting.{section}" if section else "rules.settings"))
        rows: list[list[Cell]] = [
            [
                _label(screen, key),
                setting_text(key, settings[key], screen.lang),
                Text(key.split(".")[-1], "dim"),
            ]
            for key in keys
        ]
        screen.table("<~<", rows)


def show_comparison(screen: Screen, document: answers.ComparisonDocument) -> None:
    names = [entry["name"] for entry in document["rule_sets"]]
    for summary in document["rule_sets"]:
        _show_title(screen, summary)
    if not document["settings"] and not document["patterns"]:
        screen.note(screen.say("rules.same", first=names[0], second=names[1]))
        return
    settings = [
        [
            _label(screen, entry["key"]),
            *(setting_text(entry["key"], v, screen.lang) for v in entry["values"]),
        ]
        for entry in document["settings"]
    ]
    values, exclusions = [], []
    for entry in document["patterns"]:
        first, second = (_worth(screen, value) for value in entry["values"])
        if first != second:
            values.append([entry["name"], first, second])
        if difference := _exclusions_apart(screen, names, entry["values"]):
            exclusions.append([entry["name"], difference])
    for title, columns, rows, headers in (
        ("rules.different-settings", "<~~", settings, ["", *names]),
        ("rules.different-values", "~>>", values, ["", *names]),
        ("rules.different-exclusions", "<~", exclusions, []),
    ):
        if rows:
            screen.heading(screen.say(title))
            screen.table(columns, rows, headers)
    if any(
        entry["key"].startswith(("payments.", "cap", "limit")) for entry in document["settings"]
    ):
        for name, table in zip(names, document["payments"], strict=True):
            screen.heading(screen.say("rules.payments-of", name=name))
            _show_payments(screen, table)


def _show_title(screen: Screen, summary: answers.RuleSetSummary) -> None:
    screen.print(screen.phrase("rules.title", **summary))


def _label(screen: Screen, key: str) -> str:
    return screen.say(f"setting.{key}")


def _worth(screen: Screen, pattern: answers.PatternEntry | None, bonus: bool = True) -> str:
    if pattern is None:
        return "-"
    worth = screen.say("limit") if pattern["limit"] else str(pattern["points"])
    return worth + (screen.say("score.bonus") if bonus and pattern["bonus"] else "")


def _show_patterns(screen: Screen, patterns: list[answers.PatternWithExample]) -> None:
    rows = [_pattern_row(screen, pattern) for pattern in patterns]
    if all(name.cell_len <= _LONGEST_NAME_BESIDE_A_HAND for _, name, _ in rows):
        screen.table("><~", rows)
    else:
        screen.table(">~", [(worth, Text("\n").join(rest)) for worth, *rest in rows])


def _pattern_row(screen: Screen, pattern: answers.PatternWithExample) -> tuple[Text, Text, Text]:
    details = [_example(screen, **pattern["example"])] if pattern["example"] else []
    if pattern["excludes"]:
        names = screen.say("list-separator").join(other["name"] for other in pattern["excludes"])
        details.append(Text(screen.say("rules.excludes", names=names), "dim"))
    bonus = screen.say("score.bonus") if pattern["bonus"] else ""
    name = Text.assemble((pattern["name"], "bold"), (bonus, "dim"))
    return Text(_worth(screen, pattern, bonus=False)), name, Text("\n").join(details)


def _example(screen: Screen, hand: object, **options: object) -> Text:
    """The hand, and the options that `tingpai score` needs with it."""
    text = screen.hand(Hand.parse(str(hand)))
    for name, value in options.items():
        flag = f" --{name.replace('_', '-')}"
        text.append(flag if value is True else f"{flag}={str(value).replace(' ', '')}", "dim")
    return text


def _exclusions_apart(
    screen: Screen, names: list[str], patterns: list[answers.PatternEntry | None]
) -> str:
    first, second = patterns
    if first is None or second is None:
        return ""
    lines = []
    for name, ours, theirs in zip(names, (first, second), (second, first), strict=True):
        shared = {other["key"] for other in theirs["excludes"]}
        if own := [other["name"] for other in ours["excludes"] if other["key"] not in shared]:
            listed = screen.say("list-separator").join(own)
            lines.append(screen.say("rules.only-in", name=name, names=listed))
    return "\n".join(lines)


def _show_payments(screen: Screen, table: list[answers.PaymentDocument]) -> None:
    payers = list(_PAYERS)
    if all(row["plain"]["concealed_self_draw"] == row["plain"]["self_draw"] for row in table):
        payers.remove("concealed_self_draw")

    def owed(row: answers.PaymentDocument, payer: answers.Payer) -> str:
        plain, dealer = row["plain"][payer], row["dealer"][payer]
        return str(plain) if plain == dealer else f"{plain} ({dealer})"

    rows: list[list[Cell]] = [
        [screen.say("limit") if row["limit"] else row["total"], *(owed(row, p) for p in payers)]
        for row in table
    ]
    headers = screen.columns("total", *(_PAYERS[payer] for payer in payers))
    screen.table(">" * len(headers), rows, headers)
    if any(row["plain"] != row["dealer"] for row in table):
        screen.note(screen.say("rules.dealer-note"))
