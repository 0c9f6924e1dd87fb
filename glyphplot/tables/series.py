"""Where the columns of a series lie along it, if their names say."""

import re
from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from ..arrays import Floats
from .columns import read_column

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_ISO_DATE = re.compile(r"\d{4}-\d\d(-\d\d([ T][\d:]+)?)?")


def positions_of(names: Sequence[Hashable]) -> Floats:
    """From 0 to 1. Numbers or dates that only rise, or only fall, keep their true spacing."""
    if len(names) < 2:
        return np.full(len(names), 0.5)
    numbers = _as_numbers(pd.Series(list(names)))
    if np.isfinite(numbers).all() and abs(np.sign(np.diff(numbers)).sum()) == len(names) - 1:
        positions: Floats = (numbers - numbers[0]) / (numbers[-1] - numbers[0])
        return positions
    return np.linspace(0, 1, len(names))


def _as_numbers(names: pd.Series) -> Floats:
    """NaN unless all are numbers, dates or durations, as such or as a file's header has them."""
    texts = [name for name in names if isinstance(name, str)]
    if len(texts) == len(names) and all(map(_ISO_DATE.fullmatch, texts)):
        names = pd.to_datetime(names, format="ISO8601", errors="coerce")
    elif not all(map(_NUMBER.fullmatch, texts)):
        return np.full(len(names), np.nan)
    column = read_column(names)
    return np.full(len(names), np.nan) if column.unit.levels else column.numbers
