"""Sharing array work between cores. numpy releases the interpreter's lock while it computes."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
# Each thread may hold a column of its own, so more would cost memory.
_MOST_THREADS = 2
_FEWEST_ROWS = 200_000
_CHUNK_ROWS = 1 << 16


def parallel_map(
    function: Callable[[_Item], _Result], items: Iterable[_Item], rows: int
) -> list[_Result]:
    """``map``, in threads if the work is on many ``rows``."""
    if rows < _FEWEST_ROWS or not has_threads():
        return list(map(function, items))
    with ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1)) as pool:
        return list(pool.map(function, items))


def has_threads() -> bool:
    """Python in a browser has none."""
    try:
        threading.Thread().start()
    except RuntimeError:
        return False
    return True


def chunks(rows: int, size: int = _CHUNK_ROWS) -> list[slice]:
    """Stretches of rows that suit the cache."""
    return [slice(start, min(start + size, rows)) for start in range(0, rows, size)]
