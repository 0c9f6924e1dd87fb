"""The options of a plot, each declared and documented once."""

import numbers
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Transform
from matplotlib.typing import LineStyleType

from .arguments import Palette, RowSelection, Source
from .errors import GlyphError, check_choice, check_count, check_flag, check_number, quoted

if TYPE_CHECKING:
    from cartopy.crs import CRS

LayoutName = Literal["grid", "similar", "table", "pca", "discriminant", "map"]
StatName = Literal["median", "mean", "sum"]
QUARTILES = (0.25, 0.75)
# Stands for a dollar sign in text that is to be typeset. No text from a table can hold it.
MATH_MARK = "\x01"
_AXES = ("rectilinear", "cartopy.geoaxes")
_DOLLAR = r"(?<!\\)\$"
_RANGES = {"fontsize": (1, 100), "linewidth": (0, 100), "alpha": (0, 1), "zorder": (-1e9, 1e9)}


@dataclass(frozen=True, eq=False, kw_only=True)
class Options:
    """The options that every plot takes.

    Parameters
    ----------
    color : column, Series, Scale, colour, classifier or Clusters, optional
        Text and up to ten whole numbers are classes with a legend; other numbers get a colorbar.
        A ``gp.Scale`` sets their limits, order and title. A classifier, such as
        ``gp.LDA(target)``, colours by predicted class.
    palette : colormap, list or dict, optional
        A colormap or its name, a list of colours, or a dict by class. "print" tells classes
        apart in greyscale.
    label : column or bool, optional
        What names each row. By default the index, or a column of names if the index is row
        numbers, shown where there is room to read it.
    rows : labels, mask, slice, Outliers or Like, optional
        Draw only these rows, as with ``.loc`` or by their labels. Scales, classifiers and clusters
        still see the whole table.
    by : column, classifier, list of two of those, Clusters, Bins or False, optional
        One glyph for many rows: for each level, cluster or cell. ``False`` draws every row. By
        default, a grid of over 400 rows is sorted into clusters; and over 2,500 rows on a page
        become a glyph for each cluster, or for each bin if they have coordinates.
    stat : {"median", "mean", "sum"}, optional
        The centre of a summary, in real units. By default the median, or for pies the sum.
    spread : (float, float) or False
        The two quantiles that a summary shows around its centre.
    sort : column or list of columns, optional
        The order of the grid.
    ascending : bool or list of bool
        The direction of ``sort``. Missing values come last.
    group : column, classifier or Clusters, optional
        Each class gets a block with a heading, or a web of its own.
    ncols : int, optional
        The width of the grid, in glyphs or webs.
    layout : {"grid", "similar", "table", "pca", "discriminant", "map"}, optional
        Rows in reading order (the default), like rows as neighbours, in lines with their values,
        on two principal components, on an LDA's first two axes, or on a GeoDataFrame's shapes.
    x, y : column, optional
        The columns that place the glyphs on ordinary axes.
    transform : Transform or cartopy CRS, optional
        The coordinates that ``x`` and ``y`` are in, as in ``scatter``.
    size : float, column or "count", optional
        A glyph's size in points, or what its area is in proportion to. By default it suits the
        number of rows.
    dodge : bool
        Move placed glyphs apart, with lines to their true points.
    regions : bool or "posterior"
        Whether to shade a classifier's decision regions where there are any, or its posterior.
    arrows : bool
        In the PCA and discriminant layouts, draw a named arrow for each column.
    ellipses : bool
        Draw each class's mean and its 95% ellipse.
    reference : "mean", "median", a row's label, Series, dict, DataFrame or False, optional
        A profile that is drawn with each glyph; for groups in a grid, by default the whole table's.
        A table gives each row the one with the same index, and ``{"2019": table}`` names it.
    highlight : labels, mask, slice, Outliers or Like, optional
        Rows, as for ``rows``, that are bold, on top and named, while the rest recede. In a
        summary, these are groups by name, or rows that are drawn beside the groups.
    annotate : bool
        Print each value, in real units, at its corner, wedge or bar.
    describe : bool, optional
        Print what marks each group, and why a row is odd. By default, where there is room.
        ``True`` also describes plain rows.
    per_page : int, optional
        Split the grid into pages of this many glyphs.
    page : int, optional
        The page to draw, counting from 1.
    key : bool, "right" or "bottom"
        Whether to draw the key to the features, or where.
    legend : bool
        Whether to explain the colours.
    title : str, optional
        A title above the plot.
    fontsize : float, optional
        The size of the smallest text, in points. By default 7, or more as rcParams ask.
    mathtext : bool
        Have matplotlib typeset the title, and the labels that you give to scales and spokes.
    linewidth, alpha, zorder : float, optional
        As in matplotlib.
    linestyle : str, tuple or dict, optional
        As in matplotlib, or a dict of those by class.
    ax : matplotlib.axes.Axes, optional
        Draw inside this Axes' place, rather than in a new figure.
    figsize : (float, float or None), optional
        The new figure's size in inches. Without a height, it is as tall as it takes.
    """

    color: Source = None
    palette: Palette = None
    label: Source = None
    rows: RowSelection = None
    by: Source = None
    stat: StatName | None = None
    spread: tuple[float, float] | Literal[False] = QUARTILES
    sort: Source = None
    ascending: bool | list[bool] = True
    group: Source = None
    ncols: int | None = None
    layout: LayoutName | None = None
    x: Source = None
    y: Source = None
    transform: "Transform | CRS | None" = None
    size: float | Source = None
    dodge: bool = False
    regions: bool | Literal["posterior"] = True
    arrows: bool = False
    ellipses: bool = False
    reference: Source = None
    highlight: RowSelection = None
    annotate: bool = False
    describe: bool | None = None
    per_page: int | None = None
    page: int | None = None
    key: bool | Literal["right", "bottom"] = True
    legend: bool = True
    title: str | None = None
    fontsize: float | None = None
    mathtext: bool = False
    linewidth: float | None = None
    alpha: float | None = None
    zorder: float | None = None
    linestyle: LineStyleType | Mapping[Any, LineStyleType] | None = None
    ax: Axes | None = None
    figsize: tuple[float, float | None] | None = None

    def __post_init__(self) -> None:
        self._check_values()
        for name, needed in (
            ("x", "y"),
            ("y", "x"),
            ("page", "per_page"),
            ("ascending", "sort"),
            ("transform", "x"),
            ("transform", "ax"),
        ):
            if self.is_given(name) and not self.is_given(needed):
                raise GlyphError(f"{name} needs {needed} as well.")
        if self.ax is not None:
            self.forbid("ax", ["figsize"], "an Axes already has its figure")

    @property
    def labelled(self) -> bool | None:
        """Whether labels were asked for or refused. ``None`` shows those that can be read."""
        if self.label is None:
            return None
        return bool(self.label) if isinstance(self.label, bool | np.bool_) else True

    @property
    def has_label_column(self) -> bool:
        return self.label is not None and not isinstance(self.label, bool | np.bool_)

    @property
    def point_size(self) -> float | None:
        return self.size if isinstance(self.size, numbers.Number) else None  # type: ignore[return-value]

    @property
    def size_column(self) -> Source:
        return None if isinstance(self.size, numbers.Number) else self.size

    def typeset(self, text: str) -> str:
        """A text of the user's own, marked for typesetting if they have asked for that."""
        is_math = self.mathtext and len(re.findall(_DOLLAR, text)) % 2 == 0
        return re.sub(_DOLLAR, MATH_MARK, text).replace(r"\$", "$") if is_math else text

    def is_given(self, name: str) -> bool:
        """Whether an option differs from its default."""
        value = getattr(self, name)
        default = getattr(Options, name)
        return not (isinstance(value, type(default)) and value == default)

    def has_any(self, *names: str) -> bool:
        return any(map(self.is_given, names))

    def on_a_page(self, count: int) -> int:
        return min(count, self.per_page or count)

    def forbid(self, cause: str, names: list[str], reason: str) -> None:
        """Raise if any of the options in ``names`` is given, since it contradicts ``cause``."""
        for name in filter(self.is_given, names):
            spelt = f"layout={self.layout!r}" if name == "layout" else name
            raise GlyphError(f"{cause} and {spelt} contradict each other: {reason}. Leave one out.")

    def _check_values(self) -> None:
        if self.layout is not None:
            check_choice("layout", self.layout, get_args(LayoutName))
        if self.stat is not None:
            check_choice("stat", self.stat, get_args(StatName))
        if self.spread is not False:
            if np.shape(self.spread) != (2,):
                raise GlyphError("spread must be two quantiles, such as (0.1, 0.9), or False.")
            check_number("The first quantile of spread", self.spread[0], 0, 1)
            check_number("The second quantile of spread", self.spread[1], self.spread[0], 1)
        for name in ("dodge", "legend", "annotate", "mathtext", "arrows", "ellipses"):
            check_flag(name, getattr(self, name))
        if self.describe is not None:
            check_flag("describe", self.describe)
        if not isinstance(self.key, bool | np.bool_) and self.key not in ("right", "bottom"):
            raise GlyphError(
                f"key must be True or False, 'right' or 'bottom', not {quoted(self.key)}."
            )
        for name in filter(self.is_given, _RANGES):
            check_number(name, getattr(self, name), *_RANGES[name])
        for name in filter(self.is_given, ("ncols", "per_page", "page")):
            check_count(name, getattr(self, name))
        if not isinstance(self.regions, bool | np.bool_):
            check_choice("kind of regions", self.regions, ["posterior"])
        if self.point_size is not None:
            check_size(self.point_size)
        if self.figsize is not None:
            if np.shape(np.array(self.figsize, dtype=object)) != (2,):
                raise GlyphError("figsize must be a width and a height in inches.")
            for inches in self.figsize[: 1 if self.figsize[1] is None else 2]:
                check_number("Each side of figsize", inches, 0.5, 200)
        if isinstance(self.ax, Axes) and self.ax.name not in _AXES:
            raise GlyphError(
                f"A plot needs an ordinary Axes or a GeoAxes, and this one is {self.ax.name}. Add "
                "the bare artist: ax.add_collection(gp.Star(columns).artist(df, offsets=[x, y]))."
            )
        if self.ax is not None and not isinstance(self.ax, Axes):
            raise GlyphError(
                f"ax must be one ordinary matplotlib Axes, or a GeoAxes, not {quoted(self.ax)}."
            )


def check_size(size: float) -> None:
    check_number("size", size, 0.1, 2000)
