"""Up to eight groups are drawn large, with their columns' names and their values around them."""

import numpy as np
import pandas as pd
import pytest
from looking import (
    MEASUREMENTS,
    assert_tidy,
    center_of,
    drawn_texts,
    glyph_radius,
    pixels,
    points_of,
    said,
    text_named,
    words,
)
from matplotlib.colors import to_hex
from synthetic import kinds

import glyphplot as gp

ORANGE, BLUE = "#cc4c02", "#1f6fb8"
SLIDE = {"figsize": (13.3, 7.5), "fontsize": 13}
round_glyphs = pytest.mark.parametrize("function", [gp.stars, gp.segments])


def planted(groups=3, columns=4, names="column {}"):
    """Group i is high in column i, and low in the next."""
    rng = np.random.default_rng(0)
    codes = np.arange(200 * groups) % groups
    shifts = 4 * (np.eye(groups, columns) - np.roll(np.eye(groups, columns), 1, axis=1))
    table = pd.DataFrame(
        (100 + 10 * (rng.normal(size=(len(codes), columns)) + shifts[codes])).round()
    )
    return table.rename(columns=names.format).assign(g=[f"group {code}" for code in codes])


def texts_by_glyph(plot):
    """For each glyph, the texts that are nearest to it."""
    texts = [
        text for text in drawn_texts(plot) if plot.ax.bbox.contains(*text.get_window_extent().min)
    ]
    centers = plot.artist.centers()
    nearest = [np.abs(centers - center_of(text)).argmin() for text in texts]
    return [
        [t for t, i in zip(texts, nearest, strict=True) if i == own] for own in range(len(centers))
    ]


@round_glyphs
@pytest.mark.parametrize("options", [{}, {"start_angle": 90, "clockwise": True}])
def test_each_value_stands_under_its_name_at_its_spoke(function, options):
    table = planted()
    plot = function(table, by="g", describe=False, **options)
    angles = np.radians([90, 0, -90, 180] if options else [0, 90, 180, 270])
    medians = table.groupby("g").median()
    for texts, center, (_, row) in zip(
        texts_by_glyph(plot), plot.artist.centers(), medians.iterrows(), strict=True
    ):
        for angle, (name, value) in zip(angles, row.items(), strict=True):
            [place] = [i for i, text in enumerate(texts) if text.get_text() == name]
            assert abs(np.angle((center_of(texts[place]) - center) / np.exp(1j * angle))) < 0.2
            assert float(texts[place + 1].get_text().rstrip(" ↑↓")) == value
            assert 5 < (center_of(texts[place]) - center_of(texts[place + 1])).imag < 15


def test_what_is_high_is_orange_and_what_is_low_is_blue_with_a_dot_at_its_tip():
    plot = planted().glyph.stars(by="g", color="black", inner=0)
    for group, (texts, center) in enumerate(
        zip(texts_by_glyph(plot), plot.artist.centers(), strict=True)
    ):
        for color, arrow, column in ((ORANGE, "↑", group), (BLUE, "↓", group + 1)):
            name, value = (t.get_text() for t in texts if to_hex(t.get_color()) == color)
            assert (name, value[-1]) == (f"column {column}", arrow)
            tip = center + glyph_radius(plot) * plot.artist.data.values[group, column] * 1j**column
            assert np.abs(points_of(plot, color) - tip).min() < 1


@pytest.mark.parametrize("seed", range(4))
def test_nothing_stands_out_in_noise(seed):
    rng = np.random.default_rng(seed)
    columns = [rng.normal(size=2000), rng.lognormal(size=2000), rng.random(2000) < 0.05]
    levels = pd.Categorical(rng.integers(4, size=2000), ordered=True)
    table = pd.DataFrame(dict(enumerate([*columns, levels, rng.integers(4, size=2000)])))
    for stat in ("median", "mean"):
        text = said(table.glyph.stars(by=pd.Series(rng.integers(5, size=2000)), stat=stat))
        assert "↑" not in text
        assert "↓" not in text


def test_a_low_value_of_a_skewed_column_stands_out():
    values = np.random.default_rng(0).lognormal(3, 1.2, 3000)
    table = pd.DataFrame({"a": values, "b": 1.0, "c": 1.0, "g": values < np.quantile(values, 0.2)})
    assert "↓" in said(table.glyph.stars(by="g", key="bottom")).replace("↑ ↓ Well", "")


def test_a_share_and_a_level_are_told_as_such(penguins):
    shown = words(penguins.glyph.stars(["body_mass_g", "sex", "island"], by="species"))
    assert shown.count("sex = male") == 3
    assert shown.count("50%") == 2
    assert [each for each in shown if each in ("Dream", "Biscoe")] == ["Dream", "Dream", "Biscoe"]


@round_glyphs
@pytest.mark.parametrize(("groups", "columns"), [(1, 1), (2, 2), (5, 7), (8, 13), (8, 24)])
def test_names_stay_whole_and_apart(function, groups, columns):
    table = planted(groups, columns, "total_of_special_{}")
    plot = function(table, by="g")
    shown = [text.replace(" ", "") for text in words(plot)]
    for name in table.columns[:-1]:
        assert sum(text.split(":")[0] == name for text in shown) == groups
    assert plot.artist.get_size() >= 110
    assert_tidy(plot)


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (planted(9, 9), {}),
        (planted(3, 25), {}),
        (planted(), {"size": 60}),
        (planted(), {"per_page": 2}),
    ],
)
def test_other_groups_have_one_key(table, options):
    assert (
        sum(t.split(":")[0] == "column 0" for t in words(table.glyph.stars(by="g", **options))) == 1
    )


def test_a_slide_keeps_the_names_and_a_narrow_column_has_a_key():
    table = planted(5, 7, "lead_time_{}")
    slide = table.glyph.stars(by="g", title="Five kinds", **SLIDE)
    assert said(slide).replace(" ", "").count("lead_time_6") == 5
    assert min(text.get_fontsize() for text in drawn_texts(slide)) >= 13 - 1e-6
    column = table.glyph.stars(by="g", figsize=(3.5, None), describe=False)
    assert said(column).replace(" ", "").count("lead_time_6") in (1, 5)
    for plot in (slide, column):
        assert_tidy(plot)


def test_sort_and_ncols_place_the_groups_under_their_names(penguins):
    plot = penguins.glyph.stars(
        MEASUREMENTS, by="species", sort="bill_length_mm", ascending=False, ncols=2
    )
    places = plot.positions.groupby(penguins.species, observed=True).first()
    assert places.to_numpy().tolist() == [[0, -1], [0, 0], [1, 0]]
    for name, place in places.iterrows():
        above = center_of(text_named(plot, name)) - plot.ax.transData.transform(place) @ [1, 1j]
        assert abs(above.real) < 50 < above.imag < 200


def test_names_follow_their_glyphs_when_the_figure_is_resized():
    plot = planted().glyph.stars(by="g")

    def offsets():
        pairs = zip(texts_by_glyph(plot), plot.artist.centers(), strict=True)
        found = [
            center_of(t) - c for texts, c in pairs for t in texts if t.get_text() == "column 0"
        ]
        return np.array(found) / glyph_radius(plot)

    before = offsets()
    plot.figure.set_size_inches(plot.figure.get_size_inches() * [1.3, 2])
    pixels(plot)
    assert np.abs(offsets() - before).max() < 0.06


def test_outliers_stand_small_under_the_large_groups():
    table = kinds([3000, 2000, 1000], width=4, tails=False)[0]
    table.loc[5, "v1"] = 900
    plot = table.glyph.stars()
    assert words(plot).count("v1") == 3
    sizes, centers = plot.artist.half_extents()[:, 0], plot.artist.centers()
    assert sizes[3] < 0.4 * sizes[0]
    assert centers[3].imag < centers[:3].imag.min() - sizes[0]
    assert_tidy(plot)


def test_a_given_summary_has_values_but_no_whole_table_to_lie_above():
    center = pd.DataFrame({"a": [1.5, 9], "b": [2, 3], "c": [7, 1]}, index=["x", "y"])
    text = said(gp.stars(gp.Summary(center)))
    assert "a 1.50 b 2.0 c 7" in text
    assert "all rows" not in text


def test_small_groups_of_noise_seldom_have_a_mark():
    rng = np.random.default_rng(0)
    tables = (pd.DataFrame(rng.normal(size=(40, 6))).assign(g=np.arange(40) % 5) for _ in range(15))
    assert sum("↑" in said(table.glyph.stars(by="g", describe=False)) for table in tables) <= 2


@pytest.mark.parametrize("size", [SLIDE, {"figsize": (3.5, None), "fontsize": 7}])
def test_every_glyph_fits_five_groups_on_a_slide_and_in_a_journal(draw, size):
    table = planted(5, 3 if draw is gp.thermometers else 7, "stays_in_week_{}")
    plot = draw(table, by="g", **size)
    assert all(f"group {group}" in said(plot) for group in range(5))
    assert min(text.get_fontsize() for text in drawn_texts(plot)) >= size["fontsize"] - 1e-6
    assert_tidy(plot)
