"""Columns as positions along axes."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axis import Axis

from ..arguments import OffsetsLike
from ..arrays import Floats, Values, finite_range
from ..errors import GlyphError
from ..tables.columns import Column, Unit, read_like
from ..tables.formatting import text_of, time_unit
from ..tables.table import Table

_DAY = 86_400e6


@dataclass(frozen=True)
class Coordinate:
    """Without a ``unit``, the column goes to matplotlib as it is."""

    column: Hashable
    unit: Unit | None = None
    label: str = ""
    divisor: float = 1.0

    @classmethod
    def of(cls, column: Column) -> "Coordinate":
        label = text_of(column.name)
        divisor = 1.0
        if column.unit.kind == "duration":
            name, divisor = time_unit(column.unit.origin + finite_range(column.numbers)[1])
            label += f" ({name})"
        elif column.unit.kind == "date":
            divisor = _DAY
        return cls(column.name, column.unit, label, divisor)

    def numbers(self, series: pd.Series) -> Floats:
        """Positions along the axis: dates in days since 1970, and levels by their order."""
        assert self.unit is not None
        numbers = read_like(series, self.unit).numbers
        if self.unit.origin:
            numbers = numbers + float(self.unit.origin)
        return numbers / self.divisor if self.divisor != 1 else numbers

    def values(self, numbers: Floats) -> Values:
        """From ``numbers`` to what matplotlib's units take: dates, texts or numbers."""
        unit = self.unit
        if unit is not None and unit.kind == "date":
            return np.round(numbers * _DAY).astype("datetime64[us]")
        if unit is None or unit.kind not in ("levels", "flag"):
            return numbers
        texts = np.array([*self.level_texts(), None], dtype=object)
        return texts[np.where(np.isnan(numbers), -1, numbers.round()).astype(np.intp)]

    def level_texts(self) -> list[str]:
        if self.unit is None or self.unit.kind not in ("levels", "flag"):
            return []
        return [text_of(level) for level in self.unit.levels or (False, True)]

    def read(self, series: pd.Series) -> Values:
        if self.unit is not None:
            return self.values(self.numbers(series))
        if series.dtype.kind in "iufb":
            return series.to_numpy(dtype=float, na_value=np.nan)
        return series.to_numpy()


def on_axis(axis: Axis, values: Values) -> Floats:
    """Values as numbers in an axis' units, which they set if it has none. Gaps become NaN."""
    if values.dtype.kind in "fiub":
        return np.asarray(values, dtype=float)
    codes, distinct = pd.factorize(values)
    if not len(distinct):
        return np.full(len(values), np.nan)
    if not axis.have_units():
        had_data = axis.get_data_interval()
        axis.update_units(distinct)
        # Taking units, an empty axis gives itself default data limits, which would stay.
        axis.set_data_interval(*had_data, ignore=True)
    return np.append(np.asarray(axis.convert_units(distinct), dtype=float), np.nan)[codes]


class Offsets(NamedTuple):
    """Glyphs' centres as two arrays, which may differ in type."""

    x: Values
    y: Values

    @property
    def are_numbers(self) -> bool:
        return all(each.dtype.kind in "fiub" for each in self)


def as_offsets(offsets: OffsetsLike, count: int) -> Offsets:
    """From an n x 2 array, or from one point for all."""
    if isinstance(offsets, Offsets):
        columns = list(offsets)
    else:
        pairs = np.ma.filled(offsets, np.nan) if np.ma.isMA(offsets) else np.asarray(offsets)
        if pairs.dtype.kind not in "fiub":
            pairs = np.array(offsets, dtype=object)
        if pairs.shape == (2,):
            pairs = np.tile(pairs, (count, 1))
        columns = [
            np.array(list(each)) if each.dtype == object else each
            for each in np.atleast_2d(pairs).T
        ]
    if [np.shape(column) for column in columns] != [(count,)] * 2:
        raise GlyphError(f"offsets must hold an x and a y for each of {count:,} rows.")
    return Offsets(*columns)


def read_offsets(table: Table, offsets: OffsetsLike) -> tuple[OffsetsLike, tuple[Coordinate, ...]]:
    """Offsets as a collection takes them, and the columns that they came from, if any."""
    if isinstance(offsets, list | tuple) and offsets and all(isinstance(o, str) for o in offsets):
        offsets = pd.concat([table.series(name) for name in offsets], axis=1)
    if not isinstance(offsets, pd.DataFrame):
        return offsets, ()
    if offsets.shape[1] != 2:
        raise GlyphError(f"offsets must have two columns, x and y, not {offsets.shape[1]}.")
    coordinates = tuple(Coordinate(name) for name in offsets.columns)
    columns = (table.series(offsets.iloc[:, i], "offsets") for i in (0, 1))
    return Offsets(*map(Coordinate.read, coordinates, columns)), coordinates
