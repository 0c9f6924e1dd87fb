"""The default scale: min-max wherever that shows the data, and a few rules where it does not."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, sample_of
from ..tables.table import Table

# A column is flattened if its middle 80%, or its middle half, spans less of its range than this.
_FLAT_MIDDLE = 0.2
_FLAT_HALF = 0.05
# Under this many values, the middle half is often narrow by chance, so trimming needs less.
_FEW = 10
_FLAT_HALF_OF_FEW = 0.02
# Ordinary values lie within this many interquartile ranges of the quartiles.
_FENCE = 3
_MOST_MARKED = 0.05
# Quartiles say little of a handful of values. Those are flattened if they span this ratio.
_HANDFUL = 4
_HANDFUL_RATIO = 100
_ROWS_TRIED_FIRST = 4
# Shares are often rounded to whole percents.
_SUM_TOLERANCE = 0.021
_FEWEST_PARTS = 3


class Choice(NamedTuple):
    """A kind of scale, and what the key says about it."""

    kind: str
    reason: str = ""


def table_rules(table: Table, columns: Sequence[Hashable]) -> dict[Hashable, Choice]:
    """The scales of those of these numeric columns that the table as a whole decides."""
    if len(table) == 1:
        return dict.fromkeys(columns, Choice("shared zero", "one scale from zero, for one row"))
    parts = Choice("shared zero", "one scale from zero, as parts of a whole")
    rules = dict.fromkeys(_parts_of_a_whole(table, columns), parts)
    if len(table) == 2:
        return dict.fromkeys(columns, Choice("zero", "from zero, for two rows")) | rules
    return rules


def column_rule(
    numbers: Floats, low: float, high: float, origin: int
) -> tuple[Choice, float, float]:
    """The scale and the range of a column whose finite values run from ``low`` to ``high``."""
    plain = Choice("minmax"), low, high
    sample = sample_of(numbers)
    # Scaled down, so that differences stay finite.
    unit = max(abs(low), abs(high))
    sample = sample[np.isfinite(sample)] / unit
    if not len(sample):
        return plain
    span = high / unit - low / unit
    is_positive = low > 0 and not origin
    logs = Choice("log", "a log scale"), low, high
    if len(sample) <= _HANDFUL and is_positive and high / _HANDFUL_RATIO > sample.min() * unit:
        return logs if np.median(sample) < _FLAT_HALF else plain
    tenth, lower, upper, ninetieth = np.percentile(sample, [10, 25, 75, 90])
    if lower == upper:
        return plain
    floor, ceiling = lower - _FENCE * (upper - lower), upper + _FENCE * (upper - lower)
    ordinary = sample[(sample >= floor) & (sample <= ceiling)]
    is_flat = ninetieth - tenth < _FLAT_MIDDLE * span or upper - lower < _FLAT_HALF * span
    if not is_flat or (low / unit >= floor and high / unit <= ceiling):
        return plain
    # Logs do not help where the odd values are codes, far from a narrow range.
    logs_help = is_positive and (ordinary.max() / ordinary.min()) ** 10 > high / low
    if logs_help and len(ordinary) < (1 - _MOST_MARKED) * len(sample):
        return logs
    if len(sample) < _FEW and upper - lower >= _FLAT_HALF_OF_FEW * span:
        return plain
    low = float(numbers.min(where=numbers >= max(floor * unit, low), initial=high))
    high = float(numbers.max(where=numbers <= min(ceiling * unit, high), initial=low))
    return Choice("trimmed", "the range stops at the ordinary values"), low, high


def _parts_of_a_whole(table: Table, columns: Sequence[Hashable]) -> Sequence[Hashable]:
    """The longest run of neighbouring columns whose rows all sum to 1, or all to 100."""
    if len(columns) < _FEWEST_PARTS:
        return []
    values = np.column_stack([sample_of(table.column(name).numbers, 500) for name in columns])
    values = values[np.isfinite(values).all(axis=1)]
    if len(values) < 2:
        return []
    # No part is negative or larger than the whole, so such a value spoils every run that holds it.
    values = np.where((values < 0) | (values > 200), 1000, values)
    sums = np.pad(values.cumsum(axis=1), [(0, 0), (1, 0)])
    runs = [
        (end - start, start)
        for whole in (1, 100)
        for start, end in _likely_runs(sums[:_ROWS_TRIED_FIRST], whole)
        if end - start >= _FEWEST_PARTS
        and np.allclose(sums[:, end] - sums[:, start], whole, _SUM_TOLERANCE)
    ]
    if not runs:
        return []
    length, start = max(runs, key=lambda run: (-_variation(sums, *run), run[0]))
    return columns[start : start + length]


def _likely_runs(sums: Floats, whole: float) -> Ints:
    """The starts and ends of the runs that make up the whole in each of these few rows."""
    runs = np.argwhere(np.abs((sums[0] - sums[0, :, None]) / whole - 1) < _SUM_TOLERANCE)
    totals = sums[:, runs[:, 1]] - sums[:, runs[:, 0]]
    likely: Ints = runs[np.isclose(totals, whole, _SUM_TOLERANCE).all(axis=0)]
    return likely


def _variation(sums: Floats, length: int, start: int) -> float:
    """How much the sum of a run of columns varies from row to row."""
    totals = sums[:, start + length] - sums[:, start]
    return round(float(np.ptp(totals) / totals.max()), 6)
