"""Round real values along a fitted scale."""

import math

import matplotlib.dates
import numpy as np
import pandas as pd
from matplotlib.ticker import LogLocator, MaxNLocator

from ..tables.formatting import number_text, text_of, time_unit
from .values import FittedScale

# A log scale has ticks at powers of ten past the first ratio, and at threes too up to the second.
_LOG_TICKS_FROM = 20
_THREES_UP_TO = 300
# Beyond these sizes, and within this ratio, matplotlib's locators lose their precision.
_TICKED_SIZES = (1e-12, 1e300)
_LEAST_RELATIVE_RANGE = 1e-11


def round_ticks(scale: FittedScale, most: int = 4) -> list[tuple[float, str]]:
    """Up to about ``most`` values in 0..1, each with the round real value that it stands for."""
    if not scale.low < scale.high or scale.unit.kind in ("levels", "flag"):
        return scale.stops()
    numbers, texts = (_dates if scale.unit.kind == "date" else _amounts)(scale, most)
    if len(numbers) < 2:
        return scale.stops()
    return sorted(zip(scale.apply(np.array(numbers))[0].tolist(), texts, strict=True))


def _amounts(scale: FittedScale, most: int) -> tuple[list[float], list[str]]:
    unit = scale.unit
    low, high = unit.origin + scale.low, unit.origin + scale.high
    size = max(-low, high)
    smallest, largest = _TICKED_SIZES
    if not smallest < size < largest or high - low < _LEAST_RELATIVE_RANGE * size:
        return [], []
    name, length = time_unit(size) if unit.kind == "duration" else ("", 1.0)
    if scale.kind == "log" and high > _LOG_TICKS_FROM * low:
        amounts = _powers(low / length, high / length, most)
    else:
        amounts = _multiples(low / length, high / length, most)
    if scale.is_whole and unit.kind == "number":
        amounts = [amount for amount in amounts if amount % 1 == 0]
    if low < 0 <= min(amounts, default=0):
        # Without it, the scale would seem to have no negative values.
        amounts = [*_multiples(low / length, 0, 4)[:1], *amounts]
    numbers = [amount * length - unit.origin for amount in amounts]
    return numbers, [f"{number_text(amount, 14)} {name}".strip() for amount in amounts]


def _multiples(low: float, high: float, most: int) -> list[float]:
    """The multiples of the smallest step of 1, 2 or 5 that gives no more than ``most``."""
    slack = 1e-9 * (high - low)
    for intervals in range(most + 1, 0, -1):
        ticks = MaxNLocator(intervals, steps=[1, 2, 5, 10]).tick_values(low, high)
        inside = [float(tick) for tick in ticks if low - slack <= tick <= high + slack]
        if len(inside) <= most:
            break
    return inside


def _powers(low: float, high: float, most: int) -> list[float]:
    locator = LogLocator(subs=(1, 3) if high < _THREES_UP_TO * low else (1,), numticks=700)
    inside = [float(tick) for tick in locator.tick_values(low, high) if low <= tick <= high]
    return inside[:: math.ceil(len(inside) / most)]


def _dates(scale: FittedScale, most: int) -> tuple[list[float], list[str]]:
    unit = scale.unit
    first, last = (unit.timestamp(end).floor("us") for end in (scale.low, scale.high))
    if last - first < pd.Timedelta(minutes=1) or not 1 < first.year <= last.year < 9000:
        return [], []
    locator = matplotlib.dates.AutoDateLocator(unit.zone, minticks=2)
    ends = [end.to_pydatetime() if unit.zone else end.tz_localize("UTC") for end in (first, last)]
    stamps = map(pd.Timestamp, matplotlib.dates.num2date(locator.tick_values(*ends), unit.zone))
    inside = [stamp for stamp in stamps if ends[0] <= stamp <= ends[1]]
    inside = inside[:: math.ceil(len(inside) / most) or 1]
    texts = [text_of(stamp) for stamp in inside]
    # The starts of months lose their days, and those of years their months too.
    while texts and all(text.endswith("-01") for text in texts):
        texts = [text.removesuffix("-01") for text in texts]
    return [unit.number(stamp) for stamp in inside], texts
