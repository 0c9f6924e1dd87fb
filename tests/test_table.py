"""``layout="table"``: a line for each glyph, with a cell under each column's name."""

import io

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
    pixels,
    points_of,
    said,
    svg_words,
    text_named,
    told,
    words,
)
from numpy.testing import assert_allclose
from synthetic import kinds

import glyphplot as gp

TABLE = {"layout": "table"}
AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
LEVEL_COLORS = ["#14508c", "#6aaad8", "#d4d6d9", "#f2a25c", "#a83c00"]


class Cells:
    """A drawn table, read by the places of its names."""

    def __init__(self, plot):
        plot.figure.set_dpi(250)
        self.plot, self.texts, self.image = plot, drawn_texts(plot), pixels(plot)[::-1]

    def place(self, name):
        """That of the topmost text."""
        found = [t for t in self.texts if "".join(t.get_text().split()) == name.replace(" ", "")]
        places = (center_of(text) for text in found)
        inside = (place for place in places if self.plot.ax.bbox.contains(place.real, place.imag))
        return max(inside, key=lambda place: place.imag)

    def text(self, line, column):
        wanted = complex(self.place(column).real, self.place(line).imag)
        return min(self.texts, key=lambda text: abs(center_of(text) - wanted))

    def tint(self, line, column):
        box = self.text(line, column).get_window_extent()
        return self.image[int(box.y0 + 8), int(box.x0 - 4)]

    def marks(self, line, column, color, half_width=85):
        """The pixels of a colour under a cell's value, across from the cell's middle."""
        text = self.text(line, column)
        found = points_of(self.plot, color) - complex(
            center_of(text).real, text.get_window_extent().y0
        )
        return found[
            (np.abs(found.real) < half_width) & (found.imag < -4) & (found.imag > -45)
        ].real


def shifted(seed=0):
    """In standard deviations of a group, "a" is off by -2, 0 and 1, and "b" by nothing."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(50, 10, (9000, 2)).round(1), columns=["a", "b"])
    table["g"] = np.repeat(["under", "even", "over"], 3000)
    return table.assign(a=table.a + table.g.map({"under": -20, "even": 0, "over": 10}))


@pytest.mark.but("spider")
def test_every_glyph_has_a_line_with_its_name_count_and_values(draw, penguins):
    columns = MEASUREMENTS[:3]
    plot = draw(penguins, columns, by="species", **TABLE)
    cells, groups = Cells(plot), penguins.groupby("species", observed=True)[columns]
    expected = groups.median()
    if draw is gp.pies:
        expected = 100 * groups.sum().div(groups.sum().sum(axis=1), axis=0)
    for (name, row), center in zip(expected.iterrows(), plot.artist.centers(), strict=True):
        assert abs(center.imag - cells.place(name).imag) < 40
        assert cells.place(name).real < center.real < cells.place(columns[0]).real
        assert 0 < (cells.place(name) - cells.place(f"{groups.size()[name]} rows")).imag < 40
        printed = [cells.text(name, column).get_text().rstrip("%") for column in columns]
        assert_allclose(np.array(printed, float), row, atol=0.0501)
    assert_tidy(plot)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("stat", ["median", "mean"])
def test_the_first_line_is_the_whole_table_whichever_rows_are_drawn(seed, stat):
    table = shifted(seed)
    cells = Cells(table.glyph.stars(by="g", stat=stat, rows=table.g != "under", **TABLE))
    assert cells.place("All 9,000 rows").imag > cells.place("even").imag
    for column in "ab":
        printed = float(cells.text("All 9,000 rows", column).get_text())
        assert printed == pytest.approx(table[column].agg(stat), abs=0.051)


def test_tints_are_blue_below_orange_above_and_as_strong_as_the_distance():
    table = shifted()
    cells = Cells(table.glyph.stars(by="g", **TABLE))
    distances = (table.groupby("g").a.median() - table.a.median()) / table.a.std()
    for name, color in (("under", [31, 111, 184]), ("over", [204, 76, 2])):
        opacity = 0.62 * abs(distances[name]) / 2
        assert_allclose(cells.tint(name, "a"), 255 + opacity * (np.array(color) - 255), atol=5)
        assert cells.tint(name, "b").min() > 248


def test_a_dot_and_its_bar_stand_at_the_centre_and_the_quartiles():
    table = shifted()
    cells = Cells(table.glyph.stars(by="g", **TABLE))
    quartiles = table.groupby("g").a.quantile([0.25, 0.5, 0.75]).unstack() - table.a.median()
    dots = pd.Series({name: cells.marks(name, "a", "#12141f").mean() for name in quartiles.index})
    per_unit = dots["under"] / quartiles[0.5]["under"]
    assert per_unit > 0
    assert_allclose(dots, per_unit * quartiles[0.5], atol=2)
    # A pixel's line through the top of the bar, over the dot.
    text = cells.text("even", "b").get_window_extent()
    block = cells.image[int(text.y0) - 38 : int(text.y0) - 4, int(text.x0) - 50 : int(text.x1) + 50]
    bar = np.flatnonzero((block.mean(axis=2) < 200).sum(axis=0) > 10)
    width = (
        per_unit * table.a.std() / table.b.std() * np.ptp(table.b.quantile([0.25, 0.75]).to_numpy())
    )
    assert np.ptp(bar) == pytest.approx(width, abs=4)


def test_the_whole_tables_bar_is_its_middle_half():
    cells = Cells(shifted().glyph.stars(by="g", **TABLE))
    widths = []
    for line in ("All 9,000 rows", "even"):
        text = cells.text(line, "b").get_window_extent()
        block = cells.image[
            int(text.y0) - 30 : int(text.y0) - 4, int(text.x0) - 50 : int(text.x1) + 50
        ]
        widths.append(np.ptp(np.flatnonzero((block.mean(axis=2) < 200).sum(axis=0) > 10)))
    assert widths[0] == pytest.approx(widths[1], abs=4)


def test_a_share_fills_its_bar_from_the_left_and_a_count_its_own():
    table = pd.DataFrame(
        {"ill": np.arange(500) % 5 == 0, "v": 1.5, "g": ["large"] * 400 + ["small"] * 100}
    )
    cells = Cells(table.glyph.stars(by="g", **TABLE))
    share, whole = (
        cells.marks("large", "ill = True", grey, 100) for grey in ("#75777d", "#e5e5e6")
    )
    assert np.ptp(share) / np.ptp(whole[whole > share.max()]) == pytest.approx(20 / 80, abs=0.06)
    lengths = []
    for name in ("400 rows", "100 rows"):
        place = cells.place(name)
        block = cells.image[int(place.imag) - 32 : int(place.imag) - 18, : int(place.real) + 130]
        lengths.append((block.mean(axis=2) < 150).sum(axis=1).max())
    assert lengths[1] / lengths[0] == pytest.approx(1 / 4, abs=0.02)


@pytest.mark.parametrize("side", [1, -1])
def test_a_group_beyond_the_cells_reach_has_an_arrow_that_points_outwards(side):
    values = np.random.default_rng(0).normal(size=500) + 4 * side * (np.arange(500) < 15)
    table = pd.DataFrame({"a": values, "g": np.where(np.arange(500) < 15, "far off", "the rest")})
    arrow = side * Cells(table.glyph.stars(by="g", **TABLE)).marks("far off", "a", "#12141f", 110)
    assert arrow.min() > 40
    assert arrow.mean() < (arrow.min() + arrow.max()) / 2 - 1


def test_a_median_between_two_values_is_not_rounded():
    table = pd.DataFrame({"price": [100, 1499, 1500, 9000, 4000], "g": ["even"] * 4 + ["odd one"]})
    assert {"1499.5", "4000"} <= set(words(table.glyph.stars(by="g", **TABLE)))


def test_a_rows_bar_runs_from_the_middle_towards_its_side(cars):
    cells = Cells(cars.glyph.stars(THREE, rows=["Fiat 128", "Cadillac Fleetwood"], **TABLE))
    assert cells.text("Fiat 128", "mpg").get_text() == "32.4"
    for name, side in (("Fiat 128", 1), ("Cadillac Fleetwood", -1)):
        text = cells.text(name, "mpg").get_window_extent()
        middle = int(text.x0 + text.x1) // 2
        block = cells.image[int(text.y0) - 22 : int(text.y0) - 2].mean(axis=2)
        assert block[:, middle + 18 * side].min() < 110 < block[:, middle - 18 * side].min()


def test_a_reversed_scale_leaves_higher_orange():
    cells = Cells(shifted().glyph.stars([gp.Scale("a", reverse=True), "b"], by="g", **TABLE))
    red, _, blue = cells.tint("over", "a")
    assert red > blue + 20


def survey():
    counts = {"young": [5, 10, 20, 25, 40], "old": [30, 30, 20, 15, 5]}
    answers = np.concatenate([np.repeat(AGREEMENT, each) for each in counts.values()])
    ages = np.repeat(list(counts), 100)
    return pd.DataFrame({"fair": answers, "safe": answers[::-1], "age": ages}), counts


def test_survey_items_are_stacked_bars_that_diverge_from_the_middle_answer():
    table, counts = survey()
    plot = table.glyph.stars(by="age", **TABLE)
    cells = Cells(plot)
    for age, shares in counts.items():
        pieces = [cells.marks(f"age = {age}", "fair", color, 130) for color in LEVEL_COLORS[::4]]
        left, right = pieces[0].min(), pieces[1].max()
        length = right - left
        assert -left / length == pytest.approx((sum(shares[:2]) + shares[2] / 2) / 100, abs=0.02)
        assert np.ptp(pieces[0]) / length == pytest.approx(shares[0] / 100, abs=0.02)
    assert cells.text("age = young", "fair").get_text() == "Agree"
    legend = [t.get_text() for t in cells.texts if center_of(t).imag < plot.ax.bbox.y0]
    assert [text for text in legend if text in AGREEMENT] == AGREEMENT


def test_all_answers_are_as_long_under_a_long_question_as_under_a_short_one():
    table = survey()[0].rename(columns={"safe": "workloadisfine"})
    cells = Cells(table.glyph.stars(by="age", **TABLE))
    lengths = [
        cells.marks("age = old", name, LEVEL_COLORS[-1], 170).max()
        - cells.marks("age = old", name, LEVEL_COLORS[0], 170).min()
        for name in table.columns[:2]
    ]
    assert lengths[0] == pytest.approx(lengths[1], abs=2)


def test_a_median_that_jumps_by_chance_is_hardly_tinted():
    ratings = np.repeat([1, 2, 1, 2], [51, 49, 47, 53]) + 2
    table = pd.DataFrame({"a": ratings, "b": 1.5, "g": np.repeat(["first", "second"], 100)})
    cells = Cells(table.glyph.stars(by="g", **TABLE))
    assert [cells.text(name, "a").get_text() for name in ("first", "All 200 rows")] == ["3", "4"]
    assert cells.tint("first", "a").min() > 248


def test_unordered_levels_fill_a_bar_from_the_commonest_on_and_have_no_tint(penguins):
    plot = penguins.glyph.stars(["island", "body_mass_g"], by="species", **TABLE)
    cells = Cells(plot)
    first, second = (
        cells.marks("Adelie", "island", color, 100) for color in ("#cc6677", "#ddcc77")
    )
    whole = np.ptp(cells.marks("Gentoo", "island", "#cc6677", 100))
    assert_allclose(
        [np.ptp(first) / whole, np.ptp(second) / whole], [44 / 152, 56 / 152], atol=0.025
    )
    assert first.max() < second.min()
    assert cells.tint("Gentoo", "island").min() == 255
    assert cells.text("All 344 rows", "island").get_text() == "Biscoe"


def test_rare_levels_are_pooled_in_the_legend():
    table = pd.DataFrame({"kind": np.repeat(list("abcdefghij"), range(20, 0, -2)), "v": 1.5})
    shown = words(table.glyph.stars(["kind", "v"], by=table.index.to_series() % 2, **TABLE))
    assert "f other" in " ".join(shown)
    assert "g" not in shown


def test_shares_have_the_decimals_that_their_tints_need_and_a_lone_row_has_its_level(penguins):
    pies = pd.DataFrame({"a": [500, 502, 504.0], "b": [500, 498, 496.0]}).glyph.pies(**TABLE)
    assert {"50.0%", "50.2%", "50.4%"} <= {text[:4] + "%" for text in words(pies)}
    plot = penguins.glyph.stars(["sex", "body_mass_g"], by="species", highlight=[1], **TABLE)
    assert Cells(plot).text("Row 1", "sex = male").get_text() == "female"


def test_an_outliers_odd_cell_is_framed_and_its_reason_is_beside_it():
    table = kinds([200], width=3, tails=False)[0].round(2).rename(index="no. {}".format)
    table.loc["no. 5", "v1"], table.loc["no. 9", "v2"] = 90, -70
    cells = Cells(table.glyph.stars(rows=gp.Outliers(2), **TABLE))
    for line, odd in (("no. 5", "v1"), ("no. 9", "v2")):
        for column in table:
            text = cells.text(line, column)
            box = text.get_window_extent()
            above = cells.image[int(box.y1) : int(box.y1) + 22, int(box.x0) + 5]
            assert (
                (above.max(axis=1).min() < 50) == (column == odd) == (text.get_weight() == "bold")
            )
        [reason] = [t for t in cells.texts if t.get_text().startswith(f"outlier: {odd}")]
        assert abs(center_of(reason).imag - cells.place(line).imag) < 10


def test_a_large_table_gets_its_groups_over_its_outliers():
    table = kinds([3000, 2000], width=3, tails=False)[0]
    table.loc[5, "v1"] = 900
    cells = Cells(table.glyph.faces(**TABLE))
    order = [cells.place(name).imag for name in ("Cluster 1", "Cluster 2", "Outlier", "Row 5")]
    assert order == sorted(order, reverse=True)
    assert float(cells.text("Row 5", "v1").get_text()) == 900


def test_a_heading_shows_its_part_of_the_glyph(cars):
    assert "smile" in words(cars[:4].glyph.faces(THREE, **TABLE))
    plot = cars[:4].glyph.segments(THREE, colors=["red", "lime", "blue"], **TABLE)
    cells = Cells(plot)
    for name, color in zip(THREE, ("red", "lime", "blue"), strict=True):
        found = points_of(plot, color) - cells.place(name)
        assert np.count_nonzero(np.abs(found + 50j) < 40) > 300


def test_values_are_exact_with_one_number_of_decimals_in_a_column():
    table = pd.DataFrame({
        "price": [1.5, 12000.25, 3],
        "skewed": [1 / 7, 1e5 / 7, np.nan],
        "third": [1 / 3, 2 / 3, -1e-9],
        "day": pd.to_datetime(["2020-01-01", "2020-03-01", "2020-02-01"]),
        "id": [2**60, 2**60 + 7, 2**60 + 3],
        "single": np.array([2.62, 0.1, 3], "f4"),
    })  # fmt: skip
    shown = set(words(table.glyph.stars(list(table), **TABLE)))
    assert {
        "1.50",
        "12,000.25",
        "0.143",
        "14,286",
        "missing",
        "0.333",
        "0.000",
        "2020-03-01",
        "2.62",
        "0.10",
    } <= shown
    assert f"{2**60 + 7:,}" in shown


def test_texts_drawn_together_look_like_texts_drawn_alone(monkeypatch):
    table = pd.DataFrame(np.random.default_rng(0).integers(10, 999, (30, 8)))
    plot = table.glyph.points(key=False, color="white", **TABLE)
    plot.figure.set_dpi(200)
    together, count = points_of(plot, "black"), len(words(plot))
    monkeypatch.setattr("glyphplot.guides.box_artists._MOST_TEXTS", 999)
    alone = points_of(plot, "black")
    assert len(words(plot)) == count + 31 * 8
    assert len(together) == pytest.approx(len(alone), rel=0.25)
    assert np.abs(together[::50, None] - alone).min(axis=1).max() < 3
    assert {str(value) for value in table[3]} <= {
        each.removesuffix(".0") for each in svg_words(plot)
    }


@pytest.mark.but("spider")
@pytest.mark.parametrize("figsize", [(3.5, None), (7, None), (13.3, 7.5)])
def test_it_fits_a_journal_and_a_slide(draw, figsize, penguins):
    fontsize = 13 if figsize[1] else 7
    columns = MEASUREMENTS[: 3 if draw is gp.thermometers else 4]
    plot = draw(penguins, columns, by="species", figsize=figsize, fontsize=fontsize, **TABLE)
    assert plot.figure.get_figwidth() == figsize[0]
    assert min(text.get_fontsize() for text in drawn_texts(plot)) >= fontsize - 1e-6
    assert_tidy(plot)


def test_a_slide_drops_the_less_odd_outliers_rather_than_shrink():
    table = kinds([3000, 2000, 1000, 900, 800], width=5, tails=False)[0]
    table.loc[:7, "v1"] = 100 * np.arange(8, 0, -1) * (-1) ** np.arange(8)
    plot = table.glyph.stars(figsize=(13.3, 7.5), fontsize=13, **TABLE)
    assert "8 outliers" in said(plot)
    assert len(plot.artist.data) < 13
    assert_tidy(plot)


def test_many_columns_wrap_with_the_names_repeated(cars):
    plot = cars[:3].glyph.stars(figsize=(3.5, None), **TABLE)
    shown = words(plot)
    assert shown.count("Datsun 710") >= 2
    assert [each for each in shown if each in cars] == list(cars)
    assert center_of(text_named(plot, "carb")).imag < glyph_centers(plot).imag.min()
    assert_tidy(plot)


def test_glyphs_stand_by_their_names_whatever_the_later_headings_height(cars):
    table = cars[:3].rename(columns={"carb": "the number of its carburettors"})
    cells = Cells(table.glyph.stars(figsize=(3.5, None), **TABLE))
    assert_allclose(
        cells.plot.artist.centers().imag, [cells.place(n).imag for n in table.index], atol=6
    )


def test_each_page_has_the_headings_and_its_own_lines(cars):
    plot = cars.glyph.stars(THREE, per_page=12, sort="mpg", group="am", **TABLE)
    plot.save(file := io.BytesIO(), format="pdf")
    pages = [page.extract_text().replace(" ", "") for page in pypdf.PdfReader(file).pages]
    order = cars.sort_values(["am", "mpg"], kind="stable").index.str.replace(" ", "")
    assert len(pages) == 3
    for number, page in enumerate(pages):
        assert "All32rows" in page
        assert all(name in page for name in order[12 * number : 12 * number + 12])
        assert order[(12 * number + 20) % 32] not in page


def test_a_given_summary_is_set_against_its_groups():
    center = pd.DataFrame({"a": [10.0, 10.1, 10.2], "b": [1.0, 5, 9]}, index=list("xyz"))
    cells = Cells(
        gp.bars(gp.Summary(center, center - 2, center + 2, label="95% interval"), **TABLE)
    )
    assert cells.text("All groups", "b").get_text() == "5"
    assert cells.tint("z", "b").min() < 200 < 248 < cells.tint("z", "a").min()
    assert "Bar: 95% interval." in said(cells.plot)


def test_print_has_no_colour():
    table, _ = survey()
    image = pixels(
        table.assign(v=np.arange(200) ** 1.1).glyph.stars(by="age", palette="print", **TABLE)
    )
    assert np.ptp(image, axis=2).max() < 20


def test_users_text_stays_text_and_hovering_names_the_line():
    table = pd.DataFrame({"$a$ <b>": [1.0, 2, 4], "c": [3, 1, 2]}, index=["$5 & $6", "y", "z"])
    plot = table.glyph.stars(**TABLE)
    assert {"$a$ <b>", "$5 & $6"} <= set(svg_words(plot))
    assert told(plot, 2)["c"] == "2"


@pytest.mark.parametrize(
    ("shape", "options", "match"),
    [
        ((151, 3), {}, "at most 150 lines on a page"),
        ((10_001, 3), {"per_page": 20}, "10,000 lines in all"),
        ((3, 101), {}, "at most 100 columns"),
        ((100, 31), {}, "per_page=96"),
        ((3, 3), {"ncols": 2}, "ncols contradict"),
        ((3, 3), {"annotate": True}, "annotate contradict"),
        ((3, 3), {"x": 0, "y": 1}, "contradict"),
        ((40, 12), {"figsize": (3, 3), "fontsize": 7}, "does not fit"),
    ],
)
def test_refusals(shape, options, match):
    with pytest.raises(gp.GlyphError, match=match):
        gp.stars(np.random.default_rng(0).random(shape), **options, **TABLE)


def test_a_spider_and_set_data_are_refused(cars):
    with pytest.raises(gp.GlyphError, match="share one web"):
        cars.glyph.spider(**TABLE)
    with pytest.raises(gp.GlyphError, match="does not refill"):
        cars.glyph.stars(THREE, **TABLE).artist.set_data(cars * 2)
