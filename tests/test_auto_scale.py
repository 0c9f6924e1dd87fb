"""The default scale shows the data, and says what it did."""

import numpy as np
import pandas as pd
import pytest
from looking import (
    glyph_centers,
    glyph_radius,
    pixels,
    points_of,
    scale_for_each_column,
    shows_values,
    with_column,
    words,
)
from numpy.testing import assert_allclose

import glyphplot as gp

ORDINARY = np.linspace(2, 9, 49)


def said(plot):
    return " ".join(words(plot))


@pytest.mark.parametrize(
    ("odd", "value", "word"),
    [([400], 1, "above"), ([-999] * 4, 0, "below"), ([-999] * 9, 0, "below")],
)
@scale_for_each_column
@shows_values
def test_the_range_stops_at_the_ordinary_values(draw, odd, value, word):
    plot = draw(with_column([*ORDINARY, *odd]))
    assert_allclose(plot.values.iloc[:, 0], [*np.linspace(0, 1, 49), *[value] * len(odd)])
    assert "a: extreme values are off the scale." in said(plot)
    assert f"Out of range: {word}" in said(plot)
    assert repr(plot.spec).splitlines()[1].split()[2:] == ["trimmed", "2", "to", "9"]


def test_a_positive_code_for_missing_gets_no_log_scale():
    plot = gp.stars(with_column([*np.linspace(95, 105, 40), *[999] * 4]))
    assert plot.spec["a"].describe() == "95 to 105"


@pytest.mark.parametrize("count", [4, 8, 62])
@scale_for_each_column
@shows_values
def test_weights_across_many_powers_of_ten_get_a_log_scale(draw, count):
    plot = draw(with_column(np.geomspace(0.005, 6000, count)))
    assert_allclose(plot.values.iloc[:, 0], np.linspace(0, 1, count), atol=1e-9)
    assert "a: log scale." in said(plot)


def test_a_log_scale_that_was_not_asked_for_marks_a_later_zero():
    spec = gp.stars(with_column(np.geomspace(0.005, 6000, 62))).spec
    assert "Out of range: below" in said(gp.stars(with_column([0, 1]), spec))


def test_one_row_has_one_scale_from_zero():
    for table in ([[7, 3, 9, 5, 1]], pd.Series([7, 3, 9, 5, 1], list("abcde"), name="Ann")):
        plot = gp.stars(table)
        assert_allclose(plot.values, [np.array([7, 3, 9, 5, 1]) / 9])
        assert "one scale from zero" in said(plot)
    assert plot.labels.tolist() == ["Ann"]


def test_two_rows_have_each_column_from_zero():
    plot = gp.stars(pd.DataFrame({"a": [50.0, 50.1], "b": [2, 33]}))
    assert_allclose(plot.values, [[50 / 50.1, 2 / 33], [1, 1]])
    assert "scales start at zero" in said(plot)


@pytest.mark.parametrize("whole", [1, 100])
def test_parts_of_a_whole_share_a_scale_from_zero(whole):
    shares = pd.DataFrame([[32, 4, 64], [60, 1, 39], [45, 2, 53]], columns=list("abc"))
    table = (shares * whole / 100).assign(people=[500, 700, 900])
    plot = gp.segments(table)
    assert_allclose(plot.values[list("abc")], shares / 64)
    assert plot.values.people.tolist() == [0, 0.5, 1]
    assert "a, b, c: one scale, as they add up to a whole." in said(plot)


@pytest.mark.parametrize(("column", "value"), [([False] * 3, 0), ([True] * 3, 1), ([0.0] * 3, 0)])
@scale_for_each_column
@shows_values
def test_false_and_zero_are_empty(draw, column, value):
    assert draw(with_column(column)).values.iloc[:, 0].tolist() == [value] * 3


def test_a_column_of_nearly_one_value_stays_min_max():
    assert gp.stars(with_column([0] * 97 + [1, 2, 400])).spec["a"].kind == "minmax"


def test_of_the_bundled_tables_only_the_states_area_changes(cars, penguins, states):
    scales = [scale for t in (cars, penguins, states) for scale in gp.stars(t).spec.values()]
    assert [s.column for s in scales if s.kind not in ("minmax", "levels")] == ["area"]


def test_minmax_is_always_min_max():
    table = with_column([*ORDINARY, 400], never=False)
    plot = gp.stars(table, scale="minmax")
    assert_allclose(plot.values.a, (table.a - 2) / 398)
    assert set(plot.values.never) == {0.5}
    assert gp.stars([[7, 3]], scale="minmax").values.to_numpy().tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize("seed", range(5))
def test_the_choice_depends_on_neither_units_nor_order(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.standard_t(1, (60, 4))).join(
        pd.DataFrame(rng.lognormal(0, 3, (60, 3))).add_suffix("+")
    )
    values = gp.stars(table).values
    assert_allclose(gp.stars(table[::-1] * 1e7).values[::-1], values, atol=1e-9)
    assert ((values.quantile(0.9) - values.quantile(0.1)) > 0.15).all()


@pytest.mark.parametrize("function", [gp.stars, gp.segments, gp.spider])
def test_zero_has_a_ring_on_a_shared_scale(function):
    table = pd.DataFrame([[-3, -3, -3, -3]])
    plot = function(table, scale=(-3, 1), inner=0.2, color="red", label=False)
    image = pixels(plot)[::-1].max(axis=2)
    ray = glyph_centers(plot)[0] + np.linspace(0.3, 1, 300) * glyph_radius(plot) * np.exp(0.6j)
    darkest = ray[image[ray.imag.astype(int), ray.real.astype(int)].argmin()]
    assert abs(darkest - glyph_centers(plot)[0]) / glyph_radius(plot) == pytest.approx(
        0.8, abs=0.03
    )
    assert "0" in words(plot) or "The dark ring is 0." in said(plot)


def test_a_thermometer_has_a_line_at_zero():
    plot = gp.thermometers([[-3]], scale=(-3, 1), label=False)
    plot.figure.set_dpi(300)
    line = (points_of(plot, "#12141f") - glyph_centers(plot)[0]) / glyph_radius(plot)
    assert line[np.abs(line) < 1].imag.mean() == pytest.approx(0.5, abs=0.02)
    assert "0" in words(plot)


SALES = pd.DataFrame({"a": [1, 2, 4], "b": [5, 3, 1], "c": [2, 2, 6]}, index=["x", "y", "z"])


@pytest.mark.parametrize("named_by_column", [False, True])
@scale_for_each_column
@shows_values
def test_a_row_of_totals_is_left_out(draw, named_by_column):
    table = pd.concat([SALES, SALES.sum().to_frame("Total").T])
    table = table.reset_index(names="shop") if named_by_column else table
    plot = draw(table, color=["p", "q", "p", "q"], rows=(table.a > 0).to_numpy())
    assert_allclose(plot.values.iloc[:, 0], [0, 1 / 3, 1])
    assert "Not drawn: the row of totals, Total" in said(plot)
    assert draw(table, rows=["Total", "x"]).labels.tolist() == ["x", "Total"]


def test_a_row_that_is_only_called_total_stays():
    assert len(gp.stars(SALES.rename(index={"z": "Total"})).values) == 3


def test_a_few_values_that_happen_to_be_close_are_not_trimmed(cars):
    assert_allclose(cars[:6].glyph.stars(["hp"]).values.hp, (cars.hp[:6] - 93) / 82)


def test_ordinary_values_end_three_interquartile_ranges_from_the_quartiles():
    # The quartiles are 10 and 30, so the fence is at 90.
    column = [*range(38), 89, 91, 5000]
    plot = gp.stars(with_column(np.add(column, 0.5)))
    assert_allclose(plot.values["a"].iloc[[37, 38, 39]], [37 / 89, 1, 1])
