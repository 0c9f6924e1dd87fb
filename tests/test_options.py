"""Each option has its stated effect through the public call."""

import io

import numpy as np
import pandas as pd
import pypdf
import pytest
from looking import (
    THREE,
    center_of,
    glyph_centers,
    glyph_radius,
    ink_box,
    points_of,
    shows_values,
    text_named,
    unnumbered,
    with_column,
    words,
)
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

import glyphplot as gp

BARE = {"key": False, "label": False, "legend": False}


def unlikeness_of_neighbours(plot):
    places, values = plot.positions.to_numpy(), plot.values.to_numpy()
    beside = np.isclose(np.linalg.norm(places[:, None] - places, axis=2), 1)
    return np.linalg.norm(values[:, None] - values, axis=2)[beside].mean()


@pytest.mark.parametrize("options", [{}, {"group": "am"}, {"per_page": 16}])
def test_similar_puts_like_rows_side_by_side(cars, options):
    shuffled = cars.sample(frac=1, random_state=0)
    similar, plain = (
        unlikeness_of_neighbours(shuffled.glyph.stars(layout=layout, ncols=5, **options))
        for layout in ("similar", "grid")
    )
    assert similar < 0.75 * plain


def test_pca_places_rows_at_their_principal_components(cars):
    plot, theirs = cars.glyph.stars(layout="pca"), PCA(2)
    assert_allclose(plot.positions.abs(), np.abs(theirs.fit_transform(plot.values)), atol=1e-9)
    shares = [f"{share:.1%}" for share in theirs.explained_variance_ratio_]
    assert [shares[0] in plot.ax.get_xlabel(), shares[1] in plot.ax.get_ylabel()] == [True, True]


def test_groups_run_over_pages(draw, cars):
    pages = [draw(cars, THREE, group="cyl", per_page=12, page=page) for page in (1, 2, 3)]
    counts = [cars.cyl[page.values.index].value_counts().sort_index().to_dict() for page in pages]
    assert counts == [{4: 11, 6: 1}, {6: 6, 8: 6}, {8: 8}]
    assert {"cyl = 6 (6 of 7)", "cyl = 8 (6 of 14)"} <= set(words(pages[1]))
    pages[0].save(file := io.BytesIO(), format="pdf")
    assert "(8 of 14)" in pypdf.PdfReader(file).pages[2].extract_text()


def test_rows_are_drawn_in_the_order_given(draw_apart, cars):
    plot = draw_apart(cars, THREE, rows=["Volvo 142E", "Valiant", "Fiat 128"], ncols=3)
    assert plot.positions.x.to_dict() == {"Valiant": 1, "Fiat 128": 2, "Volvo 142E": 0}


def test_each_sort_column_has_its_own_direction():
    table = with_column([1, 1, 2, 2])
    plot = gp.stars(table, sort=["a", "b"], ascending=[False, True], ncols=4)
    assert plot.positions.x.tolist() == [2, 3, 0, 1]


def test_ncols_is_the_width_of_a_grid_of_glyphs_or_of_webs(cars):
    assert cars.glyph.stars(ncols=5).positions.x.max() == 4
    assert cars.glyph.spider(group="cyl", ncols=1).positions.x.max() == 0
    assert cars.glyph.spider(group="cyl", ncols=3).positions.y.nunique() == 1


def test_size_in_a_grid_is_in_points(cars):
    plot = cars.glyph.stars(size=21, rows=["Valiant"], figsize=(2, 2), **BARE)
    left, _, right, _ = ink_box(plot)
    assert right - left == pytest.approx(21 * 100 / 72, abs=2)


@shows_values
def test_key_and_legend_are_switched_apart(draw_apart, cars):
    for key in (True, False):
        for legend in (True, False):
            shown = unnumbered(words(draw_apart(cars, THREE, color="cyl", key=key, legend=legend)))
            assert ("mpg" in shown, "cyl" in shown) == (key, legend)


def test_label_names_hides_or_forces_the_labels(draw_apart, cars):
    assert "Valiant" not in words(draw_apart(cars, THREE, label=False))
    plot = draw_apart(cars, THREE, label="qsec")
    label, center = center_of(text_named(plot, "20.22")), glyph_centers(plot)[5]
    assert label.real == pytest.approx(center.real, abs=1)
    assert 0 < center.imag - label.imag < 1.5 * glyph_radius(plot)
    crowded = {"layout": "pca", "key": False, "figsize": (4, 3)}
    shown = [set(words(draw_apart(cars, THREE, label=each, **crowded))) for each in (None, True)]
    assert [set(cars.index) <= each for each in shown] == [False, True]


def test_the_title_is_over_the_glyphs(draw, cars):
    plot = draw(cars, THREE, title="Cars")
    title = text_named(plot, "Cars").get_window_extent()
    assert plot.ax.bbox.y1 < title.y0 < title.y1 < plot.figure.bbox.y1


def test_a_palette_list_follows_the_order_of_the_classes(draw, cars):
    plot = draw(cars, THREE, color="cyl", palette=["red", "lime", "blue"])
    assert plot.colors.equals(cars.cyl.map({4: "#ff0000", 6: "#00ff00", 8: "#0000ff"}))


def test_a_palette_for_numbers_runs_from_low_to_high(cars):
    colors = cars.glyph.stars(color="qsec", palette=["red", "blue"]).colors
    assert [colors[cars.qsec.idxmin()], colors[cars.qsec.idxmax()]] == ["#ff0000", "#0000ff"]


@pytest.mark.parametrize(("rings", "between_spokes"), [("round", 1), ("polygon", 0.5**0.5)])
def test_the_rings_of_a_web(rings, between_spokes):
    plot = gp.spider(np.zeros((1, 4)), scale=(0, 1), rings=rings, color="red", **BARE)
    ink = (points_of(plot) - glyph_centers(plot)[0]) / glyph_radius(plot)
    diagonal = ink[np.abs(np.angle(ink, deg=True) - 45) < 1]
    assert np.abs(diagonal).max() == pytest.approx(between_spokes, abs=0.02)


@pytest.mark.parametrize(
    ("rows", "fill", "filled"), [(6, None, 1), (7, None, 0), (7, True, 1), (1, False, 0)]
)
def test_a_spider_is_filled_for_a_few_rows_or_on_request(rows, fill, filled):
    plot = gp.spider(np.ones((rows, 4)), scale=(0, 1), fill=fill, color="red", **BARE)
    ink = (points_of(plot) - glyph_centers(plot)[0]) / glyph_radius(plot)
    assert (np.abs(ink - (0.25 + 0.2j)) < 0.03).any() == filled


def test_a_median_reference_is_of_the_whole_table():
    table = pd.DataFrame({"a": [0, 2, 10], "b": [5, 6, 7], "c": [9, 1, 0]})
    by_name, by_row = (
        points_of(gp.stars(table, rows=[0], reference=each, **BARE)) for each in ("median", 1)
    )
    assert np.array_equal(by_name, by_row)
