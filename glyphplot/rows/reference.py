"""The second profile that ``reference=`` draws with each glyph."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from ..algorithms.by_group import quantiles_of
from ..algorithms.threads import parallel_map
from ..arrays import Floats, Ints, PerGlyph, Selection
from ..errors import GlyphError, listed, quoted
from ..scales.spec import Spec
from ..scales.values import FittedScale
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


class Profile(NamedTuple):
    """A reference in real units, with an array for each feature.

    If it is the whole table's, it has the ``statistic`` that made it.
    """

    columns: list[Floats]
    name: str
    for_each: bool = False
    statistic: str = ""

    def on(self, spec: Spec) -> Reference:
        values = spec.scaled(self.columns, len(self.columns[0]))[0]
        return Reference(values, self.name, self.for_each)


def table_name(reference: object) -> str:
    """What a key calls a reference that is a table, alone or under its name in a dict; else ""."""
    if not isinstance(reference, Mapping):
        return "the same row in the other table" if is_table(reference) else ""
    if not any(map(is_table, reference.values())):
        return ""
    if len(reference) > 1:
        raise GlyphError("reference takes one table. To name it, give {'2019': table}.")
    return text_of(next(iter(reference))) or table_name(*reference.values())


def other_table(reference: object) -> pd.DataFrame | None:
    """The values of a reference that is not part of the table, which the scales must hold too."""
    if isinstance(reference, Mapping) and table_name(reference):
        return as_frame(*reference.values())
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


def read_reference(rows: Rows, reference: object) -> Profile | None:
    if reference is None or reference is False:
        return None
    if isinstance(reference, str) and reference in ("mean", "median"):
        if reference == "median" and rows.spec.row_wise == "share":
            raise GlyphError(
                "Medians are not parts of a whole, as wedges are. Use reference='mean'."
            )
        return named_profile(rows, profile_of(rows, reference), reference)
    if (frame := other_table(reference)) is not None:
        other = Table(frame)
        if absent := [name for name in rows.spec.columns if not other.has(name)]:
            raise GlyphError(f"reference has no value for {listed(absent)}. Add those columns.")
        columns = list(rows.spec.read(other))
        if name := table_name(reference):
            places = _matched(rows, other)
            return Profile([np.append(each, np.nan)[places] for each in columns], name, True)
        return Profile(columns, text_of(other.index[0]) or "the reference")
    found = find_rows(rows.table, rows.names, [reference], "reference")
    if len(found) > 1:
        raise GlyphError(f"reference={quoted(reference)} names {len(found)} rows, not one.")
    return Profile(list(rows.numbers(found)), rows.names[found].texts()[0])


def _matched(rows: Rows, other: Table) -> Ints:
    """Each row's place in the other table, or -1: by the column of names if both have it."""
    ours, theirs = rows.table.index, other.index
    if other.has(rows.names.column):
        ours, theirs = rows.names.entries, row_names(other, rows.names.column).entries
    if ours.equals(theirs):
        return np.arange(len(ours))
    if not theirs.is_unique:
        raise GlyphError(
            f"reference has several rows called {listed(theirs[theirs.duplicated()].unique())}."
        )
    places = theirs.get_indexer(ours)
    if (places < 0).all():
        raise GlyphError(
            f"reference has none of the table's rows: its own are {listed(theirs, 4)}."
        )
    return places


def profile_of(rows: Rows, statistic: str) -> list[Floats]:
    """Each feature's median, or else its mean, as a group of all the rows would have it."""

    def center(scale: FittedScale) -> Floats:
        numbers = rows.table.numbers(scale.column, scale.unit)
        return np.array([_center(numbers, scale.unit, statistic)])

    return parallel_map(center, rows.spec.values(), len(rows))


def named_profile(rows: Rows, columns: list[Floats], statistic: str) -> Profile:
    """The whole table's profile. A pie's means are in proportion to its sums."""
    name = "all rows together" if rows.spec.row_wise == "share" else f"the {statistic} of all rows"
    return Profile(columns, name, statistic=statistic)


def _center(numbers: Floats, unit: Unit, statistic: str) -> float:
    if unit.is_unordered and not unit.is_binary:
        return math.nan
    if statistic == "median" and not unit.is_binary:
        return float(quantiles_of(numbers, [0.5], interpolate=not unit.levels)[0])
    known = numbers[np.isfinite(numbers)]
    # Dividing first keeps a sum of huge values finite.
    return float((known / len(known)).sum()) if len(known) else math.nan
