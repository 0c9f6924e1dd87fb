"""The second profile that ``reference=`` draws with each glyph."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ..arrays import Floats, PerGlyph, Selection
from ..errors import GlyphError, counted, listed, quoted
from ..tables.columns import Unit
from ..tables.formatting import text_of
from ..tables.inputs import as_frame, is_table
from ..tables.labels import find_rows, row_names
from ..tables.table import Table
from .rows import Rows


@dataclass(frozen=True)
class Reference(PerGlyph):
    """Scaled values: a row that serves all glyphs, unless there is one ``for_each``."""

    values: Floats
    name: str = ""
    for_each: bool = False

    def __getitem__(self, glyphs: Selection) -> Self:
        return super().__getitem__(glyphs) if self.for_each else self


def other_table(reference: object) -> pd.DataFrame | None:
    """The values of a reference that is not part of the table, which the scales must hold too."""
    if isinstance(reference, Mapping):
        return as_frame(pd.Series(dict(reference)))
    return as_frame(reference) if isinstance(reference, pd.Series) or is_table(reference) else None


def with_other(table: Table, reference: object) -> Table:
    """The table that the scales are fitted to."""
    other = other_table(reference)
    if other is None:
        return table
    shared = [name for name in other if name in table.names]
    return Table(pd.concat([table.frame, other[shared]]))


def read_reference(rows: Rows, reference: object) -> Reference | None:
    if reference is None:
        return None
    if isinstance(reference, str) and reference in ("mean", "median"):
        return _average(rows, reference)
    if (other := other_table(reference)) is not None:
        values = _scaled(rows, Table(other))
        if is_table(reference):
            matched = _matched(rows, Table(other), values)
            return Reference(matched, "the same row in the other table", for_each=True)
        return Reference(values, text_of(other.index[0]) or "the reference")
    found = find_rows(rows.table, rows.names, [reference], "reference")
    if len(found) > 1:
        raise GlyphError(f"reference={quoted(reference)} names {len(found)} rows, not one.")
    return Reference(rows.scaled(found), rows.names[found].texts()[0])


def _scaled(rows: Rows, other: Table) -> Floats:
    if absent := [name for name in rows.spec.columns if not other.has(name)]:
        raise GlyphError(f"reference has no value for {listed(absent)}. Add those columns.")
    return rows.spec.scaled(rows.spec.read(other), len(other))[0]


def _matched(rows: Rows, other: Table, values: Floats) -> Floats:
    """By the column that names the rows, if both tables have it; else by index."""
    ours, theirs = rows.table.index, other.index
    if other.has(rows.names.column):
        ours, theirs = rows.names.entries, row_names(other, rows.names.column).entries
    if not ours.equals(theirs):
        if not theirs.is_unique:
            raise GlyphError(
                f"reference has several rows called {listed(theirs[theirs.duplicated()].unique())}."
            )
        places = theirs.get_indexer(ours)
        if (places < 0).all():
            raise GlyphError(
                f"reference has none of the table's rows: its own are {listed(theirs, 4)}."
            )
        return np.vstack([values, np.full(values.shape[1], np.nan)])[places]
    return values


def _average(rows: Rows, statistic: str) -> Reference:
    """The mean or the median in real units, as a group of all the rows would have it."""
    if statistic == "median" and rows.spec.row_wise == "share":
        raise GlyphError("Medians are not parts of a whole, as wedges are. Use reference='mean'.")
    pairs = zip(rows.spec.values(), rows.numbers(), strict=True)
    centers = [np.array([_center(numbers, scale.unit, statistic)]) for scale, numbers in pairs]
    name = f"the {statistic} of all {counted(len(rows))}"
    if statistic == "median" and any(scale.unit.is_binary for scale in rows.spec.values()):
        name += ", or the share where a column has two levels"
    return Reference(rows.spec.scaled(centers, 1)[0], name)


def _center(numbers: Floats, unit: Unit, statistic: str) -> float:
    known = numbers[np.isfinite(numbers)]
    if not len(known) or (unit.is_unordered and not unit.is_binary):
        return math.nan
    # Dividing first keeps a sum of huge values finite.
    if statistic == "mean" or unit.is_binary:
        return float((known / len(known)).sum())
    return 2 * float(
        np.quantile(known / 2, 0.5, method="inverted_cdf" if unit.levels else "linear")
    )
