"""``Glyph``: a shape together with the features that drive it."""

import math
from dataclasses import KW_ONLY, dataclass, fields
from typing import Any

import numpy as np

from .algorithms.grid import grid_positions
from .arrays import as_pairs
from .checked import Checked
from .drawing.collection import GlyphCollection
from .drawing.shape import Shape
from .drawing.sizing import CellSize, PointSize
from .encoding.encoding import Encoding, encode
from .encoding.source import Source, read_offsets
from .errors import check_choice, check_flag, check_number
from .tables.features import Features
from .tables.table import Table


@dataclass(frozen=True, eq=False)
class Glyph(Checked, Shape):
    """The base of every glyph. Subclass it and write ``shape`` to make your own.

    ``shape(values, missing)`` gets an n x k array in 0..1 and a mask of its gaps, and returns a
    list of ``Part``, from back to front. A subclass may declare:

    feature_names
        Named features, in the order in which columns are handed out. ``values`` then has a column
        for each, at 0.5 where none is mapped. Without names, the glyph takes any number.
    aspect
        Its width as a share of its height.
    blank
        The value at which the dashed outline of a missing part is drawn.

    The fields of a dataclass subclass become its style options.
    """

    features: Features = None
    _: KW_ONLY
    scale: str | tuple[Any, Any] | None = None
    order: str | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            if isinstance(field.default, bool):
                check_flag(field.name, getattr(self, field.name))
        self.check_style()

    def artist(
        self,
        data: Any,
        *,
        offsets: Any = None,
        size: float | None = None,
        color: Any = None,
        palette: Any = None,
        **properties: Any,
    ) -> GlyphCollection:
        """The glyphs of a table's rows as one artist, for ``ax.add_collection``.

        ``offsets`` are their centres in data coordinates: two columns or their names, or an n x 2
        array. By default they form a grid of unit cells, and a spider's share one web. ``size`` is
        in points. ``color`` and ``palette`` are as in a plot. Other keywords, such as ``alpha``,
        ``label`` and ``zorder``, set the artist's properties.
        """
        table = Table(data)
        centres, xy = read_offsets(table, offsets)
        encoding = self.encode(table, color, palette, others=[each.column for each in xy])
        if size is not None:
            check_number("size", size, 0.1, 2000)
        sizing: PointSize | CellSize | None = None if size is None else PointSize(size)
        on_grid = offsets is None or (self.shares_a_web and not xy and np.shape(offsets) == (2,))
        if offsets is None:
            grid = grid_positions([len(table)], math.isqrt(len(table) - 1) + 1)
            centres = as_pairs(grid * (not self.shares_a_web))
            sizing = sizing or CellSize(self.aspect)
        rows = len(table) if on_grid else 1
        shape = encoding.bound(rows=rows, on_grid=on_grid)
        artist = encoding.collection(np.arange(len(table)), shape, centres, sizing)
        assert isinstance(artist.feed, Source)
        artist.feed.xy = xy
        settable = [name.removeprefix("set_") for name in dir(artist) if name.startswith("set_")]
        for name in properties:
            check_choice(
                "artist property", name, ["offsets", "size", "color", "palette", *settable]
            )
        artist.set(**properties)
        return artist

    def encode(self, table: Table, color: Any, palette: Any, **context: Any) -> Encoding:
        return encode(
            table, self, (self.features, self.scale, self.order), color, palette, **context
        )
