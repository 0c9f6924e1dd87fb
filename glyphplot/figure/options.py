"""The options of a plot, each declared and documented once."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypedDict

import numpy as np
from matplotlib.axes import Axes

from ..errors import GlyphError, check_choice, check_count, check_flag, check_number, quoted

LAYOUTS = ("grid", "similar", "pca", "discriminant")


class Options(TypedDict, total=False):
    scale: Annotated[
        str | tuple[Any, Any] | None,
        "For columns that set none: a pair of limits, or the kind 'minmax' (default), 'shared', "
        "'zero', 'robust', 'rank' or 'log'.",
    ]
    order: Annotated[
        str | None,
        "The columns' order: as typed (default), 'similar' (correlated spokes side by side), "
        "'discriminant' (those that best separate a classifier's classes first), or for faces "
        "'classic'.",
    ]
    color: Annotated[
        Any,
        "A column, a Series, one matplotlib colour, or a classifier such as gp.LDA(target). Text "
        "and up to ten whole numbers are classes with a legend; other numbers get a colorbar.",
    ]
    palette: Annotated[Any, "A colormap or its name, a list of colours, or a dict by class."]
    label: Annotated[
        Any,
        "A column, True or False. By default the index, or the only all-distinct text column if "
        "the index is row numbers, shown where there is room to read it.",
    ]
    rows: Annotated[
        Any, "Draw only these rows, as with .loc. Scales and classifiers still see the whole table."
    ]
    sort: Annotated[Any, "A column, or a list of them, by which to order the grid."]
    ascending: Annotated[bool | list[bool], "The direction of sort. Missing values come last."]
    group: Annotated[
        Any,
        "A column or a classifier. Each class gets a block with a heading, or a web of its own.",
    ]
    ncols: Annotated[int | None, "The width of the grid, in glyphs or webs."]
    layout: Annotated[
        Literal["grid", "similar", "pca", "discriminant"] | None,
        "'grid' (default), 'similar' (like rows as neighbours), 'pca' (on two principal "
        "components) or 'discriminant' (on an LDA's first two axes).",
    ]
    x: Annotated[Any, "The column that places the glyphs across, on ordinary axes."]
    y: Annotated[Any, "The column that places them up."]
    size: Annotated[float | None, "A glyph's size in points. By default it suits the row count."]
    dodge: Annotated[bool, "Move placed glyphs apart, with lines to their true points."]
    reference: Annotated[
        Any, "'mean', 'median' or a row's label: a profile that is drawn faintly with each glyph."
    ]
    per_page: Annotated[int | None, "Split the grid into pages of this many rows."]
    page: Annotated[int | None, "The page to draw, counting from 1."]
    key: Annotated[bool, "Whether to draw the key to the features. On by default."]
    legend: Annotated[bool, "Whether to explain the colours. On by default."]
    title: Annotated[str | None, "A title above the plot."]
    ax: Annotated[Axes | None, "Draw inside this Axes' room, rather than in a new figure."]
    figsize: Annotated[
        tuple[float, float] | None, "The new figure's size in inches. By default it fits the plot."
    ]


def check_options(options: Mapping[str, Any], on_web: bool) -> None:
    """Check the values that need no table, and that no two options contradict each other."""
    given = {name: value for name, value in options.items() if value is not None}
    layout = given.get("layout", "grid")
    check_choice("layout", layout, LAYOUTS)
    for name in given.keys() & {"dodge", "key", "legend"}:
        check_flag(name, given[name])
    for name in given.keys() & {"ncols", "per_page", "page"}:
        check_count(name, given[name])
    if "size" in given:
        check_number("size", given["size"], 0.1, 2000)
    if "figsize" in given:
        if np.shape(given["figsize"]) != (2,):
            raise GlyphError("figsize must be a width and a height in inches.")
        for inches in given["figsize"]:
            check_number("Each side of figsize", inches, 0.5, 200)
    if "ax" in given and getattr(given["ax"], "name", None) != "rectilinear":
        raise GlyphError(f"ax must be one ordinary matplotlib Axes, not {quoted(given['ax'])}.")
    if not given.get("dodge"):
        given.pop("dodge", None)
    if layout == "grid" and not given.keys() & {"x", "y"}:
        given.pop("layout", None)
    _check_together(given, on_web)


def _check_together(given: Mapping[str, Any], on_web: bool) -> None:
    def spelt(name: str) -> str:
        return f"layout={given[name]!r}" if name == "layout" else name

    def forbid(first: str, others: str, reason: str) -> None:
        for other in others.split() if first in given else ():
            if other in given:
                raise GlyphError(
                    f"{spelt(first)} and {spelt(other)} contradict each other: {reason}. "
                    "Leave one out."
                )

    for name in ("x", "y", "layout", "size", "dodge", "sort") if on_web else ():
        if name in given:
            raise GlyphError(
                f"A spider and {spelt(name)} contradict each other: its rows share one web. "
                "Use stars, or group= for several webs."
            )
    for name, needed in (("x", "y"), ("y", "x"), ("page", "per_page"), ("ascending", "sort")):
        if name in given and needed not in given and given[name] is not True:
            raise GlyphError(f"{name} needs {needed} as well.")
    forbid("ax", "figsize", "an Axes already has its figure")
    forbid("x", "layout", "both say where the glyphs go")
    free = given.get("layout") in ("pca", "discriminant")
    forbid("layout" if free else "x", "sort group ncols per_page", "only one of them is a grid")
    forbid("layout", "sort", "both set the order of the grid")
    if "dodge" in given and not free and "x" not in given:
        raise GlyphError(
            f"dodge and layout={given.get('layout', 'grid')!r} contradict each other: glyphs in a "
            "grid never overlap. Give x and y, or layout='pca'."
        )
