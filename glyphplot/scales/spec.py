"""The fitted mapping from a table's columns to a glyph's features."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..arguments import Source, TableLike
from ..arrays import Floats, Selection, Sides
from ..errors import GlyphError, listed, quoted
from ..tables.columns import Column
from ..tables.series import positions_of
from ..tables.table import Table, check_size
from .area import AreaScale
from .color import ClassColors, ColorScale
from .fitting import check_positive
from .row_wise import ROW_KINDS, check_shares, scale_rows
from .values import FittedScale


@dataclass(frozen=True, eq=False)
class Origin:
    """What the specs that stem from one fit have in common: the table, which is not pickled."""

    table: Table | None = None

    def __getstate__(self) -> dict[str, None]:
        return {"table": None}


@dataclass(frozen=True, eq=False, repr=False)
class Spec(Mapping[Hashable, FittedScale]):
    """Features and their fitted scales, with those for colour and size. It is ``plot.spec``.

    Pass it as ``features`` to draw another table on the same scales and in the same colours.
    Drawing never changes a spec.
    """

    scales: Mapping[Hashable, FittedScale]
    origin: Origin
    colors: Mapping[Hashable, ColorScale] = field(default_factory=dict)
    size: AreaScale | None = None

    def __getitem__(self, feature: Hashable) -> FittedScale:
        return self.scales[feature]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self.scales)

    def __len__(self) -> int:
        return len(self.scales)

    def __repr__(self) -> str:
        rows: list[tuple[str, ...]] = [("feature", "column", "scale", "drawn from 0 to 1")]
        for feature, scale in self.items():
            rows.append((str(feature), str(scale.column), scale.kind, scale.describe()))
        for column, colors in self.colors.items():
            rows.append(("color", str(column), *colors.describe()))
        if self.size:
            rows.append(("size", self.size.title, "area", self.size.describe()))
        widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    @property
    def columns(self) -> list[Hashable]:
        """The table's columns, in the order of the features."""
        return [scale.column for scale in self.values()]

    @cached_property
    def shared_scale(self) -> FittedScale | None:
        """The scale of the first feature, if all have the same one."""
        first = next(iter(self.values()), None)
        return first if first and all(map(first.matches, self.values())) else None

    @cached_property
    def positions(self) -> Floats:
        """From 0 to 1 along a series: even, unless the columns' names are numbers or dates."""
        return positions_of(self.columns)

    @property
    def row_wise(self) -> str | None:
        """The kind of scale, if it depends on the whole row."""
        return next((scale.kind for scale in self.values() if scale.kind in ROW_KINDS), None)

    def with_colors(self, column: Hashable, scale: ColorScale) -> "Spec":
        return replace(self, colors={**self.colors, column: scale})

    def agreeing_with(self, other: "Spec") -> "Spec":
        """This spec, with colours for the columns and the classes that only the other has met."""
        colors = {**other.colors, **self.colors}
        for column in self.colors.keys() & other.colors.keys():
            ours, theirs = self.colors[column], other.colors[column]
            if isinstance(ours, ClassColors) and isinstance(theirs, ClassColors):
                colors[column] = ours.including(theirs.classes)
        return replace(self, colors=colors)

    def table_to_fit(self, column: Source, drawn: Table) -> Table:
        """Where a new colour scale is fitted: in the spec's own table, so that panels agree."""
        own = self.origin.table
        return own if own is not None and own.has(column) else drawn

    def transform(self, data: TableLike) -> pd.DataFrame:
        """A table's values on these scales: 0..1, and NaN where missing."""
        table = Table(data)
        self.check(table)
        values = self.scaled(self.read(table), len(table))[0]
        return pd.DataFrame(values, index=table.index, columns=list(self))

    def check(self, table: Table) -> None:
        """Raise unless a table other than the one that was fitted can be drawn on these scales."""
        check_size(len(table), len(self))
        for scale in self.values():
            if not table.has(scale.column):
                raise GlyphError(
                    f"The spec needs a column {quoted(scale.column)}, but this table has only "
                    f"{listed(table.names)}. Add or rename it."
                )
            numbers = table.numbers(scale.column, scale.unit)
            if scale.kind == "share":
                check_shares(table, scale)
            # A log scale that the user did not choose marks such values as out of range.
            if scale.kind == "log" and not scale.reason:
                check_positive(Column(scale.column, numbers, scale.unit), table.index)

    def read(self, table: Table, rows: Selection = slice(None)) -> Iterator[Floats]:
        """Each feature's column in the unit of its scale, one at a time."""
        return (table.numbers(scale.column, scale.unit, rows) for scale in self.values())

    def scaled(
        self, columns: Iterable[Floats], rows: int, basis: Floats | None = None
    ) -> tuple[Floats, Sides]:
        """Values (rows x k), and flags for those above (1) or below (-1) their limits.

        Scales that depend on a whole row take it from ``basis``, if that is given.
        """
        if self.row_wise:
            numbers = np.array(list(columns)).T
            clipped, free = scale_rows(numbers, self.row_wise, numbers if basis is None else basis)
            return clipped, np.isposinf(free).view(np.int8) - np.isneginf(free).view(np.int8)
        values = np.empty((len(self), rows))
        outside = np.empty(values.shape, dtype=np.int8)
        for i, (scale, numbers) in enumerate(zip(self.values(), columns, strict=True)):
            values[i], outside[i] = scale.apply(numbers)
        return values.T, outside.T
