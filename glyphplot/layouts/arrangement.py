"""What follows from whether glyphs stand apart or lie on one another."""

import math
from typing import Any

from ..algorithms.grid import grid_positions
from ..arrays import Ints, as_pairs
from ..drawing.collection import GlyphCollection
from ..drawing.shape import Shape, bind
from ..drawing.sizing import AutoSize, CellSize, Sizing
from ..encoding.glyph_data import GlyphData
from ..encoding.rows import FeatureRequest, Rows, encode_rows
from ..options import Options
from ..tables.labels import RowNames
from ..tables.table import Table
from .base import Layout
from .grid import GridLayout
from .xy import XYLayout


class Arrangement:
    """Glyphs that each have a place of their own. The spider's ``Overlay`` is the other kind."""

    def layout(self, options: Options) -> type[Layout]:
        return XYLayout if options.is_placed else GridLayout

    def encode(
        self, table: Table, names: RowNames, request: FeatureRequest, options: Options, drawn: Ints
    ) -> Rows:
        return encode_rows(table, names, request, options, options.palette)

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
            return bind(shape, data, on_grid=False), offsets, AutoSize(count, shape.aspect)
        square = grid_positions([count], math.isqrt(count - 1) + 1)
        return bind(shape, data, on_grid=True), as_pairs(square), CellSize(shape.aspect)
