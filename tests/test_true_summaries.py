"""What a summary's centre, band, size, reference and highlight mean, against pandas."""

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
    center_of,
    drawn_texts,
    glyph_centers,
    glyph_radius,
    pixels,
    points_of,
    said,
    shows_values,
    text_named,
    told,
    words,
)
from numpy.testing import assert_allclose

import glyphplot as gp

SPENDING = pd.DataFrame(
    {"food": 15, "rent": [0, 0, 0, 100, 100], "g": "k", "people": [1, 2, 3, 4, 10]}
)
GRADES = ["poor", "fair", "good", "excellent"]


def mixed(seed, count=90):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(rng.gamma(9, size=(count, 3)), columns=list("abc")).assign(
        flag=(rng.random(count) < 0.3).astype(int),
        grade=rng.choice(GRADES, count),
        side=rng.choice(["north", "south", "west"], count, p=[0.7, 0.2, 0.1]),
        amount=rng.uniform(1, 9, count),
        g=rng.choice(list("pqr"), count),
    )


def cloud(count=20_000):
    return pd.DataFrame(np.random.default_rng(0).normal(size=(count, 5)), columns=list("xyabc"))


def test_a_pie_of_a_group_pools_its_rows():
    colors = {"food": "#ff0000", "rent": "#0000ff"}
    plot = gp.pies(SPENDING, list(colors), by="g", colors=colors, key=False)
    food, rent = (len(points_of(plot, color)) for color in colors.values())
    assert rent / (food + rent) == pytest.approx(200 / 275, abs=0.01)
    plot = gp.pies(SPENDING, list(colors), by="g", annotate=True, size="people")
    assert {"27%", "73%", "Largest: 20"} <= set(words(plot))
    assert plot.summary.low is None


@pytest.mark.parametrize("options", [{"by": "g"}, {"x": "x", "y": "y"}, {"by": gp.Clusters(2)}])
@pytest.mark.parametrize("dtype", [int, float])
def test_pies_of_one_hot_rows_have_the_counts(options, dtype):
    rows = cloud(3000).assign(g=np.arange(3000) % 4)
    rows = rows.join(pd.get_dummies(np.digitize(rows.a, [-0.3, 0.6]), dtype=dtype))
    summary = gp.pies(rows, [0, 1, 2], **options).summary
    assert_allclose(summary.center, rows.groupby(summary.members)[[0, 1, 2]].sum())


@shows_values
@pytest.mark.parametrize("stat", [None, "mean"])
def test_the_centre_band_size_and_reference_of_every_glyph(draw, stat):
    rows, is_pie = mixed(0), draw is gp.pies
    options = {} if draw is gp.spider else {"size": "amount"}
    plot = draw(rows, list("abc"), by="g", stat=stat, reference="mean", **options)
    groups, data, values = rows.groupby("g"), plot.artist.data, rows[list("abc")]
    name = stat or ("sum" if is_pie else "median")

    def scaled(table):
        if is_pie:
            return table.div(table.sum(axis=1), axis=0)
        drawn = groups[list("abc")]
        covered = pd.concat([drawn.quantile([0.25, 0.75]), drawn.agg(name)])
        low, high = covered.min(), covered.max()
        low, high = (low.min(), high.max()) if draw is gp.lines else (low, high)
        return (table - low) / (high - low)

    assert_allclose(data.values, scaled(groups[list("abc")].agg(name)))
    assert_allclose(data.reference.values, scaled(values.mean().to_frame().T))
    assert f"a group's {name.replace('sum', 'total')}." in said(plot)
    assert (data.spread is None) == is_pie
    for end, share in () if is_pie else ((data.spread.low, 0.25), (data.spread.high, 0.75)):
        assert_allclose(end, scaled(groups[list("abc")].quantile(share)))
    if options:
        amounts = groups.amount.agg(name)
        assert_allclose(data.radii**2, amounts / amounts.max())
        assert f"Area: the group's {name.replace('sum', 'total')} amount." in said(plot)


@pytest.mark.but("points", "pies", "lines")
@pytest.mark.parametrize("dtype", [int, float, "Int64", "boolean", str])
def test_zeros_and_ones_are_drawn_as_booleans_are(draw, dtype):
    rows = mixed(1)
    options = {"by": "g", "reference": "median", "key": False}
    pictures = []
    for flag in (rows.flag.astype(dtype), rows.flag.astype(bool)):
        plot = draw(rows.assign(flag=flag), ["flag", "a", "b"], **options)
        assert_allclose(plot.summary.center.flag, rows.groupby("g").flag.mean())
        assert plot.artist.data.reference.values[0, 0] == pytest.approx(rows.flag.mean())
        pictures.append(pixels(plot))
    assert draw is gp.spider or np.array_equal(*pictures)


def test_a_share_is_told_printed_and_sorted_as_one():
    rows = pd.DataFrame({"g": np.repeat(["p", "q"], 10), "v": [1] * 4 + [0] * 15 + [1]})
    plot = gp.bars(rows.assign(sex=rows.v.map({0: "f", 1: "m"})), by="g", annotate=True, sort="v")
    assert told(plot) == {"v": "40% ones", "sex": "40% m", "rows": "10"}
    assert words(plot).count("40%") == 2
    assert plot.positions.x[0] > plot.positions.x[10]


def test_a_count_that_happens_to_be_zero_or_one_is_a_count_on_a_shared_scale():
    rows = pd.DataFrame({"jan": [0, 0, 1], "feb": [0, 3, 9], "g": "k"})
    assert gp.lines(rows, by="g").summary.center.to_numpy().tolist() == [[0, 3]]


def test_a_median_has_one_value_everywhere():
    rows = pd.DataFrame(
        {
            "grade": ["poor", "excellent", "fair", "good"],
            "price": [1499, 1500, 1, 9000],
            "g": list("ppqq"),
        }
    )
    plot = gp.bars(rows, ["grade", "price"], by="g", annotate=True, spread=False)
    assert plot.summary.center.loc["p"].tolist() == ["poor", 1499.5]
    assert plot.artist.data.values[0, 0] == 0
    assert told(plot) == {"grade": "poor", "price": "1499.5", "rows": "2"}
    assert {"poor", "1499.5"} <= set(words(plot))


@pytest.mark.parametrize("seed", range(3))
def test_the_quantiles_of_levels_are_levels(seed):
    rows = mixed(seed, 25)
    summary = gp.stars(rows, ["grade", "a", "b"], by="g").summary
    ranks = rows.grade.map(GRADES.index).groupby(rows.g)
    for found, share in ((summary.low, 0.25), (summary.center, 0.5), (summary.high, 0.75)):
        expected = ranks.agg(np.quantile, share, method="inverted_cdf")
        assert found.grade.tolist() == [GRADES[rank] for rank in expected]


def test_a_label_that_is_constant_in_each_group_names_it(draw, cars):
    rows = cars.assign(name=cars.cyl.map({4: "Small", 6: "Middling", 8: "Large"}))
    for plot in (
        draw(rows, THREE, by="cyl", label="name"),
        draw(rows.groupby("cyl"), THREE, label="name"),
    ):
        assert all(name in said(plot) for name in ("Small", "Middling", "Large"))
    assert "cyl = 4" in said(draw(rows, THREE, by="cyl", label="gear"))


def test_a_spiders_groups_are_named_on_their_lines_when_colours_are_taken(penguins):
    plot = penguins.glyph.spider(MEASUREMENTS, by="species", color="sex", describe=False)
    for glyph, name in enumerate(plot.summary.center.index):
        tips = plot.artist.tips()[glyph] + glyph_centers(plot)[0]
        middles = (tips + np.roll(tips, 1)) / 2
        assert np.abs(middles - center_of(text_named(plot, name))).min() < 35


@pytest.mark.parametrize(
    "options", [{}, {"by": "g"}, {"by": ["g", "h"]}, {"by": gp.Bins(), "x": "x", "y": "y"}]
)
def test_highlighted_rows_are_drawn_and_named_beside_a_summary(options):
    rows = cloud(3000).rename(index={5: "Ada", 70: "Bo"})
    rows = rows.assign(g=np.arange(3000) % 3, h=np.arange(3000) % 2)
    plain, plot = (
        gp.stars(rows, list("abc"), highlight=each, **options) for each in (None, ["Ada", "Bo"])
    )
    data = plot.artist.data
    assert_allclose(data.values[data.highlighted], plot.values.loc[["Ada", "Bo"]])
    assert [text_named(plot, name).get_fontweight() for name in ("Ada", "Bo")] == ["bold"] * 2
    assert plot.summary.count.sum() == 3000
    pd.testing.assert_frame_equal(plot.summary.center, plain.summary.center)
    if "x" in options:
        assert_allclose(
            plot.artist.get_offsets()[data.highlighted], rows.loc[["Ada", "Bo"], ["x", "y"]]
        )
        plot.ax.set(xlim=(rows.x["Bo"] - 0.05, rows.x["Bo"] + 0.05))
        assert "Bo" in words(plot)
        assert "Ada" not in words(plot)


def test_a_mask_of_whole_groups_highlights_those(cars):
    plot = cars.glyph.stars(THREE, by="cyl", highlight=cars.cyl > 4)
    assert plot.artist.data.highlighted.tolist() == [False, True, True]


@pytest.mark.parametrize("size", [(5, 4), (6.4, 4.8), (12, 4)])
def test_the_key_counts_the_bins_that_are_drawn(size):
    figure, ax = plt.subplots(figsize=size)
    plot = gp.stars(cloud(), x="x", y="y", ax=ax)
    for _ in range(2):
        [cells] = re.findall(r"rows in (\d+) cells", said(plot))
        assert int(cells) == len(plot.artist.get_offsets())
        figure.set_size_inches(9, 9)


def test_bins_keep_the_direction_and_the_view_of_an_image():
    ax = plt.subplots()[1]
    ax.imshow(np.zeros((100, 200)))
    rows = cloud().assign(x=lambda t: 50 + 5 * t.x, y=lambda t: 30 + 5 * t.y)
    plot = gp.stars(rows, x="x", y="y", ax=ax)
    assert (ax.get_xlim(), ax.get_ylim()) == ((-0.5, 199.5), (99.5, -0.5))
    assert plot.summary.count.sum() == len(rows)
    assert np.corrcoef(glyph_centers(plot).imag, rows.y)[0, 1] < -0.5


@pytest.mark.parametrize("count", [1, 2000])
def test_a_code_in_x_is_counted_and_the_bins_cover_the_others(count):
    rows = cloud()
    rows.loc[: count - 1, "x"] = -999
    plot = gp.stars(rows, x="x", y="y")
    assert -6 < plot.ax.get_xlim()[0] < rows.x[count:].min()
    assert f"{count:,} more outside the plot." in said(plot)


def test_a_wild_value_that_a_median_hides_is_counted():
    rows = cloud().clip(-3, 3)
    rows.loc[0, "a"] = 1000
    assert "Off the scale: 1 row in a." in said(gp.stars(rows, x="x", y="y"))


def test_a_summary_with_a_total_is_drawn_as_given():
    center = pd.DataFrame({"a": [1, 2, 3], "b": [4, 5, 9]}, index=["x", "y", "Total"])
    plot = gp.bars(gp.Summary(center, center - 1, center + 1, [2, 3, 5]))
    assert plot.summary.count.to_dict() == {"x": 2, "y": 3, "Total": 5}


def test_panels_on_one_spec_have_areas_in_proportion():
    rows = pd.DataFrame({"a": [1, 2.5], "b": [2, 1.5], "n": [90, 900]})
    spec, axes = gp.pies(rows, ["a", "b"]).spec, plt.subplots(1, 2, figsize=(9, 3))[1]
    plots = [gp.pies(rows[i : i + 1], spec, size="n", ax=axes[i], legend=i == 1) for i in (0, 1)]
    small, large = (glyph_radius(plot) * plot.artist.data.radii[0] for plot in plots)
    assert (large / small) ** 2 == pytest.approx(10)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("by", ["g", gp.Clusters(4), gp.Bins(3)])
def test_the_order_of_rows_and_of_spokes_does_not_matter(seed, by):
    rows, rng = mixed(seed), np.random.default_rng(seed)
    columns = ["a", "b", "flag", "grade"]
    options = {"x": "c", "y": "amount"} if isinstance(by, gp.Bins) else {}
    first = gp.stars(rows, columns, by=by, **options).summary
    shuffled = gp.stars(rows.sample(frac=1, random_state=seed), columns, by=by, **options).summary
    turned = gp.stars(rows, list(rng.permutation(columns)), by=by, **options).summary
    for other in (shuffled, turned):
        assert other.members.sort_index().equals(first.members)
        pd.testing.assert_frame_equal(other.center[columns], first.center, check_column_type=False)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "options", [{"by": gp.Clusters(5)}, {"layout": "similar"}, {"layout": "pca"}]
)
def test_the_names_of_levels_do_not_matter(seed, options):
    rows = mixed(seed).assign(sex=lambda t: t.flag.map({0: "female", 1: "male"}))
    renamed = rows.replace({"south": "Dixie", "female": "woman"})
    plots = [gp.stars(each, ["a", "side", "sex"], **options) for each in (rows, renamed)]
    if "by" in options:
        assert plots[0].summary.members.equals(plots[1].summary.members)
    else:
        assert_allclose(plots[0].positions, plots[1].positions, atol=1e-9)


def test_unordered_levels_are_equally_far_apart():
    rows = pd.DataFrame({"side": ["north", "south", "west"], "same": 1.5})
    places = gp.stars(rows, ["side", "same"], layout="pca").positions @ [1, 1j]
    assert_allclose(np.abs(places - np.roll(places, 1)), 1)


def test_a_negative_level_keeps_its_sign_and_is_rounded():
    rows = mixed(0).assign(openness=np.repeat([-1.8116209506988523, 0.5], 45))
    texts = [each.get_text() for each in drawn_texts(gp.stars(rows, list("abc"), by="openness"))]
    assert any(text.endswith("-1.81162") for text in texts)


def test_a_spread_that_is_wholly_out_of_range_is_not_drawn():
    rows = pd.DataFrame({"a": [1, 2, 3, 20, 30, 40], "g": list("pppqqq")})
    spread = gp.bars(rows, by="g", scale=(0, 10)).artist.data.spread
    assert_allclose([spread.low, spread.high], [[[0.15], [np.nan]], [[0.25], [np.nan]]])


def test_a_glyph_of_shares_alone_is_not_called_a_median():
    assert "Each glyph: a group's shares." in said(gp.bars(mixed(0), ["flag"], by="g"))


def test_bins_stay_translucent_over_their_cloud_in_a_pdf():
    gp.stars(cloud(), x="x", y="y", key=False).save(file := io.BytesIO(), format="pdf")
    states = pypdf.PdfReader(file).pages[0]["/Resources"]["/ExtGState"].values()
    assert 0.75 in [state["/ca"] for state in states]


def test_a_highlighted_row_is_counted_once(cars):
    plot = cars.glyph.stars(THREE, by="cyl", group="am", highlight="Valiant")
    assert {"am = 0 (19)", "am = 1 (13)", "Valiant"} <= set(words(plot))


def test_a_highlighted_stray_is_in_the_view_of_bins():
    rows = cloud().rename(index={0: "Ada"})
    rows.loc["Ada", "x"] = -999
    plot = gp.stars(rows, x="x", y="y", by=gp.Bins(), highlight="Ada")
    assert_allclose(plot.artist.get_offsets()[plot.artist.data.highlighted], rows[["x", "y"]][:1])
    assert "Ada" in words(plot)
