"""The same picture through the accessor, the function and the artist, at two sizes."""

import io
from functools import partial

from matplotlib.figure import Figure

import glyphplot as gp

from .growth import clustered
from .harness import DPI, FIGSIZE, seconds, show

GLYPHS = {
    "stars": gp.Star,
    "segments": gp.Segment,
    "thermometers": gp.Thermometer,
    "faces": gp.Face,
    "pies": gp.Pie,
    "bars": gp.Bar,
    "lines": gp.Line,
    "points": gp.Point,
    "spider": gp.Spider,
}
ROWS = (2_000, 20_000)


def features(kind):
    return [f"v{i}" for i in range(3 if kind == "thermometers" else 8)]


def plotted(draw, kind, options):
    place = {} if kind == "spider" else {"x": "x", "y": "y"}
    bare = {"key": False, "legend": False, "label": False, "by": False, "figsize": FIGSIZE}
    draw(features(kind), **place, **bare, **options).save(io.BytesIO())


def by_accessor(kind, data, options):
    plotted(getattr(data.glyph, kind), kind, options)


def by_function(kind, data, options):
    plotted(partial(getattr(gp, kind), data), kind, options)


def by_artist(kind, data, options):
    offsets = None if kind == "spider" else ("x", "y")
    figure = Figure(FIGSIZE, DPI)
    ax = figure.add_axes((0.07, 0.07, 0.9, 0.9))
    options = dict(options)
    glyph = GLYPHS[kind](features(kind), scale=options.pop("scale", None))
    ax.add_collection(glyph.artist(data, offsets=offsets, **options))
    ax.autoscale_view()
    figure.savefig(io.BytesIO())


def cases():
    yield from ((kind, kind, {"color": "kind"}) for kind in GLYPHS)
    yield "pies, sized", "pies", {"size": "v9"}
    yield "lines, row scale", "lines", {"scale": "row"}
    yield "stars, a colour scale", "stars", {"color": gp.Scale("v9", "log")}
    yield "stars, print palette", "stars", {"color": "kind", "palette": "print"}
    yield "stars, line options", "stars", {"linewidth": 0.4, "linestyle": "--", "alpha": 0.6}
    yield "stars, LDA", "stars", {"color": gp.LDA("kind")}
    yield "stars, predictions", "stars", {"color": gp.Predictions("kind", "guess")}


def measure(name, kind, options):
    tables = [
        clustered(rows).assign(guess=lambda d: d.kind.mask(d.v9 < 0.05, "a")) for rows in ROWS
    ]
    times = [
        seconds(partial(way, kind, data, options), 3, 1.2)
        for data in tables
        for way in (by_accessor, by_function, by_artist)
    ]
    return name, *(f"{time:.2f}" for time in times)


def run():
    header = [f"{way}, {rows:,}" for rows in ROWS for way in ("Accessor", "Function", "Artist")]
    show("Interfaces", ["Work", *header], (measure(*case) for case in cases()))
