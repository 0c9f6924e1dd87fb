"""Scales: how one column becomes values from 0 to 1."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd

from ..arrays import Floats, codes_in_use
from ..checked import Checked
from ..errors import GlyphError, check_choice, check_flag, quoted, warn
from .columns import Column, Unit, in_unit, read_levels
from .formatting import digits_for, text_of
from .table import Table

ScaleKind = Literal["minmax", "shared", "zero", "robust", "rank", "log"]
MAX_LEVELS = 60
# A range this small beside its values is rounding noise: 0.1 + 0.2 against 0.3.
NOISE = 4 * np.finfo(float).eps


@dataclass(frozen=True)
class Scale(Checked):
    """Maps one column to 0..1.

    ``kind`` says what 0 and 1 are: ``"minmax"`` (the default), ``"shared"``, ``"zero"``,
    ``"robust"``, ``"rank"`` or ``"log"``. ``limits=(low, high)`` fixes them in the column's own
    units; either may be ``None``. ``reverse`` swaps the ends. ``levels`` lists the column's
    values in order, to be spaced evenly. ``label`` is its name in the key.
    """

    column: Hashable
    kind: ScaleKind | None = None
    _: KW_ONLY
    limits: tuple[Any, Any] | None = None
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
    """A scale whose ends are known. ``low`` and ``high`` are in ``unit``."""

    column: Hashable
    label: str
    kind: str
    unit: Unit
    low: float
    high: float
    reverse: bool = False
    is_limited: bool = False
    is_whole: bool = False
    knots: tuple[Floats, Floats] | None = field(default=None, repr=False)

    @property
    def is_constant(self) -> bool:
        return self.low == self.high

    def apply(self, numbers: Floats) -> tuple[Floats, Any]:
        """Values in 0..1, and for each a flag: 1 above the limits, -1 below, else 0."""
        slack = NOISE * max(abs(self.low), abs(self.high)) if self.kind != "log" else 0.0
        above, below = numbers > self.high + slack, numbers < self.low - slack
        outside = above.view(np.int8) - below.view(np.int8)
        if self.is_constant or math.isnan(self.low):
            if math.isnan(self.low):
                outside = np.isposinf(numbers).view(np.int8) - np.isneginf(numbers).view(np.int8)
            values = np.where(np.isnan(numbers), np.nan, 0.5 + outside / 2)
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

    def text(self, number: float) -> str:
        origin = self.unit.origin
        return self.unit.text(number, digits_for(origin + self.low, origin + self.high))

    def stops(self, count: int = 2) -> list[tuple[float, str]]:
        """Values from 0 to 1 that a key should show, each with its real value."""
        if math.isnan(self.low):
            return []
        if self.is_constant:
            return [(0.5, self.text(self.low))]
        count = len(self.unit.levels) or (2 if self.unit.kind == "flag" else count)
        return [(i / (count - 1), self.text(self.real(i / (count - 1)))) for i in range(count)]

    def describe(self) -> str:
        """What is drawn as 0 and as 1, or every level between."""
        texts = [text for _, text in self.stops()]
        if not texts:
            return "no values"
        if self.unit.levels:
            return ", ".join(texts)
        return " to ".join(texts) + self.remark

    @property
    def remark(self) -> str:
        return f" ({self.kind})" if self.kind in ("log", "rank") else ""

    def _straight(self, numbers: Floats) -> Floats:
        if self.kind == "log":
            return np.log(numbers)
        # Halving keeps the range from -1e308 to 1e308 finite.
        return numbers / 2 if math.isinf(self.high - self.low) else numbers


def fit_scales(table: Table, scales: Sequence[Scale], default: Any) -> list[FittedScale]:
    """Fit each scale. ``default`` is the kind or the limits for amounts that set neither."""
    if default is not None and not isinstance(default, str | tuple | list):
        raise GlyphError(f"scale must be a kind or a pair of limits, not {quoted(default)}.")
    given: Any = default
    fallback = Scale("scale", given) if isinstance(default, str) else Scale("scale", limits=given)
    pairs = []
    for scale in scales:
        column = _read(table, scale)
        suits = column.unit.kind == "number" or (
            fallback.kind in ("rank", "robust") and column.unit.kind in ("date", "duration")
        )
        suits = suits or (column.unit.is_amount and fallback.kind in ("zero", "log"))
        if suits and scale.kind is None and scale.limits is None:
            scale = replace(scale, kind=fallback.kind, limits=fallback.limits)
        pairs.append((scale, column))
    shared = [column for scale, column in pairs if scale.kind == "shared"]
    unit = shared[0].unit if shared else Unit("number")
    ends = np.array([finite_range(in_unit(column, unit).numbers) for column in shared]).ravel()
    return [
        _fit(scale, in_unit(column, unit), table.index, finite_range(ends))
        if scale.kind == "shared"
        else _fit(scale, column, table.index, None)
        for scale, column in pairs
    ]


def check_positive(column: Column, index: pd.Index) -> None:
    bad = column.numbers <= -column.unit.origin
    if bad.any():
        row = int(bad.argmax())
        raise GlyphError(
            f"Column {quoted(column.name)} has {column.unit.text(column.numbers[row])} in row "
            f"{quoted(index[row])}, and a 'log' scale needs values above zero. "
            "Use 'rank' or 'robust', or add a constant to the column."
        )


def _read(table: Table, scale: Scale) -> Column:
    name = quoted(scale.column)
    if scale.levels is not None:
        column = read_levels(table.series(scale.column), list(scale.levels))
    else:
        column = table.column(scale.column).usable()
    unit = column.unit
    if unit.kind == "levels" and not unit.ordered:
        used = codes_in_use(column.codes)
        if len(used) < len(unit.levels):
            column = read_levels(table.series(scale.column), [unit.levels[i] for i in used])
            column = replace(column, unit=replace(column.unit, ordered=False))
    if len(column.unit.levels) > MAX_LEVELS:
        raise GlyphError(
            f"Column {name} has {len(column.unit.levels):,} levels, and a key can list "
            f"{MAX_LEVELS}. Merge some, or use the column as label."
        )
    if unit.kind == "levels" and (scale.limits or scale.kind not in (None, "minmax")):
        raise GlyphError(
            f"Column {name} holds levels: order them with levels=, not kind or limits."
        )
    if scale.kind in ("log", "zero") and unit.kind == "date":
        raise GlyphError(
            f"Column {name} holds dates, which have no zero for a {scale.kind!r} scale."
        )
    return column


def finite_range(numbers: Floats) -> tuple[float, float]:
    finite = numbers[np.isfinite(numbers)]
    return (float(finite.min()), float(finite.max())) if len(finite) else (math.nan, math.nan)


def _fit(
    scale: Scale, column: Column, index: pd.Index, shared: tuple[float, float] | None
) -> FittedScale:
    kind: str = scale.kind or "minmax"
    knots = None
    if kind == "log":
        check_positive(column, index)
        column = in_unit(column, replace(column.unit, origin=0))
    low, high = shared or finite_range(column.numbers)
    if column.unit.levels:
        kind = "levels"
        low = 0.0
        high = len(column.unit.levels) - 1.0
    elif high - low <= NOISE * abs(high):
        low = high
    if kind == "zero" and not math.isnan(low):
        low, high = min(low, -column.unit.origin), max(high, -column.unit.origin)
    elif kind == "robust" and low < high:
        halves = column.numbers[np.isfinite(column.numbers)] / 2
        low, high = (2 * np.percentile(halves, [5, 95])).tolist()
    elif kind == "rank" and low < high:
        distinct, counts = np.unique(
            column.numbers[np.isfinite(column.numbers)], return_counts=True
        )
        ranks = np.cumsum(counts) - counts / 2
        knots = distinct, (ranks - ranks[0]) / (ranks[-1] - ranks[0])
    if scale.limits is not None:
        low, high = _limits(scale, column.unit, low, high)
    label = text_of(scale.column if scale.label is None else scale.label)
    limited = scale.limits is not None
    whole = not (np.floor(column.numbers) < column.numbers).any()
    return FittedScale(
        scale.column, label, kind, column.unit, low, high, scale.reverse, limited, whole, knots
    )


def _limits(scale: Scale, unit: Unit, low: float, high: float) -> tuple[float, float]:
    assert scale.limits is not None
    about = f"The limits {quoted(scale.limits)} of {quoted(scale.column)}"
    try:
        low, high = (
            own if limit is None else unit.number(limit)
            for limit, own in zip(scale.limits, (low, high), strict=True)
        )
    except (TypeError, ValueError, AttributeError, OverflowError):
        raise GlyphError(f"{about} must be {unit.kind}s, as the column is.") from None
    if not -math.inf < low < high < math.inf:
        raise GlyphError(f"{about} must be finite, low then high. To flip them, use reverse=True.")
    if scale.kind == "log" and low <= 0:
        raise GlyphError(f"{about} must be above zero on a 'log' scale.")
    return low, high


def warn_if_flattened(scale: FittedScale, values: Floats, index: pd.Index) -> None:
    """Warn when a few extreme values leave all the others looking alike."""
    if scale.kind not in ("minmax", "zero") or scale.is_limited or scale.unit.kind != "number":
        return
    known = values[~np.isnan(values)]
    if len(known) < 3:
        return
    middle = float(np.median(known[:: len(known) // 1000 + 1]))
    near = np.abs(known - middle) < 0.005
    if not 0 < len(known) - np.count_nonzero(near) <= max(1, len(known) // 20):
        return
    row = int(np.nanargmax(np.abs(values - middle)))
    usual = scale.real(middle)
    extreme = scale.real(float(values[row]))
    # A rare flag among zeros hides nothing.
    if np.ptp(known[near]) > 0 or 0 < 1000 * abs(usual) < abs(extreme):
        warn(
            f"In column {quoted(scale.column)}, {scale.text(extreme)} (row {quoted(index[row])}) "
            "is so far from the rest that they all look alike. Try "
            f"gp.Scale({quoted(scale.column)}, 'rank'), or the kind 'log' or 'robust'."
        )
