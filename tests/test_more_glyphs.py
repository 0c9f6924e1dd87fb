"""Pies, bars, lines and points, scale="row", and size from a column."""

import numpy as np
import pandas as pd
import pytest
from looking import (
    THREE,
    assert_tidy,
    glyph_centers,
    glyph_radius,
    pixels,
    points_of,
    text_named,
    tooltip_at,
    words,
)
from matplotlib.patches import Circle
from numpy.testing import assert_allclose

import glyphplot as gp

BARE = {"key": False, "label": False, "legend": False, "figsize": (4, 4)}
RGB = ["red", "lime", "blue"]


def ink(plot, color, row=0):
    """The pixels of a colour, in radii from a glyph's centre."""
    return (points_of(plot, color) - glyph_centers(plot)[row]) / glyph_radius(plot)


def test_wedges_run_clockwise_from_the_top_by_their_shares():
    plot = gp.pies([[1, 2, 5]], colors=RGB, **BARE)
    assert_allclose(plot.values, [[1 / 8, 2 / 8, 5 / 8]])
    for color, (start, end) in zip(RGB, [(0, 45), (45, 135), (135, 360)], strict=True):
        points = ink(plot, color)
        turns = (90 - np.angle(points[np.abs(points) > 0.5], deg=True)) % 360
        assert_allclose([turns.min(), turns.max()], [start, end], atol=1.5)


def test_a_zero_share_draws_nothing():
    assert not len(points_of(gp.pies([[1, 0, 5]], colors=RGB, **BARE), "lime"))


def test_a_table_with_one_amount_makes_no_pies_unless_it_is_named(cars):
    with pytest.raises(gp.GlyphError, match="Only 'mpg' can be drawn"):
        cars[["mpg"]].glyph.pies()
    assert (cars.glyph.pies(["mpg"], size="hp").values == 1).all(axis=None)


def test_a_negative_share_names_its_row():
    with pytest.raises(gp.GlyphError, match="'b' has -2 in row 'Oslo'"):
        gp.pies(pd.DataFrame({"a": [1, 1], "b": [1, -2]}, ["Rome", "Oslo"]))


@pytest.mark.parametrize("seed", range(5))
def test_shares_and_row_scales_are_arithmetic(seed):
    table = pd.DataFrame(np.random.default_rng(seed).lognormal(0, 3, (20, 6)))
    assert_allclose(gp.pies(table).values, table.div(table.sum(axis=1), axis=0))
    above = table.sub(table.min(axis=1), axis=0)
    assert_allclose(gp.lines(table, scale="row").values, above.div(above.max(axis=1), axis=0))


def test_bars_on_a_shared_scale_start_at_zero_and_may_point_down():
    plot = gp.bars([[4, -2, 1]], scale="shared", colors=RGB, **BARE)
    tall, down, short = (ink(plot, color) for color in RGB)
    assert tall.real.max() < down.real.min() < down.real.max() < short.real.min()
    zero = tall.imag.min()
    assert_allclose([down.imag.max(), short.imag.min()], zero, atol=0.03)
    heights = np.array([tall.imag.max(), down.imag.min(), short.imag.max()]) - zero
    assert_allclose(4 * heights / heights[0], [4, -2, 1], atol=0.08)


def test_positive_bars_on_a_shared_scale_are_in_proportion():
    assert_allclose(gp.bars([[10, 8], [9, 5]], scale="shared").values, [[1, 0.8], [0.9, 0.5]])


def test_a_line_runs_left_to_right_and_a_gap_is_a_gap():
    line = ink(gp.lines([[0, 1, np.nan, 3, 4]], color="red", **BARE), "red")
    assert np.corrcoef(line.real, line.imag)[0, 1] > 0.99
    assert np.abs(line.real).min() == pytest.approx(0.46, abs=0.04)


def test_a_long_series_has_one_key_with_real_values():
    months = pd.period_range("2020-01", periods=36, freq="M").astype(str)
    plot = gp.lines(pd.DataFrame(np.arange(360).reshape(10, 36) / 359 * 40, columns=months))
    assert len(plot.ax.findobj(gp.GlyphCollection)) == 2
    low, high = (text_named(plot, f"{n} \u2013").get_window_extent().y0 for n in (20, 40))
    assert low < high
    assert "36 columns, 2020-01 to 2022-12." in words(plot)


@pytest.mark.parametrize("function", [gp.pies, gp.bars, gp.lines, gp.points])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"color": "cyl", "group": "am"},
        {"color": gp.LDA("cyl"), "layout": "discriminant"},
        {"by": "cyl", "size": "count"},
        {"by": ["cyl", "am"]},
        {"x": "disp", "y": "qsec", "by": gp.Bins(5)},
        {"layout": "pca", "dodge": True, "size": "disp"},
        {"layout": "similar", "figsize": (7, None)},
    ],
    ids=lambda options: "+".join(options),
)
def test_each_takes_colours_layouts_summaries_and_the_page(function, options, cars):
    if options.get("layout") != "discriminant":
        cars.iloc[2, 0] = np.nan
    plot = function(cars, THREE, **options)
    assert_tidy(plot)
    assert len(plot.positions) == 32
    assert "mpg" in plot.interactive().page


@pytest.mark.parametrize("function", [gp.pies, gp.stars, gp.faces, gp.points])
def test_area_follows_a_column(function):
    table = pd.DataFrame({"a": 1, "b": 1, "c": 1, "n": [400, 100], "x": [0, 1], "y": 0})
    scale = {} if function in (gp.pies, gp.points) else {"scale": (0, 1)}
    plot = function(table, ["a", "b", "c"], x="x", y="y", size="n", **scale, **BARE)
    plot.ax.set_axis_off()
    centers, points = glyph_centers(plot), points_of(plot)
    large, small = (np.ptp(points[np.abs(points - c) < 100].imag) for c in centers)
    assert large / small == pytest.approx(2, rel=0.07)
    offset = 0.7j * glyph_radius(plot)
    assert "n: 400" in tooltip_at(plot, centers[0] + offset)
    assert not tooltip_at(plot, centers[1] + offset)


def test_the_size_legends_circles_are_as_large_as_glyphs_of_their_values(cars):
    plot = cars.glyph.pies(THREE, x="wt", y="qsec", size="disp")
    texts = words(plot)
    circles = plot.ax.findobj(Circle)
    assert len(circles) > 1
    for circle in circles:
        value = cars.disp.max() * (circle.get_window_extent().height / 2 / glyph_radius(plot)) ** 2
        assert f"{value:.0f}" in texts


def test_the_size_legend_gives_the_largest_value_where_its_circles_stop_short(cars):
    plot = cars.head(6).glyph.pies(THREE, size="disp", figsize=(9, 7))
    assert "Largest: 360" in words(plot)
    assert_tidy(plot)
    plot.artist.set_data(cars.head(6).assign(disp=cars.disp / 2))
    assert "Largest: 180" in words(plot)


def test_the_largest_count_follows_the_bins(cars):
    plot = cars.glyph.stars(THREE, x="disp", y="qsec", by=gp.Bins(2), size="count")
    for right in (500, 200):
        plot.ax.set_xlim(50, right)
        assert f"Largest: {plot.positions.value_counts().max()}" in words(plot)


def test_the_numbered_key_for_bars_marks_both_ends():
    table = pd.DataFrame(np.random.default_rng(0).random((30, 25)))
    plot = table.glyph.bars(colors=["blue"] * 25, key="right")
    low, high = (text_named(plot, f"{end} \u2013").get_window_extent() for end in ("min", "max"))
    blue = points_of(plot, "blue")
    bar = blue[blue.real > high.x1]
    assert high.y0 < bar.imag.max() < high.y1
    assert low.y0 - 7 < bar.imag.min() < low.y1


def test_the_foot_of_a_reversed_bar_is_not_called_its_minimum():
    table = pd.DataFrame(np.random.default_rng(0).random((30, 25)))
    texts = words(table.glyph.bars([gp.Scale(0, reverse=True), *range(1, 25)]))
    assert {"from \u2013", "to \u2013"} <= set(texts)


@pytest.mark.parametrize(
    ("options", "count"), [({}, 3), ({"color": "am"}, 1), ({"color": "am", "colors": RGB}, 3)]
)
def test_the_keys_bars_differ_in_colour_only_if_the_glyphs_do(cars, options, count):
    plot = cars.glyph.bars(THREE, key="right", **options)
    last = text_named(plot, "wt").get_window_extent()
    line = pixels(plot)[::-1][int(last.y0) - 20, int(plot.ax.bbox.x1) :]
    colors, widths = np.unique(line[np.ptp(line, axis=1) > 40], axis=0, return_counts=True)
    assert len(colors[widths > 8]) == count


def test_dodging_follows_the_sizes(cars):
    plot = cars.glyph.pies(THREE, x="cyl", y="am", size="disp", dodge=True, label=False)
    centers = glyph_centers(plot)
    radii = glyph_radius(plot) * np.sqrt(cars.disp / cars.disp.max()).to_numpy()
    room = np.abs(centers[:, None] - centers) / (radii[:, None] + radii) + 9 * np.eye(32)
    assert 0.95 < room.min() < 1.3


def test_a_size_that_no_area_can_show_is_refused_and_a_gap_is_counted(cars):
    with pytest.raises(gp.GlyphError, match="-1 in row 'Mazda RX4'"):
        cars.assign(n=np.arange(32) - 1).glyph.stars(THREE, size="n")
    with pytest.warns(gp.GlyphWarning, match="Valiant"):
        plot = cars.assign(n=cars.disp.mask(cars.cyl == 6)).glyph.stars(THREE, size="n")
    assert "7 rows not drawn (no n)" in " ".join(words(plot))


def test_a_crowd_of_tiny_points_is_solid_at_its_heart():
    cloud = pd.DataFrame(np.random.default_rng(0).normal(size=(30_000, 2)))
    plot = gp.points(cloud, x=0, y=1, color="black", **BARE)
    image = pixels(plot)[::-1]
    x, y = plot.ax.transData.transform((0, 0)).astype(int)
    assert image[y - 8 : y + 8, x - 8 : x + 8].mean() < 25


def test_a_lines_zero_is_drawn_where_zero_lies():
    plot = gp.lines([[-1, 3]], color="red", **BARE)
    line, grey = ink(plot, "red").imag, ink(plot, "#8a8b90")
    zero = grey[np.abs(grey.real - 0.5) < 0.2].imag
    assert_allclose((zero - line.min()) / np.ptp(line), 0.25, atol=0.03)
    assert len(zero)
