"""Values as a reader should see them."""

import datetime
import math
import re
from collections.abc import Hashable, Iterator

import numpy as np
import pandas as pd

from ..arrays import Floats

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_STEPS_IN_A_DEVIATION = 40
_TIME_UNITS = (("d", 86_400e6), ("h", 3_600e6), ("min", 60e6), ("s", 1e6), ("ms", 1e3), ("µs", 1.0))


def text_of(value: object) -> str:
    """A label, class or column name as it was typed."""
    if isinstance(value, str):
        # Control characters have no shape, and would make an SVG invalid.
        return value if value.isprintable() else _CONTROL.sub(" ", value)
    if isinstance(value, tuple):
        return ", ".join(text for part in value if (text := text_of(part)))
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    if isinstance(value, float | np.floating):
        return "" if math.isnan(value) else str(value).removesuffix(".0")
    if isinstance(value, datetime.datetime):
        text = value.replace(tzinfo=None).isoformat(" ")
        return text.removesuffix(" 00:00:00").removesuffix(":00")
    return text_of(str(value))


def as_list(values: pd.Index) -> list[Hashable]:
    """The values as Python's own. A float32's 2.62 stays 2.62, rather than 2.619999886."""
    if str(values.dtype).lower() in ("float32", "float[pyarrow]"):
        return [float(str(each)) for each in values.to_numpy(np.float32, na_value=np.nan)]
    return values.tolist()


def digits_for(low: float, high: float) -> int:
    """Significant digits that resolve a hundredth of the range; at least four."""
    span = abs(high / 2 - low / 2)
    size = max(abs(low), abs(high))
    if not (span > 0 and math.isfinite(span)):
        return 6
    return min(17, max(4, math.ceil(math.log10(size / span)) + 2))


def number_text(value: float, digits: int = 4) -> str:
    """A number to so many significant digits, though never with a rounded whole part."""
    size = abs(value)
    if isinstance(value, int) or (size < 1e12 and size >= 10 ** (digits - 1)):
        return f"{round(value):,}" if size >= 10_000 else str(round(value))
    return format(value + 0.0, f"{',' if size >= 10_000 else ''}.{digits}g").replace("e+", "e")


def column_texts(
    numbers: Floats, sample: Floats, deviation: float, is_float32: bool
) -> list[str] | None:
    """With one number of decimals: a ``sample`` of the rows', or as many as their deviation asks.

    ``None`` if the numbers are too large or too small to be written out.
    """
    finite = numbers[np.isfinite(numbers)]
    size = np.abs(finite).max(initial=0)
    if size >= 1e12 or not (deviation or size) >= 1e-3:
        return None
    enough = max(0, math.ceil(math.log10(_STEPS_IN_A_DEVIATION / (deviation or size))))

    def decimals_in(values: Floats) -> Iterator[int]:
        noise = 1e-7 if is_float32 else 1e-12
        small = values[np.abs(values) < 1e12]
        return (d for d in range(enough + 3) if np.allclose(small.round(d), small, noise, 0))

    most = max(enough, next(decimals_in(sample), 0))
    decimals = min(next(decimals_in(finite), most), most)
    # Beside much larger amounts, a small one keeps its first digits.
    smallest = 10 ** (2 - decimals) if (finite >= 0).all() else 0

    def text(number: float) -> str:
        if 0 < number < smallest and not math.isclose(
            round(number, decimals), number, rel_tol=0.01
        ):
            return number_text(number, 3)
        # A median halfway between two values stays whole, as in a tooltip.
        is_halfway = math.isfinite(number) and math.isclose(
            abs(number) * 10**decimals % 1, 0.5, rel_tol=1e-6
        )
        return format(number, f"z{',' * bool(size >= 10_000)}.{decimals + is_halfway}f")

    return ["missing" if math.isnan(number) else text(number) for number in numbers.tolist()]


def time_unit(microseconds: float) -> tuple[str, float]:
    """The largest unit of which a duration holds at least two, and its length."""
    return next((unit for unit in _TIME_UNITS if abs(microseconds) >= 2 * unit[1]), _TIME_UNITS[-1])


def percent_text(share: float, decimals: int = 0) -> str:
    """With more decimals, if these would round a few to none, or most to all."""
    nearest_end = min(share, 1 - share)
    needed = math.ceil(-math.log10(nearest_end)) - 2 if 0 < nearest_end < 0.0095 else 0
    return "missing" if math.isnan(share) else f"{share:.{max(decimals, needed)}%}"
