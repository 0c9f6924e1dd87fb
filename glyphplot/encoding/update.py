"""The glyphs of a new table, on the scales and in the places of an earlier one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arguments import OffsetsLike, Source, TableLike
from ..arrays import Ints
from ..classify.base import BaseClassifier
from ..errors import GlyphError
from ..findings.clusters import Clustering, Clusters
from ..rows.colors import Colors, color_rows, colors_on_scale, literal_colors
from ..rows.coordinates import Coordinate, Offsets, as_offsets, read_offsets
from ..rows.rows import Rows
from ..scales.area import read_sizes
from ..scales.color import ClassColors
from ..scales.values import Scale
from ..stats.each_row import frame_of_rows
from ..tables.columns import Column
from ..tables.formatting import text_of
from ..tables.labels import row_names
from ..tables.table import Table, check_glyph_count
from .finish import Encoding, finish
from .glyph_data import GlyphData


def with_table(
    old: GlyphData,
    data: TableLike,
    color: Source,
    offsets: OffsetsLike,
    coordinates: Sequence[Coordinate],
) -> tuple[GlyphData, Offsets | None]:
    """The new glyphs, and their offsets if those are given or follow the table's columns."""
    if old.is_summary:
        raise GlyphError("set_data does not summarise. Draw a new plot, or use by=False.")
    if old.frame.rows.clustering and (color is None or old.frame.blocks):
        raise GlyphError(
            "set_data does not find groups, and the old ones would not fit the new rows. "
            "Draw a new plot, or start from one with by=False and no clusters."
        )
    table = Table(data)
    check_glyph_count(len(table), len(old.spec))
    places = None
    if offsets is not None:
        places = as_offsets(read_offsets(table, offsets)[0], len(table))
    elif coordinates and all(table.has(each.column) for each in coordinates):
        places = Offsets(*(each.read(table.series(each.column)) for each in coordinates))
    chosen = _matching_rows(old, table, is_placed=places is not None)
    glyphs = _glyphs_like(old, table, chosen, color)
    return glyphs, places and Offsets(places.x[chosen], places.y[chosen])


def _glyphs_like(old: GlyphData, table: Table, chosen: Ints, color: Source) -> GlyphData:
    old_rows = old.frame.rows
    old_rows.spec.check(table)

    def earlier_glyphs(complaint: str) -> Ints:
        """For each new row, the glyph from which it takes what the new table does not say."""
        if len(chosen) != len(old):
            raise GlyphError(complaint)
        glyphs = np.zeros(len(table), dtype=np.intp)
        glyphs[chosen] = np.arange(len(old))
        return glyphs

    colors = _new_colors(old, table, color)
    if colors is None:
        complaint = "The new table has another number of rows. Pass color= as well."
        colors = old.colors[earlier_glyphs(complaint)] if old.colors.varies else old.colors
    area, sizes = old.spec.size, None
    if area and table.has(area.column):
        sizes = read_sizes(table, area.column)
    elif area and old.frame.sizes is not None:
        glyphs = earlier_glyphs("The sizes are for other rows. Draw a new plot.")
        sizes = Column(area.title, old.frame.sizes[old.ids[glyphs]], area.unit)
    complaint = "The reference or the highlight is for other rows. Draw a new plot."
    reference, highlight = old.reference, None
    if reference and reference.for_each:
        reference = reference[earlier_glyphs(complaint)]
    if old.highlighted is not None:
        highlight = old.highlighted[earlier_glyphs(complaint)]

    label = old_rows.names.column
    names = row_names(table, label if table.has(label) else None)
    others = list(filter(table.has, old_rows.others))
    rows = Rows(table, old_rows.spec, names, colors, sizes=sizes, others=others)
    spec = replace(old.spec, size=area and replace(area, is_fixed=True))
    encoding = Encoding(spec, reference=reference, highlight=highlight)
    return finish(frame_of_rows(rows, chosen), encoding)


def _matching_rows(old: GlyphData, table: Table, is_placed: bool) -> Ints:
    """The new table's row for each glyph: by index if it has them all, else by position."""
    old_count = len(old.frame.rows)
    drew_all = len(old) == old_count
    if is_placed and drew_all:
        return np.arange(len(table))
    index = old.frame.index[old.ids]
    if table.index.is_unique and table.index.nlevels == index.nlevels:
        found = table.index.get_indexer(index)
        if (found >= 0).all() and (not drew_all or len(table) == len(found)):
            return found
    if len(table) == old_count:
        return old.frame.members(old.ids)[0]
    raise GlyphError(
        f"The new table has {len(table):,} rows, but the glyphs were placed for "
        f"{old_count:,}. Give as many, or pass offsets= to a bare artist."
    )


def _new_colors(old: GlyphData, table: Table, color: Source) -> Colors | None:
    """``None`` if the colours did not come from a column, and no others are given."""
    if isinstance(color, Clusters | Clustering):
        raise GlyphError("set_data does not find groups. Pass color=clustering.predict(table).")
    if isinstance(color, BaseClassifier) or (old.frame.outcome and color is None):
        raise GlyphError(
            "set_data does not classify, and the old predictions would not fit the new rows. "
            "Pass color=, such as classification.predict(table), or draw a new plot."
        )
    before = old.frame.colors
    source = before.column if color is None else color
    if source is None:
        return None
    if before.scale and _suits(before, table, source):
        title = before.title if table.has(source) else text_of(table.series(source, "color").name)
        colors = replace(colors_on_scale(table, source, before.scale), title=title)
    else:
        colors = color_rows(table, source, None, old.spec)
    if colors.names != before.names:
        return colors
    return replace(colors, dashes=before.dashes, hatches=before.hatches)


def _suits(colors: Colors, table: Table, source: Source) -> bool:
    """Whether this is the colours' own column, or values of the kind that the legend explains."""
    if table.has(source):
        return bool(source == colors.column)
    if isinstance(source, Scale) or literal_colors(table, source):
        return False
    if isinstance(colors.scale, ClassColors):
        levels = table.classes(source, "color").unit.levels
        return not set(colors.scale.classes).isdisjoint(levels)
    kind = table.column(source, "color").unit.kind
    return colors.gradient is not None and kind == colors.gradient.scale.unit.kind
