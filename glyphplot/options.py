"""The options of a plot, each declared and documented once."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
from matplotlib.axes import Axes

from .errors import GlyphError, check_choice, check_count, check_flag, check_number, quoted

LayoutName = Literal["grid", "similar", "pca", "discriminant"]
QUARTILES = (0.25, 0.75)


@dataclass(frozen=True, eq=False, kw_only=True)
class Options:
    """The options that every plot takes.

    Parameters
    ----------
    color : column, Series, Scale, colour or classifier, optional
        Text and up to ten whole numbers are classes with a legend; other numbers get a colorbar.
        A ``gp.Scale`` sets their limits, order and title. A classifier, such as
        ``gp.LDA(target)``, colours by predicted class.
    palette : colormap, list or dict, optional
        A colormap or its name, a list of colours, or a dict by class.
    label : column or bool, optional
        What names each row. By default the index, or a column of names if the index is row
        numbers, shown where there is room to read it.
    rows : labels, mask or slice, optional
        Draw only these rows, as with ``.loc`` or by their labels. Scales and classifiers still see
        the whole table.
    by : column, classifier, list of two of those, Clusters, Bins or False, optional
        One glyph for many rows: for each level, cluster or cell. ``False`` draws every row. By
        default, more than 2,500 rows on a page become clusters, or bins if they have coordinates.
    stat : {"median", "mean"}
        The centre of a summary, in real units.
    spread : (float, float) or False
        The two quantiles that a summary shows around its centre.
    sort : column or list of columns, optional
        The order of the grid.
    ascending : bool or list of bool
        The direction of ``sort``. Missing values come last.
    group : column or classifier, optional
        Each class gets a block with a heading, or a web of its own.
    ncols : int, optional
        The width of the grid, in glyphs or webs.
    layout : {"grid", "similar", "pca", "discriminant"}, optional
        Rows in reading order (the default), like rows as neighbours, on two principal components,
        or on an LDA's first two axes.
    x, y : column, optional
        The columns that place the glyphs on ordinary axes.
    size : float, optional
        A glyph's size in points. By default it suits the number of rows.
    dodge : bool
        Move placed glyphs apart, with lines to their true points.
    reference : "mean", "median" or a row's label, optional
        A profile that is drawn faintly with each glyph.
    per_page : int, optional
        Split the grid into pages of this many glyphs.
    page : int, optional
        The page to draw, counting from 1.
    key : bool
        Whether to draw the key to the features.
    legend : bool
        Whether to explain the colours.
    title : str, optional
        A title above the plot.
    ax : matplotlib.axes.Axes, optional
        Draw inside this Axes' place, rather than in a new figure.
    figsize : (float, float), optional
        The new figure's size in inches. By default it fits the plot.
    """

    color: Any = None
    palette: Any = None
    label: Any = None
    rows: Any = None
    by: Any = None
    stat: Literal["median", "mean"] = "median"
    spread: tuple[float, float] | Literal[False] = QUARTILES
    sort: Any = None
    ascending: bool | list[bool] = True
    group: Any = None
    ncols: int | None = None
    layout: LayoutName | None = None
    x: Any = None
    y: Any = None
    size: float | None = None
    dodge: bool = False
    reference: Any = None
    per_page: int | None = None
    page: int | None = None
    key: bool = True
    legend: bool = True
    title: str | None = None
    ax: Axes | None = None
    figsize: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        self._check_values()
        for name, needed in (("x", "y"), ("y", "x"), ("page", "per_page"), ("ascending", "sort")):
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
    def is_placed(self) -> bool:
        """Whether the glyphs have coordinates, rather than cells in a grid."""
        return self.x is not None or self.layout in ("pca", "discriminant")

    def is_given(self, name: str) -> bool:
        """Whether an option differs from its default."""
        value = getattr(self, name)
        default = getattr(Options, name)
        return not (isinstance(value, type(default)) and value == default)

    def forbid(self, cause: str, names: list[str], reason: str) -> None:
        """Raise if any of the options in ``names`` is given, since it contradicts ``cause``."""
        for name in filter(self.is_given, names):
            spelt = f"layout={self.layout!r}" if name == "layout" else name
            raise GlyphError(f"{cause} and {spelt} contradict each other: {reason}. Leave one out.")

    def _check_values(self) -> None:
        if self.layout is not None:
            check_choice("layout", self.layout, get_args(LayoutName))
        check_choice("stat", self.stat, ("median", "mean"))
        if self.spread is not False:
            if np.shape(self.spread) != (2,):
                raise GlyphError("spread must be two quantiles, such as (0.1, 0.9), or False.")
            check_number("The first quantile of spread", self.spread[0], 0, 1)
            check_number("The second quantile of spread", self.spread[1], self.spread[0], 1)
        for name in ("dodge", "key", "legend"):
            check_flag(name, getattr(self, name))
        for name in filter(self.is_given, ("ncols", "per_page", "page")):
            check_count(name, getattr(self, name))
        if self.size is not None:
            check_size(self.size)
        if self.figsize is not None:
            if np.shape(self.figsize) != (2,):
                raise GlyphError("figsize must be a width and a height in inches.")
            for inches in self.figsize:
                check_number("Each side of figsize", inches, 0.5, 200)
        if self.ax is not None and getattr(self.ax, "name", None) != "rectilinear":
            raise GlyphError(f"ax must be one ordinary matplotlib Axes, not {quoted(self.ax)}.")


def check_size(size: float) -> None:
    check_number("size", size, 0.1, 2000)
