"""What mypy needs to know of Cython's pure-Python mode: C numbers are numbers, pointers vanish."""

import builtins
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Annotated, Any, Self, TypeAlias, TypeVar, overload

_T = TypeVar("_T")

int: TypeAlias = builtins.int
uint: TypeAlias = builtins.int
uchar: TypeAlias = builtins.int
longlong: TypeAlias = builtins.int
ulonglong: TypeAlias = builtins.int
bint: TypeAlias = builtins.bool
double: TypeAlias = builtins.float
float: TypeAlias = builtins.float
void: TypeAlias = None
p_int: TypeAlias = list[builtins.int]
p_uint: TypeAlias = list[builtins.int]
p_uchar: TypeAlias = list[builtins.int]
p_ulonglong: TypeAlias = list[builtins.int]
p_longlong: TypeAlias = list[builtins.int]
p_float: TypeAlias = list[builtins.float]
p_double: TypeAlias = list[builtins.float]
p_char: TypeAlias = bytes
p_void: TypeAlias = Any
pymutex: TypeAlias = AbstractContextManager[None]
pointer: TypeAlias = Annotated[_T, "pointer"]

class _NoGil(AbstractContextManager[None]):
    def __call__(self, function: _T) -> _T: ...
    def __exit__(self, *details: object) -> None: ...

class _CType(type):
    def __getitem__(cls, length: builtins.int) -> object: ...
    def __iter__(cls: type[_T]) -> Iterator[_T]: ...

class Struct(metaclass=_CType):
    """A C struct, or a pointer to one or more of them."""

    def __getitem__(self, index: builtins.int) -> Self: ...
    def __setitem__(self, index: builtins.int, value: Self) -> None: ...

class Enum(builtins.int, metaclass=_CType):
    name: str

nogil: _NoGil
NULL: Any

@overload
def declare(kind: str, value: _T) -> _T: ...
@overload
def declare(kind: str) -> list[Any]: ...
@overload
def declare(kind: type[_T], *, visibility: str = ...) -> _T: ...
@overload
def declare(kind: object, value: object = ...) -> Any: ...
def boundscheck(checked: builtins.bool) -> Callable[[_T], _T]: ...
def exceptval(*, check: builtins.bool) -> Callable[[_T], _T]: ...
def cclass(kind: _T) -> _T: ...
def final(kind: _T) -> _T: ...
def cfunc(function: _T) -> _T: ...
def inline(function: _T) -> _T: ...
def address(value: _T) -> _T: ...
def cast(kind: type[_T], value: object) -> _T: ...
def sizeof(kind: object) -> builtins.int: ...
