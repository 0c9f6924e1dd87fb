"""Finding the ends of each scale in a table."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np
import pandas as pd

from ..algorithms.threads import parallel_map
from ..arguments import ScaleOption
from ..arrays import NOISE, Floats, are_whole, finite_range, sample_of
from ..errors import GlyphError, quoted
from ..tables.columns import Column, Unit, in_unit, read_levels, read_like
from ..tables.formatting import text_of
from ..tables.table import Table
from ..tables.word_order import in_word_order, split_strays
from .auto import TRIMMED, Choice, column_rule, range_without_strays, table_rules
from .row_wise import ROW_KINDS, fit_row_wise
from .values import FittedScale, Scale, ScaleKind

MAX_LEVELS = 60
_MOST_POOLED = 1_000_000
# The kinds of column, beside numbers, to which each kind of the ``scale`` option applies.
_ALSO_SUITS = {
    "rank": ("date", "duration"),
    "robust": ("date", "duration"),
    "zero": ("duration",),
    "log": ("duration",),
    "minmax": ("duration", "flag"),
}


class Sharing(NamedTuple):
    """Whether a shared scale includes zero, and whether it stops short of stray values."""

    from_zero: bool = False
    trimmed: bool = False


class _Extent(NamedTuple):
    unit: Unit
    ends: tuple[float, float]
    choice: Choice


def fit_scales(
    table: Table, scales: Sequence[Scale], default: ScaleOption, sharing: Sharing
) -> list[FittedScale]:
    """Fit each scale. ``default`` is the kind or the limits for amounts that set neither."""
    if isinstance(default, str) and default in ROW_KINDS:
        return fit_row_wise(table, scales, default)
    if default is not None and not isinstance(default, str | tuple | list):
        raise GlyphError(f"scale must be a kind or a pair of limits, not {quoted(default)}.")
    if isinstance(default, str):
        fallback = Scale("scale", cast(ScaleKind, default))
    else:
        fallback = Scale("scale", limits=default)
    units = [_read(table, scale).unit for scale in scales]
    scales = [_with_fallback(s, unit, fallback) for s, unit in zip(scales, units, strict=True)]
    automatic = [
        scale.column
        for scale, unit in zip(scales, units, strict=True)
        if _is_automatic(scale) and unit.kind == "number"
    ]
    rules = table_rules(table, automatic)

    def choice_for(scale: Scale) -> Choice:
        if _is_automatic(scale):
            return rules.get(scale.column, Choice("auto"))
        if scale.kind == "shared" and sharing.from_zero:
            return Choice("shared zero")
        return Choice("minmax" if scale.kind in (None, "auto") else str(scale.kind))

    choices = [choice_for(scale) for scale in scales]
    fellows: dict[Choice, list[Scale]] = {}
    for scale, choice in zip(scales, choices, strict=True):
        if choice.kind.startswith("shared"):
            fellows.setdefault(choice, []).append(scale)
    shared = {each: _shared(table, fellows[each], each, sharing.trimmed) for each in fellows}
    units = _with_shared_words(units, [scale.levels is None for scale in scales])

    def fit(place: int) -> FittedScale:
        scale, choice = scales[place], choices[place]
        column = _read(table, scale)
        if column.unit.levels != units[place].levels:
            column = read_like(table.series(scale.column), units[place])
        if choice not in shared:
            return fit_scale(scale, choice, column, table.index)
        unit, ends, choice = shared[choice]
        return fit_scale(scale, choice, in_unit(column, unit), table.index, ends)

    return parallel_map(fit, range(len(scales)), len(table))


def fit_scale(
    scale: Scale,
    choice: Choice,
    column: Column,
    index: pd.Index,
    extent: tuple[float, float] | None = None,
) -> FittedScale:
    """``extent`` is the range to start from, if that is not the column's own."""
    if choice.kind == "log":
        check_positive(column, index)
        column = in_unit(column, replace(column.unit, origin=0))
    unit, numbers = column.unit, column.numbers
    low, high = extent or finite_range(numbers)
    if high - low <= NOISE * abs(high):
        low = high
    knots = None
    if unit.levels:
        choice, low, high = Choice("levels"), 0.0, len(unit.levels) - 1.0
    elif choice.kind == "auto":
        choice = Choice("minmax")
        if unit.kind == "flag":
            low, high = 0.0, 1.0
        elif unit.is_amount and low == high == -unit.origin:
            choice = Choice("zero")
        elif unit.is_amount and low < high:
            choice, low, high = column_rule(numbers, low, high, not unit.origin)
    elif choice.kind.endswith("zero") and not math.isnan(low):
        low, high = min(low, -unit.origin), max(high, -unit.origin)
    elif choice.kind == "robust" and low < high:
        # Halving keeps the range from -1e308 to 1e308 finite.
        halves = numbers[np.isfinite(numbers)] / 2
        low, high = (2 * np.percentile(halves, [5, 95])).tolist()
    elif choice.kind == "rank" and low < high:
        distinct, counts = np.unique(numbers[np.isfinite(numbers)], return_counts=True)
        ranks = np.cumsum(counts) - counts / 2
        knots = distinct, (ranks - ranks[0]) / (ranks[-1] - ranks[0])
    if scale.limits is not None:
        low, high = _limits(scale, unit, low, high)
    return FittedScale(
        column=scale.column,
        label=text_of(scale.column if scale.label is None else scale.label),
        kind=choice.kind,
        unit=unit,
        low=low,
        high=high,
        reverse=scale.reverse,
        is_whole=are_whole(sample_of(numbers)),
        knots=knots,
        reason=choice.reason,
    )


def check_positive(column: Column, index: pd.Index) -> None:
    bad = column.numbers <= -column.unit.origin
    if bad.any():
        row = int(bad.argmax())
        raise GlyphError(
            f"Column {quoted(column.name)} has {column.unit.text(column.numbers[row])} in row "
            f"{quoted(index[row])}, and a 'log' scale needs values above zero. "
            "Use 'rank' or 'robust', or add a constant to the column."
        )


def _is_automatic(scale: Scale) -> bool:
    return scale.kind in (None, "auto") and scale.limits is None


def _with_fallback(scale: Scale, unit: Unit, fallback: Scale) -> Scale:
    suits = unit.kind in ("number", *_ALSO_SUITS.get(str(fallback.kind), ()))
    if suits and scale.kind is None and scale.limits is None:
        return replace(scale, kind=fallback.kind, limits=fallback.limits)
    return scale


def _shared(table: Table, scales: list[Scale], choice: Choice, trimmed: bool) -> _Extent:
    """The range of these columns together, in the first one's unit."""
    unit = _read(table, scales[0]).unit
    most = _MOST_POOLED // len(scales)
    pooled: list[Floats] = []
    for scale in scales:
        column = _read(table, scale)
        # A column of small counts may happen to hold only zeros and ones.
        unit = replace(unit, is_zero_one=unit.is_zero_one and column.unit.is_zero_one)
        numbers = in_unit(column, unit).numbers
        if len(numbers) > most:
            numbers = np.append(finite_range(numbers), sample_of(numbers, most) if trimmed else [])
        pooled.append(numbers)
    together = np.concatenate(pooled)
    ends = finite_range(together)
    ordinary = range_without_strays(together) if trimmed and ends[0] < ends[1] else ends
    return _Extent(unit, ordinary, choice if ordinary == ends else TRIMMED)


def _with_shared_words(units: list[Unit], are_free: list[bool]) -> list[Unit]:
    """Columns of one series of words get all the levels that any of them has."""
    # Each series' words so far, and the places of its columns.
    found: list[tuple[list[Hashable], list[int]]] = []
    # Those with the most levels go first, since one word may belong to several series.
    for place in sorted(range(len(units)), key=lambda place: -len(units[place].levels)):
        unit = units[place]
        own = list(unit.levels) if unit.ordered else split_strays(unit.levels)[0]
        if not are_free[place] or not (len(own) == 1 or in_word_order(own) == own):
            continue
        for words, places in found:
            if merged := in_word_order(list(dict.fromkeys([*words, *own]))):
                words[:] = merged
                places.append(place)
                break
        else:
            found.append((own, [place]))

    shared = list(units)
    for words, places in found:
        for place in places if len(places) > 1 else ():
            strays = *units[place].strays, *split_strays(units[place].levels)[1]
            shared[place] = replace(units[place], levels=tuple(words), ordered=True, strays=strays)
    return shared


def _read(table: Table, scale: Scale) -> Column:
    name = quoted(scale.column)
    if scale.levels is not None:
        column = read_levels(table.series(scale.column), list(scale.levels))
    else:
        column = table.column(scale.column).usable().without_strays()
    unit = column.unit
    if unit.kind == "levels" and not unit.ordered:
        used = column.codes_in_use()
        if len(used) < len(unit.levels):
            column = read_levels(table.series(scale.column), [unit.levels[i] for i in used])
            column = replace(column, unit=replace(column.unit, ordered=False))
    if len(column.unit.levels) > MAX_LEVELS:
        raise GlyphError(
            f"Column {name} has {len(column.unit.levels):,} levels, and a key can list "
            f"{MAX_LEVELS}. Merge some, or use the column as label."
        )
    if scale.limits or scale.kind not in (None, "auto", "minmax"):
        column = column.amounts()
    if scale.kind in ("log", "zero") and unit.kind == "date":
        raise GlyphError(
            f"Column {name} holds dates, which have no zero for a {scale.kind!r} scale."
        )
    return column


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
