"""Whole numbers that name or count rows, and so measure nothing."""

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd

from ..arrays import Floats, are_whole
from .formatting import text_of
from .table import Table

# How pandas saves row numbers, under names that a measurement might have too.
_SAVED_INDEX = ("index", "level_0")
_ID_NAME = re.compile(
    r"(?i:unnamed: 0|rownames|#|no\.|nr\.?|(.*[\W_])?id|id[\W_].*|row[\W_]?id)|.*[a-z]I[Dd]"
)
_ROWS_TRIED_FIRST = 2_000
# The fewest consecutive numbers that are no accident: from 0 or 1, as years, and from anywhere.
_FEWEST_COUNTED = 6
_FEWEST_YEARS = 3
_FEWEST_OTHERS = 30
_YEARS = range(1800, 2101)


def is_identifier(table: Table, name: Hashable) -> bool:
    series = table.series(name)
    if series.dtype.kind not in "iuf":
        return False
    start = series.iloc[:_ROWS_TRIED_FIRST].dropna()
    is_named = bool(_ID_NAME.fullmatch(text_of(name)))
    if not are_whole(start.to_numpy(dtype=float)) or not (is_named or start.is_unique):
        return False
    known = series.dropna().to_numpy()
    if not are_whole(known):
        return False
    if name in _SAVED_INDEX:
        return pd.Index(known).is_unique
    return is_named or _counts_rows(known)


def _counts_rows(numbers: Floats) -> bool:
    """Whether they are consecutive in any order, and enough."""
    if not len(numbers) or not np.isfinite(numbers).all():
        return False
    first, last = int(numbers.min()), int(numbers.max())
    fewest = _FEWEST_OTHERS
    if first in (0, 1):
        fewest = _FEWEST_COUNTED
    elif first in _YEARS and last in _YEARS:
        fewest = _FEWEST_YEARS
    if not fewest <= len(numbers) == last - first + 1:
        return False
    is_taken = np.zeros(len(numbers), dtype=bool)
    is_taken[(numbers - numbers.min()).astype(np.intp)] = True
    return bool(is_taken.all())
