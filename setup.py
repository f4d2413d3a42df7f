"""Compiles the catalogues, and every module that imports cython or has a .pxd.

The rest is in pyproject.toml.
"""

import os
import re
import sys
import sysconfig
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path("src")
# Fused multiply-adds round differently, and a seed must give the same game everywhere.
C_FLAGS = ["-O3", "-g0", "-ffp-contract=off"]


def flags_for(compiler: str) -> tuple[list[str], list[str]]:
    """To compile with, and to link with."""
    if compiler == "msvc":
        return ["/O2", "/fp:precise"], []
    if os.environ.get("TINGPAI_CHECKED"):
        # A bad index or pointer, or an overflow, stops the process: see `make test-checked`.
        checks = ["-fsanitize=address,undefined,bounds", "-fno-sanitize-recover=all"]
        return ["-O1", "-fno-wrapv", *checks], checks
    # Sets of tiles are counted all the time. NumPy needs this instruction too.
    counting = ["-mpopcnt"] * (sysconfig.get_platform() == "linux-x86_64")
    return [*C_FLAGS, *counting], []


class BuildModules(build_ext):
    """Windows may have Microsoft's compiler or MinGW, and only here is it known which."""

    def build_extension(self, module: Extension) -> None:
        module.extra_compile_args, module.extra_link_args = flags_for(self.compiler.compiler_type)
        super().build_extension(module)


modules = [
    module
    for module in sorted(SOURCE.rglob("*.py"))
    if module.with_suffix(".pxd").exists()
    or re.search(rb"^(import|from) cython\b", module.read_bytes(), re.MULTILINE)
]
extensions = [
    Extension(
        ".".join(module.relative_to(SOURCE).with_suffix("").parts),
        [module.as_posix()],
    )
    for module in modules
    if not os.environ.get("TINGPAI_NO_EXTENSIONS")
]


def compile_catalogues() -> None:
    """Beside their sources, where a checkout reads them and a wheel takes them from."""
    for source in SOURCE.rglob("*.po"):
        target = source.with_suffix(".mo")
        if not target.exists() or target.stat().st_mtime <= source.stat().st_mtime:
            compiled = BytesIO()
            with source.open("rb") as text:
                write_mo(compiled, read_po(text, abort_invalid=True))
            target.write_bytes(compiled.getvalue())


def cythonized() -> list[Extension]:
    """Each with its C source, which is the same for every system."""
    return cythonize(
        extensions,
        build_dir="build/cython",
        include_path=[str(SOURCE)],
        nthreads=0 if sys.platform != "linux" else os.cpu_count(),
        compiler_directives={
            "language_level": 3,
            "infer_types": True,
            "cdivision": True,
            "auto_pickle": False,
        },
    )


if __name__ == "__main__":
    compile_catalogues()
    setup(
        ext_modules=cythonized(),
        cmdclass={"build_ext": BuildModules},
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
