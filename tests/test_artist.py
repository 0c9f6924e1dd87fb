"""GlyphCollection does what the result of scatter does."""

import io
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import seaborn
from looking import (
    THREE,
    assert_tidy,
    ink_box,
    pixels,
    scale_for_each_column,
    unnumbered,
    with_column,
    words,
)
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.backend_bases import MouseEvent
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from numpy.testing import assert_allclose
from PIL import Image

import glyphplot as gp

TABLE = with_column([1, 5, 3])
CORNERS = [(1, 1), (100, 1000), (10, 30)]


@pytest.fixture(
    params=[
        gp.Star,
        gp.Spider,
        gp.Segment,
        gp.Thermometer,
        gp.Face,
        gp.Pie,
        gp.Bar,
        gp.Line,
        gp.Point,
    ]
)
def glyph(request):
    return request.param()


def shown(artist, figsize=(3, 3), **figure_options):
    figure = Figure(figsize, **figure_options)
    ax = figure.add_subplot()
    ax.add_collection(artist)
    ax.set_axis_off()
    return figure, ax


def click(ax, x, y):
    return MouseEvent("button_press_event", ax.figure.canvas, x, y, 1)


@pytest.mark.parametrize("layout", [None, "tight", "constrained"])
@pytest.mark.parametrize("setup", [{}, {"xscale": "log", "yscale": "log"}, {"aspect": 0.05}])
def test_autoscaling_cuts_no_glyph_off(glyph, layout, setup):
    artist = glyph.artist(TABLE, offsets=CORNERS, size=40)
    figure, ax = shown(artist, (4, 4), layout=layout)
    ax.set(**setup)
    ax.invert_yaxis()
    pixels(figure)
    clipped = pixels(figure)
    artist.set(clip_on=False, in_layout=False)
    assert np.abs(clipped - pixels(figure)).max() <= 1
    assert ax.yaxis_inverted()


def test_later_data_leaves_room_too_but_set_limits_are_kept():
    artist = gp.Star().artist(TABLE, offsets=CORNERS, size=50)
    figure, ax = shown(artist)
    ax.plot([5000], [5000])
    pixels(figure)
    assert ax.bbox.contains(*artist.get_window_extent().min)
    ax.set_xlim(1, 100)
    pixels(figure)
    assert ax.get_xlim() == (1, 100)


@pytest.mark.parametrize("dpi", [72, 300])
@pytest.mark.parametrize("figsize", [(2, 2), (6, 1.5)])
def test_size_is_in_points_at_any_dpi_and_aspect(dpi, figsize):
    figure, _ = shown(gp.Star().artist(TABLE[:1], offsets=[(0, 0)], size=36), figsize, dpi=dpi)
    left, bottom, right, top = ink_box(figure)
    assert_allclose([right - left, top - bottom], dpi / 2, atol=dpi / 100 + 2)


def test_inverted_axes_do_not_flip_glyphs(glyph):
    figure, ax = shown(glyph.artist(TABLE[:1], offsets=[(0, 0)], size=60))
    ax.set(xlim=(-1, 1), ylim=(-1, 1))
    upright = pixels(figure)
    ax.set(xlim=(1, -1), ylim=(1, -1))
    assert np.abs(upright - pixels(figure)).max() <= 2


def test_offsets_by_name(cars):
    artist = gp.Star(THREE).artist(cars, offsets=["disp", "qsec"])
    assert_allclose(artist.get_offsets(), cars[["disp", "qsec"]])
    with pytest.raises(gp.GlyphError, match="an x and a y"):
        gp.Star(THREE).artist(cars, offsets=5)


def test_named_offsets_give_spiders_no_web_each(cars):
    by_name, by_table = (
        pixels(shown(gp.Spider(THREE).artist(cars, offsets=offsets, size=20))[0])
        for offsets in (["disp", "qsec"], cars[["disp", "qsec"]])
    )
    assert (by_name == by_table).all()


def test_dates_and_categories_as_offsets():
    places = pd.DataFrame(
        {"day": pd.to_datetime(["1970-01-02", "1970-01-05", "1970-01-09"]), "kind": list("uvu")}
    )
    artist = gp.Star().artist(TABLE, offsets=places)
    figure, ax = shown(artist)
    ax.set_axis_on()
    assert {"u", "v", "1970-01-05"} <= set(words(figure))
    assert artist.get_offsets().tolist() == [[1, 0], [4, 1], [8, 0]]


def test_a_tight_box_holds_unclipped_glyphs():
    figure, ax = shown(gp.Star().artist(TABLE[:1], offsets=[(3, 0.5)], size=72, clip_on=False))
    ax.set(xlim=(0, 1), ylim=(0, 1))
    figure.savefig(file := io.BytesIO(), bbox_inches="tight")
    image = np.array(Image.open(file).convert("L"))
    assert np.ptp(np.nonzero(image < 240)[1]) == pytest.approx(100, abs=3)


def test_a_tight_box_holds_a_whole_plot(draw, cars):
    plot = draw(cars, THREE, color="qsec")
    plot.save(file := io.BytesIO(), bbox_inches="tight", dpi=100)
    rows, columns = np.nonzero(np.array(Image.open(file).convert("RGB")).min(axis=2) < 247)
    left, bottom, right, top = ink_box(plot)
    assert_allclose([np.ptp(columns), np.ptp(rows)], [right - left, top - bottom], atol=4)


def test_the_legend_entry_is_the_glyph(glyph):
    figure, ax = shown(glyph.artist(TABLE, offsets=CORNERS, color="red", label="cars"))
    [handle] = ax.legend().legend_handles
    assert type(handle.shape) is type(glyph)
    drawn = pixels(figure)
    handle.set_visible(False)
    assert (drawn != pixels(figure)).any(axis=2).sum() > 40


def test_a_colorbar_and_its_limits():
    artist = gp.Star().artist(
        TABLE, offsets=CORNERS, color=np.array([0.5, 1.5, 2.5]), palette="gray"
    )
    figure, ax = shown(artist)
    assert figure.colorbar(artist, ax=ax).ax.get_ylim() == (0.5, 2.5)
    artist.set_clim(0.5, 4.5)
    assert_allclose(artist.glyph_colors()[:, 0], [0, 0.25, 0.5], atol=0.01)


def test_alpha_visibility_clipping_and_removal(glyph):
    artist = glyph.artist(TABLE, offsets=CORNERS, size=40)
    figure, ax = shown(artist)
    solid = 255 - pixels(figure)
    artist.set_alpha(0.3)
    faded = 255 - pixels(figure)
    assert 0.15 < faded.sum() / solid.sum() < 0.6
    artist.set_clip_path(Circle((0.9, 0.9), 0.2, transform=ax.transAxes))
    assert ink_box(figure)[0] > 190
    artist.set_visible(False)
    assert pixels(figure).min() == 255
    artist.set_visible(True)
    artist.remove()
    assert pixels(figure).min() == 255


def test_zorder():
    figure, ax = shown(artist := gp.Face().artist(TABLE, offsets=CORNERS))
    ax.axvspan(-1000, 1000, color="white", zorder=2.5)
    ax.set_xlim(-50, 150)
    assert pixels(figure).min() == 255
    artist.set_zorder(3)
    assert pixels(figure).min() < 100


def test_rasterizing(glyph):
    figure, _ = shown(glyph.artist(TABLE, offsets=CORNERS, rasterized=True))
    figure.savefig(file := io.StringIO(), format="svg")
    assert file.getvalue().count("<image") == 1


def test_overlapping_glyphs_are_painted_whole_in_row_order():
    def picture(table):
        artist = gp.Face(scale=(0, 1)).artist(table, offsets=np.zeros((len(table), 2)), size=100)
        return pixels(shown(artist)[0])[120:190, 125:180]

    assert (picture([[0.1, 0.5, 1], [1, 0.5, 0.1]]) == picture([[1.0, 0.5, 0.1]])).all()


def test_contains_and_pick_give_row_positions(cars):
    plot = cars.glyph.faces(sort="mpg")
    picked = []
    plot.artist.set_picker(True)
    plot.figure.canvas.mpl_connect("pick_event", lambda event: picked.extend(event.ind))
    pixels(plot)
    for place in plot.ax.transData.transform(plot.positions):
        plot.figure.canvas.callbacks.process("button_press_event", click(plot.ax, *place))
    assert picked == list(range(32))
    assert not plot.artist.contains(click(plot.ax, 1, 1))[0]


def test_a_spider_is_picked_on_its_lines():
    plot = gp.spider(TABLE, key=False)
    pixels(plot)
    x, y = plot.ax.transData.transform((0, 0))
    radius = plot.artist.get_size() / 2 * 100 / 72
    assert plot.artist.contains(click(plot.ax, x + radius, y))[1]["ind"].tolist() == [1]
    assert not plot.artist.contains(click(plot.ax, x - radius, y))[0]


def test_set_data_keeps_the_scales_and_follows_columns(glyph):
    table = TABLE.assign(x=[0, 1, 2], y=[0, 1, 0], kind=list("uvu"))
    glyph = type(glyph)(list("abc"))
    artist = glyph.artist(table, offsets=table[["x", "y"]], color="kind", palette=["red", "blue"])
    shown(artist)
    artist.set_data(table[:2].assign(a=[2, 9], x=[5, 6], kind="v"))
    # A line's columns share the range from 0.5 to 5, and a pie's rows sum to 5 and 12.
    expected = {gp.Line: [1 / 3, 1], gp.Pie: [0.4, 0.75]}.get(type(glyph), [0.25, 1])
    if not isinstance(glyph, gp.Point):
        assert_allclose(artist.data.values[:, 0], expected)
    assert artist.get_offsets().tolist() == [[5, 0], [6, 1]]
    assert artist.glyph_colors().tolist() == [[0, 0, 1, 1]] * 2


@scale_for_each_column
def test_set_data_keeps_rows_with_their_labels(draw, cars):
    plot = draw(cars, THREE, rows=["Valiant", "Fiat 128"])
    before = plot.values
    plot.artist.set_data(cars[::-1].assign(hp=52))
    assert plot.values.iloc[:, 0].equals(before.iloc[:, 0])
    assert plot.values.iloc[:, 1].tolist() == [0, 0]
    with pytest.raises(gp.GlyphError, match="5 rows"):
        plot.artist.set_data(cars[:5])


def test_set_data_keeps_literal_colours_with_their_rows():
    plot = gp.stars(TABLE, color=["red", "lime", "blue"])
    before = plot.colors
    plot.artist.set_data(TABLE.iloc[[1, 2, 0]])
    assert plot.colors.equals(before)


def test_set_data_never_keeps_stale_predictions(iris):
    plot = iris.glyph.stars(color=gp.LDA("Species"))
    with pytest.raises(gp.GlyphError, match="does not classify"):
        plot.artist.set_data(iris)
    setosa = plot.colors[0]
    plot.artist.set_data(iris, color=pd.Series("setosa", iris.index))
    assert set(plot.colors) == {setosa}


def test_animation(tmp_path):
    figure, _ = shown(artist := gp.Face().artist(TABLE))
    animation = FuncAnimation(figure, lambda i: artist.set_data(TABLE.assign(a=1 + 2 * i)), 3)
    animation.save(tmp_path / "faces.gif", PillowWriter())
    assert Image.open(tmp_path / "faces.gif").n_frames == 3


@pytest.mark.parametrize("options", [{"color": "qsec"}, {"color": gp.LDA("cyl"), "group": "am"}])
def test_pickling(draw, cars, options):
    plot = draw(cars, THREE, **options)
    drawn = pixels(plot)
    assert (pixels(pickle.loads(pickle.dumps(plot.figure))) == drawn).all()


def test_pickling_regions(iris):
    plot = iris.glyph.stars(color=gp.LDA("Species"), layout="discriminant")
    assert (pixels(pickle.loads(pickle.dumps(plot.figure))) == pixels(plot)).all()


def test_a_bare_figure_needs_no_pyplot(draw, cars):
    plot = draw(cars, THREE, ax=Figure((8, 6)).subplots())
    assert ("Valiant" if draw is gp.points else "mpg") in unnumbered(words(plot))
    assert not plt.get_fignums()


def test_dark_styles_get_light_ink():
    with plt.style.context("dark_background"):
        plot = gp.stars([[np.nan] * 3], key=False, label=False, color="black")
        assert np.median(pixels(plot)) == 0
        assert pixels(plot).max() > 100
        assert pixels(gp.stars([[1, 2, 3]], color="black")).max() > 240


@pytest.mark.parametrize("context", ["paper", "talk"])
def test_seaborn_themes(draw, cars, context):
    with seaborn.axes_style("darkgrid"), seaborn.plotting_context(context):
        assert_tidy(draw(cars, THREE, color="cyl", title="Cars"))
        if draw is not gp.spider:
            assert_tidy(draw(cars, THREE, color="qsec", layout="pca"))
