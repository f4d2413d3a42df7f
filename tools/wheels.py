"""Builds wheels for Linux, Windows and macOS on one machine, with Zig: `make wheels`."""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from tools.cross import C_FLAGS, compiled_modules, conda, run


class System(NamedTuple):
    tag: str
    conda: str
    flags: list[str]


_MACOS = ["-Wl,-undefined,dynamic_lookup"]
SYSTEMS = {
    "linux-x86_64": System(
        "manylinux_2_17_x86_64", "linux-64", ["-target", "x86_64-linux-gnu.2.17", "-mpopcnt"]
    ),
    "windows-x86_64": System(
        "win_amd64", "win-64", ["-target", "x86_64-windows-gnu", "-DMS_WIN64"]
    ),
    "macos-arm64": System(
        "macosx_11_0_arm64", "osx-arm64", ["-target", "aarch64-macos.11.0", *_MACOS]
    ),
    "macos-x86_64": System(
        "macosx_11_0_x86_64", "osx-64", ["-target", "x86_64-macos.11.0", *_MACOS]
    ),
}


def _modules(name: str, python: str) -> dict[str, Path]:
    """By their places in a wheel."""
    system, is_windows = SYSTEMS[name], name.startswith("windows")
    home = conda(f"{name}-{python}", f"python={python}", platform=system.conda)
    flags = [*system.flags, *C_FLAGS, "-w", "-s", "-shared", f"-I{home}/include/python{python}"]
    if is_windows:
        flags += [f"-I{home}/include", home / f"libs/python{python.replace('.', '')}.lib"]

    def commands(_: str, source: Path, result: Path) -> list[list[object]]:
        return [[sys.executable, "-m", "ziglang", "cc", *flags, source, "-o", result]]

    modules = compiled_modules(f"{name}-{python}", commands)
    return {path + (".pyd" if is_windows else ".so"): modules[path] for path in modules}


def build_wheel(name: str, python: str, out: Path) -> None:
    """It is the package with nothing compiled, with the modules put in and a new label."""
    modules, version = _modules(name, python), f"cp{python.replace('.', '')}"
    shutil.rmtree("build/lib", ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--no-build-isolation"]
        run(*pip, "--wheel-dir", scratch, ".", env=os.environ | {"TINGPAI_NO_EXTENSIONS": "1"})
        (plain,) = Path(scratch).glob("*.whl")
        folder = Path(scratch, "unpacked")
        shutil.unpack_archive(plain, folder, "zip")
        for path, module in modules.items():
            shutil.copy(module, folder / path)
        (label,) = folder.glob("*.dist-info/WHEEL")
        tag = f"{version}-{version}-{SYSTEMS[name].tag}"
        text = label.read_text().replace("Purelib: true", "Purelib: false")
        label.write_text(text.replace("py3-none-any", tag))
        out.mkdir(exist_ok=True)
        run(sys.executable, "-m", "wheel", "pack", folder, "--dest-dir", out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.wheels", description=__doc__)
    parser.add_argument("--system", action="append", choices=SYSTEMS, help="the default is all")
    parser.add_argument("--python", default="3.12")
    wanted = parser.parse_args()
    for each in wanted.system or SYSTEMS:
        build_wheel(each, wanted.python, Path("wheelhouse"))
