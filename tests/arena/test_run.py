import json
import re
import shutil
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import tingpai as tp
from tests.support import arena_bots
from tests.support.damage import each_damage
from tingpai.arena.standings import interval, ranking_points
from tingpai.bots.efficiency import EfficiencyBot
from tingpai.records.reading import read_records
from tingpai.rules.presets import PRESETS

EXAMPLES = Path(__file__).parents[2] / "examples"
OWN = "tests.support.arena_bots"
TABLE = ["efficiency", "efficiency", "random", f"{OWN}:Forgetful"]


def run(bots=TABLE, walls=4, **options):
    return tp.run_arena(bots, walls, **{"workers": 0, **options})


def untimed(result):
    def clear(standings):
        return tuple(replace(one, seconds_per_move=0, slowest_move=0) for one in standings)

    return replace(result, players=clear(result.players), bots=clear(result.bots))


def saved(folder):
    return {path.name: path.read_bytes() for path in (folder / "records").iterdir()}


def by_wall(folder):
    return [list(read_records(path)) for path in sorted((folder / "records").iterdir())]


@pytest.mark.quick_cases("mcr")
@pytest.mark.parametrize("rules", [*PRESETS, *map(str, sorted(EXAMPLES.glob("rules/*.toml")))])
def test_the_figures_are_those_of_the_replayed_records(rules, tmp_path):
    names = ["efficiency", "tingpai.bots.efficiency:EfficiencyBot", "random", f"{OWN}:Forgetful"]
    result = run(names, 12, rules=rules, out=tmp_path)
    points, counts = defaultdict(lambda: np.zeros(12)), Counter()
    for wall, records in enumerate(by_wall(tmp_path)):
        for record in records:
            game = tp.replay(record)
            for name, score in zip(record.players, game.scores, strict=True):
                points[name][wall] += score / 4
            for win in game.wins:
                name = record.players[win.seat]
                counts.update({(name, "won"): 1, (name, "total"): win.total})
                counts[name, "self-drawn"] += win.discarder is None
            if game.result.discarder is not None:
                counts[record.players[game.result.discarder], "dealt in"] += 1
            counts["drawn"] += game.result.kind == "draw"
    done = []
    assert run(names, 12, rules=rules, out=tmp_path, progress=done.append) == result
    assert done == [12]
    assert (result.games, result.draw_rate) == (48, counts["drawn"] / 48)
    assert [player.name for player in result.players] == names
    assert result.players[0].win_rate > 0
    for player in result.players:
        means, wins = points[player.name], counts[player.name, "won"]
        assert player.mean == pytest.approx(means.mean())
        assert player.ci95 == pytest.approx(stats.ttest_1samp(means, 0).confidence_interval())
        assert player.win_rate == wins / 48
        assert player.self_draw_rate == counts[player.name, "self-drawn"] / 48
        assert player.deal_in_rate == counts[player.name, "dealt in"] / 48
        assert player.mean_win_total == (counts[player.name, "total"] / wins if wins else None)
        assert player.fouls == 0 < player.seconds_per_move <= player.slowest_move
    assert len(result.leads) == 6
    for lead in result.leads:
        paired = stats.ttest_rel(points[lead.name], points[lead.over])
        assert lead.mean >= 0 and lead.ci95 == pytest.approx(paired.confidence_interval())


@pytest.mark.parametrize(("contest", "games"), [(False, 4), (True, 24)])
def test_every_bot_has_every_seat_of_the_same_deal(contest, games, tmp_path):
    names = ["efficiency", "random", f"{OWN}:Forgetful", f"{OWN}:Tidy"]
    result = run(names, 5, rules="botzone", contest=contest, out=tmp_path)
    walls = by_wall(tmp_path)
    assert "".join(str(records[0].round) for records in walls) == "ESWNE"
    assert len({records[0].deal for records in walls}) == 5
    for records in walls:
        assert len({(record.deal, record.round) for record in records}) == 1
        assert len({record.players for record in records}) == len(records) == games
        seats = Counter(place for record in records for place in enumerate(record.players))
        assert set(seats.values()) == {games // 4}
    assert sum(player.ranking_points for player in result.players) == 10 * 5
    assert len(arena_bots.noted("made")) == len(arena_bots.noted("closed")) == 5


def test_equal_bots_tie_exactly():
    result = run(["efficiency"] * 4)
    assert {(p.mean, p.ci95, p.ranking_points) for p in result.players} == {(0, (0, 0), 10)}
    assert result.players[0].win_rate > 0 and result.leads == ()


def test_copies_of_a_bot_are_pooled():
    result = run()
    pooled = next(bot for bot in result.bots if bot.name == "efficiency")
    assert pooled.mean == pytest.approx((result.players[0].mean + result.players[1].mean) / 2)


@pytest.mark.parametrize(
    ("points", "ranks"),
    [
        ([5, -9, 7, -3], [3, 1, 4, 2]),
        ([8, 8, -8, -8], [3.5, 3.5, 1.5, 1.5]),
        ([9, -3, -3, -3], [4, 2, 2, 2]),
    ],
)
def test_ranking_points(points, ranks):
    assert ranking_points(points) == ranks


def test_few_walls_give_a_wide_interval_and_one_gives_none():
    assert interval([1, 3]) == pytest.approx((2 - 12.7062, 2 + 12.7062), abs=1e-4)
    assert run(walls=1).players[0].ci95 is None


def test_the_seed_alone_decides_the_result(tmp_path):
    results = [run(walls=6, workers=count, out=tmp_path / str(count)) for count in (0, 1, 3)]
    assert untimed(results[0]) == untimed(results[1]) == untimed(results[2])
    assert saved(tmp_path / "0") == saved(tmp_path / "1") == saved(tmp_path / "3")
    run(walls=6, seed=1, out=tmp_path / "other")
    deals = {wall[0].deal for name in ("0", "other") for wall in by_wall(tmp_path / name)}
    assert len(deals) == 12


def test_a_class_serves_for_a_name():
    assert run([EfficiencyBot, *TABLE[1:]]).players[0].points == run().players[0].points


@pytest.mark.parametrize(
    ("bot", "kind", "cause"),
    [
        ("Raiser", "forfeit", "RuntimeError: [red]oops"),
        ("Quitter", "forfeit", "SystemExit: 3"),
        ("Boaster", "false-win-not-ready", "cannot win now"),
    ],
)
def test_fouls_are_counted_with_their_causes(bot, kind, cause):
    result = run([f"{OWN}:{bot}", "random", "random", "random"], 2, rules="botzone")
    assert [player.mean for player in result.players] == [-30, 10, 10, 10]
    assert [player.fouls for player in result.players] == [8, 0, 0, 0]
    causes = result.players[0].foul_causes
    assert sum(foul.count for foul in causes) == 8
    assert all(foul.kind == kind and cause in foul.cause for foul in causes)
    assert min((foul.wall, foul.game) for foul in causes) == (1, 1)


def test_a_wall_with_fouls_is_not_played_twice(tmp_path):
    bots, done = [f"{OWN}:Raiser", f"{OWN}:Boaster", *TABLE[2:]], []
    for _ in range(2):
        run(bots, 1, out=tmp_path, progress=done.append)
    assert done == [0, 1, 1]


def test_a_bot_that_kills_python_stops_the_run_with_its_wall():
    with pytest.raises(tp.TingpaiError, match=r"wall 1 killed every worker.*exit status 7"):
        run([f"{OWN}:Crasher"] * 4, workers=1)


def test_more_walls_are_added_and_none_is_played_twice(tmp_path):
    bots = [f"{OWN}:Tidy", *TABLE[1:]]
    first = run(bots, 3, out=tmp_path)
    done = []
    more = run(bots, 5, out=tmp_path, progress=done.append)
    assert done == [3, 4, 5] and run(bots, 3, out=tmp_path) == first
    assert len(arena_bots.noted("made")) == 5
    assert untimed(more) == untimed(run(bots, 5))


def test_a_journal_cut_anywhere_resumes_to_the_same_result(tmp_path):
    whole, records = untimed(run(walls=2, out=tmp_path)), saved(tmp_path)
    journal = tmp_path / "walls.jsonl"
    data = journal.read_bytes()
    end = data.index(b"\n")
    damaged = [data[:cut] for cut in (0, 1, 99, end, end + 1, end + 9, len(data) - 1)]
    for remains in [*damaged, data + b"\0\xff", b"[]\n{}\n" + data, data.replace(b"wins", b"\xff")]:
        journal.write_bytes(remains)
        (tmp_path / "records" / ".wall-000002.jsonl.1f.tmp").write_text("half a rec")
        assert untimed(run(walls=2, out=tmp_path)) == whole
        assert [json.loads(line)["wall"] for line in journal.read_text().splitlines()] in (
            [1, 2],
            [2, 1],
        )
        assert saved(tmp_path) == records


@each_damage
def test_a_wall_with_damaged_records_is_played_again(damage, tmp_path):
    whole, records, done = untimed(run(walls=3, out=tmp_path)), saved(tmp_path), []
    damage(tmp_path / "records/wall-000002.jsonl")
    assert untimed(run(walls=3, out=tmp_path, progress=done.append)) == whole
    assert (saved(tmp_path), done) == (records, [2, 3])
    assert untimed(run(walls=3, out=tmp_path, progress=done.append)) == whole
    assert done == [2, 3, 3] and (tmp_path / "walls.jsonl").read_text().count("\n") == 3


def test_records_that_read_well_but_are_not_the_walls_are_replaced(tmp_path):
    run(walls=3, out=tmp_path)
    records = saved(tmp_path)
    first, second, third = sorted((tmp_path / "records").iterdir())
    tp.write_records(first, list(read_records(first))[:3])
    second.write_bytes(third.read_bytes())
    third.write_bytes(third.read_bytes().replace(b'"scores":[', b'"scores":[9', 1))
    run(walls=3, out=tmp_path)
    assert saved(tmp_path) == records


def test_records_are_made_good_only_if_they_were_kept_and_are_wanted(tmp_path):
    run(walls=1, out=tmp_path, records=False)
    run(walls=2, out=tmp_path)
    shutil.rmtree(tmp_path / "records")
    done = []
    for records in (False, True):
        run(walls=2, out=tmp_path, records=records, progress=done.append)
    assert done == [2, 1, 2] and list(saved(tmp_path)) == ["wall-000002.jsonl"]


@pytest.mark.parametrize(("records", "told"), [(True, [1, 2]), (False, [2])])
def test_a_journal_that_does_not_tell_of_records_goes_by_their_folder(records, told, tmp_path):
    run(walls=2, out=tmp_path, records=records)
    journal, done = tmp_path / "walls.jsonl", []
    journal.write_text(re.sub(r', "recorded": \w+', "", journal.read_text()))
    (tmp_path / "records/wall-000001.jsonl").unlink(missing_ok=True)
    run(walls=2, out=tmp_path, progress=done.append)
    assert done == told


def test_records_without_their_journal_are_kept_from_another_run(tmp_path):
    whole, records = untimed(run(walls=2, out=tmp_path)), saved(tmp_path)
    (tmp_path / "walls.jsonl").unlink()
    with pytest.raises(tp.TingpaiError, match="seed is 0 there"):
        run(walls=2, out=tmp_path, seed=1)
    assert saved(tmp_path) == records and untimed(run(walls=2, out=tmp_path)) == whole


@each_damage
def test_damaged_settings_are_named(damage, tmp_path):
    run(walls=1, out=tmp_path)
    damage(tmp_path / "settings.json")
    with pytest.raises(tp.TingpaiError, match=r"lost its settings\.json|settings\.json is damaged"):
        run(walls=1, out=tmp_path)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"bots": TABLE[::-1]}, "bots.1 is"),
        ({"seed": 1}, "seed is 0 there, and 1 here"),
        ({"contest": True}, "contest is false"),
        ({"time_limit": 1}, "time_limit"),
        ({"rules": replace(tp.load_rules("mcr"), minimum=6)}, "rules.minimum is 8"),
    ],
)
def test_a_folder_from_other_settings_is_refused_and_kept(change, named, tmp_path):
    run(walls=1, out=tmp_path)
    before = saved(tmp_path), (tmp_path / "walls.jsonl").read_bytes()
    with pytest.raises(tp.TingpaiError, match=named):
        run(out=tmp_path, **change)
    assert (saved(tmp_path), (tmp_path / "walls.jsonl").read_bytes()) == before


def test_a_misspelt_bot_does_not_spoil_the_folder(tmp_path):
    with pytest.raises(tp.TingpaiError, match="did you mean 'random'"):
        run(["randm"] * 4, out=tmp_path)
    assert run(out=tmp_path).walls == 4


@pytest.mark.parametrize("name", ["notes.txt", "settings.json"])
def test_somebody_elses_folder_is_left_alone(name, tmp_path):
    (tmp_path / name).write_text("{}")
    for out in (tmp_path, tmp_path / name, tmp_path / name / "below"):
        with pytest.raises(tp.TingpaiError, match=r"new folder|needs a folder|cannot use"):
            run(out=out)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "{}")]


def test_two_runs_cannot_share_a_folder(tmp_path):
    with pytest.raises(tp.TingpaiError, match="another arena is running"):
        run(out=tmp_path, progress=lambda _: run(out=tmp_path))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bots": TABLE[:3]}, "four bots, not 3"),
        ({"bots": "dfs,"}, "four bots, not 1"),
        ({"bots": [7] * 4}, "name or its class"),
        ({"bots": [lambda: EfficiencyBot()] * 4, "workers": 1}, "top level"),
        ({"walls": 0}, "from 1 to"),
        ({"time_limit": float("nan")}, "positive"),
    ],
)
def test_bad_settings(options, message):
    with pytest.raises(tp.TingpaiError, match=message):
        run(**options)


@pytest.mark.parametrize("rules", ["mcr", "korean", "taiwanese"])
def test_the_example_bot_wins_and_never_fouls(rules, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES / "bots")
    mine = run(["my_bot:MyBot", "random", "random", "random"], 3, rules=rules).players[0]
    assert mine.fouls == 0 and mine.mean > 0


def test_bots_that_differ_are_never_pooled_and_may_be_named():
    def maker(name):
        return lambda: tp.make_bot(name)

    keen, idle = maker("efficiency"), maker("random")
    found = tp.run_arena([keen, keen, idle, idle], 5, rules="taiwanese", workers=0)
    assert [bot.name.rpartition(">")[2] for bot in found.bots] == ["", " #2"]
    bots = [tp.make_bot("efficiency")] * 2 + ["random"] * 2
    named = tp.run_arena(bots, 5, names=["a", "a", "b", "b"], rules="taiwanese", workers=0)
    assert (named.leads[0].name, named.leads[0].mean) == ("a", found.leads[0].mean)
    with pytest.raises(tp.TingpaiError, match="a name for each"):
        tp.run_arena(bots, 1, names=["a"], workers=0)
