"""House-rule files, and rule tables that come from outside."""

import json
import pickle
import random
import re
import subprocess
import sys
import tomllib
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from tests.support.scores import items, listed
from tingpai import Game, load_rules, score
from tingpai.errors import RulesError
from tingpai.rules.checks import FLOWERS_NEEDED, PATTERN_KEYS
from tingpai.rules.files.checked import checked_rules_from_table
from tingpai.rules.plain_data import rules_to_table
from tingpai.rules.presets import PRESETS
from tingpai.rules.settings import PatternRule, Penalty, Share

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "rules" / "house-rules.md").read_text(encoding="utf-8")
SAMPLES = sorted((ROOT / "examples" / "rules").glob("*.toml"))
ORPHANS = "19m19p19sESWNCFPP"


def settings(rules):
    return {**rules_to_table(rules), "name": None}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_file_with_no_changes_is_its_preset(house, preset):
    rules = house(preset)
    assert (rules.name, settings(rules)) == ("club", settings(load_rules(preset)))


def test_a_file_never_takes_the_name_of_a_preset(house):
    assert house("mcr", 'name = "hk"').name == "hk (house)"


def test_a_file_extends_another_beside_it(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "hk"\ncap = 3\npatterns.seven_pairs = false')
    (tmp_path / "guests").mkdir()
    path = tmp_path / "guests" / "late.toml"
    path.write_text('extends = "../base.toml"\nminimum = 0\npatterns.seven_pairs = true')
    rules = load_rules(str(path))
    assert (rules.minimum, rules.cap, rules.patterns) == (0, 3, load_rules("hk").patterns)


def test_a_loop_of_files_is_refused(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "b.toml"')
    (tmp_path / "b.toml").write_text('\nextends = "a.toml"')
    with pytest.raises(RulesError, match=r"b\.toml, line 2: extends leads back to"):
        load_rules(tmp_path / "a.toml")


def test_a_file_may_give_every_setting_itself(tmp_path):
    path = tmp_path / "own.toml"
    path.write_text(
        'family = "hk"\nflowers = 0\n[payments]\ndiscarder.times = 1\nself_draw.ante = 1\n'
        "[patterns]\nall_pungs = 2"
    )
    assert score("[222m] [777p] 444s 55m 999p", path).payments == (2, 0, 0, -2)


@pytest.mark.parametrize(
    ("preset", "lines", "total", "each"),
    [
        ("hk", "cap = 3", 3, 64),
        ("hk", "cap = 8", 8, 256),
        ("hk", "cap = 8\nlimit = 500", 8, 500),
        ("hk", 'cap = 3\nlimit = "triple-cap"', 3, 24),
        ("hk", 'limit = "cap"', 5, 32),
        ("hk-association", "cap = 13", 13, 384),
        ("hk-common", "cap = 8", 8, 64),
    ],
)
def test_limit_hands_follow_the_cap(house, preset, lines, total, each):
    result = score(ORPHANS, house(preset, lines), seat="S", self_drawn=True)
    assert (result.total, result.limit, result.payments[2]) == (total, True, -2 * each)


def test_values_limits_and_switches(house):
    rules = house(
        "hk", '[patterns]\nflower_set = 2\nfull_flush = "limit"\nseven_pairs = 4\nall_pungs = false'
    )
    assert rules.patterns["flower_set"] == PatternRule(2)
    assert rules.patterns["full_flush"].limit
    assert rules.patterns["seven_pairs"] == PatternRule(4, ("concealed_hand",))
    assert "all_pungs" not in rules.patterns


@pytest.mark.parametrize(
    ("preset", "line", "hand", "expected"),
    [
        ("hk-common", "seven_pairs = true", "2255m 99m 3377p WW CC", "seven_pairs=3 no_flowers"),
        ("hk", "big_three_dragons = true", "[CCC] [FFF] PPP 55p 678s", "big_three_dragons=8"),
        ("hk", "pure_straight = true", "[222p] 123m 789m NN 456m", "pure_straight=8"),
        ("hk", "all_green = 6", "[666s] [FFF] 234s 88s 234s", "all_green=6 dragon_pung"),
        ("hk", "all_green = 1", "[666s] [888s] 234s FF 234s", "all_green half_flush=3"),
        ("hk", "no_honors = 1", "[999p] 123p 345p 22p 678p", "full_flush=7"),
        ("hk", "double_wind = 3", "[EEE] 234m 567m 99p 345p", "double_wind=3"),
        ("hk", "chicken_hand = 1", "[222m] 345p 678s NN 456m", "chicken_hand"),
        (
            "hk",
            "all_green = {points=6, excludes=[]}",
            "[666s] 888s 234s FF 234s",
            "all_green=6 half_flush=3",
        ),
        ("taiwanese", "pure_straight = 4", "[222p] [777s] 123m 789m NN 456m", "pure_straight=4"),
    ],
)
def test_a_pattern_turned_on_gets_its_exclusions(house, preset, line, hand, expected):
    assert items(hand, house(preset, f"[patterns]\n{line}")) == listed(expected)


def test_a_human_hand_where_there_is_no_earthly_one(house):
    rules = house("hk", "[patterns]\nhuman_hand = true\nearthly_hand = false")
    found = items("222m 345p 678s NN 456m", rules, seat="S", luck=["first-turn"])
    assert found == {"human_hand": 5}


@pytest.mark.parametrize(
    "name",
    ["all_pungs", "all-pungs", '"All Pungs"', '"對對糊"', '"碰碰和"', '"돌돌이"', "ALL_PUNGS"],
)
def test_a_pattern_by_any_of_its_names(house, name):
    assert house("hk", f"[patterns]\n{name} = 2").patterns["all_pungs"].points == 2


def test_a_name_means_what_the_family_means_by_it(house):
    lines = '[patterns]\n"Last Tile" = 2'
    assert house("hk", lines).patterns["last_tile_draw"].points == 2
    assert house("mcr", lines).patterns["last_tile"].points == 2
    lines = '[patterns]\n"海底撈月" = 2'
    assert house("hk", lines).patterns["last_tile_draw"].points == 2
    assert house("mcr", lines).patterns["last_tile_claim"].points == 2


@pytest.mark.parametrize("preset", PRESETS)
def test_without_flowers_no_flower_pattern_is_left(house, preset):
    rules = house(preset, "flowers = false")
    assert (rules.flowers, rules.patterns.keys() & FLOWERS_NEEDED) == (0, set())


def test_with_flowers_they_score(house):
    assert (
        house("botzone", 'flowers = true\nplay.wall = "shared"').patterns
        == load_rules("mcr").patterns
    )
    assert {"own_flower", "no_flowers"} < set(house("hk-association", "flowers = true").patterns)
    assert settings(house("korean", "flowers = true")) == settings(load_rules("korean"))


def test_a_change_of_tiles_drops_what_cannot_occur(house):
    assert "thirteen_orphans" not in house("hk", 'suits = "mp"').patterns
    assert "seven_shifted_pairs" not in house("mcr", "patterns.seven_pairs = false").patterns
    assert "five_concealed_pungs" not in house("taiwanese", "sets = 4").patterns


@pytest.mark.parametrize(
    "lines",
    [
        'payments = ["banded", "discarder-pays-all"]',
        '[payments]\nscheme = "Banded"\ndiscarder-pays-all = true',
        '[Payments]\nunits = "banded"\nscheme = "全銃"',
    ],
)
def test_payment_schemes(house, lines):
    payments = house("hk", lines).payments
    assert (payments.units, payments.discarder_pays_all) == ("banded", True)


def test_payment_shorthands(house):
    assert house("hk", "payments.base = 5").payments.rate == 5
    assert house("mcr", "payments.base = 10").payments.bystander == Share(10, 0)
    assert house("hk", "payments.liability = true").payments.liability == (
        "twelve-tiles",
        "third-dragon",
    )
    assert house("hk-association", "payments.liability = false").payments.liability == ()
    assert house("hk", 'payments.liability = "nine tiles"').payments.liability == ("nine-tiles",)


def test_play_and_fouls(house):
    rules = house("hk", '[play]\ndead_wall = 0\nwinners = "first"\n[fouls]\nfalse_win.to_each = 32')
    assert (rules.play.dead_wall, rules.play.winners, rules.play.dice) == (0, "first", True)
    assert rules.fouls.false_win == Penalty("sit-out", 32)
    assert house("taiwanese", "patterns.declared_ready = true").play.ready_declaration


@pytest.mark.parametrize(
    ("lines", "line", "message"),
    [
        ("minimun = 3", 2, "minimun is not a setting; did you mean 'minimum'?"),
        ("max_faan = 3", 2, "did you mean 'cap'?"),
        ("\n[paterns]\nall_pungs = 2", 3, "did you mean 'patterns'?"),
        ("[patterns]\nall_pungs = 2\nseven_pair = 2", 4, "did you mean 'seven_pairs'?"),
        ("[patterns]\nall_pungs = 2\ncap = 8", 4, "move it to the top of the file"),
        ("[play]\nminimum = 2", 3, "move it to the top of the file"),
        ("seven_pairs = 4", 2, "move it under [patterns]"),
        ("dead_wall = 4", 2, "move it under [play]"),
        ("[play]\ndead_wal = 4", 3, "play.dead_wal is not a setting; did you mean 'dead_wall'?"),
        ('[play]\nwinners = "frist"', 3, "not 'frist'; did you mean 'first'?"),
        ('play.wall = "per-seat"', 2, "leaves no room for flowers"),
        ("[play]\ndice = 1", 3, "play.dice must be true or false, not 1"),
        ("[play]\ndead_wall = 99", 3, "play.dead_wall must be from 0 to 32"),
        ('payments = "half-spicey"', 2, "did you mean 'half-spicy'?"),
        ('payments = ["banded", "half-spicy"]', 2, "units is also set to something else"),
        ('[payments]\nliability = [\n"twelve-tile",\n]', 3, "did you mean 'twelve-tiles'?"),
        ("[payments]\nrate = 0.5", 3, "payments.rate must be a whole number, not 0.5"),
        ("[payments]\nbase = 0", 3, "payments.base must be"),
        ("[payments]\ndiscarder = 2", 3, "must be a table of ante, times"),
        ('minimum = "3"', 2, "minimum must be a whole number, not '3'"),
        ("minimum = -1", 2, "minimum must be from 0"),
        ("minimum = 6", 2, "minimum (6) is above cap (5)"),
        ("cap = 0", 2, "cap must be from 1 to 20 where payments double"),
        ("limit = 13", 2, "limit is in units of payment"),
        ('limit = "tripple-cap"', 2, "did you mean 'triple-cap'?"),
        ("flowers = 6", 2, "flowers must be 0, 4 or 8, not 6"),
        ("flowers = false\npatterns.own_flower = 2", 3, "own_flower needs flowers"),
        ("patterns.five_kongs = 2", 2, "needs hands of 5 sets"),
        ("patterns.all_green = true", 2, "has no usual value in hk rules"),
        ("patterns.all_pungs = 2.5", 2, "must be a whole number, true, false"),
        ("patterns.all_pungs = -2", 2, "must be from 0"),
        ("patterns.all_pungs.point = 2", 2, "did you mean 'points'?"),
        ('patterns.all_pungs.excludes = ["half_flsh"]', 2, "did you mean 'half_flush'?"),
        ('[patterns]\nall_pungs = 2\n"對對糊" = 3', 4, "all_pungs is set twice"),
        ("patterns = 3", 2, "patterns must be a section"),
        ('fouls.false_win.to_each = "limt"', 2, "did you mean 'limit'?"),
        ('family = "mcr"', 2, "family comes from the rules extended"),
        ("format = 2\nnew_key = 1", 2, "format 2 is newer than this tingpai reads (1)"),
        ("cap = 3\ncap = 4", 3, "it repeats a key"),
        ("flowers = False", 2, "in lower case"),
        ("payments = banded", 2, "put the value in quotes"),
        ("payments = “banded”", 2, "use plain quotes"),
        ("[patterns]\n七對子 = 4", 3, "put the key in quotes"),
        ("cap: 3", 2, "write key = value"),
        ('"\\u001b[31m" = 1', 2, "'\\x1b[31m' is not a setting"),
        ('name = "a\\nb"', 2, "name must be 1 to 80 printable"),
    ],
)
def test_errors_name_the_file_the_line_and_the_key(house, lines, line, message):
    with pytest.raises(RulesError) as caught:
        house("hk", lines)
    assert f"club.toml, line {line}: " in str(caught.value)
    assert message in str(caught.value)
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "extends is missing"),
        ("cap = 3", "extends is missing"),
        ('extend = "hk"', "did you mean 'extends'?"),
        ('extends = "hk-comon"', "did you mean 'hk-common'?"),
        ('extends = "gone.toml"', "or a file, not 'gone.toml'"),
        ('extends = "~nobody-at-all/x.toml"', "or a file"),
        ("extends = 3", "extends must be a preset or a file"),
        ('extends = "mcr"\nlimit = 88', "did you mean 'cap'?"),
        ('extends = "mcr"\npatterns.all_green = "limit"', "so the rules need a cap"),
        ('extends = "hk-common"\ncap = 2', "line 2: "),
        ("# padding\n" * 20_000, "too large"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_in_the_file_as_a_whole(tmp_path, text, message):
    (tmp_path / "club.toml").write_text(text)
    with pytest.raises(RulesError, match=re.escape(message)):
        load_rules(tmp_path / "club.toml")


def test_a_source_that_is_no_file(tmp_path):
    with pytest.raises(RulesError, match="did you mean 'taiwanese'"):
        load_rules("taiwan")
    for path in (tmp_path / "gone.toml", tmp_path):
        with pytest.raises(RulesError, match="cannot read"):
            load_rules(path)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gbk", "big5"])
def test_files_as_people_save_them(tmp_path, encoding, ending):
    lines = ['extends = "hk"', "cap\u3000= 8", "[patterns]", '"對對糊" = 4', '"七對子" = 5']
    (tmp_path / "club.toml").write_bytes(ending.join(lines).encode(encoding))
    rules = load_rules(tmp_path / "club.toml")
    values = [rules.patterns[key].points for key in ("all_pungs", "seven_pairs")]
    assert (rules.cap, values) == (8, [4, 5])


@pytest.mark.parametrize("source", [*PRESETS, *SAMPLES], ids=lambda source: Path(source).stem)
def test_rules_survive_json_and_pickle(source):
    rules = load_rules(source)
    table = rules_to_table(rules)
    assert json.loads(json.dumps(table)) == table
    assert checked_rules_from_table(table) == rules == pickle.loads(pickle.dumps(rules))
    assert settings(checked_rules_from_table({**table, "name": "other"})) == settings(rules)


def test_a_changed_table_is_not_mistaken_for_the_preset_that_it_names():
    table = {**rules_to_table(load_rules("hk")), "cap": 3}
    assert checked_rules_from_table(table).cap == 3


JUNK = [None, True, -1, 10**30, 1.5, "", "x\x1b", "limit", [], [[]], ["x"], [1], {}, {"x": {}}]


def paths(table, above=()):
    for key, value in table.items():
        yield (*above, key)
        if isinstance(value, dict):
            yield from paths(value, (*above, key))


def test_a_spoilt_table_gives_rules_or_a_clear_error():
    rng, refused = random.Random(4), 0
    for _ in range(1500):
        table = {**rules_to_table(load_rules(rng.choice(PRESETS[3:]))), "name": "club"}
        *above, key = rng.choice([p for p in paths(table) if len(p) < 3 or rng.random() < 0.2])
        section = table
        for step in above:
            section = section[step]
        section[key] = rng.choice(JUNK)
        try:
            rules = checked_rules_from_table(table)
        except RulesError as error:
            assert str(error).isprintable()
            refused += 1
        else:
            assert checked_rules_from_table(rules_to_table(rules)) == rules
    assert 1000 < refused < 1500
    for junk in JUNK:
        with pytest.raises(RulesError):
            checked_rules_from_table(junk)


@pytest.mark.quick_cases("hk")
@pytest.mark.parametrize("preset", ["hk", "taiwanese", None])
def test_a_spoilt_file_gives_rules_or_a_clear_error(tmp_path, preset):
    table = rules_to_table(load_rules("hk"))
    del table["patterns"]
    keys = [".".join(path) for path in paths(table)]
    keys += ["format", "patterns", "payments.base", "payments.scheme"]
    for key in ("all_pungs", "all_green", "no_honors", "full_flush"):
        keys += [f"patterns.{key}{end}" for end in ("", ".points", ".excludes", ".limit")]
    values = ["true", "false", "-1", "3", "1.5", '"x"', '"limit"', "[[]]", "{}", "1979-05-27"]
    rng, path, refused = random.Random(preset), tmp_path / "club.toml", 0
    for _ in range(700):
        lines = [f"{key} = {rng.choice(values)}" for key in rng.sample(keys, rng.randint(1, 2))]
        path.write_text("\n".join([f'extends = "{preset}"' if preset else 'family = "hk"', *lines]))
        try:
            load_rules(path)
        except RulesError as error:
            refused += "club.toml" in str(error)
    assert refused > 400


def test_presets_need_no_pydantic():
    script = (
        "import sys, tingpai\n"
        "from tingpai.records.packed_rules import pack_rules, unpack_rules\n"
        "from tingpai.rules.presets import PRESETS\n"
        "for name in PRESETS: unpack_rules(pack_rules(tingpai.load_rules(name)))\n"
        "sys.exit('pydantic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_manual_lists_every_key():
    rules = load_rules()
    sections = [rules, rules.scoring, rules.payments, rules.play, rules.fouls]
    keys = [
        entry.name
        for section in (*sections, rules.fouls.forfeit, PatternRule())
        for entry in fields(section)
        if entry.init and not (section is rules and is_dataclass(getattr(rules, entry.name)))
    ]
    words = set(re.findall(r"\w+", MANUAL))
    assert [key for key in keys if key not in words] == []
    extras = set(PATTERN_KEYS).difference(*(load_rules(name).patterns for name in PRESETS))
    assert extras - words == set()


@pytest.mark.parametrize("page", ["house-rules", "hong-kong", "korean", "taiwanese"])
def test_the_files_in_the_manual_load(tmp_path, page):
    text = (ROOT / "docs" / "rules" / f"{page}.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```toml\n(.*?)```", text, re.DOTALL)
    assert blocks
    for block in blocks:
        (tmp_path / "club.toml").write_text(block, encoding="utf-8")
        base = load_rules(tomllib.loads(block)["extends"])
        assert settings(load_rules(tmp_path / "club.toml")) != settings(base)


OWN_TABLE = (
    "cap = 5",
    "flowers = false",
    "[payments]",
    "discarder_table = [10, 25, 40]",
    "self_draw_table = [6, 13, 21]",
)


def test_a_table_of_ones_own(house):
    rules = house("hk-common", "\n".join(OWN_TABLE))
    half_flush = "[123p] 456p 789p 22p NNN"
    assert score(half_flush, rules, seat="S").payments == (-10, 10, 0, 0)
    assert score(half_flush, rules, seat="S", self_drawn=True).payments == (-13, 39, -13, -13)
    assert score("19m19p19sESWNCFPP", rules, discarder="across").payments == (40, 0, -40, 0)
    shared = house(
        "hk-common", "\n".join([*OWN_TABLE, "bystander_table = [1, 2, 3]", "dealer_times = 2"])
    )
    assert score(half_flush, shared, seat="S", discarder="下家").payments == (-2, 13, -10, -1)
    game = Game(rules, 0)
    game.foul("S", "false-win")
    assert game.scores == (21, -63, 21, 21)
    assert checked_rules_from_table(json.loads(json.dumps(rules_to_table(rules)))) == rules


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (OWN_TABLE[:-1], "self_draw_table needs 3 amounts, one for each total from 3 to 5"),
        ((*OWN_TABLE, "bystander_table = [1]"), "line 7: payments.bystander_table needs 3"),
        ((*OWN_TABLE, "bystander_table = [3, 2, 1]"), "less for a higher total"),
        ((*OWN_TABLE, "bystander_table = [-1, 2, 3]"), "amounts from 0 to"),
        ((*OWN_TABLE, "bystander_table = [0.5, 1, 2]"), "count in cents"),
        (("[payments]", "units = [8, 16]"), "not a list; a table of your own goes in"),
        (("flowers = 4.0",), "not 4.0"),
    ],
)
def test_a_faulty_table_is_refused(house, lines, message):
    with pytest.raises(RulesError, match=message):
        house("hk-common", "\n".join(lines))
