"""Each glyph against a picture that was looked at. They hold no text, so the tolerance is zero."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

import glyphplot as gp

compare = pytest.mark.mpl_image_compare(style="default", tolerance=0, savefig_kwargs={"dpi": 100})


def sheet(glyph, values, ncols=6, **options):
    lines = -(-len(values) // ncols)
    figure = plt.figure(figsize=(ncols, lines))
    ax = figure.add_axes((0, 0, 1, 1), xlim=(-0.5, ncols - 0.5), ylim=(lines - 0.5, -0.5))
    ax.set_axis_off()
    offsets = np.column_stack(np.divmod(np.arange(len(values)), ncols)[::-1])
    ax.add_collection(glyph.artist(values, offsets=offsets, size=64, **options))
    return figure


def rows(columns):
    """The minimum, the maximum, gaps, values out of range, and ordinary rows."""
    values = (np.outer(np.arange(1, 13), np.arange(3, columns + 3)) * 0.37) % 1
    values[0], values[1], values[2] = 0, 1, np.nan
    values[3, 0] = values[4, 1::3] = np.nan
    values[5, :2] = [2, -1]
    return pd.DataFrame(values)


WHOLE_FIGURE = {"left": 0, "right": 1, "bottom": 0, "top": 1, "hspace": 0}
CLASSES = pd.Series(["a"] * 6 + ["b"] * 3 + ["c", "c", None])


@compare
def test_stars():
    return sheet(gp.Star(scale=(0, 1)), rows(7), color=CLASSES)


@compare
def test_spiders():
    return sheet(gp.Spider(scale=(0, 1)), rows(6), color=CLASSES)


@compare
def test_segments():
    return sheet(gp.Segment(scale=(0, 1)), rows(7))


@compare
def test_coloured_segments():
    return sheet(gp.Segment(scale=(0, 1), area=True), rows(5), color=CLASSES)


@compare
def test_thermometers():
    return sheet(gp.Thermometer(scale=(0, 1)), rows(3), color=CLASSES)


@compare
def test_faces():
    return sheet(gp.Face(scale=(0, 1)), rows(20), color=CLASSES)


@compare
def test_face_features():
    steps = np.kron(np.eye(20), [[-0.5], [0], [0.5]]) + 0.5
    return sheet(gp.Face(scale=(0, 1)), steps, ncols=12)


@pytest.fixture(autouse=True)
def _no_text(monkeypatch):
    monkeypatch.setattr(Text, "draw", lambda text, renderer: None)


def without_text(function, *arguments, **options):
    return function(*arguments, **{"label": False, "legend": False, **options}).figure


@compare
def test_face_key():
    return without_text(gp.faces, rows(4)[:6], scale=(0, 1), reference="mean")


@compare
def test_segment_key():
    return without_text(gp.segments, rows(5)[:6], scale=(0, 1), start_angle=90, clockwise=True)


@compare
def test_web():
    return without_text(gp.spider, rows(5), rows=[3, 5, 8], scale=(0, 1), reference=7, key=False)


@compare
def test_references():
    figure, axes = plt.subplots(3, figsize=(6, 3), gridspec_kw=WHOLE_FIGURE)
    for ax, function in zip(axes, (gp.stars, gp.segments, gp.thermometers), strict=True):
        without_text(function, rows(3)[6:], scale=(0, 1), reference=7, key=False, ax=ax)
    return figure


@compare
def test_classifier_marks():
    table = rows(3)[6:].assign(score=[0, 2.8, 3.4, 4, 7, 9], kind=list("aababb"))
    color = gp.LDA("kind", ["score"], validate=None)
    figure, axes = plt.subplots(3, figsize=(6, 3), gridspec_kw=WHOLE_FIGURE)
    for ax, function in zip(axes, (gp.stars, gp.faces, gp.thermometers), strict=True):
        without_text(function, table, [0, 1, 2], scale=(0, 1), color=color, key=False, ax=ax)
    return figure


@compare
def test_pies():
    return sheet(gp.Pie(), rows(5).clip(0), color=CLASSES)


@compare
def test_bars():
    return sheet(gp.Bar(scale=(-1, 1)), 2 * rows(6) - 1)


@compare
def test_lines():
    return sheet(gp.Line(scale=(0, 1)), rows(9), color=CLASSES)


@compare
def test_points():
    return sheet(gp.Point(), rows(3), color=CLASSES)
