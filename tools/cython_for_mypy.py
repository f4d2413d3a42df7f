"""A mypy plugin that reads the .pxd files, so that nothing in them is declared again for mypy.

Loading it writes a stub of each into stubs/cython/cimports, which git ignores. C numbers become
Python's, and a struct stands for a pointer to it and for an array of it too.
"""

import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from mypy.nodes import MypyFile, TypeInfo
from mypy.plugin import ClassDefContext, Plugin

SOURCE = Path("src")
STUBS = Path("stubs/cython/cimports")
PREAMBLE = "import typing\nimport cython\n"
LIBC = """\
uint8_t = uint16_t = uint32_t = uint64_t = int
def calloc(count: int, size: int) -> object: ...
def realloc(memory: object, size: int) -> object: ...
def free(memory: object) -> None: ...
def memset(target: object, value: int, size: int) -> None: ...
from math import exp as exp, log as log
logf = log
"""
PLAIN = {"double": "float", "float": "float", "bint": "bool", "void": "None", "str": "str"}


def python_type(c_type: str, dimensions: int = 0) -> str:
    name = c_type.strip("* ")
    if name[0].isupper() and name not in NUMBERS:
        return name
    depth = dimensions + c_type.count("*")
    return "list[" * depth + PLAIN.get(name, name if name in NUMBERS else "int") + "]" * depth


def variables(declaration: str) -> Iterator[str]:
    """`int a[2], b` gives `a: list[int]` and `b: int`."""
    found = re.fullmatch(r"([\w ]+?\*?) ((?:\w+(?:\[.*?\])*(?:, )?)+)", declaration)
    assert found, f"cannot read the declaration {declaration!r}"
    for name in found[2].split(", "):
        yield f"{name.partition('[')[0]}: {python_type(found[1], name.count('['))}"


def stub_lines(module: str, header: str) -> Iterator[str]:
    header = re.sub(r"\(\n\s*|\n\s*(?=\))", lambda found: found[0].strip(), header)
    header = re.sub(r",\n\s*", ", ", re.sub(r" *#.*", "", header))
    for head, block in re.findall(r"^(\w.*)\n((?:    .*\n|\n)*)", header, re.MULTILINE):
        body = [line.strip() for line in block.splitlines() if line.strip()]
        if found := re.match(r"from (\S+) cimport (.*)", head):
            yield f"from cython.cimports.{found[1]} import {found[2]}"
        elif head.startswith("ctypedef"):
            yield f"{head.split()[-1]}: typing.TypeAlias = int"
        elif found := re.match(r"cp?def enum ?(\w*):", head):
            members = [each.split()[0] for line in body for each in line.split(", ")]
            yield from (f"{member}: int" for member in members)
            if found[1]:
                yield f"class {found[1]}(cython.Enum):"
                yield from (f"    {member}: {found[1]}" for member in members)
        elif found := re.match(r"cdef struct (\w+):", head):
            yield f"class {found[1]}(cython.Struct):"
            yield from (f"    {field}" for line in body for field in variables(line))
        elif found := re.match(r"cdef class (\w+)", head):
            yield f"from {module} import {found[1]} as {found[1]}"
            yield f"class {found[1]}Fields:\n    pass"
            for line in body:
                declared = re.sub("^cdef (readonly )?", "", line)
                if not re.search(r"\(|^object|^tuple|^pass$", declared):
                    yield from (f"    {field}" for field in variables(declared))
        elif found := re.match(r"cdef inline (.*?) (\w+)\((.*)\)", head):
            arguments = [next(variables(each)) for each in found[3].split(", ") if each]
            yield f"def {found[2]}({', '.join(arguments)}) -> {python_type(found[1])}: ..."
        elif found := re.match(r"cdef .*? (\w+)\(", head):
            yield f"from {module} import {found[1]} as {found[1]}"


HEADERS = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts): path.read_text("utf-8")
    for path in SOURCE.rglob("*.pxd")
}
NUMBERS = set(re.findall(r"^ctypedef \w+ (\w+)", "".join(HEADERS.values()), re.MULTILINE))


def write_stubs() -> None:
    shutil.rmtree(STUBS, ignore_errors=True)
    stubs = dict.fromkeys(("libc.math", "libc.stdint", "libc.stdlib", "libc.string"), LIBC)
    for module, header in HEADERS.items():
        stubs[module] = PREAMBLE + "\n".join(stub_lines(module, header))
    for module, text in stubs.items():
        path = STUBS.joinpath(*module.split(".")).with_suffix(".pyi")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


class ExtensionFields(Plugin):
    """Gives each extension class the C fields that its .pxd declares."""

    def get_additional_deps(self, file: MypyFile) -> list[tuple[int, str, int]]:
        has_class = "cdef class" in HEADERS.get(file.fullname, "")
        return [(10, f"cython.cimports.{file.fullname}", -1)] if has_class else []

    def get_customize_class_mro_hook(self, name: str) -> Callable[[ClassDefContext], None] | None:
        module, _, class_name = name.rpartition(".")
        is_extension = re.search(rf"cdef class {class_name}\b", HEADERS.get(module, ""))
        return _add_fields if is_extension else None


def _add_fields(context: ClassDefContext) -> None:
    name = f"cython.cimports.{context.cls.fullname}Fields"
    fields = context.api.lookup_fully_qualified_or_none(name)
    if fields and isinstance(fields.node, TypeInfo):
        context.cls.info.mro.insert(1, fields.node)
    else:
        context.api.defer()


def plugin(version: str) -> type[Plugin]:
    write_stubs()
    return ExtensionFields
