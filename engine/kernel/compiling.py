"""How annotated Python becomes machine code, and how that is kept between runs.

A `@struct` is a block of memory that compiled functions pass by address. Nothing is allocated while games are played.
"""

import hashlib
import platform
import sys
import threading
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

import numba
import numpy as np

Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Index = Annotated[int, np.uint32]  # unsigned, which spares the test for counting from the end of an array

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Any])

_DTYPES: dict[Any, Any] = {int: np.int64, float: np.float64, bool: np.bool_}
_jit: Any = partial(cast(Any, numba.njit), nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)
_inner: list[Any] = []
_entry_points: list[Any] = []
_compiling = threading.Lock()
_of_this_thread = threading.local()


def struct(cls: type[T]) -> type[T]:
    """Lay out a class's annotated fields. `Annotated[list[Item], n]` is room for n items."""
    _DTYPES[cls] = np.dtype([(name, _dtype(hint)) for name, hint in cls.__annotations__.items()], align=True)
    return cls


def _dtype(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return _DTYPES[hint]
    kind, detail = get_args(hint)
    return (_dtype(get_args(kind)[0]), (detail,)) if get_origin(kind) is list else detail


def dtype_of(cls: type) -> Any:
    return _DTYPES[cls]


def workspace(cls: type) -> Any:
    """This thread's instance of a struct, as a numpy record. Only the parts that get used take up memory."""
    instances = vars(_of_this_thread)
    if cls.__name__ not in instances:
        instances[cls.__name__] = np.zeros(1, _DTYPES[cls])[0]
    return instances[cls.__name__]


def compiled(function: Function) -> Function:
    """A function that only other compiled functions can call. Define it before its callers."""
    _inner.append(_jit(function, no_cpython_wrapper=True))
    return cast(Function, _inner[-1])


def inlined(function: Function) -> Function:
    """As `compiled`, for the few small functions in which a call would cost more than the work."""
    _inner.append(_jit(function, no_cpython_wrapper=True, forceinline=True))
    return cast(Function, _inner[-1])


def spliced(function: Function) -> Function:
    """A function that is compiled only as part of its callers.

    Each compiled function is optimised anew with all that it calls. Splicing those near the top saves many seconds.
    """
    return cast(Function, _jit(function, inline="always"))


def entry_point(function: Function) -> Function:
    """A function that Python can call, after `compile_all`. Its machine code is kept on disk."""
    # numba would notice a change to this function's own file only, so the name carries the state of them all.
    function.__qualname__ += f"_{_source_digest()}"
    try:
        entry = _jit(function, cache=True)
    except RuntimeError:  # neither the package's folder nor the user's cache folder can be written
        entry = _jit(function)
    _entry_points.append(entry)

    def call(*arguments: Any) -> Any:
        # Calling `entry` itself would spend milliseconds on working out the struct's type, with the GIL held.
        (machine_code,) = entry.overloads.values()
        return machine_code.entry_point(*arguments)

    return cast(Function, call)


@cache
def _source_digest() -> str:
    kernel = Path(__file__).parent
    sources = [*sorted(kernel.glob("*.py")), kernel.parent / "logs.py"]
    versions = f"{numba.__version__} {sys.version_info[:2]} {platform.machine()}".encode()
    return hashlib.sha256(versions + b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


def is_compiled() -> bool:
    """False if `compile_all` will take many seconds."""
    return all(entry.signatures or _is_on_disk(entry) for entry in _entry_points)


def _is_on_disk(entry: Any) -> bool:
    folder = entry.stats.cache_path
    return bool(folder) and any(Path(folder).glob(f"*{entry.py_func.__qualname__}*.nbc"))


def compile_all() -> None:
    """Compile, or load from disk. Each function is compiled once, for the types that it is annotated with."""
    with _compiling:
        for function in _entry_points if is_compiled() else _inner + _entry_points:
            if not function.signatures:
                hints = dict(function.py_func.__annotations__)
                result = _numba_type(hints.pop("return"))
                function.compile(result(*map(_numba_type, hints.values())))
                function.disable_compile()


def _numba_type(hint: Any) -> Any:
    if hint is None:
        return numba.void
    if get_origin(hint) is tuple:
        return cast(Any, numba.types.Tuple)(tuple(map(_numba_type, get_args(hint))))
    if get_origin(hint) is Annotated:  # Annotated[Any, dtype, dimensions] is an array
        _, item, dimensions = get_args(hint)
        return numba.types.Array(numba.from_dtype(_DTYPES.get(item, item)), dimensions, "C")
    return numba.from_dtype(np.dtype(_DTYPES[hint]))
