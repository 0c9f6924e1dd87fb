"""``Glyph``: a shape together with the features that drive it."""

import math
from dataclasses import dataclass, fields
from functools import partial
from typing import ClassVar, Literal

from ..arguments import OffsetsLike, Palette, Source, TableLike
from ..arrays import Mask, as_pairs, grid_positions
from ..classify.predictions import reusing
from ..drawing.collection import GlyphCollection
from ..drawing.shape import Shape, bind
from ..drawing.sizing import AutoSize, CellSize, Sizing
from ..drawing.style import Style
from ..encoding.finish import Encoding, finish
from ..encoding.glyph_data import GlyphData
from ..encoding.patterns import with_patterns
from ..errors import Checked, GlyphError, check_choice, check_flag
from ..guides.example_key import EXAMPLES
from ..guides.key import Key
from ..guides.series_key import SERIES
from ..guides.spoke_key import SPOKES
from ..layouts.base import Layout
from ..layouts.choose import layout_for
from ..options import Options
from ..rows.colors import Colors
from ..rows.coordinates import read_offsets
from ..rows.features import FeatureMap
from ..rows.read import Needs, read_rows
from ..rows.reference import Profile
from ..rows.rows import Rows
from ..scales.palette import is_print
from ..stats.each_row import EachRow
from ..stats.frame import Frame
from ..tables.labels import row_names
from ..tables.table import Table, check_glyph_count

KeyKind = Literal["examples", "spokes", "series"]
_KEYS = {"examples": EXAMPLES, "spokes": SPOKES, "series": SERIES}


@dataclass(frozen=True, eq=False)
class Glyph(FeatureMap, Checked, Shape):
    """The base of every glyph. Subclass it and write ``shape`` to make your own.

    ``shape(values, missing)`` gets an n x k array in 0..1 and a mask of its gaps, and returns a
    list of ``Part``, from back to front. The fields of a dataclass subclass become its style
    options, which ``check_style`` may check.

    Attributes
    ----------
    feature_names
        Named features, in the order in which columns are handed out. ``values`` then has a column
        for each, at 0.5 where none is mapped. Without names, the glyph takes any number.
    aspect
        Its width as a share of its height.
    blank
        The value at which the dashed outline of a missing part is drawn.
    key_kind
        ``"examples"`` shows the glyph at both ends of each feature. ``"spokes"`` names the columns
        around one large glyph, in the directions that ``directions(count)`` gives. ``"series"``
        names them under one large glyph, at the places that ``value_positions(values)`` gives.
    default_scale
        The ``scale`` that it has unless the user gives one, or ``"share"`` for shares of a row.

    Notes
    -----
    ``self.glyph_context`` tells a shape about its plot. To draw references, spreads and printed
    values in its own way, a glyph overrides ``add_reference``, ``add_spread`` and
    ``value_positions``.
    """

    key_kind: ClassVar[KeyKind] = "examples"
    # Past this many on a page, glyphs give way to an overview.
    most_readable: ClassVar[float] = 2_500

    def __post_init__(self) -> None:
        for field in fields(self):
            if isinstance(field.default, bool):
                check_flag(field.name, getattr(self, field.name))
        self.check_style()

    @property
    def glyph_key(self) -> Key:
        return _KEYS[self.key_kind]

    @property
    def is_series(self) -> bool:
        return self.key_kind == "series"

    def check_style(self) -> None:
        """Raise a ``GlyphError`` if a style option is out of bounds."""

    def check_options(self, options: Options) -> None:
        """Refuse the options of a plot that have no meaning with this glyph."""

    def choose_layout(self, options: Options) -> Layout:
        return layout_for(options)

    def bare_artist(self, data: GlyphData, offsets: OffsetsLike) -> GlyphCollection:
        """The artist for finished glyphs without a plot. Without offsets, they form a square."""
        shape = bind(self, data, on_grid=offsets is None)
        sizing: Sizing = AutoSize(len(data), shape, data.radii is not None)
        if offsets is None:
            offsets = as_pairs(grid_positions(len(data), math.isqrt(len(data) - 1) + 1))
            sizing = CellSize(shape.aspect)
        return GlyphCollection(shape, data, offsets, sizing, Style.current())

    def choose_colors(self, options: Options, frame: Frame, highlighted: Mask | None) -> Colors:
        """The colours and patterns to draw a frame in."""
        is_plain_print = options.color is None and is_print(options.palette)
        if options.palette is not None and frame.colors.scale is None and not is_plain_print:
            raise GlyphError("palette needs a column or a classifier as color. Leave it out.")
        return with_patterns(frame.colors, options, self.has_fill)

    def artist(
        self,
        data: TableLike,
        *,
        offsets: OffsetsLike = None,
        size: float | Source = None,
        color: Source = None,
        palette: Palette = None,
        **properties: object,
    ) -> GlyphCollection:
        """The glyphs of a table's rows as one artist, for ``ax.add_collection``.

        Parameters
        ----------
        data : DataFrame
            The table, or anything that makes one.
        offsets : two columns, their names, or an n x 2 array, optional
            The centres. By default they form a grid of unit cells, and a spider's share one web.
        size : float or column, optional
            A glyph's size in points, or what its area is in proportion to.
        color, palette : optional
            As in a plot.
        **properties
            The artist's properties, such as ``alpha``, ``label`` and ``zorder``.
        """
        table = Table(data)
        offsets, coordinates = read_offsets(table, offsets)
        x, y = [each.column for each in coordinates] or (None, None)
        options = Options(color=reusing(color), palette=palette, size=size, x=x, y=y, by=False)
        check_glyph_count(len(table), 0)
        rows = read_rows(self, table, row_names(table, None), options, Needs(), table)
        glyphs = finish(EachRow().frame(rows), encoding_for(self, rows, options, None))
        artist = self.bare_artist(glyphs, offsets)
        if options.point_size is not None:
            artist.set_size(options.point_size)
        artist.coordinates = coordinates
        settable = [name.removeprefix("set_") for name in dir(artist) if name.startswith("set_")]
        for name in properties:
            check_choice("artist property", name, ["color", "palette", *settable])
        artist.set(**properties)
        return artist


def encoding_for(glyph: Glyph, rows: Rows, options: Options, reference: Profile | None) -> Encoding:
    spec = glyph.drawn_scales(rows.spec)
    return Encoding(
        spec=spec,
        colored_by_truth=glyph.colored_by_truth,
        reference=reference.on(spec) if reference and spec else None,
        highlight=options.highlight,
        coloring=partial(glyph.choose_colors, options),
    )
