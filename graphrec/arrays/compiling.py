"""The decorator that compiles a loop with numba."""

from collections.abc import Callable
from typing import Any, cast

from numba import njit


def compiled[Function: Callable[..., Any]](
    **options: Any,
) -> Callable[[Function], Function]:
    """numba's `njit`, free of the interpreter's lock and cached on disk if possible.

    The cache notices changes only in the function's own file. So a compiled function
    must not call one from another file, or read a constant from there.
    """

    def decorate(function: Function) -> Function:
        try:
            dispatcher = njit(nogil=True, cache=True, **options)(function)
        except RuntimeError:
            # numba found no folder that it may write to, as in a read-only container.
            # Each process then compiles afresh, unless NUMBA_CACHE_DIR names one.
            dispatcher = njit(nogil=True, **options)(function)
        return cast(Function, dispatcher)

    return decorate
