"""Glyphs whose area is in proportion to a column."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from ..arguments import Source
from ..arrays import Floats, finite_range
from ..errors import GlyphError, quoted
from ..tables.columns import NUMBER, Column, Unit
from ..tables.table import Table


@dataclass(frozen=True)
class AreaScale:
    """A glyph of the full size stands for ``largest``.

    ``column`` is the name that the user gave as ``size``, if they gave one and not values.
    """

    column: Hashable
    title: str
    unit: Unit
    largest: float = 0.0
    is_fixed: bool = False

    def covering(self, numbers: Floats) -> "AreaScale":
        """This scale, widened if need be so that no glyph is larger than the full size."""
        if self.is_fixed or not len(numbers):
            return self
        largest = np.fmax(self.largest, finite_range(numbers)[1])
        if not largest > 0:
            raise GlyphError(
                f"size={quoted(self.title)} is zero or missing in every row that is drawn."
            )
        return replace(self, largest=float(largest))

    def radii(self, numbers: Floats) -> Floats:
        """As shares of the full radius."""
        return np.sqrt(np.nan_to_num(numbers) / self.largest)

    def describe(self) -> str:
        return f"0 to {self.unit.text(self.largest)}"


BY_COUNT = AreaScale("count", "rows", NUMBER)


def read_sizes(table: Table, size: Source) -> Column:
    column = table.column(size, "size").usable()
    if not column.unit.is_amount:
        raise GlyphError(
            f"size needs a number of points or a column of amounts, not {quoted(column.name)}."
        )
    numbers = column.numbers + float(column.unit.origin) if column.unit.origin else column.numbers
    if (wrong := (numbers < 0) | np.isinf(numbers)).any():
        row = int(wrong.argmax())
        raise GlyphError(
            f"Column {quoted(column.name)} has {numbers[row]:g} in row {quoted(table.index[row])}, "
            "which no area can show. Use color= for it."
        )
    return Column(column.name, numbers, replace(column.unit, origin=0))
