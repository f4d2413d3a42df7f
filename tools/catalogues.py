"""Brings each language's catalogues into step with the source: `make catalogues`."""

import ast
import builtins
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[1] / "src" / "tingpai"
LOCALES = PACKAGE / "locales"
# The places of the templates among a call's arguments. Any other error of ours has one, first.
_MARKERS = {
    "Message": (0,),
    "print_line": (0,),
    "plural": (0, 1),
    "error": (0,),
    "SettingError": (1,),
}
# A fixed date, so that an update changes only what has changed.
_DATE = datetime(2026, 1, 1, tzinfo=UTC)


def marked_calls() -> Iterator[tuple[str, ast.Call, list[ast.expr]]]:
    """Each call that makes a message, with its file and the arguments that are its templates."""
    for path in sorted(PACKAGE.rglob("*.py")):
        if "standalone" in path.parts:
            continue
        calls = [n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            is_ours = name.endswith("Error") and not hasattr(builtins, name)
            places = _MARKERS.get(name, (0,) if is_ours else ())
            if places and places[-1] < len(call.args):
                yield path.relative_to(PACKAGE).as_posix(), call, [call.args[at] for at in places]


def help_texts() -> Iterator[tuple[str, str]]:
    """Each `help=`, and each paragraph of a command's docstring, with its file."""
    for path in sorted((PACKAGE / "cli").rglob("*.py")):
        file = path.relative_to(PACKAGE).as_posix()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.keyword) and node.arg == "help":
                if isinstance(node.value, ast.Constant):
                    yield file, node.value.value
            elif isinstance(node, ast.FunctionDef) and (
                node.name == "_root" or (path.parent.name == "commands" and node.name[0] != "_")
            ):
                for paragraph in filter(None, (ast.get_docstring(node) or "").split("\n\n")):
                    yield file, " ".join(paragraph.split())


def template(domain: str) -> Catalog:
    """What a language has to translate: the messages of the source, or the English keys."""
    wanted = Catalog(creation_date=_DATE)
    if domain != "messages":
        for entry in list(read(LOCALES / "en" / f"{domain}.po"))[1:]:
            wanted.add(entry.id, auto_comments=[entry.string.strip()])
        return wanted
    for file, _, arguments in marked_calls():
        texts = tuple(each.value for each in arguments if isinstance(each, ast.Constant))
        if texts:
            wanted.add(texts if len(texts) > 1 else texts[0], locations=[(file, None)])
    for file, text in help_texts():
        wanted.add(text, locations=[(file, None)])
    return wanted


def read(path: Path) -> Catalog:
    return read_po(
        BytesIO(path.read_bytes()), path.parent.name.replace("-", "_"), abort_invalid=True
    )


def update(path: Path, wanted: Catalog) -> None:
    """A message that has changed a little keeps its old translation, marked as fuzzy."""
    found = read(path)
    if path.parent.name != "en":
        found.update(wanted, no_fuzzy_matching=path.stem != "messages")
    found.project, found.version, found.fuzzy = "tingpai", "source", False
    found.last_translator, found.language_team, found.msgid_bugs_address = "a model", "none", ""
    found.header_comment = "# See docs/languages.md."
    found.creation_date = found.revision_date = _DATE
    text = BytesIO()
    write_po(text, found, width=100, ignore_obsolete=True)
    path.write_bytes(text.getvalue().rstrip() + b"\n")


if __name__ == "__main__":
    for domain in ("messages", "phrases", "names"):
        wanted = template(domain)
        for path in LOCALES.glob(f"*/{domain}.po"):
            update(path, wanted)
