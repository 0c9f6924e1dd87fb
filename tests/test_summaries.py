"""One glyph for many rows: the numbers against pandas, and the picture against the numbers."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from looking import (
    MEASUREMENTS,
    THREE,
    assert_tidy,
    center_of,
    glyph_centers,
    glyph_radius,
    legend_of,
    limits,
    pixels,
    points_of,
    said,
    scale_for_each_column,
    shows_values,
    text_named,
    tooltip_at,
    words,
)
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from sklearn.cluster import KMeans
from sklearn.datasets import load_wine, make_blobs
from sklearn.preprocessing import scale

import glyphplot as gp

BARE = {"key": False, "legend": False, "label": False}


def gappy(rows, seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "a": rng.normal(size=rows),
            "b": rng.integers(5, size=rows),
            "day": pd.Timestamp("2020-01-01", tz="UTC")
            + pd.to_timedelta(rng.integers(99, size=rows), "D"),
            "wait": pd.to_timedelta(rng.integers(99, size=rows), "h"),
        }
    ).mask(rng.random((rows, 4)) < 0.2)
    kind = pd.Categorical.from_codes(rng.integers(1, 6, rows), list("pqrstuv"))
    kind[0] = "v"
    table.loc[kind == "s", "a"] = np.nan
    return table.assign(kind=kind)


@pytest.mark.parametrize(("rows", "seed"), [(40, 0), (200, 1), (5000, 2), (5001, 3)])
@pytest.mark.parametrize("spread", [(0.25, 0.75), (0, 1), (0.1, 0.45)])
def test_medians_and_quantiles_are_those_of_pandas(rows, seed, spread):
    table = gappy(rows, seed)
    summary = gp.stars(table, list(table)[:4], by="kind", spread=spread).summary
    groups = table.groupby("kind", observed=True)
    for ours, share in zip(
        (summary.low, summary.center, summary.high), (spread[0], 0.5, spread[1]), strict=True
    ):
        theirs = groups.quantile(share)
        assert ours.index.tolist() == theirs.index.tolist()
        assert_allclose(ours[["a", "b"]], theirs[["a", "b"]], rtol=1e-12)
        for name in ("day", "wait"):
            assert ours[name].isna().tolist() == theirs[name].isna().tolist()
            assert (ours[name] - theirs[name].array).abs().max() < pd.Timedelta("1s")
    assert summary.count.tolist() == groups.size().tolist()
    assert summary.center.index[summary.members].tolist() == table.kind.tolist()


def test_a_long_table_gives_the_same():
    table = (
        gappy(510_000, 0)[["a", "b", "kind"]].fillna({"b": 9}).astype({"b": "int8", "kind": str})
    )
    summary = gp.stars(table, by="kind").summary
    assert_allclose(summary.high, table.groupby("kind").quantile(0.75))


def test_means_are_in_real_units_and_scales_are_the_rows(cars):
    plot = cars.glyph.stars(THREE, by="cyl", stat="mean", spread=False, scale="log")
    assert_frame_equal(plot.summary.center, cars.groupby("cyl")[THREE].mean())
    assert plot.summary.low is None
    assert plot.values.equals(cars.glyph.stars(THREE, scale="log").values)
    assert plot.labels.tolist() == cars.index.tolist()
    assert plot.positions.groupby(cars.cyl).nunique().eq(1).all(axis=None)
    assert cars.glyph.stars().summary is None


def test_two_levels_give_a_share_and_more_the_commonest(penguins):
    center = penguins.glyph.stars(["sex", "island"], by="species").summary.center
    assert_allclose(center.sex, (penguins.sex.dropna() == "male").groupby(penguins.species).mean())
    assert center.island.tolist() == ["Dream", "Dream", "Biscoe"]


def test_rows_without_a_level_have_a_glyph_of_their_own(draw, penguins):
    plot = draw(penguins, MEASUREMENTS[:3], by="sex")
    assert plot.summary.count.tolist() == [165, 168, 11]
    assert "344 rows in 3 groups by sex." in said(plot)
    assert all(text in said(plot) for text in ("sex missing", "11 rows"))
    assert ("the middle half" in said(plot)) == (draw not in (gp.points, gp.pies))
    assert_tidy(plot)


@pytest.mark.parametrize(
    "grouped",
    [
        lambda cars: cars.groupby("cyl"),
        lambda cars: cars.groupby(cars.cyl.to_numpy())[THREE],
        lambda cars: cars.groupby("cyl")[THREE],
        lambda cars: cars.set_index("cyl").groupby(level=0),
    ],
)
def test_a_groupby_is_the_same_as_by(cars, grouped):
    expected = cars.groupby("cyl")[THREE].median()
    for plot in (grouped(cars).glyph.stars(), gp.stars(grouped(cars))):
        assert_allclose(plot.summary.center[THREE], expected)
        assert "cyl" not in plot.spec


def test_sort_rows_group_and_pages_combine_with_by(cars):
    plot = cars.glyph.stars(THREE, by="gear", sort="qsec", ncols=3)
    assert plot.positions.x.groupby(cars.gear).first().to_dict() == {3: 1, 4: 2, 5: 0}
    plot = cars.glyph.stars(THREE, by="cyl", group="am", rows=cars.hp > 100, per_page=4, page=2)
    expected = cars[cars.hp > 100].groupby(["am", "cyl"])[THREE].median()
    assert_allclose(plot.summary.center, expected)
    assert plot.values.index.tolist() == ["Ford Pantera L", "Maserati Bora"]


def test_a_glyph_sits_at_its_members_centre(cars):
    plot = cars.glyph.stars(THREE, by="cyl", x="disp", y="qsec")
    assert_allclose(plot.positions, cars.groupby("cyl")[["disp", "qsec"]].transform("median"))


def test_two_columns_make_a_table_with_blanks(draw_apart, penguins):
    plot = draw_apart(penguins, MEASUREMENTS[:3], by=["species", "island"])
    assert len(plot.summary.center) == 5
    for row in (0, 30, 200, 300):
        center = glyph_centers(plot)[row]
        assert center_of(text_named(plot, penguins.species[row])).imag == pytest.approx(
            center.imag, abs=3
        )
        assert center_of(text_named(plot, penguins.island[row])).real == pytest.approx(
            center.real, abs=3
        )
    assert_tidy(plot)


def spread_of(low, high, function, columns=4, **options):
    """One group whose quartiles are ``low`` and ``high`` and whose median is 0.5, drawn large."""
    table = pd.DataFrame({i: [0, low, 0.5, high, 1] for i in range(columns)}).assign(k="g")
    options |= {"scale": (0, 1), "reference": False}
    return function(table, by="k", color="red", figsize=(5, 5), **BARE, **options)


@pytest.mark.parametrize("function", [gp.stars, gp.spider])
def test_the_band_runs_from_the_lower_quartile_to_the_upper(function):
    plot = spread_of(
        0.3,
        0.9,
        function,
        inner=0,
        **({} if function is gp.spider else {"rays": False, "fill": False}),
    )
    image = pixels(plot)[::-1]
    ys, xs = np.nonzero(image[:, :, 0] - image[:, :, 1] > 40)
    band = xs + 1j * ys - complex(xs.max() + xs.min(), ys.max() + ys.min()) / 2
    reach = np.abs(band.real) + np.abs(band.imag)
    assert reach.min() / reach.max() == pytest.approx(1 / 3, abs=0.03)


def ink_on_glyph(plot):
    ink = points_of(plot, "#12141f")
    return ink[np.abs(ink - glyph_centers(plot)[0]) < glyph_radius(plot)]


def test_whiskers_run_from_the_lower_quartile_to_the_upper():
    plot = spread_of(0.1, 0.7, gp.thermometers, columns=1)
    tube, whisker = points_of(plot, "red").imag, ink_on_glyph(plot).imag
    assert_allclose(
        (np.array([whisker.min(), whisker.max()]) - tube.min()) / np.ptp(tube),
        [0.1, 0.7],
        atol=0.02,
    )
    plot = spread_of(0.3, 0.8, gp.segments, inner=0)
    whiskers = ink_on_glyph(plot)
    reach = np.abs(whiskers - whiskers.mean())
    assert reach.min() / reach.max() == pytest.approx(0.3 / 0.8, abs=0.03)


def test_the_small_faces_are_the_low_one_and_then_the_high():
    table = pd.DataFrame({"v": [0, 0, 0.5, 1, 1], "k": "g"})
    plot = gp.faces(table, {"face_width": "v"}, by="k", figsize=(5, 5), color="red", **BARE)
    hair = (points_of(plot, "red") - glyph_centers(plot)[0]) / glyph_radius(plot)
    left, right = (
        np.ptp(hair[(hair.imag < -0.1) & (side * hair.real > 0)].real) for side in (-1, 1)
    )
    assert right > 1.15 * left


def test_the_bars_show_the_mix_of_classes_and_the_count():
    table = pd.DataFrame({"v": 1.0, "k": list("aaaabb"), "c": list("uuuvvv")})
    plot = gp.thermometers(
        table, by="k", color="c", palette=["red", "blue"], figsize=(8, 4), ncols=2, **BARE
    )
    centers, radius = glyph_centers(plot), glyph_radius(plot)

    def bar(color, glyph):
        ink = (points_of(plot, color) - centers[glyph]) / radius
        return ink[(np.abs(ink.real) < 1) & (np.abs(ink.imag + 0.9) < 0.1)].real

    assert np.ptp(bar("red", 0)) / np.ptp(bar("blue", 0)) == pytest.approx(3, abs=0.2)
    assert bar("red", 0).max() <= bar("blue", 0).min()
    assert np.ptp(bar("#5f6068", 0)) / np.ptp(bar("#5f6068", 5)) == pytest.approx(2, abs=0.1)
    assert plot.colors.tolist() == ["#ff0000"] * 3 + ["#0000ff"] * 3


def test_a_summary_counts_its_wrong_rows(penguins):
    plot = penguins.glyph.stars(MEASUREMENTS, by="island", color=gp.LDA("species"))
    result = plot.classification
    wrong = (
        ((result.predicted != result.truth) & result.predicted.notna())
        .groupby(penguins.island)
        .sum()
    )
    assert f"124 rows, {wrong['Dream']} wrong" in words(plot)
    lines = tooltip_at(plot, glyph_centers(plot)[30])
    mass = penguins[penguins.island == "Dream"].body_mass_g.quantile([0.5, 0.25, 0.75])
    assert lines[::5][:2] == ["Dream", "rows: 124"]
    assert "body_mass_g: {:g} ({:g} to {:g})".format(*mass) in lines


@shows_values
def test_a_mostly_missing_column_is_marked(draw):
    def plot(known):
        table = pd.DataFrame({"a": [0.5] * known + [np.nan] * (9 - known), "b": 0.5, "c": 0.5})
        return draw(table.assign(k="g"), by="k", **limits(draw, 0, 1))

    assert "most of the group's rows lack" in said(plot(4))
    assert "missing" not in said(plot(5))


def test_a_spiders_groups_have_a_colour_each(cars):
    plot = cars.glyph.spider(THREE, by="cyl")
    assert list(legend_of(plot)) == ["cyl = 4 (11 rows)", "cyl = 6 (7 rows)", "cyl = 8 (14 rows)"]
    assert plot.colors.groupby(cars.cyl).first().nunique() == 3


@pytest.mark.parametrize(
    ("name", "k"), [("blobs", 48), ("blobs", 7), ("wine", 10), ("uniform", 24)]
)
def test_clusters_are_about_as_tight_as_scikit_learns(name, k):
    table = {
        "blobs": lambda: make_blobs(40_000, 6, centers=20, random_state=0)[0],
        "wine": lambda: load_wine().data,
        "uniform": lambda: np.random.default_rng(0).random((30_000, 5)),
    }[name]()
    values = pd.DataFrame(scale(table))
    members = gp.Clusters(k).fit(table).labels
    ours = (
        ((values - values.groupby(members, observed=True).transform("mean")) ** 2).to_numpy().sum()
    )
    assert ours < 1.05 * KMeans(k, random_state=0).fit(values).inertia_


def test_the_default_changes_past_2500_rows():
    table = pd.DataFrame(np.random.default_rng(0).random((2501, 3)), columns=list("abc"))
    for options in ({"rows": slice(1, None)}, {"by": False}, {"per_page": 500}, {"size": 5}):
        assert gp.stars(table, **options).summary is None
    assert gp.spider(table).summary is None
    assert gp.stars(table).summary.center.index.name == "cluster"
    assert gp.stars(table, x="a", y="b").summary.center.index.names == ["across", "up"]


def cloud():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(6000, 4)), columns=list("abxy"))
    return table.assign(
        kind=(table.a + table.x > 0).astype(int) + (table.b > 1), a=table.a + table.x
    )


@pytest.mark.parametrize(
    "options",
    [
        {"x": "x", "y": "y"},
        {"x": "x", "y": "y", "figsize": (10, 4), "by": gp.Bins(9)},
        {"layout": "pca"},
        {"layout": "discriminant", "color": gp.LDA("kind")},
    ],
)
def test_each_row_is_in_the_square_cell_of_its_glyph(options):
    table = cloud()
    plot = gp.stars(table, list("abx"), **options)
    own = gp.stars(table, list("abx"), **{**options, "by": False}).positions
    centers = glyph_centers(plot)
    gaps = plot.ax.transData.transform(own) @ [1, 1j] - centers
    side = [np.diff(np.unique(part.round(3))).min() for part in (centers.real, centers.imag)]
    assert side[0] == pytest.approx(side[1], rel=0.12)
    assert np.abs(gaps.real).max() <= side[0] / 2 + 0.01
    assert np.abs(gaps.imag).max() <= side[1] / 2 + 0.01
    assert_allclose(plot.summary.center, table[list("abx")].groupby(plot.summary.members).median())
    assert_tidy(plot)


def test_a_stray_shows_in_the_cloud():
    table = cloud()
    table.loc[0, ["x", "y"]] = 9, 9
    plot = gp.stars(table, x="x", y="y", color="none", ring=False, **BARE)
    x, y = plot.ax.transData.transform((9, 9)).astype(int)
    assert 200 < pixels(plot)[::-1][y - 3 : y + 3, x - 3 : x + 3].min() < 250


def test_zooming_bins_again_and_ends_at_single_rows():
    table = cloud()
    plot = gp.stars(table, x="x", y="y")
    for half, each in ((1, "cells."), (0.08, "one glyph each.")):
        plot.ax.set(xlim=(-half, half), ylim=(-half, half))
        inside = table.index[(table[["x", "y"]].abs() < half).all(axis=1)]
        ending = f"{each} {len(table) - len(inside):,} more outside the plot."
        assert any(
            t.startswith(f"{len(inside):,} rows") and t.endswith(ending) for t in words(plot)
        )
        assert plot.values.index.equals(inside)
    assert plot.summary is None
    assert_allclose(plot.positions, table.loc[inside, ["x", "y"]])
    plot.ax.set(xlim=(50, 51))
    assert "0 rows, one glyph each." in said(plot)


def test_bins_over_dates_levels_and_log_axes():
    table = cloud().assign(
        day=pd.date_range("2020-01-01", periods=6000, freq="h"), level=list("pqr") * 2000
    )
    plot = gp.stars(table, ["a"], x="day", y="level")
    assert_allclose(plot.positions.y, [0, 1, 2] * 2000, atol=1e-9)
    assert "Mar" in words(plot)
    ax = plt.subplots()[1]
    ax.set_xscale("log")
    plot = gp.stars(table.assign(x=10**table.x), ["a"], x="x", y="y", ax=ax, key=False)
    assert len(plot.values) == 6000
    assert np.abs(np.log10(plot.positions.x) - table.x).max() < 0.8


@scale_for_each_column
@shows_values
def test_a_summary_from_elsewhere_is_drawn_as_given(draw):
    center = pd.DataFrame({"a": [2.0, 6], "b": [1.0, 3], "c": [5.0, 4]}, index=["p", "q"])
    summary = gp.Summary(
        center, low=center[::-1] - 2, high=center + 2, count=[10, 30], label="a 95% interval"
    )
    plot = draw(summary)
    assert plot.values.iloc[:, 0].tolist() == [0.25, 0.75]
    assert all(text in said(plot) for text in ("40 rows in 2 groups", "a 95% interval"))
    assert_frame_equal(plot.summary.low, center - 2)


def test_a_plots_summary_can_be_drawn_again(cars):
    first = cars.glyph.stars(THREE, by="cyl", **BARE, figsize=(6, 3))
    again = gp.stars(first.summary, first.spec, **BARE, figsize=(6, 3))
    assert (pixels(first)[:, :, 2] != pixels(again)[:, :, 2]).mean() < 0.2
    assert_allclose(again.artist.data.spread.high, first.artist.data.spread.high)


@pytest.mark.parametrize(
    ("make", "match"),
    [
        (lambda cars: cars.glyph.stars(stat="mean"), "nothing to summarise"),
        (lambda cars: cars.glyph.stars(by="cyl", spread=(0.9, 0.1)), "second quantile"),
        (lambda cars: cars.glyph.stars(by=gp.Bins()), "needs a plane"),
        (lambda cars: cars.glyph.stars(by=["cyl", "am", "vs"]), "one or two"),
        (lambda cars: cars.glyph.stars(by="cly"), "Did you mean 'cyl'"),
        (lambda cars: cars.groupby("cyl").glyph.stars(by="am"), "GroupBy and by"),
        (lambda cars: cars.glyph.stars(by="cyl").artist.set_data(cars), "does not summarise"),
        (lambda cars: gp.Summary(cars, low=cars), "both low and high"),
        (lambda cars: gp.Summary(cars, low=cars[1:], high=cars), "same index"),
        (lambda cars: gp.stars(gp.Summary(cars, low=cars + 1, high=cars)), "low is above high"),
        (lambda cars: gp.Summary(cars, count=cars.wt), "whole numbers"),
    ],
)
def test_refusals(cars, make, match):
    with pytest.raises(gp.GlyphError, match=match):
        make(cars)


def test_the_red_part_of_a_count_is_its_own_share_of_mistakes():
    table = pd.DataFrame({"v": 1.0, "k": ["large"] * 8 + ["small"] * 4, "truth": list("uv") * 6})
    table["guess"] = table.truth.mask(table.index.isin([8, 10]), "v")
    color = gp.Predictions("truth", "guess")
    plot = gp.thermometers(table, ["v"], by="k", color=color, figsize=(8, 4), ncols=2, **BARE)
    red = (points_of(plot, "#d1184f") - glyph_centers(plot)[8]) / glyph_radius(plot)
    # Half of a group that is half the largest, on a bar that is 1.44 radii long.
    assert np.ptp(red[np.abs(red) < 1.5].real) / 1.44 == pytest.approx(1 / 4, abs=0.02)


def test_a_bars_whisker_runs_from_the_lower_quartile_to_the_upper():
    plot = spread_of(0.2, 0.9, gp.bars, columns=1, scale=(0, 1))
    bar, whisker = points_of(plot, "red").imag, ink_on_glyph(plot).imag
    ends = (np.array([whisker.min(), whisker.max()]) - bar.min()) / np.ptp(bar)
    assert_allclose(0.5 * ends, [0.2, 0.9], atol=0.02)


def test_a_pies_arcs_are_as_long_as_the_low_and_the_high_share():
    center = pd.DataFrame({"a": [50.0], "b": [50.0]})
    summary = gp.Summary(center, center.assign(a=20.0), center.assign(a=70.0))
    plot = gp.pies(summary, colors=["red", "white"], figsize=(5, 5), **BARE)
    arcs = (points_of(plot, "red") - glyph_centers(plot)[0]) / glyph_radius(plot)
    arcs = arcs[np.abs(arcs) > 0.85]
    # The wedge's middle points to the right. The low share's arc is the thick one.
    thick = arcs[np.abs(np.abs(arcs) - 0.89) * glyph_radius(plot) > 1.2]
    turns = [np.ptp(np.angle(each)) / (2 * np.pi) for each in (thick, arcs)]
    assert_allclose(turns, [0.2, 0.7], atol=0.02)
