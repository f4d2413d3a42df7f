"""The app, driven with no HTTP."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import tingpai as tp
from tingpai.answers.waits import WaitsQuestion
from tingpai.app.analysis import AnalysisQuestion, Hands
from tingpai.app.drills import Drills
from tingpai.app.folders import ConflictError, MissingError
from tingpai.app.games import Games
from tingpai.app.reference import census
from tingpai.app.reviews import Reviews
from tingpai.app.rule_sets import RuleSets
from tingpai.app.sitting import Sitting
from tingpai.app.store import Store

HAND = "123m456p789s23sEE"
BOTS = ("efficiency",) * 3


def finish(games, state):
    while state["moves"]:
        move = state["moves"][0]["move"]
        state = games.play_move(state["id"], revision=state["revision"], move=move)
    return state


def test_a_game_is_played_undone_resumed_and_reviewed(store, tmp_path):
    games = Games(store)
    first = games.start_game(bots=BOTS, seed=1, match=True, seat="S")
    name, best = first["id"], games.ask_coach(first["id"])["choices"][0]["move"]
    assert games.play_move(name, revision=0, move=best, coach=True)["verdict"]["grade"] == "best"
    with pytest.raises(ConflictError):
        games.undo_move(name, revision=0)
    back = games.undo_move(name, revision=1)
    assert back["table"] == first["table"]
    ended = finish(games, back)
    second = Games(Store(tmp_path)).next_hand(name, revision=ended["revision"])
    assert (second["hand_number"], second["seat"], second["points"]) == (2, "E", ended["points"])

    reviews = Reviews(store)
    assert reviews.review_hand(name, 1)["ending"] == ended["ending"]
    with pytest.raises(MissingError):
        reviews.review_hand(name, 2)
    uploaded = reviews.upload_record(reviews.download_record(name).content.encode(), "again")
    assert uploaded["hands"] == reviews.show_record(name)["hands"]

    asked = Drills(store).show_drill("mistakes", 0)
    marking = Drills(store).answer_drill("mistakes", 9, mistake=asked["mistake"], answer=None)
    assert marking["first_played"] in asked["position"]["moves"]


def test_house_rules_are_saved_and_then_asked_under(store):
    RuleSets(store).save_house_rules(name="club", extends="mcr", changes={"minimum": 12})
    assert RuleSets(store).show_rules("club")["form"]["changes"] == {"minimum": 12}
    found = Hands(store).analyse(AnalysisQuestion(hand=HAND, offer="4s", rules="club"))
    assert (found["score"]["total"], found["score"]["legal"]) == (10, False)


def test_bad_input_raises_the_projects_errors(store, tmp_path):
    (tmp_path / "club.toml").write_text('extends = "hk"')
    by_path = WaitsQuestion(hand=HAND, rules=str(tmp_path / "club.toml"))
    table = {"payments.discarder": {"ante": 1}}
    for call, words in [
        (lambda: Hands(store).waits(by_path), "no rule set"),
        (lambda: Games(store).start_game(bots=["collections:Counter"] * 3), "three bots"),
        (lambda: Games(store).start_game(bots=["dfs"]), "three bots"),
        (lambda: Games(store).show_game("../club"), "no game"),
        (lambda: Drills(store).show_drill("wiats", 1), "did you mean 'waits'"),
        (lambda: Reviews(store).upload_record(b"hello"), "holds no hand"),
        (lambda: RuleSets(store).save_house_rules(name="x", extends="hk", changes=table), "here"),
        (lambda: census("5"), "does not wait"),
    ]:
        with pytest.raises(tp.TingpaiError, match=words):
            call()


@pytest.mark.parametrize("key", json.loads(Sitting(tp.load_rules(), 1, 0, BOTS).text()))
def test_a_damaged_game_is_refused_whatever_is_wrong(store, tmp_path, key):
    saved = json.loads(Sitting(tp.load_rules(), 1, 0, BOTS).text())
    odd = [None, 1.5, "x", [], {}, [[1]], [["win"]], [[], []], ["collections:Counter"] * 3]
    for value in odd + [4, -1, True] * (key == "place"):
        (tmp_path / "sittings/torn.json").write_text(json.dumps(saved | {key: value}))
        with pytest.raises(tp.TingpaiError, match=r"torn\.json is damaged"):
            store.sitting("torn")


def test_asking_the_person_and_waiting_for_them_make_the_same_hands():
    class First:
        def act(self, view):
            return view.legal_actions()[0]

    asking, waiting = (Sitting(tp.load_rules("korean"), 2, 2, BOTS, True) for _ in range(2))
    for _ in range(3):
        asking.play_out([First(), *map(tp.make_bot, BOTS)])
        waiting.advance()
        while not waiting.game.is_over:
            waiting.play(First().act(waiting.view))
        asking.next_hand()
        waiting.next_hand()
    assert asking.records() == waiting.records() == Sitting.from_text(waiting.text()).records()
    assert len(asking.finished_records()) == 3


def test_a_game_under_a_preset_loads_no_server_no_terminal_and_no_pydantic(tmp_path):
    package = Path(tp.__file__).parent
    with_checked_files = {"backups", "friends", "gathering", "sheets", "tournaments"}
    names = {path.stem for path in package.glob("app/[a-z]*.py")} - with_checked_files
    modules = [f"tingpai.app.{name}" for name in names]
    code = f"""if True:
        import sys, pathlib, {", ".join(modules)}
        store = tingpai.app.store.Store(pathlib.Path(sys.argv[1]))
        games = tingpai.app.games.Games(store)
        games.ask_coach(games.start_game(seed=1)["id"])
        tingpai.app.rule_sets.RuleSets(store).list_rule_sets()
        print({{"fastapi", "starlette", "typer", "rich", "pydantic"}} & set(sys.modules))"""
    out = subprocess.check_output([sys.executable, "-c", code, tmp_path], cwd=package.parent)
    assert out.strip() == b"set()"
