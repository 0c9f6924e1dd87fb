"""Where a spider's webs go: one, or one for each group."""

from typing import Any

import numpy as np

from ...arrangements.arrangement import Arrangement
from ...arrangements.base import Layout, LayoutInput
from ...arrangements.close_up import CloseUpLayout
from ...arrangements.pages import blocks_of, paginate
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


class Overlay(Arrangement):
    """Glyphs that lie on one web."""

    def layout(self, options: Options, shape: Shape, data: GlyphData | None = None) -> type[Layout]:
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
        data = glyphs.data
        groups = data.frame.blocks if options.group is not None else None
        self._pages = paginate(blocks_of(data.frame.order, groups), options, data)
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
        shape = bind(glyphs.shape, data, True, overlaid)
        # Made once here, so that wrong ticks are refused before there is a figure.
        Web(shape, style, options.annotate)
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
