import copy
import errno
import json
import pickle
import re
import subprocess
import sys
import time

import pytest

import tingpai
from tingpai import Game, HandError, IllegalActionError, TingpaiError, load_rules
from tingpai.botzone.programs import make_player
from tingpai.errors import NotationError
from tingpai.jobs.workers import WorkerError
from tingpai.learn.imitation.dataset import MANIFEST, Dataset
from tingpai.locales.translation import translate
from tingpai.messages import English, Message, cause_of, either, listed, plural
from tingpai.records.drafts import RecordError
from tingpai.rules.checks import SettingError
from tingpai.table.replay import ReplayError


def error_of(call, *args, **options):
    with pytest.raises(TingpaiError) as caught:
        call(*args, **options)
    return caught.value


def prose_in(text):
    """Two English words running, outside quotes."""
    return re.findall(r"[A-Za-z]{2,} [a-z]{2,}", re.sub(r"'[^']*'|\"[^\"]*\"", "", text))


def test_an_error_is_its_english_and_has_each_language():
    error = HandError("these rules have only {count} flowers, 1f to {count}f", count=4)
    english = "these rules have only 4 flowers, 1f to 4f"
    assert error.args == (english,) and str(error) == english and type(str(error)) is str
    assert repr(error) == f"HandError({english!r})"
    assert translate(error, "en") == translate(error, "ko") == english
    assert translate(error, "zh") == "本规则只有 4 张花牌，即 1f 到 4f"
    assert translate(error, "zh-TW") == "本規則只有 4 張花牌，即 1f 到 4f"


@pytest.mark.parametrize(
    "args", [(), ("",), ("any {text} with {0} {{braces}} {",), (1, 2), (None,)]
)
def test_a_program_may_raise_what_it_likes(args):
    error = HandError(*args)
    assert error.args == args
    assert str(error) == translate(error, "zh") == str(ValueError(*args))


def test_a_value_is_never_a_template_nor_translated():
    for name in ("{cause} {0.__class__}", "the hand is over", "两 个"):
        error = TingpaiError(
            "cannot read {name}: {cause}", name=name, cause=Message("it is closed")
        )
        assert str(error) == f"cannot read {name}: it is closed"
        assert translate(error, "zh") == f"无法读取 {name}：它已关闭"
        assert translate(name, "zh") == name


def test_plurals():
    texts = [str(error_of(tingpai.score, hand)) for hand in ("123m456p789sEE", "123m456pEE")]
    assert texts[0].startswith("the hand is 1 set short")
    assert texts[1].startswith("the hand is 2 sets short")
    assert translate(error_of(tingpai.score, "123m456pEE"), "zh").startswith("这手牌还差 2 组面子")
    assert translate(plural("{count} cat", "{count} cats", 2), "zh") == "2 cats"


def test_lists_hints_and_nested_messages():
    assert translate(listed([Message("dots"), 3]), "zh-TW") == "筒子、3"
    assert either("a", "b", "c") == "a, b or c"
    assert translate(either("a", "b", "c"), "zh") == "a、b 或 c"
    text = translate(error_of(load_rules, "taiwanes"), "zh")
    assert "hk、" in text and text.endswith("；是不是想写 'taiwanese'？")
    nested = Message("cannot read {name}: {cause}", name=Message("standard input"), cause="?")
    assert translate(nested, "zh") == "无法读取标准输入：?"


def test_seats_and_actions_are_words():
    game = Game("mcr", seed=1)
    text = translate(error_of(game.play, "win"), "zh-TW")
    assert text == "東家現在不能和牌：還不是和牌形"
    text = translate(error_of(game.play, "pass"), "zh")
    assert text.startswith("东家现在不能过；可选的有：打 ") and not prose_in(text)


ERRORS = [
    lambda: HandError("{value!r} is not a tile", value=lambda: 0),
    lambda: error_of(tingpai.Hand.parse, "123m 4 dotz"),
    lambda: error_of(load_rules, "no/such.toml"),
    lambda: error_of(Game("mcr", seed=1).play, "pass"),
    lambda: error_of(tingpai.score, "123m456pEE"),
    lambda: RecordError(Message("{text} is outside any hand", text="x"), 3, "a.txt"),
    lambda: ReplayError(Message("the hand is over"), 3),
    lambda: SettingError("cap", "{key} must be from -{most} to {most}", most=3),
    lambda: WorkerError(0, Message("signal {number}", number=9)),
]


@pytest.mark.parametrize("make", ERRORS)
def test_a_copy_can_still_be_translated(make):
    error = make()
    pickled = [pickle.loads(pickle.dumps(error, protocol)) for protocol in (0, 2, 5)]
    for twin in [*pickled, copy.copy(error), copy.deepcopy(error)]:
        assert (type(twin), str(twin), twin.args) == (type(error), str(error), error.args)
        assert translate(twin, "zh") == translate(error, "zh") != str(error)


@pytest.mark.parametrize(
    ("kind", "args", "state", "english"),
    [
        (IllegalActionError, ("no {way}",), {}, "no {way}"),
        (NotationError, ("odd", "1x", 1), {"problem": "odd"}, "odd (at character 2)"),
        (RecordError, ("odd", 2, "a"), {"problem": "odd"}, "a, line 2: odd"),
        (SettingError, ("cap", "is set twice"), {"problem": "is set twice"}, "cap is set twice"),
    ],
)
def test_a_pickle_from_before_the_catalogues_loads(kind, args, state, english):
    class Old:
        def __reduce__(self):
            return kind, args, state

    error = pickle.loads(pickle.dumps(Old()))
    assert str(error) == translate(error, "en") == english


def test_the_system_keeps_its_english_and_is_translated_by_number():
    cause = cause_of(OSError(errno.EDQUOT, "Disc quota exceeded"))
    assert cause == "Disc quota exceeded" and translate(cause, "zh-TW") == "超出磁碟配額"
    assert translate(cause_of(OSError(errno.EDOM, "Rare")), "zh") == "Rare"


@pytest.mark.parametrize("lang", ["zh-Hans", "zh-Hant"])
@pytest.mark.parametrize(
    "line",
    [
        *("cap 3", "cap = True", "cap = [1", "[play", 'name = "x', 'name = "a\\q"', "= 3"),
        *("cap = 3\ncap = 4", "cap = 3 4", "a" + ".a" * 20 + " = 1", "cap = " + "9" * 5000),
        *('cap = "x"', "cap = []", "minimun = 3", "minimum = 99", "rate = 2", "sets = 7", "zz = 1"),
        *('suits = "x"', "[patterns]\nall_pung = 3", "[patterns]\nfive_kongs = 3", "limit = 2"),
        *('[fouls.forfeit]\nto_each = "x"', "[payments]\nrate = 0.5", "[payments]\nscheme = 3"),
    ],
)
def test_a_fault_in_a_rule_file(tmp_path, monkeypatch, line, lang):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.toml").write_text(f'extends = "hk"\n{line}\n')
    text = translate(error_of(load_rules, "club.toml"), lang)
    assert text.startswith("club.toml") and not prose_in(text), text


def test_faults_in_records(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = tingpai.play_game(Game("botzone", seed=1), ["efficiency"] * 4)
    faults = []
    for format in ("native", "botzone", "ijcai"):
        tingpai.write_records("good", [game.record], format=format)
        lines = (tmp_path / "good").read_text(encoding="utf-8").splitlines()
        for at in range(min(len(lines), 12)):
            for changed in ([], [lines[at]] * 2, [lines[at][:-3]], [lines[at].replace("1", "7")]):
                text = "\n".join([*lines[:at], *changed, *lines[at + 1 :]])
                (tmp_path / "bad").write_text(text, encoding="utf-8")
                list(tingpai.read_records("bad", faults.append))
    list(tingpai.read_records("absent", faults.append))
    assert len(faults) > 50
    assert translate(faults[-1], "zh-TW") == "absent：無法讀取：沒有這個檔案或資料夾"
    assert list(filter(prose_in, (translate(fault, "zh") for fault in faults))) == []


@pytest.mark.parametrize("manifest", ["", "{", "[]", "{}", json.dumps({"format": 1})])
def test_a_fault_that_pydantic_finds(tmp_path, manifest):
    (tmp_path / MANIFEST).write_text(manifest)
    text = translate(error_of(Dataset, tmp_path), "zh").removeprefix(str(tmp_path))
    assert not prose_in(text), text


class Passer:
    def act(self, view):
        return "pass"


class Crasher:
    def act(self, view):
        raise KeyError("the hand is over")


def stored_cause(bot):
    game = tingpai.play_game(Game("botzone", seed=1), [bot, *["efficiency"] * 3])
    cause = game.events[-1].cause
    assert type(cause) is str
    return English(cause)


def test_the_stored_cause_of_a_foul():
    refusal = error_of(Game("botzone", seed=1).play, "pass")
    assert translate(stored_cause(Passer()), "zh") == translate(refusal, "zh")
    text = translate(stored_cause(Crasher()), "zh")
    assert re.fullmatch(
        r"KeyError: 'the hand is over'（test_translation.py 第 \d+ 行，act 中）", text
    )


@pytest.mark.parametrize(
    ("program", "chinese"),
    [
        (
            "import sys; sys.exit('it is empty')",
            "处理请求（'0 0 2'）时，它已退出，状态码为 1；它的标准错误输出结尾是：it is empty",
        ),
        ("print('HU')", "它对请求（'0 0 2'）的应答是 'HU'：合法的应答有 PASS"),
    ],
)
def test_the_stored_cause_of_a_programs_foul(tmp_path, program, chinese):
    (tmp_path / "bot.py").write_text(program)
    bot = make_player(f'cmd:simple:"{sys.executable}" "{tmp_path / "bot.py"}"')
    try:
        assert translate(stored_cause(bot), "zh") == chinese
    finally:
        bot.close()


@pytest.mark.parametrize(
    "text", ["discard pile is empty", "my own thing is missing", "WA", "", "{seat}", "a, b", "a: b"]
)
def test_english_that_is_not_ours_is_left_alone(text):
    assert translate(English(text), "zh") == text


@pytest.mark.parametrize("piece", ["on x, ", "match a: ", "a, line 1: ", "pass, ", "{a"])
@pytest.mark.parametrize("size", [990, 1_000_000])
def test_a_strange_cause_takes_little_time(piece, size):
    text = piece * (size // len(piece))
    started = time.process_time()
    assert translate(English(text), "zh") and translate(HandError(text), "zh") == text
    assert time.process_time() - started < 2


def test_importing_opens_no_catalogue_and_needs_no_babel():
    code = (
        "import sys, tingpai; from tingpai.locales.catalogues import catalogue; "
        "print(catalogue.cache_info().currsize, 'babel' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert done.stdout.split() == [b"0", b"False"]
