"""Which columns and rows are drawn from tables as people really have them."""

import io
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pypdf
import pytest
from looking import THREE, glyph_centers, legend_of, shows_values, tooltip_at, with_column, words
from numpy.testing import assert_allclose

import glyphplot as gp

NOISE = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 3)), columns=list("abc"))


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("id", np.arange(200)[::-1] * 7),
        ("#", np.arange(200) // 2),
        ("patient_id", np.arange(200) * 3.0),
        ("PassengerId", np.arange(200) * 3),
        ("anything", np.arange(200) + 1001),
    ],
)
def test_an_identifier_is_neither_drawn_nor_a_predictor_unless_named(name, column):
    table = NOISE.assign(**{name: column}, kind=np.arange(200) // 100)
    plot = gp.faces(table, color=gp.LDA("kind"))
    assert plot.spec.columns == list("abc")
    assert f"Not drawn: {name}." in words(plot)
    assert plot.classification.error == gp.LDA("kind", list("abc")).classify(table).error > 0.4
    assert gp.LDA("kind").classify(table).error == plot.classification.error
    assert gp.faces(table, [name], color=gp.LDA("kind")).classification.error < 0.05


@pytest.mark.parametrize("name", ["acid", "valid", "humid"])
def test_a_name_that_merely_ends_in_id_is_drawn(name):
    assert name in gp.stars(with_column([3, 1, 2]).rename(columns={"a": name})).spec.columns


def test_an_identifier_labels_the_rows():
    assert gp.stars(NOISE[:3].assign(id=[507, 12, 90])).labels.tolist() == ["507", "12", "90"]


@pytest.mark.parametrize(
    "levels",
    [
        ["Low", "High"],
        ["small", "medium", "large"],
        ["poor", "good"],
        ["Jan", "Feb", "Apr", "Dec"],
        ["Monday", "Friday", "Sunday"],
        ["never", "rarely", "sometimes", "often", "always"],
        ["Strongly disagree", "Disagree", "Agree"],
        ["<1", "1", "2-5", "6+"],
    ],
)
@pytest.mark.parametrize("dtype", [object, "category"])
def test_ordered_words_are_in_their_own_order(levels, dtype):
    table = with_column(pd.Series(levels[::-1] * 2, dtype=dtype))
    if dtype == "category" and levels[0] == "<1":
        table = table.astype({"a": str})
    count = len(levels)
    assert_allclose(gp.stars(table, ["a"]).values.a[:count], np.linspace(1, 0, count))
    assert list(legend_of(gp.stars(table, color="a"))) == levels
    assert (
        gp.stars(table, ["c"], x="a", y="b").positions.x[:count].tolist() == [*range(count)][::-1]
    )
    assert gp.stars(table, group="a").positions.y[:count].is_monotonic_increasing


def test_a_few_repeated_levels_among_numbers_are_a_category():
    table = with_column([1, 2, 3, 4, 5], children=["0", "1", "3+", "0", "1"])
    assert "Not drawn: children." in words(gp.stars(table))
    assert gp.stars(table, ["children"]).values.children.tolist() == [0, 0.5, 1, 0, 0.5]
    assert len(gp.stars(table.assign(children=["4", "6", "rotary", "4", "4"])).spec) == 3
    with pytest.raises(gp.GlyphError, match="decimal"):
        gp.stars(table.assign(children=["0", "1", "1,5", "0", "1,5"]))


def test_codes_that_are_often_numbers_are_text():
    tickets = ["113803", "A/5 21171", "373450", "PC 17599", "330877", "PP 9549", "17463", "C 4"]
    assert gp.stars(with_column(range(0, 16, 2), ticket=tickets)).spec.columns == list("abc")


TREES = with_column([1, 2, 4], tree=["Ash", "Birch", "Cedar"], latin=["Fr", "Be", "Ce"])


@shows_values
def test_rows_and_references_are_found_by_their_printed_label(draw):
    plot = draw(TREES, rows=["Cedar", "Ash"], reference="Birch")
    assert plot.labels.to_dict() == {0: "Ash", 2: "Cedar"}
    assert any("Birch" in text for text in words(plot))
    with pytest.raises(gp.GlyphError, match="Did you mean 'Birch'"):
        draw(TREES, rows=["Brich"])


def test_rownames_name_the_rows_but_row_numbers_label_no_scatter():
    table = TREES.rename(columns={"tree": "rownames"})
    assert "Birch" in words(gp.stars(table, x="a", y="b"))
    plot = gp.stars(with_column([1, 2, 4]), x="a", y="b")
    assert not (words(plot) and plot.artist.get_children())


@shows_values
def test_a_long_table_gets_the_pivot_call(draw, cars):
    long = cars[THREE].reset_index().melt("model")
    call = "pivot(index='model', columns='variable', values='value')"
    with pytest.raises(gp.GlyphError) as caught:
        draw(long)
    assert call in str(caught.value)
    assert draw(eval(f"long.{call}")).values.shape == (32, 3)


POLARS = """
import sys
sys.modules["pyarrow"] = None
import matplotlib, polars as pl, glyphplot as gp
matplotlib.use("agg")
size = pl.Series(list("bcabca"), dtype=pl.Enum(list("cba")))
table = pl.DataFrame({"a": [1, None, 3, 5, 2, 4], "size": size, "kind": list("uuuvvv")})
plot = gp.stars(table, ["a", "size"], color=table["kind"], rows=table["kind"] == "v")
assert plot.values.to_numpy().tolist() == [[1, 0.5], [0.25, 0], [0.75, 1]]
assert plot.ax.get_legend().get_title().get_text() == "kind"
result = gp.LDA("kind", ["a"], train=pl.Series([True] * 5 + [False])).classify(table)
assert result.confusion.to_numpy().sum() == 1
"""


def test_polars_needs_no_pyarrow():
    subprocess.run([sys.executable, "-c", POLARS], check=True)


def test_a_lazy_frame_must_be_collected():
    with pytest.raises(gp.GlyphError, match=r"\.collect\(\)"):
        gp.stars(pl.LazyFrame({"a": [1]}))


def test_geometry_is_no_coordinate():
    class Point:
        __geo_interface__ = None

    with pytest.raises(gp.GlyphError, match=r"shapes.*map"):
        gp.stars(with_column([1, 2], at=[Point(), Point()]), x="at", y="b")


def test_a_key_column_after_agg_is_found_by_its_name(cars):
    table = cars.groupby("cyl")[["mpg", "hp"]].agg(["min", "max"]).reset_index()
    plot = gp.stars(table, color="cyl", label="cyl")
    assert plot.labels.tolist() == list(legend_of(plot)) == ["4", "6", "8"]
    assert len(plot.spec) == 4


def test_float32_is_shown_as_typed(cars):
    plot = cars[:3].astype("float32").glyph.stars(["wt"], label="wt")
    assert tooltip_at(plot, glyph_centers(plot)[0]) == ["2.62", "wt: 2.62"]


def test_the_plot_keeps_what_it_was_given(cars):
    color = cars.qsec.copy()
    plot = cars.glyph.stars(THREE, per_page=16, label="drat", color=color)
    before = tooltip_at(plot, glyph_centers(plot)[0])
    cars.loc[:, ["mpg", "drat"]] = 99.0
    color[:] = 99.0
    assert tooltip_at(plot, glyph_centers(plot)[0]) == before
    plot.save(file := io.BytesIO(), format="pdf")
    assert "99" not in pypdf.PdfReader(file).pages[1].extract_text()
