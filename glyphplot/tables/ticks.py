"""Round real values along a fitted scale."""

import math
from typing import Any

import numpy as np

from .formatting import number_text, text_of, time_unit
from .scales import FittedScale


def round_ticks(scale: FittedScale, most: int = 4) -> list[tuple[float, str]]:
    """Up to about ``most`` values in 0..1, each with the round real value that it stands for."""
    unit = scale.unit
    if not scale.low < scale.high or unit.kind in ("levels", "flag"):
        return scale.stops()
    if unit.kind == "date":
        numbers, texts = _dates(scale, most)
    else:
        low, high = unit.origin + scale.low, unit.origin + scale.high
        name, length = time_unit(max(-low, high)) if unit.kind == "duration" else ("", 1.0)
        if high / 2 - low / 2 < 1e-13 * abs(high):
            return scale.stops()
        wide_log = scale.kind == "log" and high > 20 * low
        amounts = (_powers if wide_log else _multiples)(low / length, high / length, most)
        if scale.is_whole and unit.kind == "number":
            amounts = [amount for amount in amounts if amount % 1 == 0]
        if low < 0 <= min(amounts, default=0):
            # Without it, the spoke would seem to have no negative values.
            amounts = [*_multiples(low / length, 0, 4)[:1], *amounts]
        numbers = [amount * length - unit.origin for amount in amounts]
        texts = [f"{number_text(amount, 14)} {name}".strip() for amount in amounts]
    if len(numbers) < 2:
        return scale.stops()
    return sorted(zip(scale.apply(np.array(numbers))[0].tolist(), texts, strict=True))


def _multiples(low: float, high: float, most: int) -> list[float]:
    """The multiples of the smallest step of 1, 2 or 5 that gives no more than ``most``."""
    power = 10.0 ** max(-300, math.floor(math.log10(high / most - low / most or 1)))
    found: list[float] = []
    for step in (power, 2 * power, 5 * power, 10 * power):
        first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
        if found and last - first < 1:
            break
        found = [i * step for i in range(first, last + 1)]
        if len(found) <= most:
            break
    return found


def _powers(low: float, high: float, most: int) -> list[float]:
    exponents = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    leads = (1, 3) if high < 300 * low else (1,)
    found = [x for e in exponents for lead in leads if low <= (x := lead * 10.0**e) <= high]
    return found[:: math.ceil(len(found) / most)]


def _dates(scale: FittedScale, most: int) -> tuple[list[float], list[str]]:
    """Starts of years, months, days, hours or minutes: the coarsest that gives two."""
    ends = [scale.unit.timestamp(end).tz_localize(None).asm8 for end in (scale.low, scale.high)]
    code: Any
    for code in ("Y", "M", "D", "h", "m"):
        first, last = (end.astype(f"datetime64[{code}]") for end in ends)
        step = np.timedelta64(1, code)
        starts = np.arange(first + step * int(first < ends[0]), last + step, step)
        if len(starts) >= 2:
            starts = starts[:: math.ceil(len(starts) / most)]
            offsets = (starts.astype("datetime64[us]") - ends[0]) / np.timedelta64(1, "us")
            numbers = (scale.low + offsets).tolist()
            if code in "YMD":
                return numbers, [str(start) for start in starts]
            return numbers, [text_of(scale.unit.timestamp(number)) for number in numbers]
    return [], []
