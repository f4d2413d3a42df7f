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

SOURCE = Path("src")

if sys.platform == "win32":
    compile_flags, link_flags = ["/O2", "/fp:precise"], []
elif os.environ.get("TINGPAI_CHECKED"):
    # A bad index or pointer, or an overflow, stops the process: see `make test-checked`.
    link_flags = ["-fsanitize=address,undefined,bounds", "-fno-sanitize-recover=all"]
    compile_flags = ["-O1", "-fno-wrapv", *link_flags]
else:
    # Fused multiply-adds round differently, and a seed must give the same game everywhere.
    compile_flags, link_flags = ["-O3", "-g0", "-ffp-contract=off"], []
    if sysconfig.get_platform() == "linux-x86_64":
        # Sets of tiles are counted all the time. NumPy needs this instruction too.
        compile_flags.append("-mpopcnt")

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
        extra_compile_args=compile_flags,
        extra_link_args=link_flags,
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
    setup(ext_modules=cythonized(), options={"build_ext": {"parallel": os.cpu_count()}})
