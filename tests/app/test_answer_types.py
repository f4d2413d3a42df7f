"""Every answer's type, against real output: no key is undeclared, and none is never given."""

import io
import json
import shlex
from collections import defaultdict
from contextlib import chdir, redirect_stdout, suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

import pytest
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python
from typing_extensions import is_typeddict

import tingpai as tp
from tests.support.api import NAMES, WIN
from tests.support.networks import played
from tingpai.answers import rules
from tingpai.answers.advice import AdviceDocument, AdviceQuestion
from tingpai.answers.census import CensusDocument
from tingpai.answers.hand_odds import HandOddsDocument
from tingpai.answers.league import LeagueDocument
from tingpai.answers.odds import OddsDocument, OpeningDocument
from tingpai.answers.replay import ReplayDocument
from tingpai.answers.review import PlacedReview
from tingpai.answers.score import ScoreDocument, WinQuestion
from tingpai.answers.waits import WaitsDocument, WaitsQuestion
from tingpai.app.analysis import AnalysisQuestion, Hands
from tingpai.app.backups import Backups
from tingpai.app.drills import Drills
from tingpai.app.friends import Friends
from tingpai.app.games import Games
from tingpai.app.judges import Judges
from tingpai.app.progress import Progress
from tingpai.app.reference import census, courses, words
from tingpai.app.reviews import Reviews
from tingpai.app.rule_sets import RuleSets
from tingpai.app.sheets import Sheets
from tingpai.app.store import Store
from tingpai.app.tournaments import Tournaments, read_roster
from tingpai.cli import main
from tingpai.club.sheet import Entry

HAND = "123m456p789s23sEE"
COMMANDS = {
    f"score {HAND}4s": ScoreDocument,
    "score '[CCC] [FFF] 123m 789m 99m' -r hk --self-drawn": ScoreDocument,
    f"waits {HAND}9p": WaitsDocument,
    "waits [123m]456p678s99p23s": WaitsDocument,
    "waits 2345m": WaitsDocument,
    "advise 123m469p23789sEE --offer 5p": AdviceDocument,
    "advise 1359m24668p1278s -r sichuan": AdviceDocument,
    "advise 345m678m256p234s88s --left '[123p] [789p] 9m 4s'": AdviceDocument,
    "advise 2345m89m5p23469s78s -r hk --draws 5 --left '[123p] [789p] [CCC] 9m 4s 6m 5s'": (
        AdviceDocument
    ),
    "advise 1235679m455p789sE --seat N --scores=20,12,-22,-10": AdviceDocument,
    "league efficiency random --walls 3 --out league --workers 1": LeagueDocument,
    "rules": rules.RuleSetList,
    "rules taiwanese": rules.RulesDocument,
    "rules mcr hk": rules.ComparisonDocument,
    f"odds {HAND}": HandOddsDocument,
    "odds 139m345p23678sEN": HandOddsDocument,
    "odds --outs 0 --unseen 9": OddsDocument,
    "odds --opening": OpeningDocument,
    "census --tiles 4 --gates 2": CensusDocument,
    "census --tiles 4 --impossible": CensusDocument,
    "census --tiles 4 --full-set": CensusDocument,
    "census --tiles 5 --full-set": CensusDocument,
    "census --tiles 2 --list": CensusDocument,
    "census --hand 11m": CensusDocument,
    "replay hands.jsonl": ReplayDocument,
    "review hands.jsonl --hand 1 --seat E": PlacedReview,
}


def of_commands():
    fouled = tp.Game("botzone", seed=4)
    fouled.foul("S", "forfeit", "too slow")
    won = played("hk", 3, "efficiency")
    misstated = replace(won, result=replace(won.result, scores=(1, -1, 0, 0)))
    tp.write_records("hands.jsonl", [won, misstated, fouled.record, tp.Game("mcr", 1).record])
    for line, kind in COMMANDS.items():
        with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
            main([*shlex.split(line), "--json"])
        assert printed.getvalue(), line
        yield from ((kind, json.loads(each)) for each in printed.getvalue().splitlines())


def of_calls():
    found = []

    def ask(call, *args, **options):
        found.append((get_type_hints(call)["return"], call(*args, **options)))
        return found[-1][1]

    store = Store(Path("data"))
    hands, games, reviews, drills, sets = (
        kind(store) for kind in (Hands, Games, Reviews, Drills, RuleSets)
    )
    ask(hands.score, WinQuestion(hand=HAND, win="4s"))
    ask(hands.waits, WaitsQuestion(hand=HAND))
    ask(hands.advise, AdviceQuestion(hand=HAND + "9p"))
    for hand in ("", "23456m", HAND + "4s"):
        ask(hands.analyse, AnalysisQuestion(hand=hand))
    state = ask(games.start_game, rules="hk", bots=["efficiency"] * 3, seed=1)
    name = state["id"]
    ask(games.ask_coach, name)
    while state["moves"]:
        move = state["moves"][0]["move"]
        state = ask(games.play_move, name, revision=state["revision"], move=move, coach=True)
    Path("data/sittings/torn.json").write_text("{")
    ask(games.list_games, faulty=True)
    ask(reviews.list_records)
    ask(reviews.upload_record, Path("hands.jsonl").read_bytes())
    ask(reviews.review_hand, name, 1)
    for kind in ("waits", "score", "fan", "mistakes"):
        ask(drills.show_drill, kind, 5, "hk")
        ask(drills.answer_drill, kind, 5, "hk", answer=None)
    changes = {"minimum": 3, "payments.liability": ["nine-tiles"]}
    ask(sets.save_house_rules, name="club", extends="hk", changes=changes)
    ask(sets.list_rule_sets)
    ask(sets.show_rules, "club")
    ask(census, "7", 3, None, 0, 2)
    ask(words)
    ask(courses)
    named = [replace(played("hk", n, "efficiency"), players=tuple(NAMES)) for n in range(3)]
    tp.write_records("named.jsonl", named)
    reviews.upload_record(Path("named.jsonl").read_bytes())
    ask(Progress(store).show_progress, NAMES[0])
    ask(hands.pad)
    ask(Judges(store).show_judge, "club")
    sheets, events, friends = Sheets(store), Tournaments(store), Friends(store)
    sheet = sheets.start_sheet(players=NAMES)["id"]
    ask(sheets.add_entry, sheet, entry=Entry(**WIN))
    ask(sheets.list_sheets)
    ask(events.start_tournament, players=ask(read_roster, b"A,B,C")["players"])
    ask(events.list_tournaments)
    ask(Backups(store).restore_backup, Backups(store).download_backup().data)
    table = ask(friends.open_table)["id"]
    player, _ = friends.join_table(table, "Ann")
    friends.start_table(table)
    ask(friends.show_seat, table, player)
    return found


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("answers")):
        return [*of_commands(), *of_calls()]


def test_every_answer_is_json_data_of_exactly_its_type(answers):
    adapters = {kind: TypeAdapter(kind) for kind in dict(answers)}
    for kind, answer in answers:
        # Validation drops a key that is not declared, and so the two would differ.
        assert adapters[kind].validate_python(answer, strict=True) == answer, kind
        assert (
            adapters[kind].validate_json(json.dumps(answer, default=to_jsonable_python)) == answer
        )


def test_every_declared_key_is_given_by_some_answer(answers):
    given, hints = defaultdict(set), {}

    def note(kind, value):
        if not is_typeddict(kind):
            is_container = get_origin(kind) in (list, dict) and isinstance(value, list | dict)
            items = value.values() if isinstance(value, dict) else value
            for inner in get_args(kind):
                for item in items if is_container else [value]:
                    note(inner, item)
        elif isinstance(value, dict):
            types = hints[kind] = hints.get(kind) or get_type_hints(kind)
            for base in lineage(kind):
                given[base] |= value.keys()
            for key in types.keys() & value.keys():
                note(types[key], value[key])

    def lineage(kind):
        return [
            kind,
            *(b for base in kind.__orig_bases__ if is_typeddict(base) for b in lineage(base)),
        ]

    for kind, answer in answers:
        note(kind, answer)
    package = Path(tp.__file__).parent
    files = [*package.glob("answers/[a-z]*.py"), *package.glob("app/[a-z]*.py")]
    modules = [import_module(f"tingpai.{path.parent.name}.{path.stem}") for path in files]
    declared = {each for module in modules for each in vars(module).values() if is_typeddict(each)}
    declared = {each for each in declared if not each.__module__.startswith("tingpai.coach.")}
    assert len(declared) > 60
    never = {kind.__name__: kind.__annotations__.keys() - given[kind] for kind in declared}
    assert {name: keys for name, keys in never.items() if keys} == {}
