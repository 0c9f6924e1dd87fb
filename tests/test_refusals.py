"""Bad input gets an error that names the cause, and harms nothing."""

import io

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from looking import THREE, shows_values, takes_scales, with_column
from numpy.testing import assert_allclose

import glyphplot as gp


def refused(match, function, *arguments, **options):
    before = plt.get_fignums()
    with pytest.raises(gp.GlyphError, match=match):
        function(*arguments, **options)
    assert plt.get_fignums() == before


@pytest.mark.parametrize(
    ("column", "match"),
    [
        (["1,5", "2,5", "3"], "'1,5' in row 0.*decimal=','"),
        (["1,200", "3,400", "15"], "decimal=','.*thousands=','"),
        (["1,200.50", "13", "15"], "thousands=','"),
        (["3", "12%", "4%"], "'12%' in row 1.*rstrip"),
        (["900", "1 200", "3"], "'1 200'.*thousands=' '"),
        (["$5", "$6", "$5"], r"'\$5'.*str.replace"),
        (["5 kg", "12 kg", "100 kg"], "'5 kg'"),
        (["\u22124", "2", "3"], "'\u22124'"),
        (["1", "n.a.", "3"], r"'n.a.' in row 1.*na_values=\['n.a.'\]"),
        (["-", "-", "3"], "na_values"),
        (["weight", "1", "2"], "'weight' in row 0.*skiprows"),
        ([1.5, "two", 3], "'two' in row 1"),
    ],
)
@shows_values
def test_text_that_is_mostly_numbers(draw, column, match):
    refused(f"'a'.*{match}", draw, with_column(column))
    refused(f"'a'.*{match}", draw, with_column(column, d=[1, 2, 4]), list("bcd"), color="a")


CLEAN = "name,a,b,c\nAnn,1.5,10,7\nBob,2.5,30,8\nCy,3.5,20,9\n"


def clean_values(draw):
    numbers = np.array([[1.5, 10, 7], [2.5, 30, 8], [3.5, 20, 9]])
    if draw is gp.pies:
        return numbers / numbers.sum(axis=1, keepdims=True)
    if draw is gp.lines:
        return (numbers - 1.5) / 28.5
    return [[0, 0, 0], [0.5, 1, 0.5], [1, 0.5, 1]]


@pytest.mark.parametrize(
    ("text", "match"),
    [
        (CLEAN.replace(",", ";"), "'name;a;b;c'.*sep=';'"),
        (CLEAN.replace(",", ";").replace(".", ","), "sep=';'"),
        ("a;b;c\n1,5;2,5;3,5\n2,5;3,5;4,5\n", "sep=';'"),
        (CLEAN.replace(",", "\t"), r"sep='\\t'"),
        ("Survey,,,\n" + CLEAN, "skiprows"),
        ("Survey\n" + CLEAN, "skiprows"),
        ("Survey,,,\n,,,\n" + CLEAN, "skiprows"),
        ("name,a,b,c\n", "no rows.*'name', 'a', 'b', 'c'"),
    ],
)
@shows_values
def test_misread_files(draw, text, match):
    refused(match, draw, pd.read_csv(io.StringIO(text)))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", ",\n"),
        pd.read_csv(io.StringIO(CLEAN)).to_csv(),
        pd.read_csv(io.StringIO(CLEAN)).to_csv(index_label="rownames"),
    ],
)
@shows_values
def test_untidy_files_give_the_clean_result(draw, text):
    plot = draw(pd.read_csv(io.StringIO(text)))
    assert_allclose(plot.values, clean_values(draw))
    assert plot.labels.str.strip().tolist() == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("label", [None, "name", False])
@shows_values
def test_spacer_rows_are_skipped_with_a_word(draw, label):
    with pytest.warns(gp.GlyphWarning, match="1 row skipped.*blank"):
        plot = draw(pd.read_csv(io.StringIO(CLEAN.replace("Bob", ",,,\nBob"))), label=label)
    assert_allclose(plot.values, clean_values(draw))


def test_levels_that_are_spelt_two_ways(draw):
    accents = with_column([1, 2, 3], kind=["caf\u00e9", "cafe\u0301", "tea"])
    assert draw(accents, color="kind").colors.nunique() == 2
    with pytest.warns(gp.GlyphWarning, match="'kind' has both 'South' and 'south'"):
        draw(with_column([1, 2, 3], kind=["South", "south", "South"]), color="kind")


@shows_values
def test_a_spreadsheet_with_a_title(draw):
    pd.read_csv(io.StringIO(CLEAN)).to_excel(file := io.BytesIO(), startrow=2, index=False)
    refused("skiprows", draw, pd.read_excel(file))
    assert_allclose(draw(pd.read_excel(file, skiprows=2)).values, clean_values(draw))


@pytest.mark.parametrize(
    ("options", "match"),
    [
        ({"features": ["mgp", "hp", "wt"]}, "Did you mean 'mpg'"),
        ({"colour": "cyl"}, "Did you mean 'color'"),
        ({"color": "cly"}, "Did you mean 'cyl'"),
        ({"scale": "logg"}, "Did you mean 'log'"),
        ({"scale": (3, 1)}, "reverse=True"),
        ({"scale": ("a", "b")}, "must be numbers"),
        ({"rows": ["Honda Civik"]}, "Did you mean 'Honda Civic'"),
        ({"rows": []}, "no rows"),
        ({"reference": "Valient"}, "Did you mean 'Valiant'"),
        ({"color": "cyl", "palette": "virdis"}, "Did you mean 'viridis'"),
        ({"color": "cyl", "palette": ["red", "blue"]}, "2 distinct colours for 3 classes"),
        ({"color": "cyl", "palette": {4: "red", 6: "blue"}}, "no colour for 8"),
        ({"color": "model"}, "32 classes"),
        ({"color": [1, 2]}, "2 values for 32 rows"),
        ({"color": pd.Series(range(32))}, "cannot be aligned"),
        ({"ncols": 0}, "ncols must be a whole number"),
        ({"key": "no"}, "key must be True or False"),
        ({"figsize": (0, 3)}, "figsize"),
        ({"page": 2}, "page needs per_page"),
        ({"per_page": 20, "page": 3}, "no page 3"),
        ({"features": []}, "empty"),
        ({"order": "discriminant"}, "needs a classifier"),
    ],
)
def test_bad_options(draw, cars, options, match):
    before = cars.copy()
    if draw is gp.points and "reference" in options:
        match = "shows no values"
    if draw is gp.points and "order" in options:
        match = "Leave order out"
    refused(match, draw, cars, **{"features": THREE, **options})
    pd.testing.assert_frame_equal(cars, before)


@pytest.mark.parametrize(
    ("options", "match"),
    [
        ({"x": "hp", "y": "wt", "layout": "pca"}, "x and layout='pca'"),
        ({"x": "hp", "y": "wt", "sort": "hp"}, "x and sort"),
        ({"layout": "pca", "ncols": 3}, "layout='pca' and ncols"),
        ({"layout": "pca", "group": "cyl"}, "layout='pca' and group"),
        ({"layout": "similar", "sort": "hp"}, "layout='similar' and sort"),
        ({"dodge": True}, "dodge and layout='grid'"),
        ({"x": "hp"}, "x needs y"),
        ({"layout": "discriminant"}, "needs color=gp.LDA"),
        ({"color": gp.LDA("cyl"), "group": gp.QDA("cyl")}, "color and group"),
    ],
)
def test_contradictions_name_both(draw_apart, cars, options, match):
    refused(match, draw_apart, cars, THREE, **options)


def test_what_each_glyph_cannot_hold(cars):
    refused("at most 20 columns, but there are 21", gp.faces, np.ones((2, 21)))
    refused("at most 3 columns, but there are 4", gp.thermometers, np.ones((2, 4)))
    refused("three", gp.spider, cars, ["mpg", "hp"])
    refused("spider and layout='pca'", gp.spider, cars, layout="pca")
    refused("Did you mean 'smile'", gp.faces, cars, {"smil": "mpg"})
    refused("Did you mean 'inner'", gp.Star, iner=0)
    refused("Did you mean 'reverse'", gp.Scale, "mpg", reversed=True)
    refused("Did you mean 'color'", gp.Star().artist, cars, colour="red")
    refused("Did you mean 'priors'", gp.LDA, "cyl", prior={})
    refused("Did you mean 'penguins'", gp.load_dataset, "penguin")


@takes_scales
@shows_values
def test_columns_that_cannot_be_placed(draw):
    def first(column, **scale):
        return draw, with_column(column), [gp.Scale("a", **scale), "b", "c"]

    refused("'a' has 0 in row 1", *first([1, 0, 3], kind="log"))
    refused("'a' has -2 in row 2", *first([1, 5, -2], kind="log"))
    refused("pd.to_datetime", *first(["2024-01-01", "2024-01-02", "2025-01-01"]))
    refused("no order", *first([1j, 2j, 3j]))
    refused("2 columns are named 'a'", draw, with_column([1, 2]).set_axis(list("aac"), axis=1))
    refused("no column to draw.*'t'", draw, pd.DataFrame({"t": list("abcc")}))
    refused("not a table", draw, "cars.csv")


@pytest.mark.parametrize(
    ("shape", "by", "match"),
    [
        ((2_000_001, 1), False, "2,000,000.*by="),
        ((2, 1001), None, "1,000.*Name"),
        ((60_000, 900), False, "50,000,000 values"),
        ((50_000_001, 1), None, "50,000,000.*Summary"),
        ((401_000, 1000), None, "400,000,000 values"),
    ],
)
def test_limits(shape, by, match):
    table = pd.DataFrame(np.broadcast_to(np.int8(1), shape), copy=False)
    refused(match, gp.stars, table, by=by)


def test_the_default_figure_is_bounded():
    table = np.random.default_rng(0).random((200_000, 3))
    for options in ({}, {"ncols": 1}, {"ncols": 5000}):
        assert gp.stars(table, by=False, **options).figure.get_size_inches().max() < 25


def test_a_failed_save_keeps_the_old_file(cars, tmp_path):
    path = tmp_path / "cars.pdf"
    path.write_text("old")
    plot = cars.glyph.stars()
    plot.ax.set_xlabel(r"$\broken{$")
    plot.figure.text(0, 0, r"$\broken{$")
    with pytest.raises(ValueError, match="broken"):
        plot.save(path)
    refused("Did you mean 'png'", plot.save, tmp_path / "cars.pgn")
    assert [file.name for file in tmp_path.iterdir()] == ["cars.pdf"]
    assert path.read_text() == "old"


def test_neither_the_table_nor_rcparams_change(draw, cars, tmp_path):
    before, settings = cars.copy(), dict(mpl.rcParams)
    plot = draw(cars, THREE, color="qsec")
    for format in ("png", "svg", "pdf", "html"):
        plot.save(tmp_path / f"cars.{format}")
    assert dict(mpl.rcParams) == settings
    pd.testing.assert_frame_equal(cars, before)


@pytest.mark.parametrize("option", [{"scale": "rank"}, {"order": "similar"}])
@pytest.mark.parametrize("color", [None, gp.LDA("cyl")])
def test_points_without_columns_have_nothing_to_scale_or_order(cars, option, color):
    refused("A point (shows|has) no", gp.points, cars, x="wt", y="hp", color=color, **option)
