"""Packages that only some work needs."""

from importlib.util import find_spec

from tingpai.errors import TingpaiError

_PACKAGES = {
    "plot": ("matplotlib",),
    "ray": ("ray",),
    "train": ("torch", "onnx", "onnxscript", "tensorboard"),
}


def require_extra(extra: str, purpose: str) -> None:
    for package in _PACKAGES[extra]:
        if find_spec(package) is None:
            raise TingpaiError(
                '{purpose} needs {package}; in the source folder, run: pip install ".[{extra}]"',
                purpose=purpose,
                package=package,
                extra=extra,
            )
