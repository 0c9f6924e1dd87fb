"""What follows from whether glyphs stand apart or lie on one another."""

import math
from typing import Any

from ..algorithms.grid import grid_positions
from ..arrays import as_pairs
from ..drawing.collection import GlyphCollection
from ..drawing.shape import Shape, bind
from ..drawing.sizing import AutoSize, CellSize, Sizing
from ..encoding.glyph_data import GlyphData
from ..options import Options
from .base import Arrangement
from .close_up import MOST_CLOSE_UP, CloseUpLayout
from .cross import CrossLayout
from .grid import GridLayout
from .xy import XYLayout


class Apart:
    """Glyphs that each have a place of their own. The spider's ``Overlay`` is the other kind."""

    def layout(
        self, options: Options, shape: Shape, data: GlyphData | None = None
    ) -> type[Arrangement]:
        if options.is_placed:
            return XYLayout
        is_few = data is not None and not data.is_summary and len(data) <= MOST_CLOSE_UP
        is_plain = not any(map(options.is_given, ["size", "group", "per_page"]))
        if is_few and is_plain and options.key and shape.glyph_key.close_up:
            return CloseUpLayout
        is_table = data is not None and data.frame.cross
        in_order = (
            any(map(options.is_given, ["sort", "ncols", "per_page"])) or options.layout == "similar"
        )
        return CrossLayout if is_table and not in_order else GridLayout

    def notes(self, shape: Shape, data: GlyphData) -> list[str]:
        """What a reader must be told about how these glyphs are drawn."""
        return []

    def collection(self, shape: Shape) -> type[GlyphCollection]:
        return GlyphCollection

    def place_artist(
        self, shape: Shape, data: GlyphData, offsets: Any
    ) -> tuple[Shape, Any, Sizing]:
        """The shape in context, the offsets and the default sizing of an artist without a plot."""
        count = len(data)
        if offsets is not None:
            return (
                bind(shape, data, on_grid=False),
                offsets,
                AutoSize(count, shape, data.radii is not None),
            )
        square = grid_positions(count, math.isqrt(count - 1) + 1)
        return bind(shape, data, on_grid=True), as_pairs(square), CellSize(shape.aspect)
