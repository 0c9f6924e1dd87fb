"""Odd rows and like rows are found, with true reasons, and clean tables have next to none."""

import numpy as np
import pandas as pd
import pytest
from claims import check_reason
from looking import assert_tidy, center_of, glyph_centers, said, text_named, words
from synthetic import NOISES, kinds, noise

import glyphplot as gp

# Up to 2,500 rows each is compared with every other, and past that with cells.
SIZES = [200, 30_000]


def flagged(table, **options):
    scores = gp.Outliers(**options).score(table)
    return scores[scores.is_outlier].sort_values("score", ascending=False)


@pytest.mark.parametrize("rows", SIZES)
def test_a_row_is_odd_in_one_column_or_in_two(rows):
    table = noise("normal", rows, 8)
    table["v1"] = 0.95 * table.v0 + 0.3 * table.v1
    table.loc[7, "v5"] = 14
    table.loc[9, ["v0", "v1"]] = 1.5, -1.5
    found = flagged(table)
    assert set(found.index) == {7, 9}
    assert check_reason(found.reason[7], table, 7) == ["v5"]
    assert sorted(check_reason(found.reason[9], table, 9)) == ["v0", "v1"]


def test_the_reasons_for_cars(cars):
    # R's summary(mtcars$hp) has the quartiles 96.5 and 180.
    by_power = gp.Outliers(1, columns=["hp"]).score(cars).reason.dropna()
    assert by_power.to_dict() == {"Maserati Bora": "hp 335, usually 96.5 to 180"}
    cars.loc["Chrysler Imperial", "mpg"] = 31
    for columns in (None, ["mpg", "wt"]):
        oddest = flagged(cars, columns=columns).iloc[0]
        assert oddest.name == "Chrysler Imperial"
        assert oddest.reason.startswith("mpg 31, usually 1")
        assert " for " in oddest.reason


@pytest.mark.parametrize("rows", SIZES)
def test_a_row_between_groups_is_odd_and_one_with_gaps_is_not(rows):
    table, _ = kinds([rows // 2] * 2, apart=25)
    table.loc[0, ["v0", "v1"]] = 31, 35
    table.loc[1:4, ["v0", "v1"]] = np.nan
    table.loc[5] = np.nan
    scores = gp.Outliers().score(table)
    assert scores.index[scores.is_outlier].tolist() == [0]
    assert scores.score.isna().tolist() == (table.index == 5).tolist()
    assert scores.reason[0].startswith(("v0 31, usually", "v1 35, usually"))


@pytest.mark.parametrize("name", NOISES)
@pytest.mark.parametrize("rows", SIZES)
def test_a_clean_table_has_next_to_none(name, rows):
    scores = gp.Outliers(5).score(noise(name, rows))
    assert scores.is_outlier.sum() <= max(2, rows / 2000)
    assert scores.is_outlier.equals(scores.score > 1)
    assert scores.reason.notna().equals(
        scores.is_outlier | (scores.score.rank(ascending=False, method="first") <= 5)
    )


@pytest.mark.parametrize("rows", SIZES)
def test_wild_values_hide_neither_one_another_nor_a_milder_one(rows):
    table = noise("normal", rows)
    table.loc[:3, "v0"] = [1e300, -np.inf, 999, 999]
    table.loc[4, "v0"] = 12
    assert sorted(flagged(table).index) == [0, 1, 2, 3, 4]


def test_the_end_of_a_trend_is_no_clash():
    hits = np.concatenate([np.zeros(60), [1], np.arange(5, 144)])
    table = pd.DataFrame({"hits": hits, "average": (hits > 0) * (0.24 + np.arange(200) % 7 / 100)})
    # The rows that are nearest to the one with a single hit have none, and so no average.
    assert "usually 0 for" not in gp.Outliers(200).score(table).reason[60]


def test_an_unrelated_column_is_no_part_of_a_reason():
    reasons = gp.Outliers(150).score(noise("normal", 150)).reason
    assert not reasons.str.contains(" for v").any()


def test_a_loose_group_is_not_odd():
    table = noise("normal", 2000)
    table[:300] = 4 * table[:300] + 40
    assert len(flagged(table)) <= 2


def test_a_rare_level_is_a_reason():
    table = noise("uniform", 400, 2).assign(side=np.resize(["north", "south", "east"], 400))
    table.loc[3, "side"] = "nrth"
    scores = gp.Outliers(1, columns=list(table)).score(table)
    assert scores.reason.dropna().to_dict() == {3: "side nrth, in only 0.2% of rows"}


def test_scores_do_not_depend_on_order_units_or_the_drawn_limits():
    table = noise("correlated", 300)
    scores = gp.Outliers().score(table).score
    other = gp.Outliers().score(table.sample(frac=1, random_state=0) * 1e6 + 3).score
    np.testing.assert_allclose(other.sort_index(), scores, rtol=1e-3)
    plot = table.glyph.stars(rows=gp.Outliers(5), scale=(-0.1, 0.1))
    assert sorted(plot.labels.index) == sorted(scores.nlargest(5).index)


@pytest.mark.parametrize("values", [[1.5], [1.5, 2.5], [1.5] * 40])
def test_a_tiny_or_constant_table_has_none(values):
    table = pd.DataFrame({"a": values, "b": 2.5})
    assert not gp.Outliers().score(table).is_outlier.any()
    assert len(gp.bars(table, rows=gp.Outliers(3)).labels) == min(len(values), 3)


def test_the_oddest_are_drawn_in_order_and_only_outliers_are_called_so(draw_apart):
    table = noise("uniform", 100, 3).rename(index="no. {}".format) + 10
    table.loc["no. 40", "v1"], table.loc["no. 20", "v2"] = 30, 15
    plot = draw_apart(table, rows=gp.Outliers(3), ncols=3)
    assert plot.positions.x.sort_values().index[:2].tolist() == ["no. 40", "no. 20"]
    assert "The 3 oddest of 100 rows (2 outliers in all)." in said(plot)
    captions = [text for text in words(plot) if text.startswith("outlier: ")]
    assert len(captions) == 2
    under = [center_of(text_named(plot, text)) for text in captions] - glyph_centers(plot)[
        plot.labels.isin(["no. 20", "no. 40"])
    ]
    assert np.abs(under.real).max() < 2
    assert under.imag.max() < 0
    assert_tidy(plot)


@pytest.mark.parametrize("options", [{}, {"layout": "pca"}, {"by": "side"}, {"by": gp.Clusters()}])
def test_highlighted_outliers_are_named_with_their_reasons(options):
    table = noise("normal", 150, 4).assign(side=np.resize(["north", "south", "east"], 150))
    table.loc[40, "v1"] = 30
    plot = table.glyph.stars(highlight=gp.Outliers(1), **options)
    data = plot.artist.data
    assert data.names(np.flatnonzero(data.highlighted))[0].removeprefix("Row ") == "40"
    assert "outlier: v1 30, usually " in said(plot)


def test_a_highlight_is_picked_among_the_drawn_rows():
    table = noise("normal", 100)
    table.loc[[10, 60], "v0"] = 50, 20
    data = table.glyph.stars(rows=slice(50, None), highlight=gp.Outliers(1)).artist.data
    assert data.names(np.flatnonzero(data.highlighted)) == ["60"]


def test_distances_are_in_spreads():
    table = pd.DataFrame({"a": [0, 1, 2, 3, 4.0], "b": [0, 400, 100, 200, 300.0]}, list("pqrst"))
    scores = gp.Like("p", 2).score(table)
    # Both columns have a standard deviation of the root of 2 steps.
    squared_steps = np.array([0, 1 + 16, 4 + 1, 9 + 4, 16 + 9])
    np.testing.assert_allclose(scores.distance, np.sqrt(squared_steps / 2 / 2), rtol=1e-6)
    assert scores.reason.dropna().to_dict() == {"r": "a 2, against 0", "s": "a 3, against 0"}


def test_a_row_of_gaps_is_not_like_everything():
    table = noise("normal", 50)
    table.loc[1] = table.loc[0] + 0.1
    table.loc[2] = table.loc[0].where(table.columns == "v0")
    table.loc[3] = np.nan
    table.loc[4] = table.loc[0]
    scores = gp.Like(0, 2).score(table)
    assert scores.distance.nsmallest(3).index.tolist() == [0, 4, 1]
    assert np.isnan(scores.distance[3])
    assert scores.reason[4] == "the same in every column"


def test_a_row_comes_first_and_then_those_like_it(draw_apart, cars):
    columns = ["mpg", "hp", "wt"]
    plot = draw_apart(cars.reset_index(), columns, rows=gp.Like("Mazda RX4", 4), ncols=5)
    in_order = plot.labels[plot.positions.x.sort_values().index].tolist()
    # The Volvo is within 0.4 mpg, 1 hp and 160 pounds.
    assert in_order[:2] == ["Mazda RX4", "Volvo 142E"]
    assert len(in_order) == 5
    assert "Mazda RX4, and the 4 rows most like it." in said(plot)
    assert sum(", against " in text for text in words(plot)) == 4


def test_a_spider_lists_the_reasons_beside_its_web(cars):
    plot = cars.glyph.spider(rows=gp.Like("Mazda RX4", 1))
    assert "qsec 17, against 16.5" in words(plot)
    assert_tidy(plot)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda t: gp.Like("Valient").score(t), "Did you mean 'Valiant'"),
        (lambda t: t.glyph.stars(rows=gp.Like("Tesla")), "no row 'Tesla'"),
        (lambda t: gp.Like("Valiant").score(pd.concat([t, t])), "2 are labelled 'Valiant'"),
        (lambda t: gp.Like(["Valiant", "Merc 230"]), "one row's label"),
        (lambda t: gp.Like("x").score(t.reindex([*t.index, "x"])), "'x' has no values"),
        (lambda t: t.glyph.stars(rows=t.cyl == 4, highlight=gp.Like("Valiant")), "leaves out"),
        (lambda t: gp.Outliers(0), "n must be a whole number"),
        (lambda t: gp.Outliers(10**6), "the limit is 2,500"),
        (lambda t: gp.Outliers().score(t.iloc[:0]), "has no rows"),
        (lambda t: gp.Outliers(colums=["hp"]), "Did you mean 'columns'"),
    ],
)
def test_mistakes_are_named(cars, call, message):
    with pytest.raises(gp.GlyphError, match=message):
        call(cars)


def test_a_row_of_totals_is_left_out_as_in_a_plot(cars):
    summed = pd.concat([cars, cars.sum().to_frame("Total").T])
    for find in (gp.Outliers().score, gp.Like("Valiant").score):
        pd.testing.assert_frame_equal(find(summed)[:-1], find(cars), check_names=False)
        assert np.isnan(find(summed).iloc[-1, 0])
    found = gp.Clusters().fit(summed)
    assert found.labels.isna().tolist() == [False] * 32 + [True]
    assert found.predict(summed).equals(found.labels)
    assert "another table" not in said(summed.glyph.stars(by=found))
