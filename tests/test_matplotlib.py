"""Plots follow matplotlib's conventions: units, twins, setters, styles and saving."""

import io
import os
import stat
import threading
from concurrent.futures import ThreadPoolExecutor

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pypdf
import pytest
from looking import (
    THREE,
    assert_tidy,
    center_of,
    glyph_centers,
    glyph_radius,
    limits,
    pixels,
    points_of,
    text_named,
    with_column,
    words,
)
from matplotlib.backends.backend_pdf import PdfPages
from mpl_toolkits.axes_grid1 import make_axes_locatable
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer

import glyphplot as gp

TABLE = with_column([1, 5, 3])


@pytest.mark.parametrize(("count", "figsize"), [(28, None), (30, None), (13, (2.5, 2.5))])
def test_crowded_spiders_draw(count, figsize):
    table = load_breast_cancer(as_frame=True).data.iloc[:12, :count]
    table.columns = table.columns if count == 30 else [f"measurement_{i}" for i in range(count)]
    plot = gp.spider(table, figsize=figsize, key=False)
    assert any(str(table.columns[0])[:4] in text for text in words(plot))


def test_glyphs_over_bars_keep_the_bars_names():
    ax = plt.subplots()[1]
    ax.bar(["Tue", "Mon", "Fri"], [1, 2, 3])
    ax.set_ylabel("sales")
    plot = gp.stars(TABLE.assign(day=["Fri", "Mon", "Sun"]), x="day", y="a", ax=ax, key=False)
    assert plot.positions.x.tolist() == [2, 1, 3]
    assert [t.get_text() for t in ax.get_xticklabels()] == ["Tue", "Mon", "Fri", "Sun"]
    assert ax.get_ylabel() == "sales"


def test_panels_that_share_an_axis_share_its_levels():
    axes = plt.subplots(2, sharex=True)[1]
    plots = [
        gp.stars(TABLE.assign(kind=list(kinds)), x="kind", y="a", ax=ax, key=False, label=False)
        for ax, kinds in zip(axes, ("pqr", "qrs"), strict=True)
    ]
    assert [plot.positions.x.tolist() for plot in plots] == [[0, 1, 2], [1, 2, 3]]
    assert center_of(text_named(axes[1], "s")).real == pytest.approx(
        glyph_centers(plots[1])[2].real
    )


def test_glyphs_over_a_monthly_pandas_plot():
    months = pd.date_range("2020-01-01", periods=12, freq="MS")
    ax = pd.Series(range(12), months).plot()
    plot = gp.stars(TABLE.assign(month=months[[1, 5, 3]]), x="month", y="a", ax=ax, key=False)
    assert_allclose(plot.positions, ax.lines[0].get_xydata()[[1, 5, 3]])
    assert np.ptp(ax.get_xlim()) < 15


@pytest.mark.parametrize("own_axes", [False, True])
def test_a_twin_is_in_register(cars, own_axes):
    ax = plt.subplots(figsize=(9, 5))[1] if own_axes else None
    plot = cars.glyph.stars(THREE, x="disp", y="qsec", ax=ax)
    twin = plot.ax.twinx()
    pixels(plot)
    assert_allclose(twin.bbox, plot.ax.bbox)
    assert plot.ax.bbox.x1 < text_named(plot, "mpg").get_window_extent().x0


@pytest.mark.parametrize("own_axes", [False, True])
def test_a_cleared_axes_is_whole_again(cars, own_axes):
    plot = cars.glyph.stars(THREE, ax=plt.subplots(figsize=(9, 5))[1] if own_axes else None)
    pixels(plot)
    plot.ax.clear()
    pixels(plot)
    assert_allclose(plot.ax.get_position(), plt.subplots()[1].get_position())


def test_a_divider_takes_its_room_from_the_axes(cars):
    plot = cars.glyph.stars(THREE, x="disp", y="qsec", label=False)
    side = make_axes_locatable(plot.ax).append_axes("right", "10%", pad=0.1)
    side.set(xticks=[], yticks=[])
    assert_tidy(plot)
    assert plot.ax.bbox.x1 < side.bbox.x0 < text_named(plot, "mpg").get_window_extent().x0


def test_a_suptitle_is_above_the_glyphs(cars):
    plot = cars.glyph.faces(THREE, title="1974")
    title = plot.figure.suptitle("Cars")
    assert_tidy(plot)
    assert title.get_window_extent().y0 > plot.ax.title.get_window_extent().y1


@pytest.mark.parametrize(
    "column", [list("uvw"), pd.date_range("2024-01-01", periods=3, tz="Asia/Tokyo")]
)
def test_an_artists_limits_fit_its_offsets(column):
    ax = plt.subplots()[1]
    artist = gp.Star().artist(TABLE, offsets=pd.DataFrame({"x": column, "y": [100, 101, 102]}))
    ax.add_collection(artist)
    pixels(ax)
    assert max(np.ptp(ax.get_xlim()), np.ptp(ax.get_ylim())) < 3


def test_transform_places_the_centres():
    ax = plt.subplots()[1]
    artist = gp.Star().artist(
        TABLE[:1], offsets=[(0.25, 0.75)], color="red", transform=ax.transAxes
    )
    ax.add_collection(artist)
    ax.set(xlim=(5, 9), ylim=(5, 9))
    assert abs(points_of(ax, "red").mean() - ax.transAxes.transform((0.25, 0.75)) @ [1, 1j]) < 15


SETTINGS = {
    "linestyle": ":", "linewidth": 3, "edgecolor": "red", "facecolor": "none", "hatch": "//",
    "antialiased": False, "color": "green", "alpha": 0.3, "sketch_params": 4,
}  # fmt: skip


@pytest.mark.parametrize("name", SETTINGS)
def test_no_setter_silently_does_nothing(draw, name):
    plot = draw(TABLE, key=False, legend=False, label=False)
    before = pixels(plot)
    plot.artist.set(**{name: SETTINGS[name]})
    has_nothing_to_change = draw is gp.lines and name in ("facecolor", "hatch")
    changed = (np.abs(pixels(plot) - before).max(axis=2) > 20).sum()
    assert changed == 0 if has_nothing_to_change else changed > 40


def test_a_spiders_lines_have_the_widths_that_are_set():
    plot = gp.spider([[1] * 4, [0.4] * 4], scale=(0, 1), fill=False, color=["red", "blue"])
    plot.artist.set_linewidth([2, 6])
    sides = 4 * 2**0.5 * glyph_radius(plot) * np.array([1, 0.15 + 0.85 * 0.4])
    widths = [len(points_of(plot, color)) for color in ("red", "blue")] / sides * 72 / 100
    assert_allclose(widths, [2, 6], atol=0.7)


def test_hollow_glyphs_keep_their_outlines(draw_apart):
    options = {"key": False, "label": False, "figsize": (3, 3), **limits(draw_apart, 0, 1)}
    plot = draw_apart([[0.9, 0.9, 0.9]], [0, 1, 2], **options)
    plot.artist.set(facecolor="none", edgecolor="red")
    inside = glyph_centers(plot)[0] + (0.15 - 0.11j) * glyph_radius(plot) * 1.2
    assert pixels(plot)[::-1][int(inside.imag), int(inside.real)].min() > 245
    assert len(points_of(plot, "red")) > 300


def test_each_glyph_links_to_its_url():
    plot = gp.stars(TABLE, key=False)
    plot.artist.set_urls(["#one", None, "#three"])
    plot.save(file := io.StringIO(), format="svg")
    assert all(f'href="#{name}"' in file.getvalue() for name in ("one", "three"))


@pytest.mark.parametrize("value", [np.nan, 5])
def test_marks_on_one_spoke_show_in_their_rows_colours(value):
    table = pd.DataFrame([[value, 0.1, 0.1, 0.1]] * 2)
    plot = gp.spider(table, scale=(0, 1), color=["red", "blue"], fill=False, key=False)
    for color in ("red", "blue"):
        ink = (points_of(plot, color) - glyph_centers(plot)[0]) / glyph_radius(plot)
        assert ((ink.real > 0.85) & (ink.real < 0.93)).sum() >= 12


def test_a_shared_scale_has_its_labels_on_the_rings():
    plot = gp.spider(pd.DataFrame([[1] * 4], columns=list("abcd")), scale=(1, 5), color="red")
    center, radius = glyph_centers(plot)[0], glyph_radius(plot)
    ink = (points_of(plot) - center) / radius
    rings = np.abs(ink[np.abs(np.angle(ink, deg=True) + 135) < 2])
    for text in "2345":
        label = abs(center_of(text_named(plot, text)) - center) / radius
        assert np.abs(rings - label).min() < 0.04


def test_a_spoke_says_that_it_is_ranked_or_reversed():
    plot = gp.spider(TABLE, [gp.Scale("a", "rank"), gp.Scale("b", reverse=True), "c"])
    for name, cue in (("a", "rank"), ("b", "reversed")):
        assert abs(center_of(text_named(plot, name)) - center_of(text_named(plot, cue))) < 30


def test_a_plot_keeps_the_style_that_it_was_made_in(cars):
    with plt.style.context("dark_background"):
        plot = cars.glyph.stars(THREE, per_page=16)
    plot.save(file := io.BytesIO(), format="pdf")
    starts = [page.get_contents().get_data()[:60] for page in pypdf.PdfReader(file).pages]
    assert starts[0] == starts[1]
    assert b"1 g" not in starts[1]


def test_saving_writes_in_the_ordinary_way(cars, tmp_path):
    plot = cars[:3].glyph.stars()
    first, second, pipe = (tmp_path / name for name in ("a.svg", "b.svg", "pipe.svg"))
    first.write_text("old")
    os.link(first, second)
    plot.save(first)
    assert "<svg" in second.read_text("utf-8")
    os.mkfifo(pipe)
    received = []
    reader = threading.Thread(target=lambda: received.append(pipe.read_text("utf-8")), daemon=True)
    reader.start()
    plot.save(pipe)
    reader.join(20)
    assert "<svg" in received[0]
    assert stat.S_ISFIFO(pipe.stat().st_mode)


def test_saving_into_pdf_pages_and_text_buffers(cars):
    with PdfPages(file := io.BytesIO()) as pdf:
        cars.glyph.stars(per_page=16).save(pdf)
        cars.glyph.faces().save(pdf)
    assert len(pypdf.PdfReader(file).pages) == 3
    cars.glyph.stars().save(text := io.StringIO(), format="html")
    assert text.getvalue().startswith("<!DOCTYPE html>")


def test_saving_from_threads_leaves_rcparams_alone(cars):
    before = dict(mpl.rcParams)
    plots = [cars[:4].glyph.stars() for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda plot: plot.save(io.BytesIO(), format="svg"), plots))
    assert dict(mpl.rcParams) == before
