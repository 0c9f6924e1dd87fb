"""From a table to a layout, step by step. All of it is checked before any figure exists."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes

from .arguments import TableLike
from .arrangements.base import Arrangement, LayoutInput
from .arrays import Ints, Mask
from .classify.predictions import reusing
from .drawing.artists import figure_of
from .drawing.collection import panels_on
from .drawing.shape import Shape, shape_arguments
from .drawing.style import Style
from .encoding.finish import Encoding, finish
from .encoding.glyph_data import GlyphData
from .encoding.patterns import dashes_of
from .encoding.plane import plane_for
from .errors import GlyphError, counted, listed, noun_of, warn
from .glyphs.base import Glyph, encoding_for
from .options import Options
from .rows.geography import geometry_of
from .rows.read import read_rows
from .scales.spec import Spec
from .stats.bins import Bins
from .stats.choose import overview, stat_for, unwrapped
from .tables.labels import find_rows, row_names
from .tables.table import Table, check_glyph_count
from .tables.totals import total_row_name

_MOST_PRINTED = 2_000


@dataclass(frozen=True)
class Content:
    """The glyphs of all pages, their layout, and notes for the reader."""

    layout: Arrangement
    glyphs: LayoutInput
    notes: list[str]
    options: Options
    style: Style
    encoding: Encoding

    @property
    def data(self) -> GlyphData:
        return self.glyphs.data

    def at_fontsize(self, fontsize: float) -> "Content":
        style = Style.current(fontsize)
        return replace(
            self, style=style, layout=type(self.layout)(self.glyphs, self.options, style)
        )


def prepare(data: TableLike, glyph: Glyph, options: Options) -> Content:
    reused = {name: reusing(getattr(options, name)) for name in ("color", "group", "by")}
    options = replace(options, **reused)
    glyph = _like_its_panels(glyph, options.ax)
    data, by = unwrapped(data, options)
    table, notes = _without_total(Table(data), options)
    names = row_names(table, options.label)
    chosen = None if options.rows is None else find_rows(table, names, options.rows)
    count = len(table) if chosen is None else len(chosen)
    if by is None and min(count, options.per_page or count) > glyph.most_readable:
        by = overview(options, options.is_placed)
    stat = stat_for(by, options)
    stat.check(options, options.is_placed)
    arrangement = glyph.glyph_arrangement
    arrangement.layout(options, glyph).check(
        replace(options, by=list(stat.needs.keys) or None), stat.fewest_glyphs(count)
    )
    check_glyph_count(stat.fewest_glyphs(count), 0)

    needs = stat.needs._replace(
        features=stat.needs.features or options.layout in ("similar", "pca", "discriminant"),
        columns=[geometry_of(table).name] if options.layout == "map" else [],
    )
    rows = read_rows(glyph, table, names, options, needs, stat.table_to_fit(table, options))
    plane = plane_for(rows, options)
    faults = list(stat.undrawable(rows))
    if plane:
        is_unplaced = ~(np.isfinite(plane.xy[0]) & np.isfinite(plane.xy[1]))
        faults.append((is_unplaced, f"not placed ({plane.lacking})"))
        if plane.transform is not None and (options.dodge or isinstance(by, Bins)):
            raise GlyphError(
                "dodge and bins need a transform that ends in the Axes' data coordinates."
            )
    chosen, skipped = _drawable(table, chosen, faults)
    rows = replace(rows, chosen=chosen, xy=plane.positions() if plane else None)
    encoding = encoding_for(glyph, rows, options)
    glyphs = finish(stat.frame(rows), encoding)

    style = Style.current(options.fontsize)
    placed = LayoutInput(glyph, glyph.glyph_key, glyphs, plane)
    layout_type = arrangement.layout(options, glyph, glyphs)
    layout_type.check(replace(options, by=None), len(glyphs))
    layout = layout_type(placed, options, style)
    _check_looks(layout.shape, glyphs, options)
    notes += skipped + (plane.notes if plane else []) + arrangement.notes(layout.shape, glyphs)
    return Content(layout, placed, notes, options, style, encoding)


def _like_its_panels(glyph: Glyph, ax: Axes | None) -> Glyph:
    """A class that a spec lacks keeps the colour that another panel of the figure gave it."""
    spec = glyph.features
    if ax is None or not isinstance(spec, Spec):
        return glyph
    for panel in panels_on(spec, figure_of(ax)):
        spec = spec.agreeing_with(panel.data.spec)
    glyph = copy.copy(glyph)
    object.__setattr__(glyph, "features", spec)
    return glyph


def _check_looks(shape: Shape, data: GlyphData, options: Options) -> None:
    if options.linestyle is not None and not isinstance(options.linestyle, dict):
        dashes_of(options.linestyle)
    if not options.annotate:
        return
    if shape.value_positions(shape_arguments(shape, data.values[:1])[0]) is None:
        raise GlyphError(f"A {noun_of(shape)} has no places for annotate to print its values in.")
    count = len(data) if data.highlighted is None else data.highlighted.sum()
    if min(count, options.per_page or count) * data.values.shape[1] > _MOST_PRINTED:
        raise GlyphError(
            f"annotate prints at most {_MOST_PRINTED:,} values on a page. "
            "Choose rows with highlight= or rows=, or use per_page=."
        )


def _without_total(table: Table, options: Options) -> tuple[Table, list[str]]:
    """The table without a last row of totals, unless the user asks for that row by name."""
    name = total_row_name(table.frame)
    rows = options.rows if isinstance(options.rows, list) else [options.rows]
    if name is None or name in [
        each for each in (*rows, options.reference) if isinstance(each, str)
    ]:
        return table, []
    return table.without_last_row(), [f"Left out: the row {name.strip()}, the sum of the others."]


def _drawable(
    table: Table, chosen: Ints | None, faults: Iterable[tuple[Mask, str]]
) -> tuple[Ints | None, list[str]]:
    """The chosen rows that can be drawn. The others are counted in a warning and in a note."""
    notes = []
    for faulty, fate in faults:
        if not faulty.any():
            continue
        candidates = np.arange(len(table)) if chosen is None else chosen
        dropped = candidates[faulty[candidates]]
        chosen = candidates[~faulty[candidates]]
        note = f"{counted(len(dropped))} {fate}"
        if not len(chosen):
            raise GlyphError(f"There is nothing to draw: {note}.")
        if len(dropped):
            warn(f"{note}: {listed(table.index[dropped], 8)}.")
            notes.append(f"{note}.")
    return chosen, notes
