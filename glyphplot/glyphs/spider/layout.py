"""Where a spider's webs go: one, or one for each group."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba_array

from ...arrangements.arrangement import Arrangement
from ...arrangements.base import Layout, LayoutInput
from ...arrangements.close_up import CloseUpLayout
from ...arrangements.pages import blocks_of, paginate
from ...drawing.collection import GlyphCollection
from ...drawing.shape import Shape, bind, in_context
from ...drawing.sizing import AutoSize, CellSize, Sizing
from ...drawing.style import Style
from ...encoding.glyph_data import GlyphData
from ...errors import GlyphError, counted, listed
from ...options import Options
from ...rows.colors import Colors, color_each, with_patterns
from ...rows.rows import FeatureRequest, Rows, encode_rows
from ...scales.palette import CLASS_COLORS, MISSING_COLOR, MOST_CLASSES, class_colors, is_print
from ...tables.default_columns import pivot_advice
from ...tables.labels import RowNames
from ...tables.table import Table
from .collection import WebCollection, is_density, marked_glyphs
from .web import Web

MAX_WEBS = 25
_MOST_ANNOTATED = 6
_CROWD_COLOR = "#7b828c"


class Overlay(Arrangement):
    """Glyphs that lie on one web."""

    def default_by(self, options: Options, shape: Shape, count: int) -> bool:
        """Many lines become a picture of their density."""
        return False

    def layout(self, options: Options, shape: Shape, data: GlyphData | None = None) -> type[Layout]:
        return OverlayLayout

    def colored(self, data: GlyphData, options: Options) -> GlyphData:
        """A few rows, highlights or summaries get a colour each, and the legend names them."""
        colors = data.aggregate.colors if data.aggregate else data.source.colors
        if options.color is None:
            colors = _own_colors(data, options.palette) or colors
        colors = with_patterns(colors, options, as_lines=True)
        if options.color is None and data.aggregate and data.detail_lines and colors.names:
            counts = np.bincount(colors.codes + 1, data.aggregate.grouping.counts)[1:].astype(int)  # type: ignore[operator]
            names = (f"{name} ({counted(n)})" for name, n in zip(colors.names, counts, strict=True))
            colors = replace(colors, names=tuple(names))
        if options.color is None and options.labelled is False:
            colors = replace(colors, names=())
        return data.with_colors(colors)

    def encode(
        self, table: Table, names: RowNames, request: FeatureRequest, options: Options
    ) -> Rows:
        is_for_own_colors = options.color is None and not is_print(options.palette)
        rows = encode_rows(
            table, names, request, options, None if is_for_own_colors else options.palette
        )
        if len(rows.spec) < 3:
            advice = pivot_advice(table, table.names) or "Name more, or use stars."
            raise GlyphError(
                f"A {request.noun} needs at least three columns to make a web, "
                f"but there is only {listed(rows.spec.columns)}. {advice}"
            )
        return rows

    def notes(self, shape: Shape, data: GlyphData) -> list[str]:
        if not is_density(shape):
            return []
        marked, drawn = marked_glyphs(data, np.arange(len(data)))
        if len(drawn) == marked:
            return []
        return [f"Marks are drawn for only some of the {counted(marked)} that have them."]

    def collection(self, shape: Shape) -> type[GlyphCollection]:
        return WebCollection if shape.glyph_context.on_grid else GlyphCollection

    def place_artist(
        self, shape: Shape, data: GlyphData, offsets: Any
    ) -> tuple[Shape, Any, Sizing]:
        """Rows share a web unless each has an offset of its own."""
        if offsets is not None and np.shape(offsets) != (2,):
            return super().place_artist(shape, data, offsets)
        bound = bind(shape, data, on_grid=True, overlaid=len(data))
        if offsets is None:
            return bound, (0, 0), CellSize()
        return bound, offsets, AutoSize(len(data), shape)


def _own_colors(data: GlyphData, palette: Any) -> Colors | None:
    """A colour for each glyph that is to be told apart, if those are few enough."""
    glyphs = np.arange(len(data)) if data.highlighted is None else np.flatnonzero(data.highlighted)
    source = data.aggregate.grouping if data.aggregate else data.source
    ids = data.ids[glyphs]
    if data.aggregate:
        # A level has one colour on every web.
        codes, names = pd.factorize(np.array(data.names(glyphs), dtype=object))
        if len(names) > MOST_CLASSES:
            return None
        swatches = to_rgba_array([*class_colors([*names], [*names], palette), MISSING_COLOR])
        all_codes = np.full(len(source.names.entries), -1)
        all_codes[ids] = codes
        colors = Colors(swatches, all_codes, tuple(names))
    elif len(glyphs) <= len(CLASS_COLORS):
        colors = color_each(source.names, data.values[glyphs], ids, palette)
    elif palette is not None and not is_print(palette):
        raise GlyphError("palette needs a column or a classifier as color. Leave it out.")
    else:
        return None
    if data.highlighted is None:
        return colors
    swatches = np.vstack([colors.swatches[:-1], to_rgba_array(_CROWD_COLOR)])
    return replace(colors, swatches=swatches, other=f"{len(data) - len(glyphs):,} others")


class OverlayLayout(CloseUpLayout):
    collection = WebCollection

    def __init__(self, glyphs: LayoutInput, options: Options, style: Style) -> None:
        data = glyphs.data
        groups = glyphs.groups if options.group is not None else None
        self._pages = paginate(blocks_of(glyphs.order, groups), options, data)
        blocks = [block for page in self._pages for block in page]
        if (webs := max(map(len, self._pages))) > MAX_WEBS:
            raise GlyphError(
                f"group makes {webs} webs; the limit is {MAX_WEBS}. Merge some, or use stars."
            )
        overlaid = max(len(block.glyphs) for block in blocks)
        chosen = np.ones(len(data), bool) if data.highlighted is None else data.highlighted
        if (
            options.annotate
            and max(chosen[block.glyphs].sum() for block in blocks) > _MOST_ANNOTATED
        ):
            raise GlyphError(
                f"annotate can print the values of at most {_MOST_ANNOTATED} rows on a web. "
                "Choose them with highlight= or rows=."
            )
        shape = in_context(
            bind(glyphs.shape, data, True, overlaid), has_bars=False, annotated=options.annotate
        )
        # Made once here, so that wrong ticks are refused before there is a figure.
        Web(shape, data.source.spec, style)
        self._arrange(shape, glyphs, options, style)

    @staticmethod
    def check(options: Options, count: int) -> None:
        names = ["x", "y", "size", "dodge", "sort", "transform"] + ["layout"] * (
            options.layout != "grid"
        )
        reason = "its rows share one web, unlike stars, though group= gives several"
        options.forbid("A spider", names, reason)

    def _radius(self) -> float:
        return 150 if self._count == 1 else 105 if self._count <= 9 else 80
