"""From a table to a layout, step by step. All of it is checked before any figure exists."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Ints, Mask, any_in_row
from ..drawing.collection import GlyphCollection
from ..drawing.style import Style
from ..encoding.glyph_data import GlyphData, glyph_per_row
from ..encoding.ordering import Groups, read_groups, sorted_glyphs
from ..encoding.plane import Plane, plane_for
from ..encoding.reference import with_reference
from ..encoding.rows import Rows
from ..errors import GlyphError, counted, listed, warn
from ..glyphs.base import Glyph, encode
from ..layouts.base import Layout, LayoutInput
from ..options import Options
from ..tables.labels import find_rows, row_names
from ..tables.table import Table
from ..tables.totals import total_row_name


@dataclass(frozen=True)
class Content:
    """The glyphs of all pages, the layout and the artist for them, and notes for the reader."""

    data: GlyphData
    layout: Layout
    collection: type[GlyphCollection]
    notes: list[str]
    options: Options
    style: Style


def prepare(data: Any, glyph: Glyph, options: Options) -> Content:
    arrangement = glyph.glyph_arrangement
    layout_type = arrangement.layout(options)
    table, notes = _without_total(Table(data), options)
    names = row_names(table, options.label)
    chosen = np.arange(len(table))
    if options.rows is not None:
        chosen = find_rows(table, names, options.rows)
    layout_type.check(options, len(chosen))

    rows = encode(glyph, table, names, options, chosen)
    plane = plane_for(rows, options)
    chosen, skipped = _drawable(rows, plane, chosen)

    # Glyphs stay in the table's order, whatever the order in which they are read.
    by_position = chosen.argsort(kind="stable")
    ids = chosen[by_position]
    glyphs = with_reference(glyph_per_row(rows, ids), rows, options.reference)
    order = sorted_glyphs(
        glyphs, by_position.argsort(kind="stable"), options.sort, options.ascending
    )
    groups = None
    if options.group is not None:
        codes, headings = read_groups(rows, options.group)
        groups = Groups(codes[ids], headings)
    if plane:
        plane = replace(plane, points=plane.points[ids])

    style = Style.current()
    layout = layout_type(LayoutInput(glyph, glyphs, order, groups, plane), options, style)
    notes += skipped + arrangement.notes(layout.shape, glyphs)
    return Content(glyphs, layout, arrangement.collection(layout.shape), notes, options, style)


def _without_total(table: Table, options: Options) -> tuple[Table, list[str]]:
    """The table without a last row of totals, unless the user asks for that row by name."""
    name = total_row_name(table.frame)
    asked = [
        *(options.rows if isinstance(options.rows, list) else [options.rows]),
        options.reference,
    ]
    if name is None or name in [each for each in asked if isinstance(each, str)]:
        return table, []
    return table.without_last_row(), [f"Left out: the row {name.strip()}, the sum of the others."]


def _drawable(rows: Rows, plane: Plane | None, chosen: Ints) -> tuple[Ints, list[str]]:
    """The chosen rows that can be drawn. The others are counted in a warning and in a note."""
    notes = []

    def without(dropped: Mask, fate: str) -> Ints:
        if not dropped.any():
            return chosen
        note = f"{counted(np.count_nonzero(dropped))} {fate}"
        if dropped.all():
            raise GlyphError(f"There is nothing to draw: {note}.")
        warn(f"{note}: {listed(rows.table.index[chosen[dropped]], 8)}.")
        notes.append(f"{note}.")
        return chosen[~dropped]

    if rows.names.column is not None:
        chosen = without(rows.table.blank(chosen, rows.names.column), "skipped (wholly blank)")
    if plane:
        unplaced = any_in_row(~np.isfinite(plane.points[chosen]))
        chosen = without(unplaced, f"not placed ({plane.lacking})")
        notes += plane.notes
    return chosen, notes
