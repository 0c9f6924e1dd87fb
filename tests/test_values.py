"""From columns to values in 0..1, for every glyph."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from looking import (
    limits,
    pixels,
    scale_for_each_column,
    shows_values,
    takes_scales,
    unnumbered,
    with_column,
    words,
)
from numpy.testing import assert_allclose

import glyphplot as gp

NAN, INF = np.nan, np.inf
DAYS = pd.to_datetime(["2024-01-01", None, "2024-01-03", "2024-01-05"])
GAPPED = [0, NAN, 0.5, 1]

COLUMNS = {
    "plain": ([120, 150, 180], [0, 0.5, 1]),
    "negative": ([-4, 0, 12], [0, 0.25, 1]),
    "constant": ([7, 7, 7], [0.5] * 3),
    "rounding noise": ([0.1 + 0.2, 0.3, 0.3], [0.5] * 3),
    "one row": ([3], [1]),
    "all missing": ([NAN] * 3, [NAN] * 3),
    "infinities": ([-INF, 1, 2, 3, INF], [0, 0, 0.5, 1, 1]),
    "huge floats": ([-1e308, 0, 1e308], [0, 0.5, 1]),
    "tiny floats": ([0, 5e-324, 1e-323], [0, 0.5, 1]),
    "huge integers": ([2**62, 2**62 + 1, 2**62 + 2], [0, 0.5, 1]),
    "all of int64": ([-(2**63), 0, 2**63 - 1], [0, 0.5, 1]),
    "python integers": ([2**80, 2**80 + 1, 2**80 + 2], [0, 0.5, 1]),
    "huge nullable": (pd.array([2**62, None, 2**62 + 1, 2**62 + 2], "Int64"), GAPPED),
    "bool": ([True, False, True], [1, 0, 1]),
    "bool objects": ([True, None, False], [1, NAN, 0]),
    "nullable bool": (pd.array([True, None, False], "boolean"), [1, NAN, 0]),
    "nullable float": (pd.array([1, None, 2, 3], "Float64"), GAPPED),
    "arrow int": (pd.array([1, None, 2, 3], "int64[pyarrow]"), GAPPED),
    "arrow text": (pd.array(["a", None, "b", "c"], pd.ArrowDtype(pa.string())), GAPPED),
    "arrow dates": (pd.array(DAYS, pd.ArrowDtype(pa.timestamp("us"))), GAPPED),
    "decimal": ([Decimal("1.5"), None, Decimal(2), Decimal("2.5")], GAPPED),
    "dates": (DAYS, GAPPED),
    "zoned dates": (DAYS.tz_localize("Europe/Oslo"), GAPPED),
    "date objects": ([None if day is pd.NaT else day.date() for day in DAYS], GAPPED),
    "nanoseconds": (pd.to_datetime([1_700_000_000 * 10**9 + i for i in range(3)]), [0, 0.5, 1]),
    "periods": (DAYS.to_period("D"), GAPPED),
    "durations": (DAYS - DAYS[0], GAPPED),
    "ordered": (pd.Categorical(["mid", "high", "low"], ["low", "mid", "high"], True), [0.5, 1, 0]),
    "ordered, one unused": (pd.Categorical(["b", "a"], ["a", "b", "c"], True), [0.5, 0]),
    "numbers as text": (["1.5", " 2", "3e1", ""], [0, 0.5 / 28.5, 1, NAN]),
    "padded text": (["no ", " yes", "no", "  "], [0, 1, 0, NAN]),
    "ranges": (["18-24", "5-17", "25-34"], [0.5, 0, 1]),
    "codes": (["A12", "Merc 280", "A2"], [0.5, 1, 0]),
}


@pytest.mark.parametrize("case", COLUMNS)
@scale_for_each_column
def test_a_column_is_scaled_by_itself(draw, case):
    column, expected = COLUMNS[case]
    plot = draw(with_column(column), ["a", "b", "c"])
    assert_allclose(plot.values.iloc[:, 0], expected, atol=1e-12)
    assert pixels(plot).min() < 200


@pytest.mark.parametrize(
    ("column", "scale", "expected"),
    [
        ([2, 5, 8], {"limits": (0, 10)}, [0.2, 0.5, 0.8]),
        ([2, 5, 8], {"limits": (0, None)}, [0.25, 0.625, 1]),
        ([500, 5, -1], {"limits": (0, 10)}, [1, 0.5, 0]),
        ([2, 4, 8], {"limits": (0, 8), "reverse": True}, [0.75, 0.5, 0]),
        ([1, 100, 10000], {"kind": "log"}, [0, 0.5, 1]),
        ([10, 100, NAN], {"kind": "log", "limits": (1, 10000)}, [0.25, 0.5, NAN]),
        ([5, 10, 20], {"kind": "zero"}, [0.25, 0.5, 1]),
        ([-8, -4, -2], {"kind": "zero"}, [0, 0.5, 0.75]),
        ([1, 7, 7, 1000, 3], {"kind": "rank"}, [0, 0.625, 0.625, 1, 0.25]),
        (range(101), {"kind": "robust"}, np.clip((np.arange(101) - 5) / 90, 0, 1)),
        (["M", "S", "L"], {"levels": ["S", "M", "L"]}, [0.5, 0, 1]),
        (DAYS, {"limits": ("2024-01-01", datetime.date(2024, 1, 9))}, [0, NAN, 0.25, 0.5]),
    ],
)
@takes_scales
def test_scale_options(draw, column, scale, expected):
    plot = draw(with_column(column), [gp.Scale("a", **scale), "b", "c"])
    assert_allclose(plot.values.iloc[:, 0], expected, atol=1e-12)


@takes_scales
@shows_values
def test_the_scale_option_serves_columns_that_set_none(draw):
    row = pd.DataFrame({"a": [2], "b": [5], "c": [8]})
    assert_allclose(draw(row, scale=(0, 10)).values, [[0.2, 0.5, 0.8]])
    shared = [0.25, 0.625, 1] if draw is gp.bars else [0, 0.5, 1]  # Bars start at zero.
    assert_allclose(draw(row, scale="shared").values, [shared])
    own = [gp.Scale("a", limits=(0, 4)), "b", "c"]
    assert_allclose(draw(row, own, scale=(0, 10)).values, [[0.5, 0.5, 0.8]])


def test_any_kind_of_string_names_a_scale():
    assert gp.stars(with_column([1, 2, 9]), scale=np.str_("rank")).values["a"][1] == 0.5


@scale_for_each_column
@shows_values
def test_a_spec_draws_another_table_on_the_same_scales(draw):
    spec = draw(with_column([0, 20])).spec
    assert_allclose(draw(with_column([0, 5]), spec).values.iloc[:, 0], [0, 0.25])
    assert_allclose(spec.transform(with_column([10, 40])).iloc[:, 0], [0.5, 1])
    assert repr(spec).splitlines()[1].split()[1:] == ["a", "zero", "0", "to", "20"]


@scale_for_each_column
@shows_values
def test_a_spec_names_what_it_has_not_seen(draw):
    spec = draw(with_column(["x", "y", "x"])).spec
    with pytest.raises(gp.GlyphError, match="'z' in row 1"):
        draw(with_column(["x", "z"]), spec)
    with pytest.raises(gp.GlyphError, match="needs a column 'b'"):
        draw(with_column(["x", "y"]).drop(columns="b"), spec)
    with pytest.raises(gp.GlyphError, match="'b' holds text"):
        draw(with_column(["x", "y"]).assign(b=["p", "q"]), spec)


def test_a_spec_passes_between_glyphs(cars):
    spec = cars.glyph.stars(["mpg", "hp"]).spec
    assert list(cars.glyph.faces(spec).values) == ["smile", "face_height"]


@scale_for_each_column
@shows_values
def test_rows_are_scaled_against_the_whole_table(draw):
    plot = draw(with_column([0, 5, 10, 20]), rows=[2, 1])
    assert plot.values.iloc[:, 0].to_dict() == {1: 0.25, 2: 0.5}


@shows_values
def test_missing_is_drawn_as_no_value_is(draw):
    def picture(value):
        row = pd.DataFrame({"a": [2.0], "b": [value], "c": [6.0]})
        return pixels(draw(row, key=False, figsize=(3, 3), **limits(draw, 0, 10)))

    missing = picture(NAN)
    for value in (0, 5, 10):
        assert (np.abs(missing - picture(value)).max(axis=2) > 40).sum() > 100


@pytest.mark.parametrize(("beyond", "limit", "word"), [(500, 10, "above"), (-INF, 0, "below")])
@pytest.mark.parametrize("column", "abc")
@takes_scales
@shows_values
def test_out_of_range_has_a_mark_that_the_key_explains(draw, beyond, limit, word, column):
    def plot(value, **options):
        table = pd.DataFrame({"a": [4.0], "b": [5.0], "c": [6.0]}).assign(**{column: value})
        return draw(table, scale=(0, 10), **options)

    marked, plain = pixels(plot(beyond, key=False)), pixels(plot(limit, key=False))
    assert (np.abs(marked - plain).max(axis=2) > 60).sum() > 15
    assert any(f"Out of range: {word}" in text for text in words(plot(beyond)))
    assert not any("Out of range" in text or "missing" in text for text in words(plot(limit)))


@shows_values
def test_a_row_of_gaps_is_still_drawn_and_labelled(draw):
    table = with_column([1, 2, 3]).set_axis(["one", "void", "three"])
    table.loc["void"] = NAN
    shown = words(draw(table))
    assert "void" in shown
    assert any(text.startswith("Dashed: ") and "value is missing" in text for text in shown)


@pytest.mark.parametrize(
    ("column", "scale", "texts"),
    [
        ([7, 7, 7], {}, ["7"]),
        ([1000.01, 1000.02, 1000.09], {"kind": "minmax"}, ["1000.0"]),
        (DAYS, {}, ["2024-01-01", "2024-01-05"]),
        (DAYS - DAYS[0], {}, ["4 d"]),
        ([True, False], {}, ["False", "True"]),
        (["law", "art", "maths"], {}, ["art", "law", "maths"]),
        ([1, 2], {"label": "Hours of TV"}, ["Hours of TV"]),
    ],
)
@scale_for_each_column
@shows_values
def test_the_key_shows_real_values(draw, column, scale, texts):
    shown = " ".join(words(draw(with_column(column), [gp.Scale("a", **scale), "b", "c"])))
    assert all(text in shown for text in texts)


def test_a_reversed_key_reads_from_high_to_low():
    features = [gp.Scale("a", limits=(0, 8), reverse=True)]
    assert "8 to 0" in words(gp.stars(with_column([2]), features))
    shown = words(gp.faces(with_column([2]), features, label=False))
    assert shown.index("8") < shown.index("0")


def test_spider_ticks_are_round_and_may_be_negative():
    shown = words(gp.spider(with_column([-4, 0, 12]).assign(b=[71.1, 371.8, 472], c=[7, 8, 9])))
    assert {"-4", "0", "5", "10", "100", "200", "300", "400"} <= set(shown)


def test_ticks_do_not_depend_on_the_order_of_rows():
    table = with_column([0, 1] * 600 + [0.5])
    assert "0.5" in words(gp.spider(table))
    assert "0.5" in words(gp.spider(table[::-1]))


def test_a_rare_flag_is_no_outlier():
    assert gp.stars(with_column([0] * 99 + [1]), ["a", "b"]).values["a"].sum() == 1


@pytest.mark.parametrize("make", [np.array, lambda t: t.to_dict("list"), pl.from_pandas, pa.table])
@scale_for_each_column
@shows_values
def test_other_kinds_of_table(draw, make):
    assert_allclose(draw(make(with_column([1, 2, 5]))).values.iloc[:, 0], [0, 0.25, 1])


@scale_for_each_column
@shows_values
def test_integer_and_multiindex_column_names(draw):
    table = with_column([1, 2, 5])
    assert_allclose(
        draw(table.set_axis([7, 8, 9], axis=1), [9, 7, 8]).values.iloc[:, 1], [0, 0.25, 1]
    )
    table.columns = pd.MultiIndex.from_tuples([("x", "a"), ("x", "b"), ("y", "a")])
    assert "x, a" in unnumbered(words(draw(table)))
    with pytest.raises(gp.GlyphError, match="no column 'x'"):
        draw(table, ["x", ("x", "b"), ("y", "a")])


def test_a_duplicated_name_that_is_not_asked_for(draw):
    table = with_column([1, 2], s=["p", "q"], t=[3, 4]).set_axis(list("abcdd"), axis=1)
    assert draw(table, list("abc")).labels.tolist() == ["0", "1"]


def test_default_columns_and_those_left_out(penguins):
    table = penguins.assign(seen=pd.Timestamp("2009-01-01"), tags=[[1]] * 344)
    plot = table.glyph.stars(color="species")
    assert plot.spec.columns == [*penguins.columns[2:]]
    assert "Not drawn: island, seen, tags." in words(plot)
