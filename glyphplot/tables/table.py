"""The user's table: its limits, and finding its columns and rows by name."""

from collections.abc import Hashable, Sized
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Mask
from ..errors import GlyphError, listed, quoted, unknown
from .columns import Column, Unit, read_column, read_levels, read_like

MAX_ROWS = 2_000_000
MAX_VARIABLES = 1_000
MAX_VALUES = 50_000_000

_SEPARATORS = ";\t|"


def check_size(rows: int, variables: int) -> None:
    if rows > MAX_ROWS:
        raise GlyphError(
            f"The table has {rows:,} rows; the limit is {MAX_ROWS:,}. "
            "Draw a sample (df.sample) or a summary (df.groupby)."
        )
    if variables > MAX_VARIABLES:
        raise GlyphError(
            f"There are {variables:,} variables; the limit is {MAX_VARIABLES:,}. "
            "Name the columns to use."
        )
    if rows * variables > MAX_VALUES:
        raise GlyphError(
            f"{rows:,} rows by {variables:,} variables is past the limit of {MAX_VALUES:,} "
            "values. Name fewer columns, or draw a sample (df.sample)."
        )


class Table:
    """A read-only view of the user's data that reads each column at most once."""

    def __init__(self, data: Any) -> None:
        self.frame = _as_frame(data)
        self.index = self.frame.index
        self.names: list[Hashable] = list(self.frame.columns)
        self._places: dict[Hashable, list[int]] = {}
        for place, name in enumerate(self.names):
            self._places.setdefault(name, []).append(place)
        self._columns: dict[Hashable, Column] = {}
        if not len(self.frame):
            raise GlyphError(f"The table has no rows. Its columns are {listed(self.names)}.")
        check_size(len(self.frame), 0)
        self._check_separator()

    def __len__(self) -> int:
        return len(self.frame)

    def has(self, name: object) -> bool:
        """Whether this names a column or a level of the index."""
        if name is None or not pd.api.types.is_hashable(name):
            return False
        return name in self._places or name in self.index.names

    def series(self, source: Any, option: str = "column") -> "pd.Series[Any]":
        """A named column, or a Series or array with a value for each row."""
        if isinstance(source, pd.Series):
            return self._aligned(source, option)
        if isinstance(source, np.ndarray | list | pd.Index | pd.api.extensions.ExtensionArray):
            if getattr(source, "ndim", 1) != 1 or len(source) != len(self):
                raise GlyphError(
                    f"{option} has {len(source):,} values for {len(self):,} rows. "
                    "Give a column's name, or one value for each row."
                )
            return pd.Series(source, index=self.index, name=option)
        if not self.has(source):
            raise unknown("column", source, self.names)
        if source not in self._places:
            return pd.Series(self.index.get_level_values(source), index=self.index, name=source)
        if len(self._places[source]) > 1:
            raise GlyphError(
                f"{len(self._places[source])} columns are named {quoted(source)}. Rename them, or "
                "keep the first with df.loc[:, ~df.columns.duplicated()]."
            )
        return self.frame.iloc[:, self._places[source][0]]

    def column(self, source: Any, option: str = "column") -> Column:
        if not self.has(source):
            return read_column(self.series(source, option))
        if source not in self._columns:
            self._columns[source] = read_column(self.series(source))
        return self._columns[source]

    def numbers(self, source: Any, unit: Unit, option: str = "column") -> Floats:
        """A column in the unit of a scale or a model, which may come from another table."""
        known = self._columns.get(source) if self.has(source) else None
        if known is not None and known.unit is unit:
            return known.numbers
        return read_like(self.series(source, option), unit).numbers

    def classes(self, source: Any, option: str = "column") -> Column:
        """A column with each of its distinct values as a level."""
        column = self.column(source, option)
        if column.unit.kind in ("levels", "other"):
            return column.usable()
        return read_levels(self.series(source, option))

    def locate(self, rows: Any, option: str = "rows") -> Ints:
        """The positions of the rows that ``.loc[rows]`` selects, in that order and once each."""
        places = pd.Series(np.arange(len(self)), index=self.index)
        try:
            found = places.loc[rows(self.frame) if callable(rows) else rows]
        except (LookupError, TypeError, ValueError, pd.errors.IndexingError) as error:
            wanted = rows if isinstance(rows, list | np.ndarray | pd.Index) else [rows]
            for name in wanted:
                is_label = pd.api.types.is_scalar(name) and not pd.api.types.is_bool(name)
                if is_label and name not in self.index:
                    raise unknown("row", name, self.index[:5000]) from None
            raise GlyphError(f"{option} does not select rows as .loc would: {error}") from None
        chosen: Ints = pd.unique(np.atleast_1d(np.asarray(found, dtype=np.intp)))
        if not len(chosen):
            raise GlyphError(f"{option} selects no rows.")
        return chosen

    def blank(self, rows: Ints, naming: Hashable) -> Mask:
        """Which rows have no name and nothing else: a spreadsheet's spacers."""
        found = self.series(naming).isna().to_numpy()[rows]
        found[found] = self.frame.iloc[rows[found]].isna().all(axis=1).to_numpy()
        return found

    def _aligned(self, series: "pd.Series[Any]", option: str) -> "pd.Series[Any]":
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


def _as_frame(data: Any) -> pd.DataFrame:
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, Sized) and not isinstance(data, dict):
        check_size(len(data) if getattr(data, "ndim", 1) else 0, 0)
    try:
        return pd.DataFrame(data.to_pandas() if hasattr(data, "to_pandas") else data)
    except (TypeError, ValueError) as error:
        raise GlyphError(
            f"The data ({type(data).__name__}) is not a table: {error} "
            "Pass a DataFrame, a 2-D array or a dict of columns; read files with pandas first."
        ) from None
