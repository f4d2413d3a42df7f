"""The .po files against the source. `make catalogues` mends most of what fails here."""

import ast
import re

import pytest

from tingpai.locales.catalogues import entries
from tingpai.messages import BLANK
from tools.catalogues import LOCALES, marked_calls, read, template

CHINESE = {"zh-Hans": "gb2312", "zh-Hant": "big5"}
FILES = sorted(LOCALES.glob("*/*.po"))

each_file = pytest.mark.parametrize("path", FILES, ids=lambda p: f"{p.parent.name}/{p.name}")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def blanks(text):
    return {found[0] for found in BLANK.finditer(text)}


def messages(catalogue):
    return [message for message in catalogue if message.id]


@pytest.fixture(scope="module")
def wanted():
    return {
        domain: {message.id for message in messages(template(domain))}
        for domain in ("messages", "phrases", "names")
    }


@pytest.mark.parametrize("lang", CHINESE)
@pytest.mark.parametrize("domain", ["messages", "phrases", "names"])
def test_chinese_lacks_nothing(wanted, lang, domain):
    found = messages(read(LOCALES / lang / f"{domain}.po"))
    assert wanted[domain] - {each.id for each in found if all(forms(each.string))} == set()


@each_file
def test_nothing_is_fuzzy_or_obsolete(wanted, path):
    catalogue = read(path)
    assert [each.id for each in catalogue if each.fuzzy] == []
    assert {each.id for each in messages(catalogue)} - wanted[path.stem] == set()
    assert not catalogue.obsolete


@each_file
def test_a_translation_has_the_blanks_of_its_english(path):
    english = entries(path.stem, "en")
    for each in messages(read(path)):
        originals = forms(each.id) if path.stem == "messages" else [english[each.id]]
        for text in [*originals, *filter(None, forms(each.string))]:
            assert blanks(text) == blanks(originals[0]), each.id


@each_file
def test_the_build_has_compiled_the_latest(path):
    written = {e.id: e.string for e in messages(read(path)) if e.string and not e.pluralizable}
    assert entries(path.stem, path.parent.name) == written


@pytest.mark.parametrize("lang", CHINESE)
def test_each_message_is_in_its_script(lang):
    for each in messages(read(LOCALES / lang / "messages.po")):
        # GB 2312 has only simplified characters, and Big5 only traditional ones.
        text = re.sub("[🀀-🀫]", "", "".join(forms(each.string)))
        assert text.encode(CHINESE[lang]) and not text.isascii(), each.id


def test_no_template_is_put_together_from_pieces():
    built = [
        f"{file}:{call.lineno}"
        for file, call, templates in marked_calls()
        if any(isinstance(t, ast.JoinedStr | ast.BinOp | ast.IfExp | ast.BoolOp) for t in templates)
    ]
    assert built == []


def test_each_call_gives_just_the_values_of_its_blanks():
    implied = {"SettingError": {"key"}, "plural": {"count"}}
    checked = 0
    for file, call, templates in marked_calls():
        name = ast.unparse(call.func)
        if file == "locales/foreign.py" or not isinstance(templates[0], ast.Constant):
            continue
        given = {each.arg for each in call.keywords} | implied.get(name, set())
        if name.endswith(("RecordError", "EmptyFileError")):
            given -= {"file", "line"}
        found = blanks(templates[0].value)
        # A value is put into words once, so it cannot have two formats.
        assert sorted(BLANK.match(each)[1] for each in found) == sorted(given), (file, call.lineno)
        checked += 1
    assert checked > 500
