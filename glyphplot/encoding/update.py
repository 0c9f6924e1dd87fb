"""The glyphs of a new table, on the scales and in the places of an earlier one."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Ints
from ..classify.base import BaseClassifier
from ..errors import GlyphError
from ..rows.colors import Colors, recolor
from ..rows.coordinates import Coordinate, Offsets, as_offsets, read_offsets
from ..rows.rows import Rows
from ..scales.area import read_sizes
from ..tables.labels import row_names
from ..tables.table import Table, check_glyph_count
from .glyph_data import GlyphData, glyph_per_row


def with_table(
    old: GlyphData, data: Any, coordinates: tuple[Coordinate, ...], offsets: Any, color: Any
) -> tuple[GlyphData, Offsets | None]:
    """The new glyphs, and their offsets if those change."""
    if old.aggregate is not None:
        raise GlyphError("set_data does not summarise. Draw a new plot, or use by=False.")
    table = Table(data)
    check_glyph_count(len(table), len(old.source.spec))
    if offsets is not None:
        offsets = as_offsets(read_offsets(table, offsets)[0], len(table))
    elif coordinates and all(table.has(each.column) for each in coordinates):
        offsets = Offsets(*(each.read(table.series(each.column)) for each in coordinates))
    ids = _matching_rows(old, table, placed=offsets is not None)
    spec = old.source.spec
    name_column = old.source.names.column
    spec.check(table)
    names = row_names(table, name_column if table.has(name_column) else None)
    rows = Rows(
        table,
        spec,
        names,
        _colors(old, table, ids, color),
        shows_values=old.source.shows_values,
        placed_by=list(filter(table.has, old.source.placed_by)),
    )
    glyphs = glyph_per_row(rows, ids)
    if len(glyphs) != len(old) and (old.reference_for_each or old.highlighted is not None):
        raise GlyphError("The reference or the highlight is for other rows. Draw a new plot.")
    kept = ("reference", "reference_name", "reference_for_each", "highlighted")
    glyphs = replace(glyphs, **{name: getattr(old, name) for name in kept})
    if (sizes := old.size_scale) is not None:
        if table.has(sizes.column):
            radii = sizes.radii(read_sizes(table, sizes.column).numbers[ids])
        elif len(glyphs) == len(old):
            radii = old.radii  # type: ignore[assignment]
        else:
            raise GlyphError("The sizes are for other rows. Draw a new plot.")
        glyphs = replace(glyphs, radii=radii, size_scale=sizes)
    return glyphs, offsets and Offsets(offsets.x[ids], offsets.y[ids])


def _matching_rows(old: GlyphData, table: Table, placed: bool) -> Ints:
    """The new table's row for each glyph: by index if it has them all, else by position."""
    drew_all = len(old) == len(old.source)
    if placed and drew_all:
        return np.arange(len(table))
    index = old.source.table.index[old.ids]
    if table.index.is_unique and table.index.nlevels == index.nlevels:
        found = table.index.get_indexer(index)
        if (found >= 0).all() and (not drew_all or len(table) == len(found)):
            return found
    if len(table) == len(old.source):
        return old.ids
    raise GlyphError(
        f"The new table has {len(table):,} rows, but the glyphs were placed for "
        f"{len(old.source):,}. Give as many, or pass offsets= to a bare artist."
    )


def _colors(old: GlyphData, table: Table, ids: Ints, color: Any) -> Colors:
    if isinstance(color, BaseClassifier) or (old.source.classification and color is None):
        raise GlyphError(
            "set_data does not classify, and the old predictions would not fit the new rows. "
            "Pass color=, such as classification.predict(table), or draw a new plot."
        )
    colors = old.source.colors
    source = colors.column if color is None else color
    if source is not None:
        new = recolor(table, source, colors, old.source.spec.colors)
        alike = new.names == colors.names
        return replace(new, dashes=colors.dashes, hatches=colors.hatches) if alike else new
    if not colors.varies:
        return colors
    if len(ids) != len(old):
        raise GlyphError("The new table has another number of rows. Pass color= as well.")
    # Each glyph keeps its colour, wherever its row now is.
    earlier = np.zeros(len(table), dtype=np.intp)
    earlier[ids] = old.ids
    return colors[earlier]
