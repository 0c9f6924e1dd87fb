"""A summary's default scales cover its bands, and each glyph has the whole table's profile."""

import numpy as np
import pandas as pd
import pytest
from looking import glyph_centers, glyph_radius, pixels, points_of, said
from numpy.testing import assert_allclose
from synthetic import kinds

import glyphplot as gp

BARE = {"key": False, "legend": False, "label": False}


def skewed(seed):
    rng = np.random.default_rng(seed)
    codes = rng.integers(4, size=600)
    table = pd.DataFrame(rng.gamma(3, size=(600, 3)) + rng.normal(size=(4, 3))[codes] + 9)
    return table.set_axis(list("abc"), axis=1).assign(g=np.take(list("pqrs"), codes))


def ends(plot):
    return np.array([[scale.low, scale.high] for scale in plot.spec.values()])


def range_of(table):
    return np.column_stack([table.min(), table.max()])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("options", "shares"),
    [
        ({}, [0.25, 0.75]),
        ({"spread": False}, [0.25, 0.75]),
        ({"spread": (0.45, 0.55)}, [0.25, 0.75]),
        ({"spread": (0.1, 0.9)}, [0.1, 0.9]),
    ],
)
def test_the_default_scale_runs_from_the_lowest_band_to_the_highest(seed, options, shares):
    table = skewed(seed)
    plot = table.glyph.stars(by="g", **options)
    assert_allclose(ends(plot), range_of(table.groupby("g").quantile(shares)))
    assert not plot.artist.data.outside.any()


def test_a_named_scale_and_a_spec_are_fitted_to_the_rows():
    table = skewed(0)
    of_rows = range_of(table[list("abc")])
    for options in ({"scale": "minmax"}, {"scale": "auto"}, {"features": table.glyph.stars().spec}):
        assert_allclose(ends(table.glyph.stars(by="g", **options)), of_rows)
    mixed = table.glyph.stars([gp.Scale("a", "minmax"), gp.Scale("b", reverse=True)], by="g")
    assert_allclose(ends(mixed), [of_rows[0], ends(table.glyph.stars(by="g"))[1]])


def test_another_table_is_drawn_on_a_summarys_own_scales():
    first = skewed(0).glyph.stars(by="g")
    assert_allclose(ends(skewed(1).glyph.stars(first.spec, by="g")), ends(first))


def test_lines_and_parts_of_a_whole_keep_one_scale():
    table = skewed(0)
    bands = table.groupby("g").quantile([0.25, 0.75]).to_numpy()
    assert_allclose(ends(table.glyph.lines(by="g")), [[bands.min(), bands.max()]] * 3)
    parts = table[list("abc")].div(table[list("abc")].sum(axis=1), axis=0)
    highest = parts.groupby(table.g).quantile(0.75).max(axis=None)
    assert_allclose(ends(parts.glyph.bars(by=table.g)), [[0, highest]] * 3)


@pytest.mark.parametrize("options", [{}, {"spread": False}, {"stat": "mean", "spread": False}])
def test_groups_of_noise_look_alike(options):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({
        "normal": rng.normal(size=8000),
        "mostly zero": rng.exponential(size=8000) * (rng.random(8000) < 0.1),
        "a quarter not zero": rng.exponential(size=8000) * (rng.random(8000) < 0.25),
        "flag": rng.random(8000) < 0.5,
    })  # fmt: skip
    plot = table.glyph.stars(by=pd.Series(rng.integers(4, size=8000)), **options)
    assert np.ptp(plot.artist.data.values, axis=0).max() < 0.1


def test_a_lone_wild_row_flattens_no_group_but_a_large_far_group_is_covered():
    table = skewed(0)
    table.loc[0, ["a", "g"]] = 1e6, "lone"
    plot = table.glyph.stars(by="g")
    assert plot.spec["a"].high <= table.a[1:].max()
    assert "Out of range: above" in said(plot)
    table.loc[:11, ["a", "g"]] = 1e6, "far"
    assert table.glyph.stars(by="g").spec["a"].high == 1e6


@pytest.mark.parametrize("kind", ["label", "dict"])
def test_the_scale_holds_a_reference_beyond_the_bands(kind):
    table = skewed(0)
    row = table.a.idxmax()
    reference = row if kind == "label" else table.loc[row, list("abc")].to_dict()
    assert table.glyph.stars(by="g", reference=reference).spec["a"].high == table.a.max()


def test_bins_keep_the_rows_scales():
    table = skewed(0)
    plot = table.glyph.stars(["a"], x="b", y="c", by=gp.Bins(3))
    assert_allclose(ends(plot), range_of(table[["a"]]))


@pytest.mark.parametrize("stat", ["median", "mean"])
def test_each_star_has_the_whole_tables_profile_over_its_fill(stat):
    table = skewed(1).assign(d=lambda t: t.a * t.b)
    drawn = table[list("abcd")]
    plot = table.glyph.stars(
        by="g", stat=stat, rows=table.g != "p", color="red", inner=0, size=220, **BARE
    )
    low, high = ends(plot).T
    expected = ((drawn.agg(stat) - low) / (high - low)).to_numpy()
    ink = points_of(plot, "#12141f")
    for center in glyph_centers(plot).round(3)[~plot.positions.duplicated()]:
        # Above its bar, a glyph is 6.5% smaller.
        radius = 0.935 * glyph_radius(plot)
        own = (ink - center - 0.065j * glyph_radius(plot)) / radius
        own = own[np.abs(own) < 0.99]
        reach = [own.real.max(), own.imag.max(), -own.real.min(), -own.imag.min()]
        assert_allclose(reach, expected, atol=0.03)


def test_the_profile_is_named_and_can_be_left_out():
    table = skewed(0)
    assert "Dark line: the median of all rows." in said(table.glyph.stars(by="g"))
    assert "the mean of all rows." in said(table.glyph.bars(by="g", stat="mean"))
    for options in ({"reference": False}, {"x": "a", "y": "b"}):
        plot = table.glyph.stars(by="g", **options)
        assert plot.artist.data.reference is None
        assert "Dark line" not in said(plot)


def test_a_small_change_from_a_reference_shows_under_the_fill():
    now = pd.DataFrame([[0.8] * 4], columns=list("abcd"))
    plot = now.glyph.stars(reference=now - 0.06, scale=(0, 1), size=60, rays=False, **BARE)
    plot.figure.set_dpi(300)
    center, radius = glyph_centers(plot)[0], glyph_radius(plot)
    steps = np.linspace(0.3, 0.9, 200)
    ray = center + radius * steps * np.exp(0.25j * np.pi)
    brightness = pixels(plot)[::-1][ray.imag.astype(int), ray.real.astype(int)].mean(axis=1)
    assert steps[brightness.argmin()] == pytest.approx((0.15 + 0.85 * 0.74) * 0.5**0.5, abs=0.012)
    assert brightness.min() < 70


def test_a_table_as_reference_can_be_named(cars):
    before = cars[["mpg", "hp", "wt"]] * 0.9
    named, plain = (
        cars.glyph.stars(list(before), reference=each) for each in ({2019: before}, before)
    )
    assert "Dark line: 2019." in said(named)
    assert_allclose(named.artist.data.reference.values, plain.artist.data.reference.values)
    with pytest.raises(gp.GlyphError, match="takes one table"):
        cars.glyph.stars(list(before), reference={2019: before, 2020: before})
    with pytest.raises(gp.GlyphError, match="row with row"):
        cars.glyph.stars(list(before), by="cyl", reference={2019: before})


def test_parts_that_one_dwarfs_get_scales_of_their_own():
    small = skewed(0)[list("abc")] / 20
    parts = small.assign(rest=100 - small.sum(axis=1))
    groups = skewed(0).g
    bands = parts.groupby(groups).quantile([0.25, 0.75])
    assert "add up to a whole" in said(parts[:9].glyph.stars())
    assert_allclose(ends(parts.glyph.stars(by=groups)), range_of(bands))


def test_items_on_one_range_keep_one_scale_beside_other_columns():
    rng = np.random.default_rng(0)
    items = pd.DataFrame(rng.binomial(6, [0.2, 0.5, 0.8], (600, 3)))
    items.iloc[:2] = [[0] * 3, [6] * 3]
    table = items.assign(a=skewed(0).a, g=skewed(0).g)
    bands = items.groupby(table.g).quantile([0.25, 0.75]).to_numpy()
    assert_allclose(ends(table.glyph.stars(by="g"))[:3], [[bands.min(), bands.max()]] * 3)


def test_outliers_under_the_groups_do_not_stretch_the_scale():
    table = kinds([3000, 2000], width=3, tails=False)[0]
    table.loc[5, "v1"] = 900
    plot = table.glyph.stars()
    assert "Row 5" in said(plot)
    assert plot.spec["v1"].high == plot.summary.high.v1.max()


@pytest.mark.parametrize(("apart", "kind"), [(True, "log"), (False, "minmax")])
def test_a_log_scale_stays_only_for_bands_that_are_far_apart(apart, kind):
    values = np.random.default_rng(0).lognormal(0, 1.7, 2000)
    groups = pd.qcut(values, 4, labels=False) if apart else np.arange(2000) % 4
    table = pd.DataFrame({"a": values, "g": groups})
    assert table.glyph.stars(["a"], by=False).spec["a"].kind == "log"
    assert table.glyph.stars(["a"], by="g").spec["a"].kind == kind
