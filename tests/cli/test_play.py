import io
import re
import signal
import sys
import time
from pathlib import Path

import psutil
import pytest
from rich.cells import cell_len

import tingpai as tp
from tests.support.stacking import play, stacked
from tingpai.cli.play.moves import menu, read_move
from tingpai.notation import STYLES
from tingpai.records.reading import read_records
from tingpai.rules.presets import PRESETS

ROOT = Path(__file__).parents[2]
QUICK = ["--bots", "efficiency", "--seed", 3]


@pytest.fixture
def sit(cli, monkeypatch, tmp_path):
    """Play with these lines as the input. Gives the outcome and the saved hands."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def run(lines, *args):
        data = lines if isinstance(lines, bytes) else "".join(f"{x}\n" for x in lines).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        outcome = cli("play", *QUICK[2:], *args, *([] if "--bots" in args else QUICK[:2]))
        assert outcome.status == 0
        return outcome, list(read_records(re.search(r" (\S+\.jsonl)\n$", outcome.out)[1]))

    return run


def widest(outcome):
    return max(map(cell_len, outcome.out.splitlines()[:-1]))


@pytest.mark.quick_cases("mcr")
@pytest.mark.parametrize("rules", [*PRESETS, *map(str, sorted(ROOT.glob("examples/rules/*.toml")))])
def test_a_hand_is_played_to_its_end_under_any_rules(sit, rules):
    outcome, [record] = sit(
        ["hint", "waits", "1"] * 2 + ["1"] * 60, "--rules", rules, "--seat", "W"
    )
    assert record.players == ("efficiency", "efficiency", "you", "efficiency")
    assert tp.replay(record).result == record.result is not None
    payments = outcome.rows[outcome.rows.index("Payments") + 1 :][:4]
    assert tuple(int(row.split()[-1]) for row in payments) == record.result.scores
    assert "Every choice" in outcome.rows and widest(outcome) <= 80


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("lang", ["zh", "zh-HK"])
def test_every_style_fits(sit, style, lang):
    args = ["--rules", "taiwanese", "--style", style, "--lang", lang]
    outcome, _ = sit(["help", "x", *["1"] * 12], *args)
    assert widest(outcome) <= 80 and not re.search("East|discard|wall", outcome.out)


def test_a_match_moves_the_seats_and_adds_up(sit, tmp_path):
    (tmp_path / "short.toml").write_text('extends = "mcr"\n[play]\nrounds = 1\n')
    outcome, records = sit(["1"] * 300, "--match", "--rules", tmp_path / "short.toml")
    places = [record.players.index("you") for record in records]
    assert places == [0, 3, 2, 1]
    total = sum(r.result.scores[place] for r, place in zip(records, places, strict=True))
    mine = [row for row in outcome.rows if "(you)" in row][-1]
    assert "The match is over" in outcome.out and int(mine.split()[-1]) == total


@pytest.fixture
def dealt(monkeypatch):
    """Have the first hand be this game."""

    def deal(game):
        match = tp.Match(game.rules, 0)
        match.game = game
        monkeypatch.setattr("tingpai.app.series.Match", lambda *_: match)

    return deal


def test_a_win_is_shown_as_score_shows_it(sit, dealt, cli):
    dealt(stacked("mcr", E="123m456p789s23sEE", draws="4s"))
    outcome, [record] = sit(["win"])
    scored = cli("score", "123m456p789s23sEE4s", "--self-drawn").out
    assert scored[scored.index("\n\n") : scored.index("Payments")] in outcome.out
    assert "You won" in outcome.out and record.result.scores == (60, -20, -20, -20)


def test_a_declared_hand_plays_itself_until_it_can_win(sit, dealt):
    dealt(stacked("korean", E="234567m23455p67p", draws="C 1m 9m 9p F 1p 1m 9m 8p"))
    outcome, [record] = sit(["declare C", "win"], "--bots", "random")
    assert outcome.out.count("> ") == 2 and "You discarded F." in outcome.out
    assert str(record.result.winner) == "E"


def test_hidden_tiles_change_nothing_that_is_shown(sit, dealt):
    shown = set()
    for seed in range(3):
        dealt(tp.Game("mcr", 3).view("E").resample(seed))
        shown.add(sit(["details", "waits", "table", "win"])[0].out.partition("Saved")[0])
    assert len(shown) == 1


@pytest.mark.parametrize("leaving", [["quit", "1", "1"], []])
def test_leaving_saves_the_hand_so_far(sit, leaving, tmp_path):
    outcome, [record] = sit(["1", *leaving])
    assert record.result is None and str(record.events[1]).startswith("E discard")
    assert str(tmp_path) in outcome.out


def test_bad_input_asks_again(sit):
    junk = b"\n0\n99\n" + b"9" * 5000 + b"\nhnt\n\xff\xfe\n\x1b[2J\n[red]\npass\n1f\n\xc2\xb2\n,\n"
    outcome, [record] = sit(junk)
    assert outcome.out.count("Your move>") == junk.count(b"\n") + 1
    assert "did you mean 'hint'" in outcome.out and "\x1b" not in outcome.out
    assert len(record.events) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_the_record_survives_being_stopped(spawn, stop, status, tmp_path):
    process = spawn("play", *QUICK, "--out", tmp_path / "game.jsonl")
    with process:
        process.stdin.write(b"1\n")
        process.stdin.flush()
        seen = b""
        while seen.count(b"> ") < 2:
            seen += process.stdout.read1() or pytest.fail("it ended early")
        # Python does not wake for a signal that comes between the prompt and the read.
        while psutil.Process(process.pid).status() != psutil.STATUS_SLEEPING:
            time.sleep(0.01)
        process.send_signal(getattr(signal, stop))
        assert (process.wait(), process.stderr.read().strip()) == (status, b"")
        assert (b"Saved as" in process.stdout.read()) == (stop == "SIGINT")
    [record] = read_records(tmp_path / "game.jsonl")
    assert len(record.events) > 2


def test_bots_are_listed_with_commas_or_spaces(sit):
    for bots in (["random,efficiency,random"], ["random", "efficiency", "random"]):
        _, [record] = sit([], "--seat", "S", "--bots", *bots)
        assert record.players == ("random", "you", "random", "efficiency")


def test_a_bots_foul_is_told(sit):
    outcome, _ = sit([], "--bots", "tests.support.arena_bots:Raiser", "--seat", "S")
    assert "East failed to answer." in outcome.rows
    assert "A foul by East ended the hand" in outcome.out


def test_bad_settings_spoil_nothing(cli, tmp_path):
    kept = tmp_path / "kept.jsonl"
    kept.write_text("precious")
    for args, message in [
        (["--out", kept], "exists already"),
        (["--out", tmp_path / "no" / "game.jsonl"], "cannot write"),
        (["--bots", "random,dfs"], "one bot or three, not 2"),
        (["--bots", "serch"], "did you mean 'search'"),
        (["--seat", "X"], "not a seat"),
        (["--style", "unicod"], "did you mean 'unicode'"),
    ]:
        assert message in cli("play", *args).error
    assert kept.read_text() == "precious"


def test_the_manual_names_every_option(cli):
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    flags = set(re.findall(r"--[a-z-]+[a-z]", cli("play", "--help").out))
    assert [flag for flag in flags if flag not in manual] == []


def outcome_of(text, view):
    move = read_move(text, view)
    return str(move) if isinstance(move, tp.Action) else move.why


@pytest.mark.parametrize(
    ("texts", "meaning"),
    [
        (
            "5m|W5|五万|🀋|５ｍ|discard 5m|d 5m|PLAY W5|打五万|오만|5|５|five of characters",
            "discard 5m",
        ),
        ("C|c|red dragon|中|7z|13", "discard C"),
        ("14|east|e", "discard E"),
        ("kong|Gang|暗杠|1111m|[1111m]|kong 1m|15|concealed kong 1111m", "concealed kong 1111m"),
        ("9s|1f", "tile"),
        ("win|胡", "win"),
        ("pass|pung|12m|declare 5m", "such-move"),
        ("discard", "which"),
    ],
)
def test_moves_in_turn(texts, meaning):
    view = stacked("mcr", E="1111567m23456pC", draws="E").view("E")
    assert {outcome_of(text, view) for text in texts.split("|")} == {meaning}


@pytest.mark.parametrize(
    ("texts", "meaning"),
    [
        ("|pass|过|5", "pass"),
        ("pung|碰|PENG|555m|55m|1", "pung 555m"),
        ("chow 34m|chi 345m|吃三四万|345m|chow 3m|chow 345m on 5m", "chow 345m on 5m"),
        ("chow|chow 6m", "which"),
        ("3m", "claim-first"),
    ],
)
def test_claims(texts, meaning):
    game = stacked("mcr", S="345567m19p19sESW", draws="5m")
    view = play(game, "E 5m").view("S")
    assert {outcome_of(text, view) for text in texts.split("|")} == {meaning}


def test_enter_never_gives_up_a_win():
    view = play(stacked("mcr", S="123m456p789s23sEE", draws="4s"), "E 4s").view("S")
    assert [outcome_of(text, view) for text in ("", "1", "win 4s")] == ["empty", "win", "win"]
    assert read_move("win 4s", view) is tp.Action.parse("win")


def test_a_barred_tile_has_no_number():
    game = stacked("hk", S="345m19p1199sESWN", draws="5m")
    view = play(game, "E 5m", "S chow 345m on 5m").view("S")
    assert outcome_of("5m", view) == "barred" and str(menu(view)[0]) == "discard 1p"
