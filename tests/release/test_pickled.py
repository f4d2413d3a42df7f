"""What a release pickled loads whole, and the names that it gave out still lead somewhere."""

import json
import pickle
import zipfile
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from pkgutil import resolve_name

import gymnasium
import numpy as np
import pytest
from pydantic import BaseModel

import tingpai as tp
from tests.release.pickled import ARCHIVES, EXACT, MAKERS, NAMES, OTHERS, play
from tingpai import learn


@pytest.fixture(params=sorted(ARCHIVES.glob("*.zip")), ids=lambda path: path.stem)
def archive(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile(request.param) as packed:
        yield packed


@pytest.fixture
def load(archive):
    return lambda name: pickle.loads(archive.read(f"{name}.pickle"))


def facts(value):
    """Every public attribute, at any depth, as plain data."""
    kind = type(value)
    if isinstance(value, Mapping):
        return {key: facts(item) for key, item in value.items()}
    if isinstance(value, BaseModel):
        return value.model_dump()
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, list | tuple):
        return [facts(item) for item in value]
    if not kind.__module__.startswith("tingpai") or isinstance(value, Enum | tp.Tile):
        return value
    names = {entry.name for entry in fields(value)} if is_dataclass(value) else set()
    found = {"class": kind}
    for name in {name for name in (*names, *dir(value)) if name[0] != "_"}:
        try:
            member = getattr(value, name)
        except tp.TingpaiError as error:
            member = str(error)
        if not callable(member):
            found[name] = facts(member)
    return found


def test_every_kind_of_value_is_stored():
    stored = set()
    for path in ARCHIVES.glob("*.zip"):
        with zipfile.ZipFile(path) as packed:
            stored |= set(packed.namelist())
    assert stored == {NAMES, *(f"{name}.pickle" for name in MAKERS)}


@pytest.mark.parametrize("name", EXACT)
def test_a_value_is_the_same_as_a_fresh_one(load, name):
    assert facts(load(name)) == facts(EXACT[name]())


@pytest.mark.parametrize("name", [name for name in OTHERS if not name.endswith("-env")])
def test_every_attribute_can_be_read_and_pickled_again(load, name):
    value = load(name)
    assert facts(pickle.loads(pickle.dumps(value))) == facts(value)


@pytest.mark.parametrize("name", ["hand", "rules", "house-rules", "record", "odds", "recipe"])
def test_a_value_equals_a_fresh_one(load, name):
    assert load(name) == EXACT[name]()


def test_rules_and_a_hand_score(load):
    rules, hand = load("house-rules"), load("hand")
    assert facts(tp.score(hand, rules)) == facts(tp.score(EXACT["hand"](), EXACT["house-rules"]()))
    assert tp.score(hand, rules).discarder is None


def test_games_play_on(load):
    assert play(load("game")).record == play(EXACT["game"]()).record
    assert tp.replay(load("record")).result == load("won-game").result
    assert load("won-game").wins
    assert play(load("view").resample(1)).record == play(EXACT["view"]().resample(1)).record


def test_a_match_plays_on(load):
    stored, fresh = load("match"), EXACT["match"]()
    for _ in range(4):
        for match in (stored, fresh):
            play(match.game)
            match.next_hand()
    assert facts(stored) == facts(fresh)


def test_an_mcr_match_keeps_the_seats_that_it_began_with(load):
    match = load("mcr-match")
    assert (match.dealer, len(match.records), match.table_points) == (3, 4, ())
    play(match.game)
    assert match.next_hand().round is tp.Seat.S
    assert [match.player_at(seat) for seat in tp.Seat] == [0, 1, 2, 3]


def test_waits_are_as_they_are_now_but_for_the_estimates(load):
    for stored, fresh in zip(load("waits"), OTHERS["waits"](), strict=True):
        assert replace(stored, mends=(), discards={}, waits=()) == replace(
            fresh, mends=(), discards={}, waits=()
        )
        unknown = {"discard_basic": None, "self_draw_basic": None}
        assert stored.waits == tuple(replace(wait, **unknown) for wait in fresh.waits)


def test_choices_give_their_reasons(load):
    stored = load("choices")
    assert {each.move for each in stored} == {each.move for each in OTHERS["choices"]()}
    assert str(stored[0].reason).startswith("keeps the most ways to a legal win, led by Mixed")
    assert all(each.reason.text("zh-Hant") for each in stored)


def test_a_reviews_positions_can_be_asked_about_again(load):
    decisions = load("review").decisions
    assert decisions
    for decision in decisions:
        moves = {choice.move for choice in tp.advise_view(decision.view)}
        assert {choice.move for choice in decision.choices} == moves


def test_errors_keep_their_kinds_and_places(load):
    stored = load("errors")
    assert list(map(type, stored)) == list(map(type, OTHERS["errors"]()))
    assert all(map(str, stored))
    assert (stored[0].text, stored[0].position, stored[-1].file) == ("123x", 3, "bad.txt")


def test_bots_play(load):
    view = EXACT["view"]()
    assert all(bot.act(view) in view.legal_actions() for bot in load("bots"))


def test_a_data_set_gives_its_batches(load):
    fresh = EXACT["dataset"]()
    assert facts(list(load("dataset").batches(16))) == facts(list(fresh.batches(16)))


def test_environments_step_as_fresh_ones_do(load):
    def batch_step(env):
        first = [env.game(index).legal_actions()[0] for index in range(2)]
        return env.step(np.array([env.encoder.index(action) for action in first]))

    def gym_step(env):
        return env.step(env.action_masks().argmax())

    def aec_step(env):
        env.step(env.last()[0]["action_mask"].argmax())
        return env.last()

    for name, step in (("batch-env", batch_step), ("gym-env", gym_step), ("aec-env", aec_step)):
        assert facts(step(load(name))) == facts(step(OTHERS[name]()))


def test_every_name_leads_to_what_it_did(archive):
    view = EXACT["view"]()
    for name in json.loads(archive.read(NAMES)):
        module, _, last = name.partition(":")
        homes = [home for home in (tp, learn) if last in home.__all__]
        if homes:
            assert resolve_name(name) is getattr(homes[0], last)
        elif module != "tingpai.bots.base":
            assert tp.make_bot(name).act(view) in view.legal_actions()


def test_the_gymnasium_id_makes_an_environment():
    env = gymnasium.make("tingpai.learn.gym:tingpai-v1", rules="hk", encoder="starter-kit-1")
    assert env.reset(seed=1)[0]["observation"].shape == (6, 4, 9)
