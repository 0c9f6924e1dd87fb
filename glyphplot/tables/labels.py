"""Which text names each row, and finding rows by it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arguments import RowSelection, Source
from ..arrays import Ints, Selection
from ..errors import GlyphError, unknown
from .columns import read_column
from .formatting import as_list, text_of
from .identifiers import is_identifier
from .inputs import without_polars
from .table import Table

_MOST_SUGGESTED = 5000


@dataclass(frozen=True)
class RowNames:
    """The rows' names, turned into text only when they are shown.

    ``are_row_numbers`` if they only count the rows, and so tell a reader nothing.
    """

    entries: pd.Index
    column: Hashable = None
    are_row_numbers: bool = False

    def __getitem__(self, rows: Selection) -> "RowNames":
        return replace(self, entries=self.entries[rows])

    def texts(self) -> list[str]:
        return [text_of(entry) for entry in as_list(self.entries)]

    def texts_among_groups(self) -> list[str]:
        """A bare number could be taken for a group's."""
        return [f"Row {text}" if self.are_row_numbers else text for text in self.texts()]


@dataclass(frozen=True, eq=False)
class Located:
    """Rows whose positions are known already. It serves wherever rows are selected."""

    positions: Ints


def row_names(table: Table, label: Source) -> RowNames:
    """The ``label`` column; else the index, unless it only counts rows and a column names them."""
    if label is not None and not isinstance(label, bool | np.bool_):
        column = table.name_of(label) if table.has(label) else None
        return RowNames(pd.Index(table.series(label, "label"), tupleize_cols=False), column)
    index = table.index
    if index.name is not None or index.dtype.kind not in "iu":
        return RowNames(index)
    repeated = table.frame.columns.duplicated(keep=False)
    free = [name for name, twice in zip(table.names, repeated, strict=True) if not twice]
    for name in free:
        if _are_names(table.series(name)):
            return row_names(table, name)
    for name in free:
        if is_identifier(table, name) and table.series(name).is_unique:
            numbers = table.series(name).dropna()
            counts_rows = numbers.max() <= len(table) and numbers.is_monotonic_increasing
            return replace(row_names(table, name), are_row_numbers=counts_rows)
    return RowNames(index, are_row_numbers=True)


def find_rows(table: Table, names: RowNames, rows: RowSelection, option: str = "rows") -> Ints:
    """The positions of the rows that ``.loc[rows]`` selects, or else that have these names."""
    if isinstance(rows, Located):
        return rows.positions
    rows = without_polars(rows)
    try:
        found = table.locate(rows)
    except (LookupError, TypeError, ValueError, pd.errors.IndexingError) as error:
        wanted = list(rows) if isinstance(rows, list | np.ndarray | pd.Index) else [rows]
        if not all(pd.api.types.is_scalar(w) and not pd.api.types.is_bool(w) for w in wanted):
            raise GlyphError(f"{option} does not select rows as .loc would: {error}") from None
        found = _by_name(names, wanted)
    if not len(found):
        raise GlyphError(f"{option} selects no rows.")
    chosen: Ints = pd.unique(found)
    return chosen


def _by_name(names: RowNames, wanted: Sequence[object]) -> Ints:
    printed = pd.Index([text.strip() for text in names.texts()])
    texts = [text_of(name).strip() for name in wanted]
    for name, text in zip(wanted, texts, strict=True):
        if text not in printed:
            raise unknown("row", name, names.entries[:_MOST_SUGGESTED])
    return np.asarray(printed.get_indexer_for(pd.Index(texts)))


def _are_names(series: pd.Series) -> bool:
    if series.dtype.kind not in "OU" or getattr(series.dtype, "ordered", False):
        return False
    start = series.iloc[:2000].dropna()
    if not all(isinstance(each, str) for each in start.iloc[:100]):
        return False
    if not start.astype(str).is_unique or not _is_words(start.astype(str)):
        return False
    known = series.dropna()
    return 2 * len(known) > len(series) and known.astype(str).is_unique


def _is_words(series: pd.Series) -> bool:
    try:
        return bool(read_column(series).unit.levels)
    except GlyphError:  # Misread numbers are no names; the error comes if the column is used.
        return False
