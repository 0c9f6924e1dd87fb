"""From a table to a layout, step by step. All of it is checked before any figure exists."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from pandas.api.typing import DataFrameGroupBy, SeriesGroupBy

from .arrangements.base import Layout, LayoutInput
from .arrangements.xy import natural_bin_size
from .arrays import Floats, Ints, Mask
from .classify.predictions import reusing
from .drawing.shape import Shape, noun_of, shape_arguments
from .drawing.style import Style
from .encoding.aggregate import Groups
from .encoding.glyph_data import GlyphData, glyph_per_group, glyph_per_row, with_sizes
from .encoding.highlight import with_highlight
from .encoding.ordering import read_key, sorted_glyphs
from .encoding.plane import Plane, plane_for
from .errors import GlyphError, counted, listed, warn
from .glyphs.base import Glyph, encode
from .options import Options
from .rows.colors import dashes_of
from .rows.reference import read_reference, with_other
from .rows.rows import Rows
from .scales.area import is_count, read_sizes
from .stats.bins import Binned, Binner
from .stats.clusters import group_by_clusters
from .stats.given import envelope, from_groupby, given_aggregate
from .stats.keys import group_by_keys
from .stats.requests import Bins, Clusters, Summary
from .stats.statistics import GroupStatistics
from .tables.columns import Column
from .tables.formatting import text_of
from .tables.inputs import is_table
from .tables.labels import find_rows, row_names
from .tables.table import Table, check_glyph_count
from .tables.totals import total_row_name

_MOST_PRINTED = 2_000


@dataclass(frozen=True)
class Content:
    """The glyphs of all pages, their layout, and notes for the reader."""

    layout: Layout
    glyphs: LayoutInput
    notes: list[str]
    options: Options
    style: Style
    bins: tuple[Binner, Binned] | None = None

    @property
    def data(self) -> GlyphData:
        return self.glyphs.data

    def at_fontsize(self, fontsize: float) -> "Content":
        style = Style.current(fontsize)
        return replace(
            self, style=style, layout=type(self.layout)(self.glyphs, self.options, style)
        )


class _Glyphs(NamedTuple):
    """Glyphs, their reading order and blocks, and how to get their values in a column of rows."""

    data: GlyphData
    order: Ints
    groups: Groups | None
    value_in: Callable[[Floats, Any], Floats]


def prepare(data: Any, glyph: Glyph, options: Options) -> Content:
    options = replace(
        options, **{name: reusing(getattr(options, name)) for name in ("color", "group", "by")}
    )
    summary = data if isinstance(data, Summary) else None
    data, options = _unwrapped(data, options)
    table, notes = _without_total(Table(data), options)
    names = row_names(table, options.label)
    chosen = None if options.rows is None else find_rows(table, names, options.rows)
    count = len(table) if chosen is None else len(chosen)
    arrangement = glyph.glyph_arrangement
    options = _with_by(options, False if summary else arrangement.default_by(options, glyph, count))
    is_per_row = options.by is False
    arrangement.layout(options, glyph).check(options, count if is_per_row else 0)
    if is_per_row:
        check_glyph_count(count, 0)

    fit_to = envelope(summary) if summary else with_other(table, options.reference)
    rows = encode(glyph, table, names, options, fit_to)
    plane = plane_for(rows, options)
    chosen, skipped = _drawable(rows, plane, chosen, options)
    if plane and plane.transform is not None and (options.dodge or isinstance(options.by, Bins)):
        raise GlyphError("dodge and bins need a transform that ends in the Axes' data coordinates.")
    if not glyph.shows_values:
        options.forbid(f"A {noun_of(glyph)}", ["reference", "spread"], "it shows no values")
    reference = read_reference(rows, options.reference)
    style = Style.current(options.fontsize)

    bins = None
    if isinstance(options.by, Bins):
        assert plane is not None
        binner = Binner(rows, plane.xy, _mask(rows, chosen), options, options.by, reference)
        bins = binner, binner.bin(binner.whole_view(natural_bin_size(options)))
        placed = _in_cells(glyph, bins[1], plane)
    elif is_per_row:
        placed = _finished(
            glyph, _per_row(rows, chosen, options, summary), plane, reference, options
        )
    else:
        placed = _finished(glyph, _per_group(rows, chosen, options), plane, reference, options)

    layout_type = arrangement.layout(options, glyph, placed.data)
    layout_type.check(options, len(placed.data))
    layout = layout_type(placed, options, style)
    _check_looks(layout.shape, placed.data, options)
    notes += skipped + arrangement.notes(layout.shape, placed.data)
    return Content(layout, placed, notes, options, style, bins)


def _unwrapped(data: Any, options: Options) -> tuple[Any, Options]:
    """The table inside a Summary or a GroupBy."""
    if isinstance(data, Summary):
        options.forbid("A Summary", ["by", "stat", "spread"], "it is summarised already")
        return data.center, options
    if isinstance(data, DataFrameGroupBy | SeriesGroupBy):
        return from_groupby(data, options)
    return data, options


def _in_cells(glyph: Glyph, binned: Binned, plane: Plane) -> LayoutInput:
    low, high = np.transpose(binned.view.limits)
    x, y = (low + binned.centers * (high - low)).T
    order = np.arange(len(binned.data))
    return LayoutInput(glyph, binned.data, order, None, replace(plane, xy=(x, y)))


def _finished(
    glyph: Glyph, found: _Glyphs, plane: Plane | None, reference: Any, options: Options
) -> LayoutInput:
    """The glyphs with their highlights, colours, reference, sizes, order and places."""
    data = with_highlight(found.data, options.highlight)
    data = glyph.glyph_arrangement.colored(data, options)
    values, name = reference
    if for_each := values is not None and is_table(options.reference):
        values = values[data.ids]
    data = replace(data, reference=values, reference_name=name, reference_for_each=for_each)
    counts = data.aggregate.grouping.counts if data.aggregate else None
    counts = None if counts is None else counts[data.ids]
    data = with_sizes(data, options.size_column, counts, found.value_in)

    def value_in(column: Column) -> Floats:
        return found.value_in(column.numbers, column.unit)

    order = sorted_glyphs(data.source.table, value_in, found.order, options.sort, options.ascending)
    return LayoutInput(glyph, data, order, found.groups, plane and plane.of_glyphs(found.value_in))


def _with_by(options: Options, default: Any) -> Options:
    """The options with ``by`` settled: ``False``, a list of keys, ``Clusters`` or ``Bins``."""
    by = default if options.by is None else options.by
    if by is True:
        raise GlyphError("by takes a column, a classifier, gp.Clusters(), gp.Bins() or False.")
    if by is False:
        reason = "there is a glyph for every row, and nothing to summarise"
        options.forbid(f"by={options.by}", ["stat", "spread"], reason)
    elif isinstance(by, Bins):
        if not options.is_placed:
            raise GlyphError("gp.Bins() needs a plane: x and y, or layout='pca' or 'discriminant'.")
        options.forbid("gp.Bins()", ["dodge"], "cells never overlap")
        options.forbid("gp.Bins()", ["highlight", "annotate"], "cells change with the view")
    elif not isinstance(by, Clusters | list):
        by = [by]
    if by is not False and is_table(options.reference):
        raise GlyphError(
            "A table as reference compares row with row. Use by=False, or one profile."
        )
    return replace(options, by=by)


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


def _per_row(rows: Rows, chosen: Ints | None, options: Options, summary: Summary | None) -> _Glyphs:
    """Glyphs stay in the table's order, whatever the order in which they are read."""
    ids = order = np.arange(len(rows))
    if chosen is not None:
        ids = np.sort(chosen)
        order = ids.searchsorted(chosen)
    check_glyph_count(len(ids), len(rows.spec))
    if summary:
        data = glyph_per_group(rows, given_aggregate(summary, rows))[ids]
    else:
        data = glyph_per_row(rows, ids)
    groups = None
    if options.group is not None:
        key = read_key(rows, options.group, "group")
        groups = key.groups(key.codes[ids])
    return _Glyphs(data, order, groups, lambda numbers, unit: numbers[ids])


def _per_group(rows: Rows, chosen: Ints | None, options: Options) -> _Glyphs:
    group = None if options.group is None else read_key(rows, options.group, "group")
    if isinstance(options.by, Clusters):
        grouping = group_by_clusters(rows, options.by, group, _mask(rows, chosen))
    else:
        grouping = group_by_keys(rows, options.by, group, _mask(rows, chosen))
    check_glyph_count(len(grouping.counts), len(rows.spec))
    statistics = GroupStatistics(grouping, options)
    data = glyph_per_group(rows, statistics.aggregate(rows))
    return _Glyphs(data, np.arange(len(data)), grouping.blocks, statistics.center)


def _mask(rows: Rows, chosen: Ints | None) -> Mask | None:
    if chosen is None:
        return None
    mask = np.zeros(len(rows), dtype=bool)
    mask[chosen] = True
    return mask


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
    rows: Rows, plane: Plane | None, chosen: Ints | None, options: Options
) -> tuple[Ints | None, list[str]]:
    """The chosen rows that can be drawn. The others are counted in a warning and in a note."""
    notes = []
    faults = []
    if rows.names.column is not None:
        faults.append((rows.table.blank(rows.names.column), "skipped (wholly blank)"))
    if plane:
        unplaced = ~(np.isfinite(plane.xy[0]) & np.isfinite(plane.xy[1]))
        faults.append((unplaced, f"not placed ({plane.lacking})"))
    size = options.size_column
    if size is not None and options.by is False and not is_count(rows.table, size, False):
        sizes = read_sizes(rows.table, size)
        faults.append((np.isnan(sizes.numbers), f"not drawn (no {text_of(sizes.name)})"))
    for faulty, fate in faults:
        if not faulty.any():
            continue
        candidates = np.arange(len(rows)) if chosen is None else chosen
        dropped = candidates[faulty[candidates]]
        chosen = candidates[~faulty[candidates]]
        note = f"{counted(len(dropped))} {fate}"
        if not len(chosen):
            raise GlyphError(f"There is nothing to draw: {note}.")
        if len(dropped):
            warn(f"{note}: {listed(rows.table.index[dropped], 8)}.")
            notes.append(f"{note}.")
    return chosen, notes + (plane.notes if plane else [])
