"""How the solvers are compiled and spread over the cores.

Numba's own `parallel` is avoided: its thread layers are unsafe to enter from several threads.
Kernels are written as plain loops, because array expressions take seconds to compile.
"""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar, cast

import numba
from threadpoolctl import ThreadpoolController

from tagger_app.domain.cores import available_cores

Function = TypeVar("Function", bound=Callable[..., object])

_CORES = available_cores()
# Reordering sums is what lets the inner loops use vector instructions.
_OPTIONS = {"fastmath": {"reassoc", "contract", "nsz"}, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile on the first call, keep the result on disk, and run without the GIL."""
    compiler = numba.njit(nogil=True, cache=True, no_cfunc_wrapper=True, **_OPTIONS)
    return cast(Function, compiler(function))


def subroutine(function: Function) -> Function:
    """A step that only kernels call. Having no entry from Python, it compiles sooner."""
    compiler = numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)
    return cast(Function, compiler(function))


def in_chunks(work: Callable[[slice], None], count: int, size: int) -> None:
    """Call `work` on slices of at most `size` that cover `range(count)`, on all cores."""
    chunks = [slice(start, start + size) for start in range(0, count, size)]
    with _blas().limit(limits=1, user_api="blas"):
        if len(chunks) == 1:
            work(chunks[0])
        else:
            with ThreadPoolExecutor(_CORES, "completion") as pool:
                list(pool.map(work, chunks))


def even_size(count: int, most: int) -> int:
    """A size for `in_chunks` that leaves no core idle, where the work does not depend on it."""
    rounds = math.ceil(count / (most * _CORES))
    return max(math.ceil(count / max(rounds * _CORES, 1)), most // 8)


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController()
