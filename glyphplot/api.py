"""The plotting functions."""

import inspect
import textwrap
from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any, Literal, TypeVar, Unpack

from .drawing.radial import Radial
from .errors import GlyphError, quoted, unknown
from .figure.options import Options, check_options
from .figure.render import Page
from .figure.scene import build_scene
from .glyph import Glyph
from .glyphs.face import Face
from .glyphs.segment import Segment
from .glyphs.spider import Spider
from .glyphs.star import Star
from .glyphs.thermometer import Thermometer
from .result import GlyphPlot
from .tables.features import Features

_Function = TypeVar("_Function", bound=Callable[..., GlyphPlot])

_DATA_DOC = """data
    A DataFrame, anything that makes one (a 2-D array, a dict of columns), or a polars or Arrow
    table. It is never changed."""
_FEATURES_DOC = """features
    A list of columns or gp.Scale objects, a dict of them by feature, or another plot's spec.
    By default, every numeric, boolean, ordered and two-level column without another job."""


# Type checkers cannot read options off a dataclass, so the style options' types are named again.
class _RadialOptions(Options, total=False):
    inner: float
    start_angle: float
    clockwise: bool


class StarOptions(_RadialOptions, total=False):
    rays: bool
    outline: bool
    fill: bool
    ring: bool
    half: bool


class SpiderOptions(_RadialOptions, total=False):
    rings: Literal["round", "polygon"]
    fill: bool | None
    density: bool | None


class SegmentOptions(_RadialOptions, total=False):
    area: bool
    ring: bool


def _documented(glyph: type[Glyph] | None, example: str) -> Callable[[_Function], _Function]:
    """Complete a function's docstring with its glyph's options and the common ones."""

    def complete(function: _Function) -> _Function:
        pieces = [inspect.cleandoc(function.__doc__ or "")]
        if glyph:
            styles = [glyph, Radial] if issubclass(glyph, Radial) else [glyph]
            pieces.append("\n".join(inspect.cleandoc(each.__doc__ or "") for each in styles))
        pieces.append("\n".join([_DATA_DOC, *[_FEATURES_DOC] * bool(glyph), _OPTIONS_DOC]))
        function.__doc__ = "\n\n".join([*pieces, f"Example:\n\n    {example}"])
        return function

    return complete


_OPTIONS_DOC = "\n".join(
    f"{name}\n{textwrap.indent(textwrap.fill(kind.__metadata__[0], 92), '    ')}"
    for name, kind in Options.__annotations__.items()
)


@_documented(None, 'gp.plot(gp.load_dataset("mtcars"), gp.Star(["mpg", "hp", "wt"]), sort="mpg")')
def plot(data: Any, glyph: Glyph, **options: Unpack[Options]) -> GlyphPlot:
    """Draw each row of ``data`` as a ``glyph``, whose style options may be given here too."""
    if not isinstance(glyph, Glyph):
        raise GlyphError(f"The glyph must be an object such as gp.Star(), not {quoted(glyph)}.")
    styles, given = [field.name for field in fields(glyph)], dict[str, Any](options)
    for name in given:
        if name not in styles and name not in Options.__annotations__:
            raise unknown(f"{glyph.noun} option", name, [*Options.__annotations__, *styles])
    if changes := {name: given[name] for name in styles if name in given}:
        glyph = replace(glyph, **changes)
    check_options(options, glyph.shares_a_web)
    scene = build_scene(data, glyph, options)
    page, ax = Page(scene, options.get("page") or 1), options.get("ax")
    if ax is not None:
        return GlyphPlot(scene, ax, page.on_axes(ax))

    import matplotlib.pyplot as plt

    figure = plt.figure(figsize=page.inches, layout="none")
    try:
        return GlyphPlot(scene, *page.on_figure(figure))
    except BaseException:
        plt.close(figure)
        raise


@_documented(Star, 'gp.load_dataset("mtcars").glyph.stars(["mpg", "hp", "wt", "qsec"], sort="mpg")')
def stars(data: Any, features: Features = None, **options: Unpack[StarOptions]) -> GlyphPlot:
    """Draw each row as a star."""
    return plot(data, Star(features), **options)  # type: ignore[misc]


@_documented(Spider, 'gp.load_dataset("mtcars").glyph.spider(rows=["Honda Civic", "Ferrari Dino"])')
def spider(data: Any, features: Features = None, **options: Unpack[SpiderOptions]) -> GlyphPlot:
    """Draw the rows as outlines on one web."""
    return plot(data, Spider(features), **options)  # type: ignore[misc]


@_documented(Segment, 'gp.load_dataset("mtcars").glyph.segments(layout="similar")')
def segments(data: Any, features: Features = None, **options: Unpack[SegmentOptions]) -> GlyphPlot:
    """Draw each row as a segment diagram."""
    return plot(data, Segment(features), **options)  # type: ignore[misc]


@_documented(
    Thermometer,
    'gp.load_dataset("states").glyph.thermometers(["murder"], x="longitude", y="latitude")',
)
def thermometers(data: Any, features: Features = None, **options: Unpack[Options]) -> GlyphPlot:
    """Draw each row as a thermometer."""
    return plot(data, Thermometer(features), **options)


@_documented(Face, 'gp.load_dataset("penguins").glyph.faces(color=gp.LDA("species"))')
def faces(data: Any, features: Features = None, **options: Unpack[Options]) -> GlyphPlot:
    """Draw each row as a Chernoff face."""
    return plot(data, Face(features), **options)
