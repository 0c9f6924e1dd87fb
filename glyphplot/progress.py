"""A progress bar for long work."""

import functools
import sys
import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from tqdm import tqdm

_Item = TypeVar("_Item")
_SECONDS_UNSEEN = 2.0


def progress(items: Iterable[_Item], what: str) -> Iterable[_Item]:
    """The bar appears after a moment, on a terminal or in a notebook, and goes when done."""
    # tqdm.auto would warn in every notebook that lacks ipywidgets.
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    on_terminal = hasattr(sys.stderr, "isatty") and sys.stderr.isatty()
    if not (in_notebook or on_terminal):
        return items
    return _bar_class()(items, what, leave=False, delay=_SECONDS_UNSEEN)


@functools.cache
def _bar_class() -> "type[tqdm[Any]]":
    """tqdm's own starts a thread, and takes a lock that fixes how processes are started."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0

    Bar.set_lock(threading.RLock())
    return Bar
