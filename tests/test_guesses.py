"""The rules that guess: identifiers, totals, ordered words, parts of a whole and stray values."""

import pickle

import numpy as np
import pandas as pd
import pytest
from looking import assert_tidy, legend_of, pixels, points_of, said, with_column, words
from numpy.testing import assert_allclose

import glyphplot as gp

AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
SHARES = pd.DataFrame({"A": [0.96, 0.1, 0.5], "B": [0.02, 0.45, 0.2], "T": [0.02, 0.45, 0.3]})


def shuffled(values):
    return np.random.default_rng(0).permutation(np.array(values, dtype=object)).tolist()


@pytest.mark.parametrize("order", [list, shuffled])
@pytest.mark.parametrize(
    ("numbers", "is_drawn"),
    [
        (range(58, 73), True), (range(58, 88), False), (range(2015, 2023), False),
        (range(6), False), (range(1, 7), False), (range(1, 6), True), ([1, 2, 3, 4, 5, 7], True),
    ],
)  # fmt: skip
def test_which_consecutive_numbers_are_identifiers(numbers, is_drawn, order):
    assert ("a" in gp.stars(with_column(order(numbers))).spec.columns) == is_drawn


def test_margins_are_left_out_on_both_sides(draw):
    gems = gp.load_dataset("diamonds")
    plot = draw(
        pd.crosstab(gems.clarity, gems.cut, margins=True)
        .iloc[:, -4:]
        .assign(All=lambda t: t.iloc[:, :3].sum(axis=1))
    )
    assert "All" not in [*plot.spec.columns, *plot.labels]
    assert ("Not drawn: All." in said(plot)) == (draw is not gp.points)


def test_a_total_column_must_be_named_so_and_be_a_sum():
    rows = with_column([1, 5, 2]).assign(other=7.5)
    total = rows[list("abc")].sum(axis=1)
    assert gp.stars(pd.concat([total.rename("Total"), rows], axis=1)).spec.columns == list(rows)
    assert "Total" in gp.stars(rows.assign(Total=total + 1)).spec.columns
    assert "d" in gp.stars(rows[list("abc")].assign(d=total)).spec.columns


def test_a_row_is_a_total_only_if_it_is_the_sum_in_every_column():
    rows = pd.DataFrame({"a": [1, 2, 3], "b": [50, 70, 60]}, index=["x", "y", "All"])
    assert len(gp.stars(rows).labels) == 3
    assert len(gp.stars(rows.assign(b=[50, 70, 120])).labels) == 2
    assert len(gp.stars(rows.assign(b=[50, 70, None], id=[7, 8, 9])).labels) == 2


@pytest.mark.parametrize(
    ("levels", "strays"),
    [
        (["$500-$999", "$1,000-$4,999", "$10,000+"], []),
        (["Under $25,000", "$25,000 to $49,999", "$50,000 or more"], ["Refused"]),
        (["< 900", "1k-5k", "5k-20k", "Over 20k"], []),
        (["18-24", "25-34", "65+"], []),
        (["low", "medium", "high"], ["unknown"]),
        (AGREEMENT, ["Don't know"]),
    ],
)
@pytest.mark.parametrize("dtype", [object, "category"])
def test_levels_are_in_order_with_strays_last_in_a_legend_and_missing_on_a_scale(
    levels, strays, dtype
):
    rows = with_column(pd.Series([*levels, *strays] * 2, dtype=dtype)).sample(
        frac=1, random_state=0
    )
    plot = gp.stars(rows, list("abc"), color="a")
    assert list(legend_of(plot)) == [*levels, *strays]
    expected = [*np.linspace(0, 1, len(levels)), *[np.nan] * len(strays)] * 2
    assert_allclose(plot.values.a.sort_index(), expected)
    assert_allclose(plot.spec.transform(rows).a.sort_index(), expected)


def test_items_of_one_series_share_its_levels():
    rows = pd.DataFrame({
        "all": AGREEMENT, "liked": ["Agree"] * 4 + ["Strongly agree"], "same": "Agree",
        "size": ["small"] * 4 + ["large"], "unsure": ["Agree"] * 4 + ["Don't know"],
    })  # fmt: skip
    values = gp.stars(rows, list(rows)).values
    assert values.loc[3].tolist() == [0.75, 0.75, 0.75, 0, 0.75]
    assert np.isnan(values.unsure[4])


@pytest.mark.parametrize("seed", range(5))
def test_parts_of_a_whole_are_found_in_any_order(seed):
    rng = np.random.default_rng(seed)
    rows = pd.DataFrame(rng.dirichlet([9, 3, 1], 20).round(2), columns=list("abc"))
    rows = rows.assign(rate=rng.random(20), size=rng.uniform(5, 50, 20), same=1.0)
    values = gp.stars(rows, list(rng.permutation(rows.columns))).values
    assert_allclose(values[list("abc")], rows[list("abc")] / rows.a.max())
    assert values.rate.min() == 0


def test_parts_with_an_amount_between_them_in_a_tiny_table():
    values = gp.stars(SHARES.assign(n=[5, 80, 20]), ["A", "n", "B", "T"]).values
    assert_allclose(values[list(SHARES)], SHARES / 0.96)


@pytest.mark.parametrize(("row", "share"), [(0, 0.04), (1, 0.9)])
def test_pies_of_some_parts_have_a_grey_wedge_for_the_rest(row, share):
    plot = gp.pies(SHARES, ["B", "T"], rows=[row], colors=["#ff0000"] * 2, key=False, label=False)
    named, rest = (
        (pixels(plot) == rgb).all(axis=2).sum() for rgb in ([255, 0, 0], [211, 214, 219])
    )
    assert named / (named + rest) == pytest.approx(share, abs=0.02)


def test_the_rest_is_named_pooled_and_kept_in_the_spec():
    plot = gp.pies(SHARES.assign(g="k"), ["B", "T"], by="g")
    assert "the rest" in words(plot)
    assert_allclose(plot.summary.center, [[0.67, 0.77, 1.56]])
    spec = pickle.loads(pickle.dumps(plot.spec))
    assert_allclose(gp.pies(SHARES[:1], spec).values, [[0.02, 0.02, 0.96]])
    assert gp.pies(SHARES * [3, 1, 1], ["B", "T"]).spec.columns == ["B", "T"]


@pytest.mark.parametrize(
    ("ordinary", "odd"),
    [
        ([0] * 47 + [1, 2, 3, 4, 5, 6] * 2, [100_000]),
        (list(np.linspace(18, 90, 36)), [999] * 4),
        (list(np.linspace(1, 90, 36)), [998, 999] * 2),
        (list(np.linspace(18, 90, 11)), [999]),
    ],
)
def test_the_ordinary_values_fill_the_scale_and_the_others_are_marked(ordinary, odd):
    plot = gp.stars(with_column(ordinary + odd))
    expected = (np.array(ordinary) - min(ordinary)) / np.ptp(ordinary)
    assert_allclose(plot.values.a[: len(ordinary)], expected)
    assert plot.artist.data.outside[:, 0].tolist() == [0] * len(ordinary) + [1] * len(odd)


def test_a_code_among_lines_is_marked_unless_the_scale_was_asked_for():
    rows = pd.DataFrame(np.linspace(0, 20, 36).reshape(3, 12))
    rows.iloc[1, 4] = -999
    plot = gp.lines(rows)
    assert_allclose(plot.values, rows.clip(0) / 20)
    assert np.argwhere(plot.artist.data.outside).tolist() == [[1, 4]]
    assert gp.lines(rows, scale="shared").values.iloc[0, 0] == pytest.approx(999 / 1019)


DAYS = np.array([0, 1, 2, 3, 4, 182, 365])
DATES = pd.Timestamp("2020-01-01") + pd.to_timedelta(DAYS, "D")


@pytest.mark.parametrize(
    "names",
    [
        DAYS,
        -DAYS,
        DAYS.astype(str),
        DATES,
        DATES.date,
        DATES.strftime("%Y-%m-%d"),
        DATES.to_period("D"),
    ],
)
def test_a_steady_rise_is_a_straight_line(names):
    plot = gp.lines(pd.DataFrame([DAYS], columns=names), color="#ff0000", key=False)
    ink = points_of(plot, "#ff0000")
    assert np.corrcoef(ink.real, ink.imag)[0, 1] > 0.999
    assert_tidy(gp.lines(pd.DataFrame([DAYS], columns=names)))


def test_months_that_pass_a_new_year_are_evenly_spaced():
    plot = gp.lines(pd.DataFrame([range(4)], columns=[11, 12, 1, 2]), color="#ff0000", key=False)
    ink = points_of(plot, "#ff0000")
    assert np.corrcoef(ink.real, ink.imag)[0, 1] > 0.999


@pytest.mark.parametrize("group", [["afam", "cauc"] * 3, [True, False] * 3, [0, 1] * 3])
@pytest.mark.parametrize("place", range(4))
def test_levels_without_an_order_get_neither_the_smile_nor_the_brows(group, place):
    rows = with_column([1, 5, 2, 8, 4, 4.5])
    rows.insert(place, "group", group)
    for features in (None, list(rows)):
        spec = gp.faces(rows, features).spec
        assert spec["smile"].column == "a"
        assert "brow_slant" not in spec or spec["brow_slant"].column != "group"
    assert gp.faces(rows, {"smile": "group"}).spec["smile"].column == "group"


def test_default_pies_draw_the_parts_of_a_whole_alone():
    assert gp.pies(SHARES.assign(year=[73, 74, 80], income=9.5)).spec.columns == list(SHARES)


def test_saved_row_numbers_may_repeat():
    assert gp.stars(with_column([1, 5, 2], rownames=[1, 1, 2])).spec.columns == list("abc")


def test_days_of_rain_are_not_strays_because_most_days_are_dry():
    rain = [0] * 61 + [0.01] * 8 + list(np.linspace(0.05, 1.4, 21))
    assert_allclose(gp.stars(with_column(rain)).values.a, np.array(rain) / 1.4)


def test_survey_items_in_words_are_drawn_by_default_and_a_lone_such_column_is_not():
    rows = pd.DataFrame({"a": AGREEMENT * 2, "v": np.arange(10) ** 1.5, "b": AGREEMENT[::-1] * 2})
    assert gp.stars(rows).spec.columns == ["a", "v", "b"]
    assert gp.stars(rows[["a", "v"]]).spec.columns == ["v"]
