"""Each error's advice works when it is followed."""

import io
import re
from dataclasses import dataclass, field

import cartopy.crs
import duckdb
import geopandas
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pytest
import shapely
import xarray
from looking import THREE, with_column
from sklearn.tree import DecisionTreeClassifier

import glyphplot as gp

CARS = gp.load_dataset("mtcars")
RNG = np.random.default_rng(0)
MANY = pd.DataFrame(RNG.random((3100, 3)), columns=list("abc")).assign(
    g=np.arange(3100) % 101, h=np.arange(3100) // 30, k=np.arange(3100) % 2
)
ABC = list("abc")
AT = {"x": "wt", "y": "hp"}
LAND = geopandas.GeoDataFrame({"a": [1, 2.5], "g": "k"}, geometry=shapely.box([0, 1], 0, [1, 2], 1))
DAYS = with_column([1, 2.5, 4], day=["2020-01-01", "2020-02-01", "2020-03-05"], g="k")
DATED = DAYS.assign(day=pd.to_datetime(DAYS.day))
CUBE = xarray.DataArray(RNG.random((2, 3, 4)), name="v")
FLAGS = pd.DataFrame(np.eye(20, dtype=bool))
TREE = DecisionTreeClassifier().fit(CARS[THREE], CARS.am)
TWICE = pd.concat([CARS[THREE], CARS.hp], axis=1)
NEGATIVE = with_column([-1, 2.5, 4])


@dataclass
class Case:
    """A call that is refused with this ``advice``, and the changes to it that follow the advice.

    In a change, ``draw`` and ``data`` replace those, and ``...`` leaves an option out.
    """

    advice: str
    options: dict
    changes: list
    data: object = field(default_factory=lambda: CARS)
    draw: object = gp.stars


def case(advice, options, *changes, **call):
    return pytest.param(Case(advice, options, list(changes), **call), id=advice)


def attempt(case, change):
    options = {"draw": case.draw, "data": case.data, **case.options, **change}
    options = {name: value for name, value in options.items() if value is not ...}
    if "ax" in options:
        options["ax"] = plt.figure().add_subplot(projection=options["ax"])
    return options.pop("draw")(options.pop("data"), **options)


CASES = [
    case(
        "Merge some levels, or use per_page=",
        {"features": ABC, "by": ["g", "h"]},
        {"per_page": 50},
        {"by": ["g", "k"]},
        data=MANY,
    ),
    case(
        "Use per_page=, or by= for one",
        {"features": ABC, "group": "g", "by": False},
        {"per_page": 90},
        {"group": ..., "by": "g"},
        data=MANY,
    ),
    case(
        "Merge some, or use stars",
        {"features": ABC, "group": "g", "rows": range(40)},
        {"draw": gp.stars},
        {"group": "k"},
        data=MANY,
        draw=gp.spider,
    ),
    case(
        "Use rows=, or layout='similar'",
        {"x": "a", "y": "b", "dodge": True},
        {"rows": range(30)},
        {"x": ..., "y": ..., "dodge": ..., "layout": "similar"},
        data=MANY,
    ),
    case("Give x and y, or layout='pca'", {"dodge": True}, AT, {"layout": "pca"}),
    case(
        "Choose rows with highlight= or rows=, or use per_page=",
        {"annotate": True, "features": ABC, "rows": range(700)},
        {"highlight": [1]},
        {"rows": [1]},
        {"per_page": 9},
        data=MANY,
    ),
    case(
        "Choose them with highlight= or rows=",
        {"annotate": True},
        {"highlight": "Valiant"},
        {"rows": ["Valiant"]},
        draw=gp.spider,
    ),
    case(
        "Use fewer columns or rows, or give them more room",
        {"annotate": True, "figsize": (6, 5)},
        {"features": THREE},
        {"rows": ["Valiant"]},
        {"figsize": ...},
        draw=gp.bars,
    ),
    case(
        "Give the mask as color, or use by=False",
        {"highlight": MANY.a > 0.5},
        {"highlight": ..., "color": MANY.a > 0.5},
        {"by": False},
        data=MANY,
    ),
    case("Leave stat out", {"by": "cyl", "stat": "median"}, {"stat": ...}, draw=gp.pies),
    case("Leave one out", {"by": "cyl", "spread": (0.1, 0.9)}, {"spread": ...}, draw=gp.pies),
    case("Use reference='mean'", {"reference": "median"}, {"reference": "mean"}, draw=gp.pies),
    case(
        "Leave it out, or draw df.groupby",
        {"by": "cyl", "stat": "sum"},
        {"stat": ...},
        {"data": CARS.groupby("cyl").sum(), "by": ..., "stat": ...},
    ),
    case(
        "draw df.groupby(columns)",
        {"by": ["cyl", "am", "vs"]},
        {"data": CARS.groupby(["cyl", "am", "vs"]), "by": ...},
    ),
    case(
        "Bin them with pd.cut or pd.qcut",
        {"by": "a"},
        {"by": pd.cut(MANY.a, 3)},
        {"by": pd.qcut(MANY.a, 3)},
        data=MANY,
    ),
    case(
        "Use by=False, or one profile",
        {"by": "cyl", "reference": CARS},
        {"by": False},
        {"reference": CARS.mean()},
    ),
    case("Give by= as well", {"size": "count"}, {"by": "cyl"}),
    case(
        "Give both keys at once",
        {},
        {"data": DATED.groupby(["g", pd.Grouper(key="day", freq="ME")])},
        data=DATED.set_index("day").groupby("g").resample("ME"),
    ),
    case(
        "Name fewer columns, or choose each one's feature",
        {},
        {"features": range(17)},
        {"features": dict(zip(gp.Face.feature_names, FLAGS, strict=True))},
        data=FLAGS,
        draw=gp.faces,
    ),
    case(
        "Name the ones to draw, or use stars",
        {},
        {"features": THREE},
        {"draw": gp.stars},
        draw=gp.thermometers,
    ),
    case(
        "Name more, or use stars",
        {"features": ["hp"]},
        {"features": THREE},
        {"draw": gp.stars},
        draw=gp.spider,
    ),
    case(
        "Name more, or use sort=",
        {"features": ["hp"], "layout": "pca"},
        {"features": THREE},
        {"layout": ..., "sort": "hp"},
    ),
    case(
        "Name the parts, or use bars",
        {},
        {"features": ["hp"]},
        {"draw": gp.bars},
        data=CARS[["hp"]],
        draw=gp.pies,
    ),
    case(
        "Name the columns to draw, use gp.points",
        {},
        {"features": ["n"]},
        {"draw": gp.points},
        data=pd.DataFrame({"n": range(9)}),
    ),
    case("Leave order out", {"order": "similar", **AT}, {"order": ...}, draw=gp.points),
    case(
        "Leave it out, or use it with layout='pca'",
        {"scale": "rank"},
        {"scale": ...},
        {"layout": "pca"},
        draw=gp.points,
    ),
    case("Leave scale or the spec out", {"scale": "rank"}, {"scale": ...}, draw=gp.pies),
    case("Use bars", {}, {"draw": gp.bars}, data=NEGATIVE, draw=gp.pies),
    case("Use color= for it", {"size": "a"}, {"size": ..., "color": "a"}, data=NEGATIVE),
    case(
        "Use 'rank' or 'robust', or add a constant",
        {"scale": "log"},
        {"scale": "rank"},
        {"scale": "robust"},
        {"data": NEGATIVE + 2},
        data=NEGATIVE,
    ),
    case(
        "To flip them, use reverse=True",
        {"features": [gp.Scale("hp", limits=(400, 0))]},
        {"features": [gp.Scale("hp", limits=(0, 400), reverse=True)]},
    ),
    case(
        "name each spoke in a dict",
        {"features": ["hp", "hp"]},
        {"features": {"one": "hp", "two": "hp"}},
    ),
    case(
        "Give a list",
        {"features": {"smile": "hp"}, "order": "discriminant", "color": gp.LDA("am")},
        {"features": ["hp"]},
        draw=gp.faces,
    ),
    case(
        "as with scale=(0, 100)",
        {"ticks": [20, 50]},
        {"scale": (0, 100)},
        {"ticks": 3},
        draw=gp.spider,
    ),
    case("Give color as well", {"linestyle": {4: ":"}}, {"color": "cyl"}),
    case(
        "Give a column of them, or a classifier, as color",
        {"ellipses": True, **AT},
        {"color": "cyl"},
        {"color": gp.LDA("am", THREE)},
    ),
    case("or use it as label", {"color": CARS.index}, {"color": ..., "label": CARS.index}),
    case(
        "or a colormap such as 'turbo'", {"color": "cyl", "palette": ["red"]}, {"palette": "turbo"}
    ),
    case(
        "Merge some, or use group=",
        {"color": CARS.hp.astype("category"), "palette": "print"},
        {"color": ..., "group": CARS.hp.astype("category")},
    ),
    case("or pass its .to_numpy()", {"color": pd.Series(np.arange(32))}, {"color": np.arange(32)}),
    case(
        "df.loc[:, ~df.columns.duplicated()]",
        {},
        {"data": TWICE.loc[:, ~TWICE.columns.duplicated()]},
        data=TWICE,
    ),
    case(
        "Convert it with pd.to_datetime",
        {"features": ["day"]},
        {"data": DATED},
        {"data": DAYS.astype({"day": "category"})},
        data=DAYS,
    ),
    case(
        "Call its .collect() first",
        {},
        {"data": pl.from_pandas(CARS).lazy().collect()},
        data=pl.from_pandas(CARS).lazy(),
    ),
    case(
        "Call its .read_all() first",
        {},
        {"data": duckdb.connect().from_df(CARS).to_arrow_reader().read_all()},
        data=duckdb.connect().from_df(CARS).to_arrow_reader(),
    ),
    case(
        "Pass its table, and its keys as by=",
        {},
        {"data": pl.from_pandas(CARS), "by": "cyl"},
        data=pl.from_pandas(CARS).group_by("cyl"),
    ),
    case(
        "Select with .isel() or .sel(), or call .to_dataframe()",
        {},
        {"data": CUBE.isel(dim_0=0)},
        {"data": CUBE.to_dataframe()},
        data=CUBE,
    ),
    case("give x and y", {"layout": "map"}, {"layout": ..., **AT}),
    case(
        "Use df.dissolve in place of by",
        {"layout": "map", "by": "g"},
        {"data": LAND.dissolve("g"), "by": ...},
        data=LAND,
    ),
    case(
        "Use df.set_crs",
        {"layout": "map", "ax": cartopy.crs.Robinson()},
        {"data": LAND.set_crs(4326)},
        data=LAND,
    ),
    case(
        "Use fewer, or 'loo'",
        {"color": gp.LDA("am", THREE, validate=40)},
        {"color": gp.LDA("am", THREE, validate=5)},
        {"color": gp.LDA("am", THREE)},
    ),
    case(
        "Use a larger share",
        {"color": gp.LDA("am", THREE, validate=0.001)},
        {"color": gp.LDA("am", THREE, validate=0.2)},
    ),
    case(
        "Name them with columns=",
        {"features": ["am"], "color": gp.LDA("am")},
        {"color": gp.LDA("am", THREE)},
    ),
    case(
        "Bin it with pd.cut",
        {"color": gp.LDA("qsec", THREE)},
        {"color": gp.LDA(pd.cut(CARS.qsec, 2), THREE)},
    ),
    case(
        "Use validate=10",
        {"color": gp.Classifier(DecisionTreeClassifier(max_depth=1), "k", validate="loo")},
        {"color": gp.Classifier(DecisionTreeClassifier(max_depth=1), "k", validate=10)},
        data=MANY,
    ),
    case(
        "Leave columns out",
        {"color": gp.Classifier(TREE, "am", ["hp"], fitted=True)},
        {"color": gp.Classifier(TREE, "am", fitted=True)},
    ),
    case(
        "Use df.replace([np.inf, -np.inf], np.nan)",
        {"color": gp.LDA("am", THREE)},
        {"data": CARS.replace(335, np.nan)},
        data=CARS.replace(335, np.inf),
    ),
    case(
        "Give the classifier another column, or use the grid",
        {"layout": "discriminant", "color": gp.LDA("am", ["hp"])},
        {"color": gp.LDA("am", THREE)},
        {"layout": ...},
    ),
]


@pytest.mark.parametrize("case", CASES)
def test_following_the_advice_gives_a_plot(case):
    with pytest.raises(gp.GlyphError, match=re.escape(case.advice)):
        attempt(case, {})
    for change in case.changes:
        assert len(attempt(case, change).positions)


def advised(pattern, function, *arguments, **options):
    with pytest.raises(gp.GlyphError, match=pattern) as error:
        function(*arguments, **options)
    return re.search(pattern, str(error.value))[1]


@pytest.mark.parametrize("figsize", [(3, 2), (3.5, 3), (5, 2.5)])
def test_the_font_size_that_would_fit_does(draw, figsize):
    options = {"features": THREE, "color": "cyl", "figsize": figsize}
    size = advised(r"fontsize=([\d.]+) would", draw, CARS, fontsize=60, **options)
    assert len(draw(CARS, fontsize=float(size), **options).labels) == 32


@pytest.mark.parametrize("options", [{}, {"dodge": True, **AT}])
def test_the_size_that_would_fit_does(options):
    size = advised(r"([\d.]+) would fit", gp.stars, CARS, size=200, figsize=(6, 5), **options)
    plot = gp.stars(CARS, size=float(size), figsize=(6, 5), **options)
    assert plot.artist.get_size() == pytest.approx(float(size), rel=0.1)


def test_the_number_of_glyphs_on_a_page_that_would_do_does(monkeypatch):
    monkeypatch.setattr("glyphplot.result._MOST_PAGES", 3)
    plot = CARS.glyph.stars(THREE, per_page=2)
    per_page = advised(r"per_page=(\d+) or more", plot.save, io.BytesIO(), format="pdf")
    CARS.glyph.stars(THREE, per_page=int(per_page)).save(file := io.BytesIO(), format="pdf")
    assert b"/Count 3" in file.getvalue()


def test_too_many_pages_and_neighbours_are_refused():
    plot = gp.stars(MANY, ABC, per_page=3)
    assert advised(r"per_page=(\d+)", plot.save, io.BytesIO(), format="pdf") == "4"
    rows = MANY.sample(30_000, replace=True, random_state=0)
    assert advised(r"Use k=([\d,]+)", gp.KNN("k", ABC, k=6000).classify, rows) == "3,333"


def test_a_polar_axes_takes_the_artist_that_the_error_names():
    ax = plt.figure().add_subplot(projection="polar")
    call = advised(r"(ax\.add_collection.*)\.$", gp.points, CARS, ax=ax, **AT)
    artist = eval(call, {"ax": ax, "gp": gp, "df": CARS, "columns": THREE, **AT})
    assert np.array_equal(artist.get_offsets(), CARS[["wt", "hp"]])


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["3%", "12%", "4.5%"], [3, 12, 4.5]),
        (["$5", "$1,200.50", "-$6"], [5, 1200.5, -6]),
        (["\u22124", "2.5", "3"], [-4, 2.5, 3]),
        (["1.5", "n.a.", "3"], [1.5, np.nan, 3]),
    ],
)
def test_the_code_that_mends_numbers_does(texts, numbers):
    table = with_column(texts)
    code = advised(r"(pd\.to_numeric\(.*?\))\. If", gp.stars, table)
    assert np.array_equal(eval(code, {"pd": pd, "df": table}), numbers, equal_nan=True)


def test_the_pivot_that_a_long_table_needs_works():
    long = CARS[THREE].rename_axis("car").reset_index().melt("car")
    wide = eval(advised(r"(df\.pivot.*)\.$", gp.stars, long), {"df": long})
    assert gp.stars(wide, THREE).values.loc[CARS.index].equals(gp.stars(CARS, THREE).values)
