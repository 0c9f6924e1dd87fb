"""Which text names each row."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..errors import GlyphError
from .columns import read_column
from .formatting import text_of
from .table import Table


@dataclass(frozen=True)
class RowNames:
    """The rows' names, turned into text only when they are shown."""

    entries: pd.Index
    column: Hashable = None

    def __getitem__(self, rows: Ints) -> "RowNames":
        return RowNames(self.entries[rows], self.column)

    def texts(self) -> list[str]:
        return [text_of(entry) for entry in self.entries.tolist()]


def row_names(table: Table, label: Any, drawn: Collection[Hashable] = ()) -> RowNames:
    """The ``label`` column; else the index, unless it only counts rows and a column names them."""
    if label is not None and not isinstance(label, bool | np.bool_):
        column = label if table.has(label) else None
        return RowNames(pd.Index(table.series(label, "label"), tupleize_cols=False), column)
    index = table.index
    if index.name is None and index.dtype.kind in "iu":
        repeated = table.frame.columns.duplicated(keep=False)
        found = [
            name
            for place, name in enumerate(table.names)
            if name not in drawn and not repeated[place] and _names_rows(table.frame.iloc[:, place])
        ]
        if len(found) == 1:
            return row_names(table, found[0])
    return RowNames(index)


def _names_rows(series: "pd.Series[Any]") -> bool:
    if series.dtype.kind not in "OU" or getattr(series.dtype, "ordered", False):
        return False
    known = series.dropna()
    if 2 * len(known) <= len(series) or not all(isinstance(each, str) for each in known.iloc[:100]):
        return False
    texts = known.astype(str)
    return texts.is_unique and _is_words(texts.iloc[:2000])


def _is_words(series: "pd.Series[Any]") -> bool:
    try:
        return bool(read_column(series).unit.levels)
    except GlyphError:  # Misread numbers are no names; the error comes if the column is used.
        return False
