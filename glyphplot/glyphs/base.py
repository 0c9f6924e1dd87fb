"""``Glyph``: a shape together with the features that drive it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Literal

import numpy as np

from ..arrangements.arrangement import Arrangement
from ..checked import Checked
from ..classify.predictions import reusing
from ..drawing.collection import GlyphCollection
from ..drawing.shape import Shape, noun_of
from ..drawing.sizing import PointSize
from ..drawing.style import Style
from ..encoding.glyph_data import glyph_per_row, with_sizes
from ..errors import check_choice, check_flag
from ..options import Options
from ..rows.coordinates import read_offsets
from ..rows.rows import FeatureRequest, Rows
from ..scales.features import Features
from ..scales.values import ScaleKind
from ..tables.labels import RowNames, row_names
from ..tables.table import Table, check_glyph_count


@dataclass(frozen=True, eq=False)
class _Features:
    """
    Parameters
    ----------
    features : list, dict or Spec, optional
        A list of columns or ``gp.Scale`` objects, a dict of them by feature, or another plot's
        spec. By default, every numeric, boolean, ordered and two-level column without another job,
        apart from identifiers.
    """

    features: Features = None


@dataclass(frozen=True, eq=False, kw_only=True)
class ScaleOptions:
    """
    Parameters
    ----------
    scale : str or (low, high), optional
        For columns that set none: a pair of limits, or the kind "auto" (the default), "minmax",
        "shared", "zero", "robust", "rank" or "log". "row" takes each row from its own least
        value to its own greatest.
    order : {"similar", "discriminant", "classic"}, optional
        The columns' order: as typed (the default), correlated spokes side by side, those that best
        separate a classifier's classes first, or for faces the order of R's ``aplpack``.
    """

    scale: ScaleKind | Literal["row"] | tuple[Any, Any] | None = None
    order: Literal["similar", "discriminant", "classic"] | None = None


@dataclass(frozen=True, eq=False)
class Glyph(ScaleOptions, _Features, Checked, Shape):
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

    default_scale: ClassVar[str | None] = None
    starts_at_zero: ClassVar[bool] = False
    feature_orders: ClassVar[Mapping[str, Sequence[str]]] = {}
    glyph_arrangement: ClassVar[Arrangement] = Arrangement()

    def __post_init__(self) -> None:
        for field in fields(self):
            if isinstance(field.default, bool):
                check_flag(field.name, getattr(self, field.name))
        self.check_style()

    def check_style(self) -> None:
        """Raise a ``GlyphError`` if a style option is out of bounds."""

    def artist(
        self,
        data: Any,
        *,
        offsets: Any = None,
        size: Any = None,
        color: Any = None,
        palette: Any = None,
        **properties: Any,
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
        rows = encode(self, table, row_names(table, None), options, table)
        check_glyph_count(len(table), len(rows.spec))
        arrangement = self.glyph_arrangement
        glyphs = arrangement.colored(glyph_per_row(rows, np.arange(len(table))), options)
        glyphs = with_sizes(glyphs, options.size_column, None, lambda numbers, _: numbers)
        shape, offsets, sizing = arrangement.place_artist(self, glyphs, offsets)
        if options.point_size is not None:
            sizing = PointSize(options.point_size)
        artist = arrangement.collection(shape)(shape, glyphs, offsets, sizing, Style.current())
        artist.coordinates = coordinates
        settable = [name.removeprefix("set_") for name in dir(artist) if name.startswith("set_")]
        for name in properties:
            check_choice("artist property", name, ["color", "palette", *settable])
        artist.set(**properties)
        return artist


def encode(glyph: Glyph, table: Table, names: RowNames, options: Options, fit_to: Table) -> Rows:
    """Fit a glyph's features to a table."""
    request = FeatureRequest(
        features=glyph.features,
        scale=glyph.scale,
        order=glyph.order,
        noun=noun_of(glyph),
        names=glyph.feature_names,
        named_orders=glyph.feature_orders,
        fit_to=fit_to,
        default_scale=glyph.default_scale,
        from_zero=glyph.starts_at_zero,
        shows_values=glyph.shows_values,
    )
    return glyph.glyph_arrangement.encode(table, names, request, options)
