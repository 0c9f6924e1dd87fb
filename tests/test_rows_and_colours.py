"""Each glyph keeps its own label and colour, and users' text stays as typed."""

import io

import matplotlib as mpl
import numpy as np
import pandas as pd
import pypdf
import pytest
from looking import THREE, assert_tidy, legend_of, pixels, svg_words, unnumbered, with_column, words
from matplotlib.colors import to_hex, to_rgb

import glyphplot as gp

GREY = "#a6a6a6"
ODD_TEXTS = ["$5 and $6", "cost_$ / rev_$", "_x", "<b>", "a\\b", "Ångström", "Жук", "αβγ"]


@pytest.mark.parametrize(
    ("index", "labels"),
    [
        ([7, 2, 5], ["7", "2", "5"]),
        (["x", "x", "y"], ["x", "x", "y"]),
        (
            pd.to_datetime(["2024-03-01", "2024-01-01", "2024-02-01"]),
            ["2024-03-01", "2024-01-01", "2024-02-01"],
        ),
        (pd.MultiIndex.from_tuples([("p", 2), ("p", 1), ("q", 1)]), ["p, 2", "p, 1", "q, 1"]),
    ],
)
def test_any_index_after_a_sort(draw_apart, index, labels):
    table = with_column([30, 10, 20], kind=["u", "v", "u"]).set_axis(index)
    plot = draw_apart(
        table, sort="a", ncols=3, key=False, color="kind", palette={"u": "red", "v": "blue"}
    )
    assert plot.values.index.equals(table.index)
    assert plot.labels.tolist() == labels
    assert plot.positions.x.tolist() == [2, 0, 1]
    assert plot.colors.tolist() == ["#ff0000", "#0000ff", "#ff0000"]
    pixels(plot)
    under = [
        plot.ax.transData.inverted().transform(t.get_window_extent().min)[0]
        for t in plot.artist.get_children()
    ]
    assert [t.get_text() for t in plot.artist.get_children()] == labels
    assert np.round(under).tolist() == [2, 0, 1]


def test_a_series_aligns_by_index(draw):
    color = pd.Series({2: "u", 0: "v"})
    plot = draw(with_column([1, 2, 3]), color=color, palette={"u": "red", "v": "blue"})
    assert plot.colors.tolist() == ["#0000ff", GREY, "#ff0000"]
    assert to_hex(legend_of(plot)["missing"].get_facecolor()) == GREY


def test_the_first_distinct_text_column_names_the_rows(draw, cars):
    assert draw(cars.reset_index(), THREE).labels.tolist() == cars.index.tolist()
    assert draw(cars.reset_index().assign(again=cars.index[::-1]), THREE).labels[5] == "Valiant"


@pytest.mark.parametrize("text", ODD_TEXTS)
def test_text_is_shown_as_typed(draw, text):
    table = with_column([1, 2]).rename(columns={"a": text}).set_axis([text, ""])
    with mpl.rc_context({"text.parse_math": True}):
        plot = draw(table, color=pd.Series([text, "other"], table.index), title=text)
    # Two stars or segments each have the names around them.
    expected = {gp.stars: 5, gp.segments: 5, gp.points: 3}.get(draw, 4)
    assert unnumbered(svg_words(plot)).count(text) == expected
    plot.save(file := io.BytesIO(), format="pdf")
    assert (
        "".join(pypdf.PdfReader(file).pages[0].extract_text().split()).count(text.replace(" ", ""))
        == expected
    )


def test_axes_and_headings_show_text_as_typed():
    table = with_column([1, 2], **{"$x$": ["$1 or $2", "^_$ $"]})
    assert {"$x$", "$1 or $2"} <= set(svg_words(gp.stars(table, ["a"], x="$x$", y="b")))
    assert "$1 or $2" in svg_words(gp.stars(table, ["a"], group="$x$"))


def test_a_long_name_neither_covers_nor_shrinks(draw_apart, cars):
    long = cars.rename(
        index={"Valiant": "A car whose name goes on and on for all of seventy characters, no less"}
    )
    for options in ({}, {"figsize": (9, 6)}):
        plot = draw_apart(long, THREE, **options)
        assert plot.artist.get_size() == pytest.approx(
            draw_apart(cars, THREE, **options).artist.get_size(), rel=0.02
        )
        assert_tidy(plot)
    assert plot.labels.str.len().max() == 70


def test_shortened_names_stay_distinct():
    names = [
        f"A very long and shared beginning, {word}, and then a long shared ending"
        for word in ("one", "two")
    ]
    shown = words(gp.stars(with_column([1, 2]).set_axis(names), key=False))
    assert ["one" in shown[0], "two" in shown[1]] == [True, True]


def test_classes_are_in_numeric_order_and_match_their_swatches(draw):
    plot = draw(with_column([1, 2, 3], kind=[30, 2, 10]), color="kind")
    legend = legend_of(plot)
    assert list(legend) == ["2", "10", "30"]
    assert [
        to_hex(legend[name].get_facecolor()) for name in ("30", "2", "10")
    ] == plot.colors.tolist()


def test_a_class_keeps_its_colour_when_others_are_absent(draw):
    full = with_column([1, 2, 3], kind=pd.Categorical(list("abc")))
    color = draw(full, color="kind").colors[2]
    assert draw(full.drop(1), color="kind").colors[2] == color
    assert draw(full.astype({"kind": str}), color="kind", rows=[2]).colors[2] == color


def test_many_classes_stay_distinct(draw):
    plot = draw(with_column(np.arange(24) / 2, kind=[f"k{i}" for i in range(24)]), color="kind")
    assert plot.colors.nunique() == 24
    assert_tidy(plot)


def test_classes_named_after_colours_get_them():
    plot = gp.stars(with_column([1, 2, 3], team=["red", "blue", "red"]), color="team")
    assert plot.colors.tolist() == ["#ff0000", "#0000ff", "#ff0000"]


def test_numbers_get_a_colorbar(draw):
    plot = draw(with_column([1, 2, 3, 4, 5], z=[0.5, 2.5, np.nan, 4.5, np.inf]), color="z")
    viridis = mpl.colormaps["viridis"]
    assert plot.colors.tolist() == [
        to_hex(c) for c in (viridis(0.0), viridis(0.5), GREY, viridis(1.0), viridis(1.0))
    ]
    assert plot.artist.colorbar.ax.get_xlim() == (0.5, 4.5)
    assert list(legend_of(plot)) == ["missing"]
    assert_tidy(plot)


@pytest.mark.parametrize("color", ["red", "#ff0000", (1, 0, 0), ["red"] * 4])
def test_plain_colours(draw, color):
    plot = draw(with_column([1, 2, 3, 4]), color=color)
    assert set(plot.colors) == {"#ff0000"}
    assert plot.ax.get_legend() is None


def test_a_few_spider_rows_get_a_colour_each(cars):
    plot = cars.glyph.spider(rows=["Honda Civic", "Ferrari Dino"])
    assert {
        name: to_hex(h.get_facecolor()) for name, h in legend_of(plot).items()
    } == plot.colors.to_dict()
    assert plot.colors.is_unique
    assert cars.glyph.spider().colors.nunique() == 1
    bare = gp.Spider().artist(cars[:3]).glyph_colors()
    assert [to_hex(color) for color in bare] == cars[:3].glyph.spider().colors.tolist()


def test_rows_without_a_place_are_counted(draw_apart):
    table = with_column([1, 2, 3, 4], x=[0, np.nan, 1, 2], y=[0, 1, np.inf, 2])
    with pytest.warns(gp.GlyphWarning, match="2 rows not placed.*1, 2"):
        plot = draw_apart(table, x="x", y="y", key=False)
    assert plot.positions.to_dict("index") == {0: {"x": 0, "y": 0}, 3: {"x": 2, "y": 2}}
    assert any(text.startswith("2 rows not placed") for text in words(plot))


# Machado, Oliveira and Fernandes (2009): full protanopia, deuteranopia and tritanopia.
COLOUR_BLINDNESS = [
    [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]],
    [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
]


@pytest.mark.parametrize("vision", COLOUR_BLINDNESS)
def test_the_palette_suits_colour_blind_readers(vision):
    plot = gp.stars(with_column(range(11), kind=[*"abcdefghij", None]), color="kind")
    rgb = np.array([to_rgb(color) for color in plot.colors])
    seen = (((rgb + 0.055) / 1.055) ** 2.4 @ np.transpose(vision)).clip(0, 1)
    to_xyz = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]]
    x, y, z = np.cbrt(to_xyz @ seen.T)
    lab = np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)])
    assert np.linalg.norm(lab[:, None] - lab, axis=2)[np.triu_indices(11, 1)].min() > 10
