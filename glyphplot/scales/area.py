"""Glyphs whose area is in proportion to a column."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats, finite_range
from ..errors import GlyphError, quoted
from ..tables.columns import Column, Unit
from ..tables.formatting import text_of
from ..tables.table import Table


class AreaScale(NamedTuple):
    """A glyph of the full size stands for ``largest``. ``column`` is its name, if it has one."""

    title: str
    largest: float
    unit: Unit
    column: Any

    def radii(self, numbers: Floats) -> Floats:
        """As shares of the full radius."""
        return np.sqrt(np.nan_to_num(numbers) / self.largest)


def is_count(table: Table, size: Any, summarised: bool) -> bool:
    return isinstance(size, str) and size == "count" and (summarised or not table.has(size))


def read_sizes(table: Table, size: Any) -> Column:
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


def fit_sizes(
    table: Table, size: Any, counts: Any, of_glyphs: Callable[[Floats, Any], Floats]
) -> tuple[Floats, AreaScale]:
    """Each glyph's radius as a share of the largest's, and what explains that."""
    if is_count(table, size, counts is not None):
        if counts is None:
            raise GlyphError(
                "size='count' needs summaries that count their rows. Give by= as well."
            )
        numbers, title, unit = counts, "rows", Unit("number")
    else:
        column = read_sizes(table, size)
        numbers, title, unit = (
            of_glyphs(column.numbers, column.unit),
            text_of(column.name),
            column.unit,
        )
    largest = finite_range(numbers.astype(float))[1]
    if not largest > 0:
        raise GlyphError(f"size={quoted(title)} is zero or missing in every row that is drawn.")
    scale = AreaScale(title, largest, unit, size if table.has(size) else None)
    return scale.radii(numbers), scale
