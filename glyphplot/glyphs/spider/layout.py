"""Where a spider's webs go: one, or one for each group."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba_array

from ...algorithms.grid import grid_positions
from ...arrays import Ints, as_pairs
from ...drawing.collection import GlyphCollection
from ...drawing.shape import Shape, bind, in_context
from ...drawing.sizing import AutoSize, CellSize, Sizing
from ...drawing.style import Style
from ...encoding.colors import Colors, color_each
from ...encoding.glyph_data import GlyphData
from ...encoding.palette import CLASS_COLORS, MISSING_COLOR, MOST_CLASSES, class_colors
from ...encoding.rows import FeatureRequest, Rows, encode_rows
from ...errors import GlyphError, counted, listed
from ...layouts.arrangement import Arrangement
from ...layouts.base import HEADING_HEIGHT, Cells, Layout, LayoutInput, Placement, heading
from ...layouts.pages import blocks_of, paginate
from ...options import Options
from ...sizes import Margins, Size
from ...tables.default_columns import pivot_advice
from ...tables.labels import RowNames
from ...tables.table import Table
from .collection import WebCollection, is_density, marked_glyphs
from .web import Web

MAX_WEBS = 25
# Headings take at most this share of the height.
_MOST_FOR_HEADINGS = 0.2


class Overlay(Arrangement):
    """Glyphs that lie on one web."""

    def default_by(self, options: Options, count: int) -> bool:
        """Many lines become a picture of their density."""
        return False

    def layout(self, options: Options, data: GlyphData | None = None) -> type[Layout]:
        return OverlayLayout

    def colored(self, data: GlyphData, options: Options) -> GlyphData:
        """Summaries get a colour for each name, and the legend counts their rows."""
        aggregate = data.aggregate
        if aggregate is None or aggregate.grouping.codes is None or options.color is not None:
            return data
        codes, names = pd.factorize(np.array(data.names(), dtype=object))
        if len(names) > MOST_CLASSES:
            return data
        swatches = to_rgba_array(
            [*class_colors([*names], [*names], options.palette), MISSING_COLOR]
        )
        counts = np.bincount(codes, aggregate.grouping.counts).astype(int)
        texts = tuple(
            f"{name} ({counted(count)})" for name, count in zip(names, counts, strict=True)
        )
        colors = Colors(swatches, codes, () if options.labelled is False else texts)
        return replace(data, aggregate=replace(aggregate, colors=colors))

    def encode(
        self,
        table: Table,
        names: RowNames,
        request: FeatureRequest,
        options: Options,
        drawn: Ints | None,
    ) -> Rows:
        """A few rows get a colour each, and the legend is what labels them."""
        are_few = (len(table) if drawn is None else len(drawn)) <= len(CLASS_COLORS)
        is_own = options.color is None and (are_few or options.by is not False)
        rows = encode_rows(table, names, request, options, None if is_own else options.palette)
        if len(rows.spec) < 3:
            advice = pivot_advice(table, table.names) or "Name more, or use stars."
            raise GlyphError(
                f"A {request.noun} needs at least three columns to make a web, "
                f"but there is only {listed(rows.spec.columns)}. {advice}"
            )
        if not is_own or options.by is not False:
            return rows
        drawn = np.arange(len(table)) if drawn is None else drawn
        colors = color_each(rows.names, rows.scaled(drawn)[0], drawn, options.palette)
        if options.labelled is False:
            colors = replace(colors, names=())
        return replace(rows, colors=colors)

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
        return bound, offsets, AutoSize(len(data), shape.aspect)


class OverlayLayout:
    margins = Margins()

    def __init__(self, glyphs: LayoutInput, options: Options, style: Style) -> None:
        groups = glyphs.groups if options.group is not None else None
        self._pages = paginate(blocks_of(glyphs.order, groups), options, glyphs.data)
        self.page_count = len(self._pages)
        self._count = max(map(len, self._pages))
        if self._count > MAX_WEBS:
            raise GlyphError(
                f"group makes {self._count} webs; the limit is {MAX_WEBS}. "
                "Merge some groups, or use stars."
            )
        overlaid = max(len(block.glyphs) for page in self._pages for block in page)
        self.shape = in_context(bind(glyphs.shape, glyphs.data, True, overlaid), has_bars=False)
        self._style = style
        self._heading = HEADING_HEIGHT * style.text_scale if groups else 0.0
        web = Web(self.shape, glyphs.data.source.spec, style)
        self._cell = web.natural_size(self._count) + Size(0, self._heading)
        self._likely_ncols = [options.ncols] if options.ncols else range(1, self._count + 1)

    @staticmethod
    def check(options: Options, count: int) -> None:
        names = ["x", "y", "size", "dodge", "sort"] + ["layout"] * (options.layout != "grid")
        reason = "its rows share one web, unlike stars, though group= gives several"
        options.forbid("A spider", names, reason)

    def natural_sizes(self) -> list[Size]:
        return [self._size(ncols) for ncols in self._likely_ncols]

    def score(self, size: Size) -> float:
        return self._best(size)[0]

    def place(self, size: Size, page: int) -> Placement:
        blocks = self._pages[page - 1]
        ncols = self._best(size)[1]
        lines = math.ceil(self._count / ncols)
        heading_height = min(self._heading, _MOST_FOR_HEADINGS * size.height / lines)
        gap = heading_height / (size.height / lines - heading_height)
        cells = grid_positions([len(blocks)], ncols)
        hubs = cells + 1j * cells.imag * gap
        glyphs = np.concatenate([block.glyphs for block in blocks])
        order = glyphs.argsort()
        centers = hubs.repeat([len(block.glyphs) for block in blocks])[order]
        space = Size(size.width / ncols - 6, heading_height)
        titles = [
            heading(block.heading, hub + 0.5j, space, "center", self._style)
            for block, hub in zip(blocks, hubs, strict=True)
            if block.heading is not None
        ]
        top = 0.5 + gap
        axes = Cells((-0.5, ncols - 0.5), (top - lines * (1 + gap), top), titles)
        return Placement(glyphs[order], as_pairs(centers), CellSize(), None, axes)

    def _size(self, ncols: int) -> Size:
        return Size(ncols * self._cell.width, math.ceil(self._count / ncols) * self._cell.height)

    def _best(self, size: Size) -> tuple[float, int]:
        """How much of their natural size the webs can have here, and in how many columns."""
        return max((self._size(ncols).scale_into(size), ncols) for ncols in self._likely_ncols)
