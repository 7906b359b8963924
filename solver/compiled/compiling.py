"""How the kernels are compiled, and where the machine code is kept."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from solver.compiled.cache import cache_folder

Record = Any
"""A NumPy record, or an array of them. Its `dtype` says which fields it has."""

int64 = cast("Callable[[Any], int]", np.int64)
"""Makes a field or a constant a plain 64-bit integer, so that a kernel is compiled only once."""

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Kernels never allocate, so reference counting (`_nrt`) would only slow them and the compiler.
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}
_INNER: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}
_CACHE_LINE = 64
_FOLDER = cache_folder()
if _FOLDER:
    numba.config.CACHE_DIR = str(_FOLDER)  # type: ignore[attr-defined]


def kernel(function: _Function) -> _Function:
    """Compile a function that only other compiled functions call."""
    return cast("_Function", numba.njit(**_INNER)(function))


def inlined(function: _Function) -> _Function:
    """Compile a kernel that is too hot to be worth a call."""
    return cast("_Function", numba.njit(forceinline=True, **_INNER)(function))


def entry(function: _Function) -> _Function:
    """Compile a function that Python calls. Its cached code includes the kernels it uses."""
    return cast("_Function", numba.njit(cache=bool(_FOLDER), **_OPTIONS)(function))


def record(**fields: Any) -> np.dtype[np.void]:
    """A struct whose fields are types or (type, shape). Kernels pass it as a single pointer."""
    return np.dtype(list(fields.items()), align=True)


def allocate(kind: np.dtype[np.void]) -> Record:
    """An array of one zeroed record. It starts on a cache line, so its vectors load faster."""
    memory = np.zeros(kind.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + kind.itemsize].view(kind)
