"""The default scale: min-max wherever that shows the data, and a few rules where it does not."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, finite_range, sample_of
from ..tables.parts import parts_of_a_whole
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
# A plane or a series keeps its strays in view unless the others have less than this share of it.
_DWARFED = 1 / 3
# Quartiles say little of a handful of values. Those are flattened if they span this ratio.
_HANDFUL = 4
_HANDFUL_RATIO = 100


class Choice(NamedTuple):
    """A kind of scale, and what the key says about it."""

    kind: str
    reason: str = ""


TRIMMED = Choice("trimmed", "extreme values are off the scale")


def table_rules(table: Table, columns: Sequence[Hashable]) -> dict[Hashable, Choice]:
    """The scales of those of these numeric columns that the table as a whole decides."""
    if len(table) == 1:
        return dict.fromkeys(columns, Choice("shared zero", "one scale from zero"))
    parts = Choice("shared zero", "one scale, as they add up to a whole")
    rules = dict.fromkeys(parts_of_a_whole(table, columns), parts)
    if len(table) == 2:
        return dict.fromkeys(columns, Choice("zero", "scales start at zero")) | rules
    return rules


def column_rule(
    numbers: Floats, low: float, high: float, may_take_logs: bool
) -> tuple[Choice, float, float]:
    """The scale and the range of a column whose finite values run from ``low`` to ``high``."""
    plain = Choice("minmax"), low, high
    sample = sample_of(numbers)
    # Scaled down, so that differences stay finite.
    unit = max(abs(low), abs(high))
    finite = sample[np.isfinite(sample)]
    sample = finite / unit
    if not len(sample):
        return plain
    span = high / unit - low / unit
    is_positive = low > 0 and may_take_logs
    logs = Choice("log", "log scale"), low, high
    if len(sample) <= _HANDFUL and is_positive and high / _HANDFUL_RATIO > sample.min() * unit:
        return logs if np.median(sample) < _FLAT_HALF else plain
    tenth, lower, median, upper, ninetieth = np.percentile(sample, [10, 25, 50, 75, 90])
    commonest = []
    is_commonest = sample == median
    if is_commonest.mean() > 0.5:
        # Most rows have one value, such as zero, so the others say what is ordinary.
        commonest, sample = [finite[is_commonest][0]], sample[~is_commonest]
        if len(sample) <= _HANDFUL:
            return plain
        tenth, lower, upper, ninetieth = np.percentile(sample, [10, 25, 75, 90])
        tenth, ninetieth = min(tenth, commonest[0] / unit), max(ninetieth, commonest[0] / unit)
    floor, ceiling = _fences(lower, upper)
    is_flat = ninetieth - tenth < _FLAT_MIDDLE * span or 0 < upper - lower < _FLAT_HALF * span
    if not is_flat or (low / unit >= floor and high / unit <= ceiling):
        return plain
    if is_positive and lower < upper and _logs_help(sample, lower, upper):
        return logs
    if len(sample) < _FEW and upper - lower >= _FLAT_HALF_OF_FEW * span:
        return plain
    least = float(numbers.min(where=numbers >= max(floor * unit, low), initial=high))
    most = float(numbers.max(where=numbers <= min(ceiling * unit, high), initial=low))
    ends = min(least, *commonest, most), max(most, *commonest, least)
    return (TRIMMED, *ends) if ends != (low, high) and ends[0] < ends[1] else plain


def range_without_strays(numbers: Floats) -> tuple[float, float]:
    """The range of the finite values, less a few that would flatten the others."""
    low, high = finite_range(numbers)
    if not low < high:
        return low, high
    _, least, most = column_rule(numbers, low, high, may_take_logs=False)
    sample = sample_of(numbers)
    # However often a code such as -999 is repeated, it is a stray.
    is_cut_off = ((sample > low) & (sample < least)) | ((sample > most) & (sample < high))
    is_worth_it = most / 2 - least / 2 < _DWARFED * (high / 2 - low / 2)
    return (least, most) if is_worth_it and is_cut_off.mean() <= _MOST_MARKED else (low, high)


def ordinary_deviation(sample: Floats) -> float:
    """The standard deviation of a sample, with the strays drawn in."""
    low, high = range_without_strays(sample)
    if not low < high:
        return 0.0
    # Scaled down, so that squares stay finite.
    unit = max(-low, high)
    return unit * float(np.nanstd(sample.clip(low, high) / unit))


def _fences(lower: float, upper: float) -> tuple[float, float]:
    return lower - _FENCE * (upper - lower), upper + _FENCE * (upper - lower)


def _logs_help(sample: Floats, lower: float, upper: float) -> bool:
    """Whether many values lie far out, in a tail that logs take in. Codes such as 999 do not."""
    is_far = sample > _fences(lower, upper)[1]
    if is_far.mean() <= _MOST_MARKED:
        return False
    far, near = np.log(sample[is_far]), np.log(sample[~is_far])
    is_joined = far.min() - near.max() < np.ptp(near) / 2
    return bool(is_joined and np.median(far) <= _fences(np.log(lower), np.log(upper))[1])
