"""How the training's own loops are compiled. Unlike the kernels, they may allocate."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    return cast("_Function", numba.njit(nogil=True, error_model="numpy")(function))


def vectorized(function: _Function) -> _Function:
    """Lets the compiler reorder arithmetic, so the last digits depend on the processor."""
    return cast("_Function", numba.njit(nogil=True, fastmath=True, error_model="numpy")(function))
