"""A colour means one thing, in every panel and after every change."""

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from looking import (
    MEASUREMENTS,
    THREE,
    assert_tidy,
    glyph_centers,
    glyph_radius,
    legend_of,
    pixels,
    points_of,
    with_column,
    words,
)
from matplotlib.colors import to_hex

import glyphplot as gp

VIRIDIS = mpl.colormaps["viridis"]


@pytest.mark.parametrize("spec_from", ["coloured", "plain", "first panel"])
@pytest.mark.parametrize("color", ["species", gp.LDA("species")])
def test_a_class_keeps_its_colour_across_panels(penguins, color, spec_from):
    table = penguins.dropna()
    parts = [table[table.species != "Adelie"], table[table.species != "Chinstrap"][::4]]
    source = parts[0] if spec_from == "first panel" else table
    spec = gp.stars(source, MEASUREMENTS, color=None if spec_from == "plain" else color).spec
    axes = plt.subplots(1, 3, figsize=(12, 4))[1]
    plots = [
        gp.stars(part, spec, color=color, ax=ax, key=False, legend=False)
        for part, ax in zip(parts, axes, strict=False)
    ]
    plots[0].draw_key(axes[2])
    legend = axes[2].get_legend()
    key = {t.get_text(): h for t, h in zip(legend.get_texts(), legend.legend_handles, strict=True)}
    colors = {name: to_hex(key[name].get_facecolor()) for name in table.species.unique()}
    assert len(set(colors.values())) == 3
    for plot, part in zip(plots, parts, strict=True):
        shown = plot.classification.predicted if plot.classification else part.species
        assert plot.colors.tolist() == shown.map(colors).tolist()
    assert plots[0].artist.get_size() == plots[1].artist.get_size()


def test_a_spec_keeps_the_range_of_a_colorbar(cars):
    whole = cars.glyph.stars(THREE, color="qsec", palette="magma")
    assert cars[:5].glyph.stars(whole.spec, color="qsec").colors.equals(whole.colors[:5])
    assert " ".join(repr(whole.spec).split()).endswith("color qsec minmax 14.5 to 22.9")


@pytest.mark.parametrize(
    ("scale", "places"),
    [
        ({"limits": (0, 200)}, [0.005, 0.05, 0.5]),
        ({"limits": (1, 19)}, [0, 0.5, 1]),
        ({"kind": "log"}, [0, 0.5, 1]),
        ({"kind": "rank", "reverse": True}, [1, 0.5, 0]),
    ],
)
def test_a_scale_for_colours(draw, scale, places):
    plot = draw(with_column([1, 2, 3], z=[1, 10, 100]), color=gp.Scale("z", label="Z!", **scale))
    seen = mpl.colors.to_rgba_array(plot.colors)
    np.testing.assert_allclose(seen, VIRIDIS(np.array(places, dtype=float)), atol=0.012)
    assert "Z!" in words(plot)
    assert "z" not in plot.spec.columns


def test_a_scale_orders_and_titles_the_legend():
    color = gp.Scale("kind", levels=["v", "w", "u"], label="Kind")
    plot = gp.stars(with_column([1, 2, 3], kind=list("uvw")), color=color, palette=["r", "g", "b"])
    assert list(legend_of(plot)) == ["v", "w", "u"]
    assert plot.ax.get_legend().get_title().get_text() == "Kind"
    assert plot.colors[1] == "#ff0000"


def test_one_outlier_does_not_flatten_the_colours():
    plot = gp.stars(with_column(np.zeros(50), z=[*np.linspace(2, 9, 49), 400]), color="z")
    assert plot.colors[[0, 48, 49]].tolist() == [to_hex(VIRIDIS(v)) for v in (0.0, 1.0, 1.0)]
    assert plot.artist.colorbar.extend == "max"


@pytest.mark.parametrize("rows", [1000, 3000])
@pytest.mark.parametrize("minority_first", [True, False])
def test_a_small_class_within_a_large_one_shows_on_a_spider(rows, minority_first):
    rng, few = np.random.default_rng(0), rows // 10
    values = np.vstack([rng.normal(0.5, 0.03, (few, 5)), rng.normal(0.5, 0.15, (rows - few, 5))])
    table = pd.DataFrame(values.clip(0, 1)).assign(small=np.arange(rows) < few)
    table = table if minority_first else table[::-1]
    plot = gp.spider(table, color="small", palette=["blue", "red"], legend=False, key=False)
    image = pixels(plot)
    lean = image[:, :, 0] - image[:, :, 2]
    assert min((lean > 60).sum(), (lean < -60).sum()) > 2000


def test_another_legend_leaves_the_colours_explained(cars):
    plot = cars.glyph.stars(THREE, color="cyl", layout="pca")
    plot.ax.plot([0, 1], [0, 1], label="a line")
    assert words(plot).count("cyl") == 1
    plot.ax.legend()
    assert {"cyl", "a line"} <= set(words(plot))


def test_the_colours_legend_can_be_removed(cars):
    plot = cars.glyph.stars(THREE, color="cyl")
    plot.ax.get_legend().remove()
    assert "cyl" not in words(plot)


def test_the_colorbars_ticks_follow_its_limits(cars):
    plot = cars.glyph.stars(THREE, color="qsec", key=False, label=False)
    plot.artist.set_clim(100, 400)
    assert set(words(plot)) == {"qsec", "100", "200", "300", "400"}


def test_guides_follow_new_data(draw, iris):
    table = iris[::5]
    plot = draw(table, list(iris)[:3], color=gp.LDA("Species"))
    assert any("wrong" in text for text in words(plot))
    plot.artist.set_data(table.assign(**{"Sepal.Width": np.nan}), color="Petal.Width")
    shown = " ".join(words(plot))
    assert "wrong" not in shown
    assert "setosa" not in shown
    assert "Petal.Width" in words(plot)
    assert ("value is missing" in shown) == (draw is not gp.points)
    assert_tidy(plot)
    plot.artist.set_data(table, color="Species")
    assert "setosa" in words(plot)
    assert not plot.ax.child_axes


def test_segments_take_one_colour():
    plot = gp.segments([[1, 1, 1]], color="grey", scale=(0, 1))
    image = pixels(plot)
    assert np.ptp(image, axis=2).max() < 20
    assert (
        np.abs(points_of(plot, "grey") - glyph_centers(plot)[0]) < glyph_radius(plot)
    ).sum() > 999


def test_a_palettes_keys_may_be_padded_as_the_table_is():
    table = with_column([1, 2], kind=[" u", "v "])
    plot = gp.stars(table, color="kind", palette=dict(zip(table.kind, "rb", strict=True)))
    assert plot.colors.tolist() == ["#ff0000", "#0000ff"]


def test_traffic_lights():
    plot = gp.stars(with_column(range(4), s=["Green", "Amber", "Red", "Other"]), color="s")
    assert plot.colors[:3].tolist() == ["#008000", "#ffbf00", "#ff0000"]
    assert plot.colors.is_unique


def test_a_spiders_legend_is_in_the_tables_order():
    plot = gp.spider(with_column([1, 2, 3]).set_axis(["Zoe", "Al", "Mo"]))
    assert list(legend_of(plot)) == ["Zoe", "Al", "Mo"]
