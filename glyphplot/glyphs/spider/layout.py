"""Where a spider's webs go: one, or one for each group."""

from typing import Any

import numpy as np

from ...arrangements.apart import Apart
from ...arrangements.base import Arrangement, LayoutInput
from ...arrangements.close_up import CloseUpLayout
from ...arrangements.pages import Block, blocks_of, paginate
from ...drawing.collection import GlyphCollection
from ...drawing.shape import Shape, bind
from ...drawing.sizing import AutoSize, CellSize, Sizing
from ...drawing.style import Style
from ...encoding.glyph_data import GlyphData
from ...errors import GlyphError, counted
from ...options import Options
from .collection import WebCollection, is_density, marked_glyphs
from .web import Web

MAX_WEBS = 25
_MOST_ANNOTATED = 6


class Overlay(Apart):
    """Glyphs that lie on one web."""

    def layout(
        self, options: Options, shape: Shape, data: GlyphData | None = None
    ) -> type[Arrangement]:
        return OverlayLayout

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


class OverlayLayout(CloseUpLayout):
    collection = WebCollection

    def __init__(self, glyphs: LayoutInput, options: Options, style: Style) -> None:
        super().__init__(glyphs, options, style)
        # Made once here, so that wrong ticks are refused before there is a figure.
        Web(self.shape, style, options.annotate)

    def _deal(self) -> list[list[Block]]:
        data, options = self._data, self._options
        blocks = data.frame.blocks if options.group is not None else None
        pages = paginate(blocks_of(data.frame.order, blocks), options, data.frame)
        if (webs := max(map(len, pages))) > MAX_WEBS:
            raise GlyphError(
                f"group makes {webs} webs; the limit is {MAX_WEBS}. Merge some, or use stars."
            )
        printed = np.ones(len(data), bool) if data.highlighted is None else data.highlighted
        most_printed = max(printed[block.glyphs].sum() for page in pages for block in page)
        if options.annotate and most_printed > _MOST_ANNOTATED:
            raise GlyphError(
                f"annotate can print the values of at most {_MOST_ANNOTATED} rows on a web. "
                "Choose them with highlight= or rows=."
            )
        return pages

    @staticmethod
    def check(options: Options, count: int) -> None:
        names = ["x", "y", "size", "dodge", "sort", "transform"] + ["layout"] * (
            options.layout != "grid"
        )
        reason = "its rows share one web, unlike stars, though group= gives several"
        options.forbid("A spider", names, reason)

    def _radius(self) -> float:
        return 150 if self._count == 1 else 105 if self._count <= 9 else 80
