"""Scales that depend on a whole row: its shares of its total, or its own range."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..errors import GlyphError, quoted
from ..tables.formatting import text_of
from ..tables.table import Table
from .values import FittedScale, Scale

ROW_KINDS = ("share", "row")


def fit_row_wise(table: Table, scales: Sequence[Scale], kind: str) -> list[FittedScale]:
    """There is nothing to fit, but the columns must be alike, with no scales of their own."""
    what = "A pie shows shares of a row's total" if kind == "share" else "scale='row' spans a row"
    fitted: list[FittedScale] = []
    for scale in scales:
        name = quoted(scale.column)
        unit = table.column(scale.column).usable().unit
        if scale.kind or scale.limits or scale.levels or scale.reverse:
            raise GlyphError(f"{what}, so {name} cannot have a scale of its own.")
        if not unit.is_amount or (fitted and unit.kind != fitted[0].unit.kind):
            raise GlyphError(f"{what}, so its columns must all be numbers, but {name} is not.")
        label = text_of(scale.column if scale.label is None else scale.label)
        unit = replace(unit, origin=0, is_zero_one=False)
        fitted.append(FittedScale(scale.column, label, kind, unit, 0.0, 1.0))
    if kind == "row" and all(table.column(scale.column).unit.is_zero_one for scale in scales):
        return [replace(each, unit=replace(each.unit, is_zero_one=True)) for each in fitted]
    return fitted


def check_shares(table: Table, scale: FittedScale) -> None:
    numbers = table.numbers(scale.column, scale.unit)
    if (wrong := (numbers < 0) | np.isinf(numbers)).any():
        row = int(wrong.argmax())
        raise GlyphError(
            f"Column {quoted(scale.column)} has {scale.unit.text(numbers[row])} in row "
            f"{quoted(table.index[row])}, which cannot be a share of a total. Use bars."
        )


def scale_rows(numbers: Floats, kind: str, basis: Floats) -> tuple[Floats, Floats]:
    """Values in 0..1 by the totals or the ranges of the rows of ``basis``, and before clipping."""
    finite = np.where(np.isinf(basis), np.nan, basis)
    # Dividing by the largest first keeps sums and differences finite.
    unit = np.fmax.reduce(np.abs(finite), axis=1, keepdims=True)
    unit[~(unit > 0)] = 1
    finite, numbers = finite / unit, numbers / unit
    if kind == "share":
        totals = np.nansum(finite, axis=1, keepdims=True)
        values = numbers / np.where(totals > 0, totals, 1)
    else:
        low, high = (each.reduce(finite, axis=1, keepdims=True) for each in (np.fmin, np.fmax))
        is_flat = ~(high > low)
        values = (numbers - np.nan_to_num(low)) / np.where(is_flat, 1, high - low) + 0.5 * is_flat
    return values.clip(0, 1), values


def scale_columns(columns: Sequence[Floats], kind: str) -> list[Floats]:
    """The same for a list of columns, by their own rows."""
    numbers = np.transpose(columns)
    return list(scale_rows(numbers, kind, numbers)[0].T)
