"""From a table to a layout, step by step. All of it is checked before any figure exists."""

import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

import numpy as np
from matplotlib.axes import Axes

from .arguments import RowSelection, TableLike
from .arrangements.base import Arrangement, Glyphs
from .arrangements.captions import CAPTION_WIDTHS
from .arrays import Ints, Mask
from .classify.predictions import reusing
from .drawing.artists import figure_of
from .drawing.collection import panels_on
from .drawing.shape import Shape, shape_arguments
from .drawing.style import Style
from .encoding.finish import finish
from .encoding.glyph_data import GlyphData
from .encoding.patterns import dashes_of
from .errors import GlyphError, counted, listed, noun_of, warn
from .findings.jobs import check_jobs
from .findings.picks import Picker
from .glyphs.base import Glyph, encoding_for
from .options import Options
from .rows.finding import with_groups_told, with_picked_highlight, with_picked_rows
from .rows.read import read_rows
from .rows.reference import named_profile, read_reference
from .scales.spec import Spec
from .stats.choose import overview, stat_for, unwrapped
from .stats.contrast import contrasts_of
from .stats.overall import with_overall
from .stats.overview import frame_with_outliers
from .stats.words import words_for
from .tables.formatting import text_of
from .tables.labels import RowNames, find_rows, row_names
from .tables.table import Table, check_glyph_count
from .tables.totals import total_row_name

_MOST_PRINTED = 2_000


@dataclass(frozen=True)
class Content:
    """The glyphs of all pages, how to arrange them, notes for the reader, and what was found."""

    glyphs: Glyphs
    notes: list[str]
    findings: list[str]
    finding_is_title: bool
    options: Options
    style: Style
    arrange: Callable[[Glyphs, Style], Arrangement]

    @property
    def data(self) -> GlyphData:
        return self.glyphs.data

    @property
    def title(self) -> str:
        return self.findings[0] if self.finding_is_title else text_of(self.options.title)

    @property
    def headline(self) -> str:
        """The findings that the title leaves to the key."""
        return " ".join(f"{each}." for each in self.findings[self.finding_is_title :])

    @cached_property
    def arrangement(self) -> Arrangement:
        return self.arrange(self.glyphs, self.style)


def prepare(data: TableLike, glyph: Glyph, options: Options) -> Content:
    options = replace(
        options, color=reusing(options.color), group=reusing(options.group), by=reusing(options.by)
    )
    check_jobs(options)
    glyph.check_options(options)
    glyph = _like_its_panels(glyph, options.ax)
    layout = glyph.choose_layout(options)

    inner, by = unwrapped(data, options)
    # A Summary or a GroupBy has settled which rows there are.
    table, notes = _without_total(Table(data), options) if inner is data else (Table(inner), [])
    names = row_names(table, options.label)
    chosen, count = _chosen(table, names, options.rows)

    asked = options
    if by is None:
        options = overview(options, count, glyph.most_readable, layout.is_plane)
        by = options.by
    is_overview = options is not asked and not layout.is_plane
    stat = stat_for(by, options, glyph.shows_shares)
    layout.check(stat.needs)
    stat.check(options, layout.is_plane)
    layout.check_count(stat.fewest_glyphs(count))
    check_glyph_count(stat.fewest_glyphs(count), 0)

    uses_features = stat.needs.features or layout.uses_features
    columns = [*stat.needs.columns, *layout.own_columns(table)]
    needs = stat.needs._replace(features=uses_features, columns=columns)
    rows = read_rows(glyph, table, names, options, needs, stat.table_to_fit(table, options))
    found = with_picked_rows(replace(rows, chosen=chosen), options)
    plane = layout.locate(found.rows)
    faults = [*stat.undrawable(rows), *([plane.unplaced()] if plane else [])]
    chosen, skipped = _drawable(table, found.rows.chosen, faults)
    found = with_picked_highlight(found._replace(rows=replace(found.rows, chosen=chosen)))
    # Beside a summary, the highlighted rows take the outliers' place.
    seeks_outliers = is_overview and (by is None or options.highlight is None)
    rows, options, sentences = with_groups_told(found, seeks_outliers)
    if plane:
        rows = replace(rows, xy=plane.positions(), globe=plane.globe)

    reference = read_reference(rows, options.reference)
    frame = with_overall(frame_with_outliers(stat, rows, options.highlight), reference)
    # On a plane, glyphs are compared with their neighbours, and overlap enough as it is.
    if frame.overall and options.reference is None and not layout.is_plane:
        reference = named_profile(rows, frame.overall, frame.center_name)
    encoding = encoding_for(glyph, frame.rows, options, reference)
    finished = finish(frame, encoding)
    layout.check_count(len(finished))

    def arrange(glyphs: Glyphs, style: Style) -> Arrangement:
        return layout.arrange(glyphs, plane, style)

    words = words_for(finished.frame, options)
    contrasts = cache(partial(contrasts_of, finished.frame))
    glyphs = Glyphs(glyph, glyph.glyph_key, finished, encoding, contrasts, words, CAPTION_WIDTHS[0])
    notes += [*skipped, *(plane.notes if plane else ())]
    is_titled = is_overview and not options.has_any("title", "ax")
    style = Style.current(options.fontsize)
    content = Content(glyphs, notes, sentences, is_titled, options, style, arrange)
    _check_looks(content.arrangement.shape, finished, options)
    return content


def _chosen(table: Table, names: RowNames, rows: RowSelection) -> tuple[Ints | None, int]:
    """The rows to draw, unless they are all or have yet to be picked; and about how many."""
    if isinstance(rows, Picker):
        return None, min(rows.n, len(table))
    chosen = None if rows is None else find_rows(table, names, rows)
    return chosen, len(table) if chosen is None else len(chosen)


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
    if options.on_a_page(count) * data.values.shape[1] > _MOST_PRINTED:
        raise GlyphError(
            f"annotate prints at most {_MOST_PRINTED:,} values on a page. "
            "Choose rows with highlight= or rows=, or use per_page=."
        )


def _without_total(table: Table, options: Options) -> tuple[Table, list[str]]:
    """The table without a last row of totals, unless the user asks for that row by name."""
    name = total_row_name(table)
    rows = options.rows if isinstance(options.rows, list) else [options.rows]
    asked_for = [each for each in (*rows, options.reference) if isinstance(each, str)]
    if name is None or name in asked_for:
        return table, []
    return table.without_last_row(), [f"Not drawn: the row of totals, {name.strip()}."]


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
