"""Compiles kernels on first use and keeps them in the user's cache folder."""

import hashlib
import os
import sys
import tempfile
import threading
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, ClassVar, TypeVar, cast

import numba
from llvmlite import binding
from platformdirs import user_cache_path

CACHE_VARIABLE = "RIGGED_CACHE"

# No fast-math: Exp3 amplifies rounding, so the order of operations must be the one written.
# Kernels allocate nothing, so they can do without numba's reference counting.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}
_COMPILING = threading.Lock()

Function = TypeVar("Function", bound=Callable[..., Any])


def inlined(function: Function) -> Function:
    """Mark a helper that kernels call. It is compiled into them, for the types that they pass."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(**_OPTIONS, **options)(function))


class Kernel:
    """A function with one signature, compiled once and then loaded from disk."""

    before_loading: ClassVar[Callable[["Kernel"], None] | None] = None
    """A window sets this, to have another process fill the cache first."""

    def __init__(self, function: Callable[..., None], signature: Any) -> None:
        self.function = function
        self.name = f"{function.__module__}:{function.__name__}"
        self._signature = signature
        self._compiled: Any = None

    @property
    def is_loaded(self) -> bool:
        return self._compiled is not None

    @property
    def is_cached(self) -> bool:
        return self._receipt.exists()

    @property
    def _receipt(self) -> Path:
        return cache_folder() / f"{self.name.replace(':', '.')}.done"

    def load(self) -> Any:
        """The compiled function. Takes seconds if it is not cached."""
        if self._compiled is None:
            if Kernel.before_loading:
                Kernel.before_loading(self)
            with _COMPILING:
                self._compiled = self._compiled or self._compile()
        return self._compiled

    @cached_property
    def pointer(self) -> Any:
        """To pass to another kernel. numba would look a function's address up on every call."""
        compiled = self.load()
        pointer = numba.types.CompileResultWAP(compiled.get_compile_result(self._signature))
        pointer._numba_type_ = numba.types.FunctionType(self._signature)
        return pointer

    def _compile(self) -> Any:
        # numba reads its folder while decorating; restore it for the user's own numba code.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
        try:
            compiled = numba.njit(self._signature, cache=True, **_OPTIONS)(self.function)
        finally:
            numba.config.CACHE_DIR = theirs
        self._receipt.touch()
        return compiled


def kernel(signature: Any) -> Callable[[Callable[..., None]], Kernel]:
    return lambda function: Kernel(function, signature)


@cache
def cache_folder() -> Path:
    """A folder for this exact engine: numba alone misses edits to helpers in other files."""
    target = (sys.version, numba.__version__, numba.config.CPU_NAME, binding.get_host_cpu_name())
    digest = hashlib.sha256(repr(target).encode())
    for source in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(repr((source, source.stat().st_mtime_ns)).encode() + source.read_bytes())
    root = os.environ.get(CACHE_VARIABLE) or user_cache_path("rigged-casino", appauthor=False)
    folder = Path(root, digest.hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        # A read-only home still plays. The variable leads child processes to the same place.
        os.environ[CACHE_VARIABLE] = tempfile.mkdtemp(prefix="rigged-casino-")
        folder = Path(os.environ[CACHE_VARIABLE], folder.name)
        folder.mkdir()
    return folder
