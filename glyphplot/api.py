"""The plotting functions.

Each option is one dataclass field, in ``Options`` or in a glyph. A function's arguments are the
fields of a class that inherits both, which gives type checkers and ``inspect.signature`` every
option with its type and default.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, ParamSpec, TypeVar, cast, dataclass_transform

from .arguments import TableLike
from .drawing import legend_entry  # noqa: F401  (registers the legend handler)
from .errors import GlyphError, noun_of, quoted, unknown
from .figure.page import draw_page
from .figure.room_for_words import with_words_that_fit
from .glyphs.bar import Bar
from .glyphs.base import Glyph
from .glyphs.face import Face
from .glyphs.line import Line
from .glyphs.pie import Pie
from .glyphs.point import Point
from .glyphs.segment import Segment
from .glyphs.spider.glyph import Spider
from .glyphs.star import Star
from .glyphs.thermometer import Thermometer
from .options import Options
from .pipeline import prepare
from .result import GlyphPlot
from .rows.features import ScaleOptions
from .scales.features import Features

_Arguments = ParamSpec("_Arguments")
_Class = TypeVar("_Class", bound=type)
_PARAMETERS = "Parameters\n----------\n"
_RETURNS = "Returns\n-------\nGlyphPlot\n    The figure, its numbers, and ways to save it."


@dataclass(frozen=True, eq=False, repr=False)
class _Data:
    """
    Parameters
    ----------
    data : DataFrame
        The table, or anything that makes one: a 2-D array, a dict of columns, or a polars or Arrow
        table. It is never changed. A GroupBy or a ``gp.Summary`` gives a glyph for each group.
    """

    data: TableLike


@dataclass(frozen=True, eq=False, repr=False)
class _DataAndGlyph(_Data):
    """
    Parameters
    ----------
    glyph : Glyph
        Such as ``gp.Star(["a", "b", "c"])``. Its style options may be given as keywords too.
    """

    glyph: Glyph


def _plot(data: TableLike, glyph: Glyph, **keywords: Any) -> GlyphPlot:
    if not isinstance(glyph, Glyph):
        raise GlyphError(f"The glyph must be an object such as gp.Star(), not {quoted(glyph)}.")
    styles = [field.name for field in fields(glyph)]
    known = [*(field.name for field in fields(Options)), *styles]
    for name in keywords:
        if name not in known:
            raise unknown(f"{noun_of(glyph)} option", name, known)
    if changes := {name: keywords.pop(name) for name in styles if name in keywords}:
        glyph = replace(glyph, **changes)
    options = Options(**keywords)
    content = with_words_that_fit(prepare(data, glyph, options))
    return GlyphPlot(content, *draw_page(content))


def _function(
    name: str, arguments: Callable[_Arguments, object], glyph: type[Glyph] | None, example: str
) -> Callable[_Arguments, GlyphPlot]:
    """A plotting function with the signature and the documentation of the class ``arguments``."""

    def with_glyph(data: TableLike, features: Features = None, **keywords: Any) -> GlyphPlot:
        assert glyph is not None
        return _plot(data, glyph(features), **keywords)

    assert isinstance(arguments, type)
    function = with_glyph if glyph else _plot
    function.__name__ = function.__qualname__ = name
    vars(function)["__signature__"] = _signature(arguments)
    function.__doc__ = _documentation(arguments, example)
    return cast(Callable[_Arguments, GlyphPlot], function)


def _signature(arguments: type) -> inspect.Signature:
    bases = map(inspect.signature, reversed(arguments.__bases__))
    parameters = [parameter for base in bases for parameter in base.parameters.values()]
    return inspect.Signature(parameters, return_annotation=GlyphPlot)


def _documentation(arguments: type, example: str) -> str:
    """The class's own text, then the parameters of all its bases, in the signature's order."""
    texts = [inspect.cleandoc(base.__doc__ or "") for base in reversed(arguments.__mro__)]
    parameters = [
        text.partition(_PARAMETERS)[2].split("\n\n")[0] for text in texts if _PARAMETERS in text
    ]
    sections = [texts[-1], _PARAMETERS + "\n".join(parameters), _RETURNS]
    return "\n\n".join([*sections, f"Examples\n--------\n>>> {example}"])


@dataclass_transform(frozen_default=True)
def _arguments(cls: _Class) -> _Class:
    """A dataclass to type checkers only. Building ten real ones would slow the first plot."""
    return cls


@_arguments
class _Plot(Options, ScaleOptions, _DataAndGlyph):
    """Draw each row of a table as any glyph."""


@_arguments
class _Stars(Options, Star, _Data):
    """Draw each row as a star, with a ray for each column."""


@_arguments
class _Spider(Options, Spider, _Data):
    """Draw the rows as outlines on one web, whose spokes have ticks in real units."""


@_arguments
class _Segments(Options, Segment, _Data):
    """Draw each row as a segment diagram, with a coloured wedge for each column."""


@_arguments
class _Thermometers(Options, Thermometer, _Data):
    """Draw each row as a thermometer, whose features are ``fill``, ``height`` and ``width``."""


@_arguments
class _Faces(Options, Face, _Data):
    """Draw each row as a Chernoff face. ``help(gp.Face)`` lists its twenty features."""


@_arguments
class _Pies(Options, Pie, _Data):
    """Draw each row as a pie of its columns' shares of their total."""


@_arguments
class _Bars(Options, Bar, _Data):
    """Draw each row as a small bar chart."""


@_arguments
class _Lines(Options, Line, _Data):
    """Draw each row as a small line chart, with its columns as the series."""


@_arguments
class _Points(Options, Point, _Data):
    """Draw each row as a dot, with the colours, marks and layouts of any other glyph."""


_CARS = 'gp.load_dataset("mtcars")'

plot = _function("plot", _Plot, None, f'gp.plot({_CARS}, gp.Star(["mpg", "hp", "wt"]))')
stars = _function("stars", _Stars, Star, f'{_CARS}.glyph.stars(["mpg", "hp", "wt"], sort="mpg")')
spider = _function("spider", _Spider, Spider, f'{_CARS}.glyph.spider(rows=["Valiant"])')
segments = _function("segments", _Segments, Segment, f'{_CARS}.glyph.segments(layout="similar")')
thermometers = _function(
    "thermometers", _Thermometers, Thermometer, f'{_CARS}.glyph.thermometers(["mpg"], sort="mpg")'
)
faces = _function("faces", _Faces, Face, f'{_CARS}.glyph.faces(color="cyl")')
pies = _function("pies", _Pies, Pie, f'{_CARS}.glyph.pies(["cyl", "gear", "carb"], size="wt")')
bars = _function("bars", _Bars, Bar, f'{_CARS}.glyph.bars(["mpg", "hp", "wt"])')
lines = _function("lines", _Lines, Line, f'{_CARS}.glyph.lines(["cyl", "gear", "carb"])')
points = _function(
    "points", _Points, Point, f'{_CARS}.glyph.points(x="wt", y="hp", color=gp.LDA("cyl"))'
)
