"""Figures at a journal's widths, and the options for a figure to publish."""

import io
import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pypdf
import pytest
from looking import (
    MEASUREMENTS,
    THREE,
    assert_tidy,
    center_of,
    drawn_texts,
    glyph_centers,
    glyph_radius,
    legend_of,
    limits,
    pixels,
    points_of,
    shows_values,
    svg_words,
    takes_scales,
    text_named,
    unnumbered,
    with_column,
    words,
)
from matplotlib.colors import to_rgb
from numpy.testing import assert_allclose

import glyphplot as gp
from glyphplot.guides.sidebar import Sidebar

BARE = {"key": False, "legend": False, "label": False}
PAIR = ["Honda Civic", "Ferrari Dino"]


def in_pdf(plot):
    """The page's width in inches, and the sizes of its text in points."""
    plot.save(file := io.BytesIO(), format="pdf")
    page = pypdf.PdfReader(file).pages[0]
    sizes = re.findall(rb"([\d.]+)\s+Tf", page.get_contents().get_data())
    return page.mediabox.width / 72, set(map(float, sizes))


def key_share(plot):
    pixels(plot)
    [sidebar] = plot.ax.findobj(Sidebar)
    return sidebar.get_window_extent().size.clip(0).prod() / plot.figure.bbox.size.prod()


@pytest.mark.parametrize("width", [3.5, 7])
@pytest.mark.parametrize("table", ["cars", "penguins", "groups"])
def test_at_a_journals_widths_no_text_is_under_7_points(draw, width, table, cars, penguins):
    few = 3 if draw is gp.thermometers else None
    plot = {
        "cars": lambda **o: draw(cars, list(cars)[2:][:few], color="cyl", **o),
        "penguins": lambda **o: draw(penguins, MEASUREMENTS[:few], color=gp.LDA("species"), **o),
        "groups": lambda **o: draw(penguins, MEASUREMENTS[:few], by="island", **o),
    }[table](figsize=(width, None))
    inches, sizes = in_pdf(plot)
    assert inches == pytest.approx(width)
    assert min(sizes) >= 7
    assert plot.figure.get_figheight() < 10
    assert key_share(plot) <= 1 / 3
    assert_tidy(plot)


@pytest.mark.parametrize(
    "options", [{}, {"x": "disp", "y": "qsec"}, {"color": "qsec", "group": "am"}]
)
@pytest.mark.parametrize("figsize", [(3.5, 3.5), (7, 4)])
def test_a_given_size_turns_the_key_compact_before_it_shrinks(draw_apart, cars, figsize, options):
    plot = draw_apart(
        cars, list(cars)[: 3 if draw_apart is gp.thermometers else 6], figsize=figsize, **options
    )
    assert min(in_pdf(plot)[1], default=7) >= 7
    assert key_share(plot) <= 1 / 3
    examples = [
        each.get_size()
        for each in plot.ax.findobj(gp.GlyphCollection)
        if each.data.pointed_out is not None
    ]
    assert max(examples, default=0) <= max(1.2 * plot.artist.get_size(), 23)
    assert_tidy(plot)


def test_the_manuals_shared_key_is_readable(cars):
    spec = cars.glyph.stars(["mpg", "hp", "wt", "qsec"]).spec
    axes = plt.subplots(1, 3, figsize=(7, 2.5), layout="constrained")[1]
    for ax, (_, part) in zip(axes, cars.groupby("am"), strict=False):
        plot = part.glyph.stars(spec, ax=ax, key=False)
    plot.draw_key(axes[2])
    assert min(in_pdf(plot)[1]) >= 7


def test_fontsize_is_the_smallest_text_or_an_error_that_says_what_fits(cars):
    assert min(
        in_pdf(cars.glyph.faces(THREE, x="disp", y="qsec", fontsize=11))[1]
    ) == pytest.approx(11)
    with pytest.raises(gp.GlyphError, match=r"fontsize=[\d.]+ would") as caught:
        cars.glyph.faces(figsize=(3.5, 3), fontsize=14)
    size = float(re.search(r"fontsize=([\d.]+) would", str(caught.value))[1])
    assert min(in_pdf(cars.glyph.faces(figsize=(3.5, 3), fontsize=size))[1]) >= size
    with pytest.warns(gp.GlyphWarning, match="too small"):
        cars.glyph.faces(figsize=(1.5, 1.5))


def test_a_key_goes_on_the_right_unless_the_figure_is_narrow(cars):
    wide, narrow = (cars.glyph.stars(THREE, figsize=size) for size in ((10, 6), (2.5, 9)))
    assert text_named(wide, "mpg").get_window_extent().x0 > wide.ax.bbox.x1
    assert text_named(narrow, "mpg").get_window_extent().y1 < narrow.ax.bbox.y0


def test_key_says_where_the_key_goes(cars):
    right, bottom = (cars.glyph.stars(THREE, key=side) for side in ("right", "bottom"))
    assert text_named(right, "mpg").get_window_extent().x0 > right.ax.bbox.x1
    assert text_named(bottom, "mpg").get_window_extent().y1 < bottom.ax.bbox.y0


@takes_scales
@shows_values
def test_a_shared_range_is_said_once(draw_apart, cars):
    shown = " ".join(words(draw_apart(cars, THREE, scale=(0, 444), label=False)))
    # Bars and lines have an axis, with round ticks.
    assert shown.count("400" if draw_apart in (gp.bars, gp.lines) else "444") == 1


def test_a_key_of_few_features_has_a_middle_step():
    assert {"10", "20", "30"} <= set(
        words(gp.faces(pd.DataFrame({"v": [10, 11, 30]}), label=False))
    )


def test_small_groups_sit_side_by_side():
    table = pd.DataFrame(np.random.default_rng(0).random((150, 4))).assign(g=np.arange(150) // 3)
    plot = gp.stars(table, group="g")
    assert 0.7 < plot.figure.get_figwidth() / plot.figure.get_figheight() < 2
    for group in (0, 17, 49):
        first = glyph_centers(plot)[3 * group]
        assert abs(center_of(text_named(plot, f"g = {group} (3)")) - first) < 2.2 * glyph_radius(
            plot
        )
    assert_tidy(plot)
    assert gp.stars(table, group=table.index, per_page=50).pages == 3


def test_years_are_ticked_at_whole_years():
    plot = gp.stars(
        with_column([1, 2, 3], year=[1931, 1932, 1932]), ["a"], x="year", y="b", key=False
    )
    assert {text for text in words(plot) if text.startswith("19")} == {"1931", "1932"}


def test_labels_share_a_baseline_and_break_at_a_newline():
    plot = gp.faces(with_column([1, 2]).set_axis(["TT", "TT\nTT"]), key=False, ncols=2)
    assert [text.get_text() for text in drawn_texts(plot)] == ["TT", "TT\nTT"]
    plot.figure.set_dpi(400)
    ink, centers = points_of(plot, "black"), glyph_centers(plot)
    tops = [
        ink[
            (np.abs(ink.real - c.real) < 60) & (ink.imag < c.imag - 1.03 * glyph_radius(plot))
        ].imag.max()
        for c in centers
    ]
    assert tops[0] == pytest.approx(tops[1], abs=1.5)


@pytest.mark.parametrize("function", [gp.stars, gp.segments])
def test_a_few_glyphs_are_large_and_have_their_names_around_them(function, cars):
    plot = function(cars, THREE, rows=PAIR)
    assert plot.artist.get_size() > 140
    assert words(plot).count("mpg") == words(plot).count("10.4 to 33.9") == 2
    for name, center in zip(PAIR, glyph_centers(plot), strict=True):
        assert center_of(text_named(plot, name)).real == pytest.approx(center.real, abs=2)
    assert_tidy(plot)


@pytest.mark.parametrize("function", [gp.spider, gp.stars, gp.segments])
def test_annotate_prints_each_value_at_its_corner(function, cars):
    plot = function(cars, THREE, rows=["Valiant"], annotate=True)
    tips = (0.15 + 0.85 * plot.values.iloc[0]) * np.exp(2j * np.pi * np.arange(3) / 3)
    for text, tip in zip(["18.1", "105", "3.46"], tips, strict=True):
        corner = glyph_centers(plot)[0] + tip * glyph_radius(plot)
        assert abs(center_of(text_named(plot, text)) - corner) < 32


def test_printed_values_cover_neither_names_nor_one_another(cars):
    assert_tidy(cars.glyph.spider(highlight=[*PAIR, "Maserati Bora"], annotate=True))
    assert_tidy(cars[:6].glyph.thermometers(THREE, annotate=True))


def test_a_highlight_is_bold_on_top_and_named(draw, cars):
    plot = draw(
        cars,
        THREE,
        highlight="Valiant",
        **({"colors": ["red"] * 3, "key": False} if draw is gp.pies else {"color": "red"}),
        # These pies would crowd, until their faded reds added up to a solid one.
        **({} if draw in (gp.spider, gp.pies) else {"layout": "pca"}),
    )
    assert text_named(plot, "Valiant").get_fontweight() == "bold"
    if draw is not gp.spider:
        solid = points_of(plot, "red") - glyph_centers(plot)[5]
        assert 0 < np.abs(solid[np.abs(solid) < 250]).max() < 1.5 * glyph_radius(plot)


def test_a_spiders_highlights_have_colours_among_grey_lines(cars):
    plot = cars.glyph.spider(THREE, highlight=PAIR)
    assert list(legend_of(plot)) == [*PAIR, "30 others"]
    assert plot.colors[PAIR].is_unique
    assert plot.colors.nunique() == 3


@pytest.mark.parametrize(
    ("ticks", "labels"), [(2, ["0", "200", "400"]), ([50, 300], ["50", "300"])]
)
def test_ticks_set_the_rings(cars, ticks, labels):
    plot = cars.glyph.spider(
        THREE, rows=["Valiant"], scale=(0, 400), ticks=ticks, inner=0, label=False
    )
    assert {text for text in words(plot) if text.isdigit()} == set(labels)
    radii = [abs(center_of(text_named(plot, text)) - glyph_centers(plot)[0]) for text in labels]
    assert_allclose(np.divide(radii, glyph_radius(plot)), np.array(labels, float) / 400, atol=0.02)


@pytest.mark.parametrize("colors", [["red", "lime", "blue"], {"hp": "lime"}])
def test_wedges_take_the_colours_given(cars, colors):
    plot = cars.glyph.segments(THREE, rows=["Maserati Bora"], colors=colors, **BARE)
    assert np.angle(
        points_of(plot, "lime").mean() - glyph_centers(plot)[0], deg=True
    ) == pytest.approx(120, abs=2)


def test_linestyle_by_class():
    table = pd.DataFrame([[1] * 4, [0.5] * 4]).assign(kind=["a", "b"])

    def ink(**options):
        plot = gp.spider(
            table,
            color="kind",
            palette=["red", "blue"],
            scale=(0, 1),
            fill=False,
            linewidth=3,
            **options,
        )
        return np.array([len(points_of(plot, color)) for color in ("red", "blue")]), plot

    dotted, plot = ink(linestyle={"b": ":"})
    assert_allclose(dotted / ink()[0], [1, 0.35], atol=0.12)
    assert [handle.get_linestyle() for handle in legend_of(plot).values()] == ["-", "--"]


def test_alpha_and_zorder_reach_the_artist(cars):
    artist = cars.glyph.stars(alpha=0.4, zorder=7).artist
    assert (artist.glyph_colors()[0, 3], artist.get_zorder()) == (0.4, 7)


def test_the_print_palette_tells_classes_apart_without_colour(draw):
    def picture(row):
        table = pd.DataFrame([[0.9] * 3] * 5).assign(kind=list("abcde"))
        return pixels(
            draw(
                table,
                [0, 1, 2],
                rows=[row],
                **limits(draw, 0, 1),
                color="kind",
                palette="print",
                figsize=(2, 2),
                **BARE,
            )
        ).mean(axis=2)

    pictures = [picture(row) for row in range(5)]
    assert all(
        (np.abs(a - b) > 30).sum() > 100 for i, a in enumerate(pictures) for b in pictures[:i]
    )
    plot = draw(with_column([1, 2, 3], kind=list("abc")), color="kind", palette="print")
    assert all(np.ptp(to_rgb(color)) == 0 for color in plot.colors)


@shows_values
def test_mathtext_typesets_the_users_text_and_never_the_tables(draw):
    table = with_column([1, 2, 3, 4, 5]).rename(columns={"b": "$b^2$"})
    features = [gp.Scale("a", label=r"$\alpha$"), "$b^2$", "c"]
    shown = "".join(svg_words(draw(table, features, title=r"$\beta$", mathtext=True)))
    assert all(text in shown for text in ("\u03b1", "\u03b2", "$b^2$"))
    assert r"$\alpha$" in unnumbered(svg_words(draw(table, features)))
    with pytest.raises(gp.GlyphError, match="cannot typeset"):
        draw(table, title=r"$\nonsense$", mathtext=True)


@pytest.mark.parametrize("function", [gp.stars, gp.segments, gp.thermometers])
def test_a_table_as_reference_gives_each_row_its_own(function):
    after = pd.DataFrame({"a": [1.0, 5], "b": [2.0, 6], "c": [3.0, 7]}, index=["p", "q"])
    before = pd.DataFrame({"a": [9.0, 4], "b": [0.0, 8], "c": [2.0, 5]}, index=["q", "p"])
    options = {"scale": (0, 10), "figsize": (2, 2), **BARE}
    for row in after.index:
        own, one = (
            function(after, rows=[row], reference=r, **options) for r in (before, before.loc[row])
        )
        assert (pixels(own) == pixels(one)).all()
    assert function(after, reference=before).values.iloc[:, 0].tolist() == [0, 0.5]


def test_beside_a_face_the_earlier_one_is_small_and_grey():
    def earlier_width(before):
        plot = gp.faces(
            [[0.5]],
            {"face_width": 0},
            scale=(0, 1),
            reference=pd.DataFrame([[before]]),
            figsize=(4, 4),
            **BARE,
        )
        hair = points_of(plot, "#9aa1ab") - glyph_centers(plot)[0]
        return np.ptp(hair[(hair.real < 0) & (hair.imag < -0.4 * glyph_radius(plot))].real)

    assert earlier_width(1) > earlier_width(0) + 5


@pytest.mark.parametrize(
    ("function", "options", "match"),
    [
        (gp.faces, {"annotate": True}, "no places"),
        (gp.spider, {"annotate": True}, "highlight="),
        (gp.spider, {"ticks": [1, 2]}, "share a scale"),
        (gp.segments, {"colors": ["red"]}, "each of the 3"),
        (gp.stars, {"linestyle": "wavy"}, "not one of"),
        (gp.stars, {"linestyle": {5: ":"}, "color": "cyl"}, "no class '5'"),
        (gp.stars, {"highlight": "Valient"}, "Did you mean 'Valiant'"),
        (gp.stars, {"reference": {"mpg": 20}}, "no value for 'hp', 'wt'"),
        (gp.stars, {"key": "top"}, "'right' or 'bottom'"),
    ],
)
def test_refusals(cars, function, options, match):
    with pytest.raises(gp.GlyphError, match=match):
        function(cars, THREE, **options)
    assert not plt.get_fignums()


def test_the_print_palette_leaves_no_colour_even_in_the_key(cars):
    image = pixels(cars.glyph.stars(THREE, color="cyl", palette="print"))
    assert np.ptp(image, axis=2).max() < 25
