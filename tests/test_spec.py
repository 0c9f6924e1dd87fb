"""A spec is a value: it carries every scale to other plots, and none of them changes it."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from looking import THREE, pixels

import glyphplot as gp


def test_drawing_leaves_a_spec_as_it_was(cars):
    first = cars.glyph.stars(THREE, color="qsec")
    before = repr(first.spec)
    red = cars.glyph.stars(first.spec, color="qsec", palette="Reds")
    cars.glyph.stars(first.spec, color="gear", size="disp")
    assert repr(first.spec) == before
    assert not red.colors.equals(first.colors)
    assert cars.glyph.stars(first.spec, color="qsec").colors.equals(first.colors)
    assert cars.glyph.stars(red.spec, color="qsec").colors.equals(red.colors)


def test_panels_agree_on_classes_that_their_spec_lacks():
    table = pd.DataFrame({"a": [1, 5, 2, 4.5], "b": [3, 1, 4, 2.5], "kind": list("wxyz")})
    spec = gp.stars(table[:2], ["a", "b"], color="kind").spec
    left, right = (
        gp.stars(table.iloc[rows], spec, color="kind", ax=ax, key=False, legend=False).colors
        for rows, ax in zip(([0, 3], [2, 3]), plt.subplots(1, 2)[1], strict=True)
    )
    assert left[3] == right[3]
    assert len({left[0], left[3], right[2]}) == 3


def discs(table, features, **options):
    options = {"x": "x", "y": "y", "label": False, "key": False, "legend": False} | options
    return gp.pies(table, features, size="people", **options)


def ink(plot):
    """How many pixels the glyphs cover."""
    plot.ax.set(xlim=(-1, 3), ylim=(-1, 3))
    covered = pixels(plot.figure)
    plot.artist.set_visible(False)
    return np.count_nonzero((covered != pixels(plot.figure)).any(axis=-1))


TOWNS = pd.DataFrame({"a": [1, 2], "b": [2, 1], "x": [0, 2], "y": [0, 2], "people": [100, 400]})


def test_a_spec_carries_the_scale_for_size():
    spec = discs(TOWNS, ["a", "b"]).spec
    small, large = (discs(TOWNS[i : i + 1], spec, ax=plt.subplots()[1]) for i in (0, 1))
    assert 3.3 < ink(large) / ink(small) < 4.2


def test_one_key_puts_panels_on_one_scale_for_size():
    spec = gp.pies(TOWNS, ["a", "b"]).spec
    axes = plt.subplots(1, 3, figsize=(12, 4))[1]
    small, large = (discs(TOWNS[i : i + 1], spec, ax=axes[i]) for i in (0, 1))
    small.draw_key(axes[2])
    assert 3.3 < ink(large) / ink(small) < 4.2
