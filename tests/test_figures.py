"""Whole figures: tidy by default, and arranged as asked."""

import io
import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pypdf
import pytest
from looking import (
    MEASUREMENTS,
    THREE,
    assert_tidy,
    drawn_texts,
    ink_box,
    pixels,
    scale_for_each_column,
    shows_values,
    svg_words,
    with_column,
    words,
)
from matplotlib.transforms import Bbox
from numpy.testing import assert_allclose
from PIL import Image

import glyphplot as gp
from glyphplot.guides.sidebar import Sidebar

MAP = {"features": {"fill": "murder", "height": "income"}, "x": "longitude", "y": "latitude"}


@pytest.mark.parametrize("rows", [5, 32, 344])
def test_defaults_are_tidy_and_waste_no_margin(draw, rows, cars, penguins):
    table = penguins[MEASUREMENTS] if rows == 344 else cars[:rows]
    plot = draw(table.iloc[:, :3] if draw is gp.thermometers else table)
    assert_tidy(plot)
    margins = np.abs(np.array(ink_box(plot)) - plot.figure.bbox.extents)
    assert margins.min() >= 5
    assert margins.max() <= 62
    for key in plot.ax.findobj(Sidebar):
        boxes = [child.get_window_extent() for child in key.get_children()]
        assert not plot.ax.bbox.count_overlaps(boxes)


@pytest.mark.parametrize(
    "name", ["v{}", "How many hours a week do you spend on activity {} when you are at home?"]
)
@pytest.mark.parametrize(
    ("function", "count"),
    [
        (gp.faces, 3),
        (gp.faces, 20),
        *((f, n) for f in (gp.stars, gp.segments, gp.spider) for n in (3, 12, 64)),
    ],
)
def test_keys_stay_legible(function, count, name):
    table = pd.DataFrame(np.random.default_rng(0).random((9, count))).rename(
        columns=lambda i: name.format(i + 100)
    )
    plot = function(table)
    assert_tidy(plot)
    assert min(text.get_fontsize() for text in drawn_texts(plot)) >= 6.5
    shown = " ".join(words(plot))
    assert all(str(i + 100) in shown for i in range(count))


@pytest.mark.parametrize("figsize", [(12, 3), (3, 9), (6, 6)])
def test_glyphs_stay_round_and_fill_their_cells(figsize):
    plot = gp.stars([[1, 2, 3]], key=False, label=False, figsize=figsize)
    left, bottom, right, top = ink_box(plot)
    assert abs((right - left) - (top - bottom)) <= 2
    assert right - left > 0.8 * min(figsize) * 100


def test_glyphs_grow_on_zoom_and_labels_appear():
    plot = gp.stars(np.random.default_rng(0).random((4900, 3)), ncols=70, key=False, by=False)
    size = plot.artist.get_size()
    assert not words(plot)
    plot.ax.set(xlim=(-0.5, 6.5), ylim=(-6.5, 0.5))
    assert plot.artist.get_size() > 7 * size
    assert {"0", "6", "426"} <= set(words(plot))


def test_sort_directions_and_ties():
    table = with_column([1, np.nan, 1, 2])
    assert gp.stars(table, sort="a", ascending=False, ncols=4, key=False).positions.x.tolist() == [
        1,
        3,
        2,
        0,
    ]
    assert gp.stars(table, sort=["a", "c"], ncols=2, key=False).positions.to_numpy().tolist() == [
        [1, 0],
        [1, -1],
        [0, 0],
        [0, -1],
    ]


@pytest.mark.parametrize("layout", [None, "tight", "constrained"])
def test_everything_stays_in_the_room_of_a_given_axes(draw, cars, layout):
    figure, axes = plt.subplots(1, 2, figsize=(13, 5), layout=layout)
    plot = draw(cars, THREE, color="cyl", title="Cars", ax=axes[0])
    axes[1].set_axis_off()
    pixels(figure)
    room = axes[0].get_position(original=True).transformed(figure.transFigure)
    assert_tidy(plot, room)
    ink = Bbox.from_extents(*ink_box(figure))
    assert room.padded(2).contains(*ink.min)
    assert room.padded(2).contains(*ink.max)


def test_an_inset_keeps_its_place(cars):
    ax = plt.figure(figsize=(12, 8)).subplots()
    ax.set_axis_off()
    plot = cars.glyph.stars(THREE, ax=ax.inset_axes((0.4, 0.4, 0.6, 0.6)))
    assert_tidy(plot, Bbox([(0.4, 0.4), (1, 1)]).transformed(ax.transAxes))


def test_panels_share_a_key(cars):
    figure = plt.figure(figsize=(12, 4), layout="constrained")
    left, right = figure.subfigures(1, 2, width_ratios=[3, 1])
    spec = gp.stars(cars, THREE).spec
    for ax, (_, part) in zip(left.subplots(1, 2), cars.groupby("am"), strict=True):
        plot = gp.stars(part, spec, ax=ax, key=False)
    plot.draw_key(right.subplots())
    assert plot.figure is figure
    assert words(figure).count("10.4 to 33.9") == 1
    assert_tidy(plot)


def test_placement_on_labelled_axes(draw_apart, cars):
    plot = draw_apart(cars, THREE, x="disp", y="qsec", size=20)
    assert_allclose(plot.positions, cars[["disp", "qsec"]])
    assert (plot.ax.get_xlabel(), plot.ax.get_ylabel(), plot.artist.get_size()) == (
        "disp",
        "qsec",
        20,
    )
    assert_tidy(plot)


def test_dates_and_levels_as_positions():
    table = with_column(
        [1, 2, 3],
        day=pd.to_datetime(["1970-01-11", "1970-02-01", "1970-03-02"]),
        kind=["pear", "fig", "pear"],
    )
    plot = gp.stars(table, ["a"], x="day", y="kind")
    assert plot.positions.to_numpy().tolist() == [[10, 1], [31, 0], [60, 1]]
    assert {"Feb", "fig", "pear"} <= set(words(plot))
    assert_tidy(plot)


def test_the_default_size_suits_the_number_of_rows():
    sizes = [
        gp.stars(np.random.default_rng(0).random((n, 3)), layout="pca", by=False).artist.get_size()
        for n in (20, 500, 20_000)
    ]
    assert sizes[0] > 2 * sizes[1] > 6 * sizes[2]


def test_the_dodged_map_is_readable(states):
    plot = states.glyph.thermometers(**MAP, dodge=True)
    assert_tidy(plot)
    assert set(states.index) <= set(words(plot))
    labels = [text.get_window_extent() for text in plot.artist.get_children()]
    centres, reach = plot.ax.transData.transform(plot.positions), plot.artist.half_extents() - 1
    glyphs = [
        Bbox([centre - half, centre + half]) for centre, half in zip(centres, reach, strict=True)
    ]
    assert all(box.count_overlaps(labels + glyphs) == 1 for box in glyphs)
    moved = (plot.positions.to_numpy() != states[["longitude", "latitude"]].to_numpy()).any(axis=1)
    assert not moved[states.index.get_loc("Washington")]
    [leaders] = plot.ax.lines
    assert_allclose(leaders.get_xydata()[::3], states[["longitude", "latitude"]][moved])


def test_dodge_says_what_size_would_fit(cars):
    options = {"layout": "pca", "dodge": True, "figsize": (6, 4)}
    with pytest.raises(gp.GlyphError, match="would fit") as caught:
        cars.glyph.faces(THREE, size=90, **options)
    assert not plt.get_fignums()
    size = float(re.search(r"size=([\d.]+) would fit", str(caught.value))[1])
    plot = cars.glyph.faces(THREE, size=size, **options)
    for inches in ((6, 4), (5, 3)):
        plot.figure.set_size_inches(inches)
        pixels(plot)
        centres = plot.ax.transData.transform(plot.positions)
        gaps = np.abs(centres[:, None] - centres).max(axis=2)[np.triu_indices(32, 1)]
        assert gaps.min() >= plot.artist.get_size() * 100 / 72


@pytest.mark.parametrize("within", [{"sort": "mpg"}, {"layout": "similar"}])
def test_groups_are_blocks_with_counts(draw_apart, cars, within):
    plot = draw_apart(cars, THREE, group="cyl", **within)
    assert {"cyl = 4 (11)", "cyl = 6 (7)", "cyl = 8 (14)"} <= set(words(plot))
    heights = plot.positions.y.groupby(cars.cyl)
    assert (heights.min().to_numpy()[:-1] - heights.max().to_numpy()[1:] > 1).all()
    if "sort" in within:
        read = cars.join(plot.positions).sort_values(["y", "x"], ascending=[False, True])
        assert read.groupby("cyl").mpg.is_monotonic_increasing.all()
    assert_tidy(plot)


def test_one_web_for_each_predicted_class(iris):
    plot = iris.glyph.spider(group=gp.LDA("Species"))
    assert plot.positions.groupby(plot.classification.predicted).nunique().eq(1).all(axis=None)
    assert len(plot.positions.drop_duplicates()) == 3
    assert {"Predicted setosa (50)", "Predicted versicolor (49)"} <= set(words(plot))
    assert_tidy(plot)


def test_pages_share_scales_colours_and_size(draw, cars):
    whole = draw(cars, THREE, color="cyl")
    pages = [draw(cars, THREE, color="cyl", per_page=12, page=number) for number in (1, 2, 3)]
    assert pd.concat(page.values for page in pages).equals(whole.values)
    assert pd.concat(page.colors for page in pages).equals(whole.colors)
    assert (
        len({(*page.figure.get_size_inches(), round(page.artist.get_size(), 6)) for page in pages})
        == 1
    )
    pages[1].save(file := io.BytesIO(), format="pdf")
    texts = [page.extract_text() for page in pypdf.PdfReader(file).pages]
    assert [f"Page {i + 1} of 3" in text for i, text in enumerate(texts)] == [True] * 3
    assert draw is gp.spider or "Volvo" in texts[2]


@pytest.mark.parametrize(
    ("reference", "value", "name"),
    [("mean", 0.4, "the mean"), ("median", 0.2, "the median"), (2, 1, ": 2")],
)
@scale_for_each_column
@shows_values
def test_a_reference_is_drawn_and_named(draw, reference, value, name):
    table = with_column([0, 2, 10])
    plot = draw(table, reference=reference, rows=[0, 1])
    assert plot.artist.data.reference.values[0, 0] == pytest.approx(value)
    assert any(name in text for text in words(plot))
    with_it, without = (pixels(draw(table, key=False, reference=r)) for r in (reference, None))
    assert (with_it != without).any() == (draw is not gp.faces)


def test_a_mean_is_taken_in_real_units():
    plot = gp.stars(pd.DataFrame({"a": [1, 10, 289]}), scale="log", reference="mean")
    assert plot.artist.data.reference.values[0, 0] == pytest.approx(np.log(100) / np.log(289))


def test_column_orders(iris):
    plot = iris.glyph.faces(color=gp.LDA("Species"), order="discriminant")
    assert plot.spec["smile"].column == "Petal.Length"
    assert plot.values.smile.idxmax() == iris["Petal.Length"].idxmax()
    table = pd.DataFrame(
        {"up": [1, 2, 4], "down": [4, 3, 1], "up too": [1, 2, 5], "down too": [5, 3, 1]}
    )
    names = list(gp.stars(table, order="similar").values)
    assert abs(names.index("up") - names.index("up too")) in (1, 3)
    assert list(gp.stars(table).values) == list(table)


def test_saving(cars, tmp_path):
    plot = cars.glyph.faces(figsize=(8, 6))
    plot.save(tmp_path / "cars")
    plot.save(str(tmp_path / "small.PNG"), dpi=50)
    assert Image.open(tmp_path / "cars.png").size == (1600, 1200)
    assert Image.open(tmp_path / "small.PNG").size == (400, 300)
    assert "Valiant" in svg_words(plot)


def test_hundreds_of_labels_stay_text_in_svg(penguins):
    assert {str(i) for i in range(344)} <= set(svg_words(penguins.glyph.stars()))
