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
from ..summaries.requests import Bins, Clusters
from ..tables.labels import RowNames
from ..tables.table import Table
from .base import Layout
from .cross import CrossLayout
from .grid import GridLayout
from .xy import XYLayout

_MOST_READABLE = 2_500


class Arrangement:
    """Glyphs that each have a place of their own. The spider's ``Overlay`` is the other kind."""

    def default_by(self, options: Options, count: int) -> Clusters | Bins | bool:
        """More glyphs than can be read give way to an overview, unless the user has sized them."""
        on_page = min(count, options.per_page or count)
        if on_page <= _MOST_READABLE or options.size is not None or options.dodge:
            return False
        return Bins() if options.is_placed else Clusters()

    def layout(self, options: Options, data: GlyphData | None = None) -> type[Layout]:
        if options.is_placed:
            return XYLayout
        is_table = data is not None and data.aggregate and data.aggregate.grouping.cross
        in_order = (
            any(map(options.is_given, ["sort", "ncols", "per_page"])) or options.layout == "similar"
        )
        return CrossLayout if is_table and not in_order else GridLayout

    def colored(self, data: GlyphData, options: Options) -> GlyphData:
        """The glyphs, with whatever colours they get if the user has given none."""
        return data

    def encode(
        self,
        table: Table,
        names: RowNames,
        request: FeatureRequest,
        options: Options,
        drawn: Ints | None,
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
