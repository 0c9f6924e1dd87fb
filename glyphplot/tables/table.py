"""The user's table: its limits, and finding its columns and rows by name."""

from collections.abc import Hashable, Iterable, Sized
from typing import Any, TypeGuard, TypeVar

import numpy as np
import pandas as pd

from ..arguments import RowSelection, Source, TableLike
from ..arrays import Codes, Floats, Ints, Mask, Selection, Values
from ..errors import GlyphError, listed, quoted, unknown
from .columns import Column, Unit, read_column, read_levels, read_like
from .inputs import as_frame, without_polars

# The most rows and values in a table, and the most that are drawn or classified one by one.
_MOST_SUMMARISED = (50_000_000, 400_000_000)
_MOST_ONE_BY_ONE = (2_000_000, 50_000_000)
MAX_VARIABLES = 1_000

_SMALL_NUMBER = 10_000
_MOST_KEPT = 500_000
_Indexed = TypeVar("_Indexed", pd.DataFrame, pd.Series)
_SEPARATORS = ";\t|"


def check_size(rows: int, variables: int) -> None:
    if variables > MAX_VARIABLES:
        raise GlyphError(
            f"There are {variables:,} variables; the limit is {MAX_VARIABLES:,}. "
            "Name the columns to use."
        )
    _check(rows, variables, _MOST_SUMMARISED, "", "Summarise it in a database, for gp.Summary.")


def check_glyph_count(rows: int, variables: int) -> None:
    _check(rows, variables, _MOST_ONE_BY_ONE, " to draw one by one", "Use by=, or df.sample.")


def check_classified_count(rows: int, variables: int) -> None:
    check_size(0, variables)
    _check(rows, variables, _MOST_ONE_BY_ONE, " to classify", "Use fewer columns, or df.sample.")


def _check(rows: int, variables: int, limits: tuple[int, int], what: str, advice: str) -> None:
    most_rows, most_values = limits
    if rows > most_rows:
        raise GlyphError(f"There are {rows:,} rows{what}; the limit is {most_rows:,}. {advice}")
    if rows * variables > most_values:
        raise GlyphError(
            f"There are {rows:,} rows by {variables:,} variables{what}; "
            f"the limit is {most_values:,} values. {advice}"
        )


def _factorize(series: pd.Series) -> tuple[Codes, "Values | pd.Index | pd.Categorical[Any]"]:
    """As pandas' own, but a category or a small whole number is a code already."""
    if isinstance(series.dtype, pd.CategoricalDtype):
        every = np.arange(len(series.dtype.categories))
        return np.asarray(series.cat.codes), pd.Categorical.from_codes(every, dtype=series.dtype)
    if isinstance(series.dtype, np.dtype) and series.dtype.kind in "iu":
        numbers = series.to_numpy()
        low, high = int(numbers.min()), int(numbers.max())
        if low >= 0 and high < _SMALL_NUMBER:
            used = np.zeros(high + 1, dtype=bool)
            used[numbers] = True
            # A code that no row has stands for the least value, so that it adds no level.
            return numbers, np.where(used, np.arange(high + 1), low)
    return series.factorize()


class Rest(str):
    """The name of a column that is worked out: the sum of the ``parts`` that are not drawn."""

    parts: tuple[Hashable, ...] = ()

    @classmethod
    def of(cls, parts: Iterable[Hashable]) -> "Rest":
        rest = cls("the rest")
        rest.parts = tuple(parts)
        return rest


class Table:
    """A snapshot of the user's data, with the columns that have been read from it."""

    def __init__(self, data: TableLike) -> None:
        if isinstance(data, Sized) and not isinstance(data, dict) and getattr(data, "ndim", True):
            check_size(len(data), 0)
        self.frame = as_frame(data)
        self.index = self.frame.index
        self.names: list[Hashable] = list(self.frame.columns)
        # Arrays and masks have a value for each row that was given, even if the last is left out.
        self._given = self.frame
        self._places: dict[Hashable, list[int]] = {}
        for place, name in enumerate(self.names):
            self._places.setdefault(name, []).append(place)
            # reset_index leaves ("cyl", "") among columns of two levels.
            if isinstance(name, tuple) and name[1:] and all(part == "" for part in name[1:]):
                self._places.setdefault(name[0], []).append(place)
        self._series: dict[Hashable, pd.Series] = {}
        self._columns: dict[Hashable, Column] = {}
        self._in_units: dict[tuple[Hashable, Unit], Floats] = {}
        if not len(self.frame):
            raise GlyphError(f"The table has no rows. Its columns are {listed(self.names)}.")
        check_size(len(self.frame), 0)
        self._check_separator()

    def __len__(self) -> int:
        return len(self.frame)

    def without_last_row(self) -> "Table":
        shorter = Table(self.frame.iloc[:-1])
        shorter._given = self.frame
        return shorter

    def for_given_rows(self, values: _Indexed) -> _Indexed:
        """Values for each row, with a gap for a last one that was left out."""
        if len(self) == len(self._given):
            return values
        every = values.reset_index(drop=True).reindex(range(len(self._given)))
        return every.set_axis(self._given.index)

    def has(self, name: object) -> TypeGuard[Hashable]:
        """Whether this names a column or a level of the index."""
        if name is None or not pd.api.types.is_hashable(name):
            return False
        if isinstance(name, Rest) and all(map(self.has, name.parts)):
            return True
        return name in self._places or name in self.index.names

    def name_of(self, name: Hashable) -> Hashable:
        """A column's name as the table spells it."""
        return self.names[self._places[name][0]] if name in self._places else name

    def has_one_for_each_row(self, values: Sized) -> bool:
        return len(values) in (len(self), len(self._given))

    def series(self, source: Source, option: str = "column") -> pd.Series:
        """A named column, or a Series or array with a value for each row."""
        source = without_polars(source)
        if isinstance(source, pd.Series):
            return self._aligned(source, option).copy()
        if isinstance(source, np.ndarray | list | pd.Index | pd.api.extensions.ExtensionArray):
            if getattr(source, "ndim", 1) != 1 or not self.has_one_for_each_row(source):
                raise GlyphError(
                    f"{option} has {len(source):,} values for {len(self):,} rows. "
                    "Give a column's name, or one value for each row."
                )
            name = getattr(source, "name", None) or option
            return pd.Series(source[: len(self)], index=self.index, name=name, copy=True)
        if not self.has(source):
            raise unknown("column", source, self.names)
        if isinstance(source, Rest) and source not in self._places:
            parts = [pd.Series(self.column(part).numbers, self.index) for part in source.parts]
            return pd.concat(parts, axis=1).sum(axis=1, min_count=1).rename(source)
        if source not in self._places:
            return pd.Series(
                self.index.get_level_values(self.index.names.index(source)),
                index=self.index,
                name=source,
            )
        if len(self._places[source]) > 1:
            raise GlyphError(
                f"{len(self._places[source])} columns are named {quoted(source)}. Rename them, or "
                "keep the first with df.loc[:, ~df.columns.duplicated()]."
            )
        if source not in self._series:
            self._series[source] = self.frame.iloc[:, self._places[source][0]]
        return self._series[source]

    def column(self, source: Source, option: str = "column") -> Column:
        if not self.has(source) or not self._is_worth_keeping(source):
            return read_column(self.series(source, option))
        if source not in self._columns:
            self._columns[source] = read_column(self.series(source))
        return self._columns[source]

    def numbers(self, name: Hashable, unit: Unit, rows: Selection = slice(None)) -> Floats:
        """A column in the unit of a scale or a model, which may come from another table."""
        if name in self._columns and self._columns[name].unit is unit:
            numbers = self._columns[name].numbers
        elif (name, unit) in self._in_units:
            numbers = self._in_units[name, unit]
        elif self._is_worth_keeping(name) or self.series(name).dtype == np.float64:
            numbers = self._in_units[name, unit] = read_like(self.series(name), unit).numbers
        else:
            return read_like(self.series(name).iloc[rows], unit).numbers
        picked: Floats = numbers[rows]
        return picked

    def coded(self, source: Source, option: str) -> tuple[Hashable, Codes, tuple[Hashable, ...]]:
        """A column's name, each row's level or -1 in the smallest type, and its levels."""
        series = self.series(source, option)
        if len(self) <= _MOST_KEPT:
            column = self.classes(source, option)
            return column.name, column.codes, column.unit.levels
        # Only the distinct values are read as a column.
        codes, distinct = _factorize(series)
        column = Table(pd.DataFrame({series.name: distinct})).classes(series.name)
        small = np.min_scalar_type(-len(column.unit.levels) - 1)
        return series.name, np.append(column.codes, -1).astype(small)[codes], column.unit.levels

    def classes(self, source: Source, option: str = "column") -> Column:
        """A column with each of its distinct values as a level."""
        column = self.column(source, option)
        if column.unit.kind in ("levels", "geometry", "other"):
            return column.usable()
        return read_levels(self.series(source, option))

    def locate(self, rows: RowSelection) -> Ints:
        """The positions of the rows that ``.loc[rows]`` selects, in that order."""
        places = pd.Series(np.arange(len(self._given)), index=self._given.index)
        found = places.loc[rows(self._given) if callable(rows) else rows]  # type: ignore[index]
        positions = np.atleast_1d(np.asarray(found, dtype=np.intp))
        return positions.compress(positions < len(self))

    def blank(self, naming: Hashable) -> Mask:
        """Which rows have no name and nothing else: a spreadsheet's spacers."""
        found = self.series(naming).isna().to_numpy(copy=True)
        found[found] = self.frame[found].isna().all(axis=1).to_numpy()
        return found

    def _is_worth_keeping(self, name: Hashable) -> bool:
        """Long plain columns are quick to read again, and as floats would double the memory."""
        return len(self) <= _MOST_KEPT or self.series(name).dtype.kind not in "iufb"

    def _aligned(self, series: pd.Series, option: str) -> pd.Series:
        series = series.rename(option) if series.name is None else series
        if series.index.equals(self.index):
            return series
        comparable = series.index.is_unique and series.index.nlevels == self.index.nlevels
        if not comparable or not self.index.isin(series.index).any():
            raise GlyphError(
                f"The Series given as {option} cannot be aligned with the table: its index has "
                "duplicates or other labels. Give it the table's index, or pass its .to_numpy()."
            )
        return series.reindex(self.index)

    def _check_separator(self) -> None:
        # With decimal commas such a file even yields a numeric column, made of fragments.
        name = self.names[0] if len(self.names) == 1 else None
        for mark in _SEPARATORS:
            if isinstance(name, str) and mark in name:
                raise GlyphError(
                    f"There is no column to draw: the only one found is {quoted(name)}. "
                    f"Read the file with sep={mark!r} (and decimal=',' if it has decimal commas)."
                )
