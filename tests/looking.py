"""Ways to look at a finished figure."""

import io
import itertools
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.backend_bases import MouseEvent
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.text import Text

from glyphplot.drawing.shape import shape_arguments

MEASUREMENTS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
THREE = ["mpg", "hp", "wt"]
# A point shows no values. A pie has no scales, and a line's columns share one by default.
shows_values = pytest.mark.but("points")
takes_scales = pytest.mark.but("pies")
scale_for_each_column = pytest.mark.but("pies", "lines")


def with_column(values, **more):
    """A table that every glyph can draw, whose first column "a" is the one under test."""
    frame = pd.DataFrame({"a": values})
    return frame.assign(b=np.arange(len(frame)) + 0.5, c=np.arange(len(frame))[::-1] + 0.5, **more)


def limits(draw, low, high):
    """The option that fixes every scale, for the glyphs that have scales."""
    return {} if draw.__name__ == "pies" else {"scale": (low, high)}


def unnumbered(texts):
    """The key for bars lists its columns as "1. mpg"."""
    return [re.sub(r"^\d+\. ", "", text) for text in texts]


def pixels(figure):
    canvas = FigureCanvasAgg(getattr(figure, "figure", figure))
    canvas.draw()
    return np.array(canvas.buffer_rgba())[:, :, :3].astype(int)


def ink_box(figure):
    """Left, bottom, right and top of all that differs from the corner pixel."""
    image = pixels(figure)[::-1]
    rows, columns = np.nonzero(np.abs(image - image[0, 0]).max(axis=2) > 8)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def points_of(figure, color=None):
    """The pixels of a colour, or all that are not white, as x + iy from the lower left."""
    gaps = np.abs(pixels(figure)[::-1] - 255 * np.array(to_rgb(color or "white"))).max(axis=2)
    rows, columns = np.nonzero(gaps < 45 if color else gaps > 20)
    return columns + 0.5 + 1j * (rows + 0.5)


def glyph_centers(plot):
    """Each row's glyph in pixels, as x + iy."""
    pixels(plot)
    return plot.ax.transData.transform(plot.positions) @ [1, 1j]


def glyph_radius(plot):
    return plot.artist.get_size() / 2 * plot.figure.dpi / 72


def center_of(artist):
    return artist.get_window_extent().get_points().mean(axis=0) @ [1, 1j]


def text_named(figure, text):
    [found] = [each for each in drawn_texts(figure) if each.get_text().replace("\n", " ") == text]
    return found


def tooltip_at(plot, point):
    """The lines that hovering shows at a pixel."""
    cursor = plot.hover()
    MouseEvent("motion_notify_event", plot.figure.canvas, point.real, point.imag)._process()
    lines = [line for each in cursor.selections for line in each.annotation.get_text().splitlines()]
    cursor.remove()
    # The oldest matplotlib fails if one cursor is collected while the next is being connected.
    vars(plot).setdefault("old_cursors", []).append(cursor)
    return lines


def drawn_texts(figure):
    """The Text objects that a draw really paints."""
    found, original = [], Text.draw

    def record(text, renderer):
        if text.get_visible() and text.get_text().strip():
            found.append(text)
        original(text, renderer)

    Text.draw = record
    try:
        pixels(figure)
    finally:
        Text.draw = original
    return found


def words(figure):
    return [text.get_text().replace("\n", " ") for text in drawn_texts(figure)]


def said(figure):
    return " ".join(words(figure))


def told(plot, row=0):
    """By name, what hovering says of a row's glyph."""
    lines = tooltip_at(plot, glyph_centers(plot)[row])
    return dict(line.split(": ", 1) for line in lines if ": " in line)


def svg_words(plot):
    plot.save(file := io.BytesIO(), format="svg")
    root = ElementTree.fromstring(file.getvalue())
    return ["".join(node.itertext()) for node in root.iterfind(".//{*}text")]


def legend_of(plot):
    """Each legend entry's text and handle."""
    legend = plot.ax.get_legend()
    return dict(zip([t.get_text() for t in legend.get_texts()], legend.legend_handles, strict=True))


def assert_tidy(plot, room=None):
    """No text leaves the room, and no upright text touches another."""
    room = (room or plot.figure.bbox).padded(1)
    boxes = [(text, text.get_window_extent()) for text in drawn_texts(plot)]
    for text, box in boxes:
        assert room.contains(*box.min), text
        assert room.contains(*box.max), text
    upright = [(text, box.padded(-0.7)) for text, box in boxes if text.get_rotation() % 90 == 0]
    for (one, box), (other, other_box) in itertools.combinations(upright, 2):
        assert not box.overlaps(other_box), (one, other)


def outline(part, steps=12):
    """A part's outlines as polygons: (rows, pieces, vertices) of complex points."""
    points = part.points
    if not part.curved:
        return points
    t = np.linspace(0, 1, steps)
    a, b, c, d = (points[..., i : points.shape[-1] - 3 + i : 3, None] for i in range(4))
    curve = a * (1 - t) ** 3 + 3 * b * t * (1 - t) ** 2 + 3 * c * t**2 * (1 - t) + d * t**3
    return curve.reshape(*points.shape[:2], -1)


def parts_of(glyph, values):
    """What a glyph's shape makes of rows of values in 0..1."""
    frame = pd.DataFrame(np.atleast_2d(values).astype(float))
    shape = type(glyph)(**{**vars(glyph), "scale": (0, 1)}).artist(frame, offsets=(0, 0)).shape
    return shape.shape(*shape_arguments(shape, frame.to_numpy()))
