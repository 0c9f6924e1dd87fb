"""Values, labels, marks and keys are where they belong, among other things on a figure."""

import cartopy.crs as ccrs
import geopandas
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import shapely
from looking import (
    MEASUREMENTS,
    THREE,
    assert_tidy,
    center_of,
    drawn_texts,
    glyph_centers,
    glyph_radius,
    pixels,
    words,
)
from matplotlib.colors import to_rgb
from mpl_toolkits.axes_grid1 import make_axes_locatable
from numpy.testing import assert_allclose

import glyphplot as gp
from glyphplot.guides.sidebar import Sidebar

AT = {"x": "longitude", "y": "latitude"}
RATES = ["income", "murder", "frost"]


def distinct_values(rows, columns):
    """A synthetic table in which each value is a text of its own, near 1,234."""
    values = np.random.default_rng(0).permutation(rows * columns).reshape(rows, -1)
    return pd.DataFrame(1234.5 + values, columns=[f"c{i}" for i in range(columns)])


def printed_places(plot, table):
    """Each value's text, from its glyph's centre and in radii."""
    centers = {
        text.get_text(): center_of(text)
        for text in drawn_texts(plot)
        if text in plot.artist.get_children()
    }
    places = table.map(lambda value: centers[str(value)]).to_numpy()
    return (places - glyph_centers(plot)[:, None]) / glyph_radius(plot)


@pytest.mark.parametrize("columns", [3, 6, 11])
@pytest.mark.parametrize("function", [gp.bars, gp.lines])
@pytest.mark.parametrize("figsize", [None, (3.5, None)])
def test_a_series_values_are_whole_and_over_their_own_columns(function, columns, figsize):
    table = distinct_values(6, columns)
    plot = function(table, annotate=True, figsize=figsize)
    across = (
        np.linspace(-1, 1, columns)
        if function is gp.lines
        else (2 * np.arange(columns) + 1) / columns - 1
    )
    nearest = np.abs(printed_places(plot, table).real[:, :, None] - 0.92 * across).argmin(axis=2)
    assert (nearest == np.arange(columns)).all()
    for text in plot.artist.get_children():
        assert plot.ax.bbox.padded(1).contains(*text.get_window_extent().min)
        assert plot.ax.bbox.padded(1).contains(*text.get_window_extent().max)
    assert_tidy(plot)


@pytest.mark.parametrize("function", [gp.stars, gp.segments])
@pytest.mark.parametrize("rows", [2, 5])
def test_a_spokes_value_is_on_that_spoke_and_in_its_own_cell(function, rows):
    table = distinct_values(rows, 8)
    plot = function(table, annotate=True)
    places = printed_places(plot, table)
    assert np.abs(np.angle(places * np.exp(-2j * np.pi * np.arange(8) / 8))).max() < 0.1
    pixel = glyph_centers(plot)[:, None] + places * glyph_radius(plot)
    owners = np.abs(pixel[:, :, None] - glyph_centers(plot)).argmin(axis=2)
    assert (owners == np.arange(rows)[:, None]).all()


def test_the_values_of_a_small_glyph_follow_its_size():
    table = distinct_values(2, 3)
    plot = gp.bars(table.assign(n=[1, 4]), size="n", annotate=True)
    assert_allclose(printed_places(plot, table).real[:, 2], [0.92 / 3, 0.92 * 2 / 3], atol=0.03)


def test_a_wrong_dot_in_a_crowd_shows_both_its_colours():
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(rng.random((10_000, 2)), columns=["x", "y"]).assign(truth="u", guess="u")
    rows.loc[:299, "truth"] = "v"
    rows.loc[0, ["x", "y"]] = 1.2, 0.5
    palette = {"u": "#0000ff", "v": "#ff0000"}
    plot = gp.points(rows, x="x", y="y", color=gp.Predictions("truth", "guess"), palette=palette)
    image, center = pixels(plot)[::-1], glyph_centers(plot)[0]
    x, y = int(center.real), int(center.imag)
    for color in palette.values():
        gaps = np.abs(image[y - 6 : y + 7, x - 6 : x + 7] - 255 * np.array(to_rgb(color)))
        assert (gaps.max(axis=2) < 80).sum() >= 6
    assert image[y, x].tolist() == [255, 0, 0]


def test_dodging_pulls_no_glyph_into_the_view(states):
    ax = plt.subplots()[1]
    ax.set(xlim=(-125, -97), ylim=(30, 50))
    plot = states.glyph.stars(RATES, dodge=True, label="abbreviation", ax=ax, **AT)
    inside = states.longitude.between(-125, -97) & states.latitude.between(30, 50)
    assert plot.positions.x.between(-125, -97)[inside].all()
    assert_allclose(plot.positions[~inside], states.loc[~inside, list(AT.values())])
    assert set(words(plot)) & set(states.abbreviation) == set(states.abbreviation[inside])


def on_a_map(states):
    ax = plt.figure(figsize=(8, 5)).add_subplot(projection=ccrs.PlateCarree())
    return states.glyph.stars(RATES, label=True, ax=ax, transform=ccrs.PlateCarree(), **AT)


def test_only_the_glyphs_within_a_maps_extent_are_named(states):
    plot = on_a_map(states)
    plot.ax.set_extent([-110, -90, 30, 42])
    inside = states.longitude.between(-110, -90) & states.latitude.between(30, 42)
    assert set(words(plot)) & set(states.index) == set(states.index[inside])


def key_box(plot):
    pixels(plot)
    [sidebar] = plot.ax.findobj(Sidebar)
    return sidebar.get_window_extent()


def test_the_key_clears_the_labels_of_gridlines(states):
    plot = on_a_map(states)
    lines = plot.ax.gridlines(draw_labels=True)
    key = key_box(plot)
    labels = [each.get_window_extent() for each in lines.label_artists if each.get_visible()]
    assert max(box.x1 for box in labels) > plot.ax.bbox.x1
    assert not any(box.overlaps(key) for box in labels)


@pytest.mark.parametrize("own_figure", [True, False])
def test_the_key_clears_a_twins_ticks(cars, own_figure):
    ax = None if own_figure else plt.subplots(figsize=(9, 5))[1]
    plot = cars.glyph.stars(THREE, x="wt", y="qsec", ax=ax)
    twin = plot.ax.twinx()
    twin.set(ylim=(0, 9000), ylabel="price")
    assert not key_box(plot).overlaps(twin.yaxis.get_tightbbox())


@pytest.mark.parametrize(
    ("crs", "boxes"),
    [
        (4326, [(0, 40, 10, 50), (15, 45, 40, 60)]),
        (3832, [(3.0e6, -2e6, 3.7e6, -1.5e6), (1.5e6, -2.5e6, 2e6, -2e6)]),
    ],
)
def test_a_map_on_a_projection_is_whole_and_in_its_place(crs, boxes):
    land = geopandas.GeoDataFrame(
        {"a": [1, 2.5], "b": [2, 1.5]}, geometry=shapely.box(*np.transpose(boxes)), crs=crs
    )
    projection = ccrs.PlateCarree(180 if crs == 3832 else 0)
    plot = land.glyph.pies(layout="map", ax=plt.figure().add_subplot(projection=projection))
    pixels(plot)
    left, bottom, right, top = land.to_crs(projection).total_bounds
    margin = 0.1 * (right - left)
    assert left - margin < plot.ax.get_xlim()[0] <= left
    assert right <= plot.ax.get_xlim()[1] < right + margin
    assert plot.ax.get_ylim()[0] <= bottom
    assert plot.ax.get_ylim()[1] >= top


@pytest.mark.parametrize("stat", ["median", "mean"])
@pytest.mark.parametrize("projection", [ccrs.PlateCarree(), ccrs.Robinson()])
def test_a_group_across_the_date_line_is_drawn_there(projection, stat):
    rows = pd.DataFrame({"longitude": [177, 178, -178, -179], "latitude": 10, "a": 2.5, "g": "k"})
    ax = plt.figure().add_subplot(projection=projection)
    plot = gp.bars(rows, ["a"], by="g", stat=stat, ax=ax, transform=ccrs.PlateCarree(), **AT)
    place = ccrs.PlateCarree().transform_point(*plot.positions.iloc[0], projection)
    assert_allclose(place, [179.5, 10], atol=0.1)


def test_grids_in_axes_that_share_their_limits_are_whole(cars):
    axes = plt.subplots(1, 2, sharex=True, sharey=True, figsize=(12, 6))[1]
    plots = [
        part.glyph.stars(THREE, ax=ax)
        for ax, part in zip(axes, (cars[:20], cars[20:26]), strict=True)
    ]
    for plot in plots:
        assert all(plot.ax.bbox.contains(at.real, at.imag) for at in glyph_centers(plot))


@pytest.mark.parametrize("layout", [None, "constrained"])
@pytest.mark.parametrize("place", [0, 1])
def test_a_histogram_that_shares_x_lines_up(cars, layout, place):
    axes = plt.subplots(2, 1, sharex=True, figsize=(7, 6), layout=layout)[1]
    plot = cars.glyph.stars(THREE, x="wt", y="mpg", ax=axes[place], key="right")
    axes[1 - place].hist(cars.wt)
    key = key_box(plot)
    assert_allclose(axes[0].bbox.intervalx, axes[1].bbox.intervalx)
    assert key.x0 > axes[0].bbox.x1


@pytest.mark.parametrize("is_before", [True, False])
def test_a_divided_axes_lines_up_and_the_key_covers_nothing(cars, is_before):
    ax = plt.subplots(figsize=(8, 5))[1]
    top = is_before and make_axes_locatable(ax).append_axes("top", 1, pad=0.1, sharex=ax)
    plot = cars.glyph.stars(THREE, x="wt", y="mpg", ax=ax)
    top = top or make_axes_locatable(ax).append_axes("top", 1, pad=0.1, sharex=ax)
    key = key_box(plot)
    assert_allclose(top.bbox.intervalx, ax.bbox.intervalx)
    assert not key.overlaps(ax.bbox)
    assert not key.overlaps(top.bbox)


def test_the_key_of_bars_in_a_journal_column_takes_a_third_at_most(cars):
    plot = cars.glyph.bars(x="wt", y="mpg", figsize=(3.5, None))
    assert key_box(plot).y1 <= plot.figure.bbox.height / 3


@pytest.mark.parametrize("shape", [(1, 4), (2, 2)])
@pytest.mark.parametrize(
    "place", [{"layout": "discriminant"}, {"x": MEASUREMENTS[0], "y": MEASUREMENTS[1]}]
)
def test_four_panels_of_points_fit_a_slide(penguins, shape, place):
    for ax in plt.subplots(*shape, figsize=(13.3, 7.5))[1].flat:
        plot = gp.points(
            penguins.dropna(), MEASUREMENTS, color=gp.LDA("species"), ax=ax, fontsize=8, **place
        )
    assert min(text.get_fontsize() for text in drawn_texts(plot)) >= 8 - 1e-6
    assert not key_box(plot).overlaps(plot.ax.bbox)
