"""Scales: how one column becomes values from 0 to 1."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, get_args

import numpy as np
import pandas as pd

from ..arrays import NOISE, Floats, Sides
from ..errors import Checked, GlyphError, check_choice, check_flag, quoted
from ..tables.columns import Unit
from ..tables.formatting import digits_for

ScaleKind = Literal["auto", "minmax", "shared", "zero", "robust", "rank", "log"]
# In significant digits.
_SHORT = 7
_ROW_WISE = {"share": "shares of the pie's total", "row": "each row's own minimum to maximum"}


@dataclass(frozen=True)
class Scale(Checked):
    """Maps one column to 0..1.

    ``kind`` says what 0 and 1 are: ``"auto"`` (the default), ``"minmax"``, ``"shared"``,
    ``"zero"``, ``"robust"``, ``"rank"`` or ``"log"``. ``limits=(low, high)`` fixes them in the
    column's own units; either may be ``None``. ``reverse`` swaps the ends. ``levels`` lists the
    column's values in order, to be spaced evenly. ``label`` is its name in the key.
    """

    column: Hashable
    kind: ScaleKind | None = None
    _: KW_ONLY
    limits: tuple[object, object] | None = None
    reverse: bool = False
    levels: Sequence[Hashable] | None = None
    label: str | None = None

    def __post_init__(self) -> None:
        if not pd.api.types.is_hashable(self.column):
            raise GlyphError(f"A feature takes one column's name, not {quoted(self.column)}.")
        name = quoted(self.column)
        check_flag("reverse", self.reverse)
        if self.kind is not None:
            check_choice("scale kind", self.kind, get_args(ScaleKind))
        if self.limits is not None:
            if not pd.api.types.is_list_like(self.limits) or len(self.limits) != 2:
                raise GlyphError(f"The limits of {name} must be a pair (low, high).")
            if self.kind == "rank":
                raise GlyphError(f"{name} has both limits and the kind 'rank'. Choose one.")
        if self.levels is not None:
            if self.limits is not None or self.kind is not None:
                raise GlyphError(f"{name} has levels, so it takes neither limits nor a kind.")
            listlike = pd.api.types.is_list_like(self.levels, allow_sets=False)
            if not listlike or not 0 < len(set(self.levels)) == len(self.levels):
                raise GlyphError(f"The levels of {name} must be a list, with each value once.")


@dataclass(frozen=True, eq=False)
class FittedScale:
    """A scale whose ends are known. ``low`` and ``high`` are in ``unit``.

    ``reason`` is what the key says about a scale that ``"auto"`` chose in place of min-max.
    """

    column: Hashable
    label: str
    kind: str
    unit: Unit
    low: float
    high: float
    reverse: bool = False
    is_whole: bool = False
    knots: tuple[Floats, Floats] | None = field(default=None, repr=False)
    reason: str = ""

    @property
    def is_constant(self) -> bool:
        return self.low == self.high

    @property
    def zero(self) -> float | None:
        """The value at which zero is drawn, if there are real values on both sides of it."""
        zero = -self.unit.origin
        if self.unit.is_amount and self.low < zero < self.high:
            return float(self.apply(np.array([zero], dtype=float))[0][0])
        return None

    @property
    def baseline(self) -> float | None:
        """The value at which zero is drawn, or the end that is nearer to it."""
        if (
            not self.unit.is_amount
            or self.kind in ("row", "rank", "log")
            or not self.low < self.high
        ):
            return None
        return float(self.apply(np.array([-self.unit.origin], dtype=float))[0][0])

    def matches(self, other: "FittedScale") -> bool:
        """Whether the two draw each number alike."""
        ends = [(s.unit.kind, s.unit.levels, s.stops(3), s.knots is None) for s in (self, other)]
        return ends[0] == ends[1]

    def apply(self, numbers: Floats) -> tuple[Floats, Sides]:
        """Values in 0..1, and for each a flag: 1 above the limits, -1 below, else 0."""
        slack = NOISE * max(abs(self.low), abs(self.high)) if self.kind != "log" else 0.0
        above, below = numbers > self.high + slack, numbers < self.low - slack
        outside = above.view(np.int8) - below.view(np.int8)
        if self.is_constant or math.isnan(self.low):
            if math.isnan(self.low):
                outside = np.isposinf(numbers).view(np.int8) - np.isneginf(numbers).view(np.int8)
            values = np.where(outside, outside > 0, self._constant_value)
            values[np.isnan(numbers)] = np.nan
        elif self.knots is not None:
            values = np.interp(numbers, *self.knots)
        else:
            low, high = self._straight(np.array([self.low, self.high]))
            values = (self._straight(np.clip(numbers, self.low, self.high)) - low) / (high - low)
        return (1 - values if self.reverse else values), outside

    def real(self, value: float) -> float:
        """The number that is drawn as ``value``."""
        share = 1 - value if self.reverse else value
        if share in (0, 1):
            return self.high if share else self.low
        if self.knots is not None:
            return float(np.interp(share, self.knots[1], self.knots[0]))
        if self.kind == "log":
            return float(self.low ** (1 - share) * self.high**share)
        return self.low * (1 - share) + self.high * share

    def text(self, number: float, brief: bool = False) -> str:
        origin = self.unit.origin
        if self.kind in _ROW_WISE:
            return self.unit.text(number)
        return self.unit.text(number, digits_for(origin + self.low, origin + self.high) - brief)

    def exact_text(self, number: float) -> str:
        """In full if that is short, as a median mostly is; else rounded to suit the scale."""
        is_short = math.isclose(float(f"{number:.{_SHORT}g}"), number, rel_tol=1e-12)
        is_plain = self.unit.kind == "number" and not self.unit.origin
        return self.unit.text(number, _SHORT + 1) if is_short and is_plain else self.text(number)

    def stops(self, count: int = 2) -> list[tuple[float, str]]:
        """Values from 0 to 1 that a key should show, each with its real value."""
        if math.isnan(self.low):
            return []
        if self.is_constant:
            return [(abs(self.reverse - self._constant_value), self.text(self.low))]
        count = len(self.unit.levels) or (2 if self.unit.kind == "flag" else count)
        return [(i / (count - 1), self.text(self.real(i / (count - 1)))) for i in range(count)]

    def describe(self) -> str:
        """What is drawn as 0 and as 1, or every level between."""
        if self.kind in _ROW_WISE:
            return _ROW_WISE[self.kind]
        texts = [text for _, text in self.stops()]
        if not texts:
            return "no values"
        if self.unit.levels:
            return ", ".join(texts)
        return " to ".join(texts) + self.remark

    @property
    def remark(self) -> str:
        return f" ({self.kind})" if self.kind in ("log", "rank") else ""

    @property
    def share_label(self) -> str:
        """For a column of two values: what a group's share is of."""
        return f"{self.label} = {self.unit.text(1)}"

    @property
    def cue(self) -> str:
        """What a reader would not expect, where no range is printed."""
        cues = [self.kind] * (self.kind in ("log", "rank")) + ["reversed"] * self.reverse
        return ", ".join(cues)

    @property
    def _constant_value(self) -> float:
        """A constant is drawn half way, unless it is the zero of a scale from zero."""
        return 0.0 if self.kind.endswith("zero") else 0.5

    def _straight(self, numbers: Floats) -> Floats:
        if self.kind == "log":
            return np.log(numbers)
        # Halving keeps the range from -1e308 to 1e308 finite.
        return numbers / 2 if math.isinf(self.high - self.low) else numbers
