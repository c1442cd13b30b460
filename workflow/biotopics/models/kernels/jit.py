"""How kernels are compiled, and where the machine code is kept between runs."""

import hashlib
import os
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numba.extending
from filelock import FileLock
from llvmlite import binding as llvm
from platformdirs import user_cache_path

# Without numba's runtime a kernel cannot allocate, and passing an array to a helper costs nothing.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_HELPER_OPTIONS: dict[str, Any] = {"forceinline": True, "no_cpython_wrapper": True}

inline: Any = numba.njit(**_OPTIONS, **_HELPER_OPTIONS)
"""Decorates a helper that only kernels call."""

intrinsic: Any = numba.extending.intrinsic
"""Decorates a helper written in LLVM instructions. Kernels call it without its first argument."""


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile `function` on its first call, to run without the GIL.

    Processes that start together take turns: the first compiles, and the rest load its code.
    """
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    lock = _cache_lock()
    if lock is None:
        return dispatcher
    users_folder = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    numba.config.CACHE_DIR = str(Path(lock.lock_file).parent)  # type: ignore[attr-defined]
    dispatcher.enable_caching()
    numba.config.CACHE_DIR = users_folder  # type: ignore[attr-defined]
    dispatcher.compile = lock(dispatcher.compile)
    return dispatcher


def cache_folder() -> Path:
    """One folder for each version of the kernels and each kind of CPU.

    numba's own check misses a change to a helper in another file, and would serve stale code.
    """
    key = hashlib.sha256(f"{numba.__version__} {llvm.get_host_cpu_features().flatten()}".encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        key.update(source.read_bytes())
    root = Path(os.environ.get("BIOTOPICS_CACHE") or user_cache_path("biotopics"))
    return root / f"{llvm.get_host_cpu_name()}-{key.hexdigest()[:16]}"


@cache
def _cache_lock() -> FileLock | None:
    lock_file = cache_folder() / "compile.lock"
    try:
        lock_file.parent.mkdir(parents=True, exist_ok=True)
        lock_file.touch()
    except OSError as error:
        warnings.warn(
            f"Kernels will be compiled on every run, because they cannot be cached ({error}). "
            "Set BIOTOPICS_CACHE to a folder that you can write to.",
            stacklevel=2,
        )
        return None
    return FileLock(lock_file)
