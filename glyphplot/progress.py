"""A progress bar for long work."""

import sys
from collections.abc import Iterable
from typing import TypeVar

_Item = TypeVar("_Item")
_SECONDS_UNSEEN = 2.0


def progress(items: Iterable[_Item], what: str) -> Iterable[_Item]:
    """The bar appears after a moment, on a terminal or in a notebook, and goes when done."""
    from tqdm import tqdm

    # tqdm.auto would warn in every notebook that lacks ipywidgets. None means terminals only.
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    disable = False if in_notebook else None
    return tqdm(items, what, leave=False, delay=_SECONDS_UNSEEN, disable=disable)
