import pytest

from tingpai import TingpaiError, load_rules
from tingpai.locales.catalogues import entries
from tingpai.locales.languages import LANGUAGES, language
from tingpai.locales.names import amount, pattern_name
from tingpai.rules.patterns import Pattern
from tingpai.rules.presets import PRESETS

KEYS = [pattern.name.lower() for pattern in Pattern]
FAMILIES = {
    family: {
        key.removeprefix(f"{family}."): tuple(
            names[key] for lang in LANGUAGES if key in (names := entries("names", lang))
        )
        for key in entries("names", "en")
        if key.startswith(f"{family}.")
    }
    for family in ("mcr", "hk", "taiwanese", "korean", "sichuan")
}


def test_the_families_name_every_pattern_and_nothing_else():
    assert {key for names in FAMILIES.values() for key in names} == set(KEYS)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_borrows_no_name(preset):
    rules = load_rules(preset)
    assert set(rules.patterns) <= set(FAMILIES[rules.family])


@pytest.mark.parametrize("family", FAMILIES)
def test_each_name_is_in_its_script(family):
    for english, simplified, traditional, *korean in FAMILIES[family].values():
        assert english.isascii()
        # GB 2312 has only simplified characters, and Big5 only traditional ones.
        in_big5 = traditional.replace("幺", "么").encode("big5")
        assert len(simplified.encode("gb2312")) == len(in_big5)
        assert len(korean) == (family == "korean")
        assert all("가" <= name[0] <= "힣" for name in korean)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("lang", ["en", "zh-Hans", "zh-Hant", "ko"])
def test_no_two_patterns_of_a_family_share_a_name(family, lang):
    names = {pattern_name(key, family, lang) for key in FAMILIES[family]}
    assert len(names) == len(FAMILIES[family])


@pytest.mark.parametrize(
    ("key", "family", "lang", "name"),
    [
        ("last_tile_claim", "mcr", "en", "Last Tile Claim"),
        ("last_tile_claim", "hk", "en", "Last Discard"),
        ("all_pungs", "mcr", "zh", "碰碰和"),
        ("all_pungs", "hk", "zh-HK", "對對糊"),
        ("all_pungs", "taiwanese", "zh-TW", "碰碰胡"),
        ("all_pungs", "korean", "ko", "돌돌이"),
        ("all_pungs", "mcr", "ko", "All Pungs"),
        ("mixed_straight", "hk", "zh-Hant", "花龍"),
        ("own_flower", "mcr", "en", "Own Flower"),
    ],
)
def test_names(key, family, lang, name):
    assert pattern_name(key, family, lang) == name


def test_amounts():
    assert [amount(2, family) for family in FAMILIES] == [
        "2 fan",
        "2 faan",
        "2 tai",
        "2 points",
        "2 fan",
    ]
    assert amount(1, "korean") == "1 point"
    assert amount(2, "korean", "ko") == "2점"
    assert amount(3, "taiwanese", "zh-TW") == "3 台"


@pytest.mark.parametrize(
    ("lang", "aliases"),
    [
        ("en", "en EN en-GB en_US.UTF-8 english"),
        ("zh-Hans", "zh zh-Hans zh-CN zh_CN.UTF-8 zh-SG zh-Hans-HK cn 简体"),
        ("zh-Hant", "zh-Hant zh-TW zh-HK zh_MO zh-hant-cn yue 繁體"),
        ("ko", "ko ko-KR korean"),
    ],
)
def test_language_aliases(lang, aliases):
    assert {language(alias) for alias in aliases.split()} == {lang}


def test_an_unknown_language_is_refused():
    with pytest.raises(TingpaiError, match="no language 'fr'; use one of en, zh-Hans"):
        language("fr")
