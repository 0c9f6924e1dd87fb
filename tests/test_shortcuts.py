"""Each shortcut gives the picture that drawing every glyph alone and in full gives."""

import numpy as np
import pandas as pd
import pytest
from looking import glyph_centers, limits, pixels, words
from matplotlib.patheffects import withStroke
from scipy.ndimage import binary_dilation, gaussian_filter

import glyphplot as gp
from glyphplot.algorithms.layers import layers
from glyphplot.drawing import collection
from glyphplot.drawing.text import labels
from glyphplot.glyphs.spider.collection import marked_glyphs


def table(rows):
    rng = np.random.default_rng(0)
    values = pd.DataFrame(rng.random((rows, 3))).mask(rng.random((rows, 3)) < 0.03)
    return values.assign(
        x=rng.normal(size=rows), y=rng.normal(size=rows), kind=rng.choice(list("abc"), rows)
    )


def difference(plot):
    fast = pixels(plot)
    plot.artist.shortcuts = False
    return np.abs(fast - pixels(plot)).max(axis=2)


@pytest.mark.parametrize("color", [None, "kind", "x", gp.LDA("kind")])
def test_batches_of_overlapping_glyphs(draw_apart, color):
    options = {"size": 24, "color": color, "key": False, **limits(draw_apart, 0.02, 0.98)}
    plot = draw_apart(table(500), [0, 1, 2], x="x", y="y", **options)
    assert difference(plot).max() <= 1


def test_batches_in_a_grid(draw_apart):
    assert difference(draw_apart(table(300), [0, 1, 2], color=gp.LDA("kind"), key=False)).max() <= 1


@pytest.mark.parametrize("place", [{}, {"x": "x", "y": "y"}])
def test_skipping_glyphs_outside_the_view(draw_apart, place):
    plot = draw_apart(table(400), [0, 1, 2], key=False, label=False, **place)
    plot.ax.set(xlim=(0.3, 2.2), ylim=(-2.3, 0.2))
    assert difference(plot).max() <= 1


def test_skipping_detail_smaller_than_a_pixel(draw_apart):
    changed = difference(
        draw_apart(table(2500), [0, 1, 2], by=False, key=False, label=False, figsize=(4, 4))
    )
    assert changed.mean() < 6
    assert changed.max() < 40


def thermometer_crowd(size=4, **options):
    """6,000 thermometers of 4 points that stand apart, and a few gaps."""
    y, x = np.divmod(np.arange(6000), 120)
    data = table(6000).assign(x=x, y=y)
    plot = gp.thermometers(
        data, x="x", y="y", by=False, size=size, key=False, legend=False, figsize=(6, 5), **options
    )
    plot.figure.set_dpi(200)
    return plot


@pytest.mark.parametrize(
    "options",
    [
        {"features": [0, 1, 2]},
        {"features": [0, 1, 2], "color": "yellow"},
        {"features": [0, 1, 2], "color": "kind", "reference": "median"},
        {"features": {"height": 1}},
    ],
    ids=str,
)
def test_a_crowd_of_thermometers_in_fills_looks_stroked(options, monkeypatch):
    plot = thermometer_crowd(**options)
    filled = 255.0 - pixels(plot)
    monkeypatch.setattr(collection, "_MOST_STROKED", 10_000)
    stroked = 255.0 - pixels(plot)
    assert filled.sum() == pytest.approx(stroked.sum(), rel=0.05)
    # A misplaced wall or level would be wrong by most of a pixel's range.
    assert np.abs(filled - stroked).max() < 64


def test_a_crowd_of_thermometers_takes_the_shortcut(monkeypatch):
    monkeypatch.setattr(gp.Thermometer, "_in_fills", lambda *_: [])
    plot = thermometer_crowd(features={"height": 1}, color="red")
    whole = table(6000)[1].notna().to_numpy()
    centers = glyph_centers(plot)[whole]
    assert (pixels(plot)[::-1][centers.imag.astype(int), centers.real.astype(int)] == 255).all()


@pytest.mark.parametrize(
    "look",
    [
        {"alpha": 0.5},
        {"edgecolor": "black"},
        {"linewidth": 0.3},
        {"linestyle": ":"},
        {"hatch": "//"},
        {"facecolor": "none"},
        {"antialiased": False},
        {"snap": True},
        {"path_effects": [withStroke(linewidth=1, foreground="black")]},
        {},
    ],
    ids=lambda look: next(iter(look), "sized"),
)
def test_a_crowd_of_thermometers_keeps_a_given_look(look, monkeypatch):
    plot = thermometer_crowd(features=[0, 1, 2], size=4 if look else "x")
    plot.artist.set(**look)
    usual = pixels(plot)
    monkeypatch.setattr(collection, "_MOST_STROKED", 10_000)
    assert np.array_equal(usual, pixels(plot))


def test_no_visible_row_is_dropped(draw_apart):
    # A zero is rightly no wedge and no bar.
    values = np.full((40_000, 3), 0.6 if draw_apart in (gp.pies, gp.bars) else 0)
    options = {"key": False, "label": False, "figsize": (8, 8), **limits(draw_apart, 0, 1)}
    plot = draw_apart(values, [0, 1, 2], by=False, **options)
    inked = binary_dilation(pixels(plot)[::-1].min(axis=2) < 254)
    x, y = plot.ax.transData.transform(plot.positions).astype(int).T
    assert inked[y, x].all()


def test_layers_keep_the_order_of_overlapping_glyphs():
    rng = np.random.default_rng(0)
    centres = (rng.normal(size=900) + 1j * rng.normal(size=900)) * 60
    found, gaps = layers(centres, 8, 12), centres[:, None] - centres
    earlier, later = np.nonzero(np.triu((np.abs(gaps.real) < 8) & (np.abs(gaps.imag) < 12), 1))
    assert (found[earlier] < found[later]).all()
    assert found.max() < 300


def test_batched_labels_look_like_text(monkeypatch):
    names = [f"Row {i} ü" if i % 2 else f"$x$ {i} wraps round" for i in range(100)]
    plot = gp.stars(table(100).set_axis(names), [0, 1, 2], key=False, color="none", ring=False)
    plot.figure.set_dpi(200)
    batched = 255.0 - pixels(plot)[:, :, 0]
    assert not plot.artist.get_children()
    monkeypatch.setattr(labels, "_MOST_TEXTS_RASTER", 1000)
    plain = 255.0 - pixels(plot)[:, :, 0]
    assert len(plot.artist.get_children()) == 100
    assert batched.sum() == pytest.approx(plain.sum(), rel=0.15)
    assert np.corrcoef(*(gaussian_filter(each, 3).ravel() for each in (batched, plain)))[0, 1] > 0.9


def test_density_lies_where_the_lines_do_and_shows_a_lone_outlier():
    values = np.random.default_rng(0).uniform(0.1, 0.4, (3000, 5))
    values[7] = 0.95

    def inked(**options):
        image = pixels(gp.spider(values, scale=(0, 1), color="red", key=False, **options))
        return image[:, :, 0] - image[:, :, 2] > 25

    dense, stroked = inked(), inked(density=False)
    assert (dense != stroked).any()
    assert binary_dilation(dense, iterations=2)[stroked].all()
    assert binary_dilation(stroked, iterations=2)[dense].mean() > 0.98


def test_density_marks_a_missing_value():
    values = np.full((1500, 4), 0.2)
    values[700, 0] = np.nan
    image = pixels(gp.spider(values, scale=(0, 1), color="red", key=False))
    far_right = image[:, int(0.8 * image.shape[1]) :]
    assert (far_right[:, :, 0] - far_right[:, :, 2] > 80).sum() > 20


@pytest.mark.parametrize(("gaps", "sampled"), [(300, False), (301, True)])
def test_density_says_when_it_marks_only_a_sample(gaps, sampled):
    values = np.random.default_rng(0).random((1500, 4))
    values[:gaps, 0] = np.nan
    plot = gp.spider(values)
    assert (
        any(f"{gaps} rows have marks, of which a sample" in text for text in words(plot)) == sampled
    )
    assert (len(marked_glyphs(plot.artist.data, np.arange(1500))[1]) < gaps) == sampled


def test_density_keeps_classes_apart():
    values = pd.DataFrame(np.random.default_rng(0).uniform(0, 0.1, (2000, 4)))
    values[:1990] += 0.8
    plot = gp.spider(
        values.assign(big=values[0] > 0.5),
        color="big",
        palette=["red", "blue"],
        legend=False,
        key=False,
        scale=(0, 1),
    )
    image = pixels(plot)
    lean = image[:, :, 0] - image[:, :, 2]
    distance = np.hypot(*(np.indices(lean.shape).T - np.array(lean.shape) / 2).T)
    assert distance[lean > 100].max() < distance[lean < -100].min()
