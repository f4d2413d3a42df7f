"""The site's Python: Pyodide, and three zip files of bytecode, WebAssembly and data."""

import io
import os
import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path

from tools.cross import C_FLAGS, TOOLS, compiled_modules, conda, run

PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
# Pyodide was built with Emscripten 5, which conda-forge lacks. Our modules call only Python and a
# few functions of the C library, which the two share. The site's tests hold every answer equal.
_EMSCRIPTEN = "4.0.9"
_LIBRARIES = ["chardet", "filelock", "fsrs", "platformdirs", "pydantic", "tomli-w"]
# The second has a module of machine code too, and does without it.
_PLAIN_LIBRARIES = ["jinja2", "markupsafe"]
# The first load is what a score needs. All else follows it.
_FIRST = ["tingpai/*", "annotated_types/*", "tomli_w/*", "typing_extensions.*"]
_LATER = ["tingpai/nets/weights/*"]
_UNUSED = [
    *(f"tingpai/{room}/*" for room in ("arena", "botzone", "cli", "jobs", "learn", "web")),
    *("tingpai/site/static/*", "tingpai/nets/weights/resnet.*", "pydantic/v1/*", "bin/*"),
    *("*.po", "*.pxd", "*.pyi", "*.c", "*/__pycache__/*", "*-linux-gnu.so", "*-darwin.so"),
    "*.dist-info/*",
]
# fmt: off
_UNUSED_STANDARD = {
    "_pyrepl", "argparse", "bdb", "cProfile", "cmd", "compileall", "configparser", "ctypes",
    "doctest", "ftplib", "http", "imaplib", "mailbox", "modulefinder", "multiprocessing",
    "optparse", "pdb", "pickletools", "plistlib", "poplib", "profile", "pstats", "pyclbr", "pydoc",
    "smtplib", "socketserver", "sqlite3", "tabnanny", "tarfile", "trace", "unittest", "wave",
    "wsgiref", "xml", "xmlrpc", "_pydatetime", "_pyio",
}
# fmt: on

Files = dict[str, bytes]


def toolchain() -> Path:
    return conda("emscripten", f"emscripten={_EMSCRIPTEN}", f"python={PYTHON}")


def pyodide() -> Files:
    archive = TOOLS / f"pyodide-{PYODIDE}.tgz"
    if not archive.exists():
        run("npm", "pack", "--silent", f"pyodide@{PYODIDE}", cwd=TOOLS, env=_environment())
    with tarfile.open(archive) as package:
        return {Path(each.name).name: package.extractfile(each).read() for each in package}


def libraries() -> Files:
    """At the versions that the Makefile installs here."""
    folder, wanted = TOOLS / "site-packages", Path("constraints.txt").read_text() + str(_LIBRARIES)
    stamp = TOOLS / "site-packages.ready"
    if not stamp.exists() or stamp.read_text() != wanted:
        shutil.rmtree(folder, ignore_errors=True)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        pip += ["--no-compile", "--target", folder, "-c", "constraints.txt"]
        foreign = ["--platform", PLATFORM, "--python-version", PYTHON, "--only-binary", ":all:"]
        run(*pip, *foreign, *_LIBRARIES)
        run(*pip, *_PLAIN_LIBRARIES)
        stamp.write_text(wanted)
    return files_under(folder)


def packs() -> Files:
    """`stdlib` and `engine` are the first load, and `rest` is the second."""
    toolchain()
    modules = _compiled()
    own = {f"tingpai/{path}": data for path, data in files_under(Path("src/tingpai")).items()}
    files = {path: data for path, data in own.items() if path.removesuffix(".py") not in modules}
    files |= {f"{path}.so": module.read_bytes() for path, module in modules.items()} | libraries()
    files = _as_bytecode({path: data for path, data in files.items() if not _is(path, _UNUSED)})
    first = {path for path in files if _is(path, _FIRST) and not _is(path, _LATER)}
    with zipfile.ZipFile(io.BytesIO(pyodide()["python_stdlib.zip"])) as library:
        paths = (path for path in library.namelist() if not path.endswith("/"))
        kept = (path for path in paths if re.split("[/.]", path)[0] not in _UNUSED_STANDARD)
        standard = {path: library.read(path) for path in kept}
    return {
        "stdlib": _zipped(_as_bytecode(standard)),
        "engine": _zipped({path: files[path] for path in first}),
        "rest": _zipped({path: files[path] for path in files.keys() - first}),
    }


def files_under(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Files) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def _is(path: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns)


def _environment() -> dict[str, str]:
    return os.environ | {"PATH": f"{toolchain() / 'bin'}{os.pathsep}{os.environ['PATH']}"}


def _compiled() -> dict[str, Path]:
    # The headers are this machine's, with the sizes of a 32-bit one.
    headers = TOOLS / f"wasm-headers-{PYTHON}"
    shutil.copytree(toolchain() / f"include/python{PYTHON}", headers, dirs_exist_ok=True)
    config = headers / "pyconfig.h"
    narrow = r"(#define (SIZEOF|ALIGNOF)_(LONG|SIZE_T|UINTPTR_T|VOID_P|PTHREAD_T)) 8"
    config.write_text(re.sub(narrow, r"\1 4", config.read_text()))

    def commands(name: str, source: Path, result: Path) -> list[list[object]]:
        entry = f"-sEXPORTED_FUNCTIONS=_PyInit_{name.rpartition('.')[2]}"
        code = result.with_suffix(".o")
        return [
            ["emcc", *C_FLAGS, "-msimd128", "-fPIC", f"-I{headers}", "-c", source, "-o", code],
            # conda-forge's binaryen is too old for the passes that would follow the link.
            ["emcc", "-O0", "-sSIDE_MODULE=2", entry, "-Wl,--strip-all", code, "-o", result],
        ]

    return compiled_modules("wasm", commands, env=_environment())


def _as_bytecode(files: Files) -> Files:
    """Compiling the sources would take a browser seconds, at every start."""
    with tempfile.TemporaryDirectory() as scratch:
        write_files(Path(scratch), files)
        options = ["-q", "-b", "-o", 2, "-s", scratch, "--invalidation-mode", "unchecked-hash"]
        run(toolchain() / "bin/python", "-m", "compileall", *options, scratch)
        compiled = files_under(Path(scratch))
    return {path: data for path, data in compiled.items() if not path.endswith(".py")}


def _zipped(files: Files) -> bytes:
    """The same files give the same bytes, so that an update fetches only what has changed."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), files[path], zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()
