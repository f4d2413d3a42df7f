"""What the builds for other systems share: tools from conda-forge, and the compiled modules."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import setup

TOOLS = Path(".venv/tools").resolve()
C_FLAGS = [*setup.C_FLAGS, "-DNDEBUG", "-fwrapv"]  # with those that Python itself adds


def run(*command: object, **options: object) -> None:
    subprocess.run(list(map(str, command)), check=True, **options)


def conda(name: str, *packages: str, platform: str | None = None) -> Path:
    """A folder with these packages, made once. Those of another `platform` cannot be run."""
    folder = TOOLS / name
    stamp = folder / ".ready"
    if not stamp.exists() or stamp.read_text() != str(packages):
        if not shutil.which("micromamba"):
            sys.exit("This needs micromamba, to fetch its compiler: see docs/releasing.md.")
        shutil.rmtree(folder, ignore_errors=True)
        foreign = ["--platform", platform, "--no-deps"] if platform else []
        places = ["--root-prefix", TOOLS.with_name("mamba"), "--prefix", folder]
        run("micromamba", "create", "-qy", *places, "-c", "conda-forge", *foreign, *packages)
        stamp.write_text(str(packages))
    return folder


def compiled_modules(
    target: str, commands_for: Callable[[str, Path, Path], list[list[object]]], **options: object
) -> dict[str, Path]:
    """By their paths without a suffix. The commands are for a name, its C source and the result."""

    def compile_one(module: setup.Extension) -> tuple[str, Path]:
        source, result = Path(module.sources[0]), Path("build", target, f"{module.name}.so")
        commands = commands_for(module.name, source, result)
        stamp, wanted = result.with_suffix(".made"), f"{source.stat().st_mtime_ns} {commands}"
        if not stamp.exists() or stamp.read_text() != wanted:
            result.parent.mkdir(parents=True, exist_ok=True)
            for command in commands:
                run(*command, **options)
            stamp.write_text(wanted)
        return module.name.replace(".", "/"), result

    setup.compile_catalogues()
    modules = setup.cythonized()
    print(f"Compiling for {target}", flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(pool.map(compile_one, modules))
