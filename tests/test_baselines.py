"""Each glyph against a picture that was looked at. They hold no text, so the tolerance is zero."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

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
