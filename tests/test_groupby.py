"""A GroupBy's glyphs have pandas' own names, counts, medians and order."""

import numpy as np
import pandas as pd
import pytest
from looking import THREE, center_of, glyph_centers, said, text_named, words
from numpy.testing import assert_allclose

import glyphplot as gp

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning")
VALUES = ["a", "b", "c"]


def table(rng, count=40):
    days = pd.to_timedelta(rng.integers(0, 200, count), "D")
    return pd.DataFrame(rng.normal(size=(count, 3)), rng.permutation(count), VALUES).assign(
        word=rng.choice(["low", "medium", "high", None], count),
        number=rng.choice([3, 1, 2, np.nan], count),
        level=pd.Categorical(rng.choice(["w", "y", "z", None], count), list("zxwy")),
        day=pd.Timestamp("2020-01-01") + days,
    )


def random_keys(rng, rows):
    choices = [
        "word", "number", "level", pd.cut(rows.a, [-9, -8, -0.5, 0.5, 9]), (rows.b > 0).to_numpy(),
        pd.Grouper(key="day", freq="2ME"), lambda label: label % 3,
    ]  # fmt: skip
    keys = [choices[i] for i in rng.choice(len(choices), rng.integers(1, 4), replace=False)]
    return keys if len(keys) > 1 or rng.integers(2) else keys[0]


def entries(index):
    return [tuple(map(str, each)) if isinstance(each, tuple) else str(each) for each in index]


@pytest.mark.parametrize("seed", range(8))
def test_random_keys_and_settings(seed):
    rng = np.random.default_rng(seed)
    for _ in range(10):
        rows = table(rng)
        keys = random_keys(rng, rows)
        settings = {name: bool(rng.integers(2)) for name in ("sort", "dropna", "observed")}
        grouped = rows.groupby(keys, as_index=bool(rng.integers(2)), **settings)
        with gp.stars(grouped, VALUES, key=False) as plot:
            summary = plot.summary
        plain = rows.groupby(keys, **settings | {"observed": True})
        sizes = plain.size()
        assert entries(summary.center.index) == entries(sizes.index[sizes > 0])
        assert summary.count.tolist() == sizes[sizes > 0].tolist()
        assert_allclose(summary.center, plain[VALUES].median()[sizes.to_numpy() > 0])
        assert_allclose(rows.groupby(summary.members)[VALUES].median(), summary.center)


def test_an_empty_interval_shifts_no_name(draw_apart, cars):
    grouped = cars.groupby(pd.cut(cars.qsec, [0, 10, 17, 19, 25]), observed=False)
    plot = draw_apart(grouped, THREE)
    for name, row in {
        "(10, 17]": "Mazda RX4",
        "(17, 19]": "Datsun 710",
        "(19, 25]": "Valiant",
    }.items():
        label = center_of(text_named(plot, f"qsec = {name}"))
        assert (
            np.abs(glyph_centers(plot) - label).argmin()
            == plot.summary.members.eq(plot.summary.members[row]).argmax()
        )
    assert plot.summary.count.tolist() == [9, 16, 7]


def test_rows_without_a_key_are_counted_or_drawn_as_pandas_has_them(penguins):
    assert "333 rows in 2 groups by sex. 11 rows in no group." in said(
        penguins.groupby("sex").glyph.stars()
    )
    assert "sex missing" in words(penguins.groupby("sex", dropna=False).glyph.stars())


def test_a_column_that_was_cut_is_still_there(cars):
    grouped = cars.groupby(pd.cut(cars.hp, 3), observed=True)
    assert_allclose(grouped.glyph.stars(THREE).summary.center, grouped[THREE].median())
    assert grouped[["hp", "wt"]].glyph.stars().spec.columns == ["hp", "wt"]
    assert grouped[["mpg", "wt"]].glyph.stars().spec.columns == ["mpg", "wt"]


def test_a_key_is_not_drawn_but_can_colour(cars):
    plot = cars.groupby("cyl")[THREE].glyph.stars(color="cyl")
    assert plot.spec.columns == THREE
    assert plot.colors.groupby(cars.cyl).nunique().eq(1).all()
    assert "cyl" not in cars.groupby("cyl").glyph.stars().spec.columns
    assert gp.bars(cars.groupby("cyl")["mpg"]).summary.center.mpg.tolist() == [26, 19.7, 15.2]


def test_a_column_called_glyph_stays_reachable(cars):
    assert cars.assign(glyph=2).groupby("am").glyph.sum().tolist() == [38, 26]


@pytest.mark.parametrize(
    "group",
    [
        lambda rows: rows.groupby(pd.Grouper(key="day", freq="ME")),
        lambda rows: rows.groupby(pd.Grouper(key="number", sort=True)),
        lambda rows: rows.resample("ME", on="day"),
        lambda rows: rows.resample("ME", on="day")[VALUES],
        lambda rows: rows.set_index("day").resample("W"),
    ],
)
def test_a_mask_and_colours_are_for_the_rows_as_the_user_has_them(group):
    rows = table(np.random.default_rng(1)).dropna(subset="number")
    mask = (rows.a > 0).to_numpy()
    plot = group(rows).glyph.stars(
        VALUES, rows=mask, color=np.where(rows.b > 0, "#ff0000", "#0000ff")
    )
    expected = group(rows[mask])["a"].median().dropna()
    assert plot.summary.center.index.tolist() == expected.index.tolist()
    assert_allclose(plot.summary.center.a, expected)
    assert (plot.colors == "#ff0000").tolist() == (rows.b > 0)[mask].tolist()


def test_two_keys_make_a_table_in_pandas_order():
    rows = table(np.random.default_rng(0), 200)
    plot = rows.groupby(["word", "level"], observed=True).glyph.stars(VALUES)
    places = plot.positions.join(rows)
    assert places.groupby("word").y.first().to_dict() == {"high": 0, "low": -1, "medium": -2}
    assert places.groupby("level", observed=True).x.first().to_dict() == {"z": 0, "w": 1, "y": 2}
