"""Keys name what they explain, never pass for data, and leave the plot its room. Marks recede."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from looking import (
    assert_tidy,
    center_of,
    drawn_texts,
    glyph_centers,
    glyph_radius,
    pixels,
    points_of,
    said,
    text_named,
    words,
)

import glyphplot as gp
from glyphplot.guides.sidebar import Sidebar

BARE = {"key": False, "legend": False, "label": False}


def wide(columns, rows=30, names="number_of_visits_{}"):
    values = np.random.default_rng(0).random((rows, columns)) * np.arange(1, columns + 1)
    return pd.DataFrame(values).rename(columns=names.format)


def sidebar(plot):
    pixels(plot)
    [found] = plot.ax.findobj(Sidebar)
    return found


def examples(plot):
    return sidebar(plot).findobj(gp.GlyphCollection)


@pytest.mark.parametrize("function", [gp.stars, gp.segments, gp.pies, gp.bars])
@pytest.mark.parametrize("columns", [7, 16, 24])
@pytest.mark.parametrize("figsize", [None, (3.5, None), (7, None), (13.3, 7.5)])
def test_up_to_24_columns_keep_their_names_in_a_key_smaller_than_the_plot(
    function, columns, figsize
):
    table = wide(columns)
    plot = function(table, figsize=figsize)
    assert set(table) <= {text.replace(" ", "") for text in words(plot)}
    assert sidebar(plot).get_window_extent().size.prod() <= plot.ax.bbox.size.prod()
    assert_tidy(plot)


def test_stacked_names_go_round_in_order_and_each_has_a_leader_from_its_spoke():
    table = wide(20, names="c{}")
    plot = table.glyph.stars()
    [glyph] = examples(plot)
    hub, radius = glyph.centers()[0], glyph.half_extents()[0, 1]
    places = np.array([center_of(text_named(plot, name)) for name in table]) - hub
    assert (np.diff(np.unwrap(np.angle(places))) > 0).all()
    [leaders] = [
        each
        for each in sidebar(plot).get_children()
        if len(getattr(each, "get_paths", list)()) == 20
    ]
    for spoke, (path, place) in enumerate(zip(leaders.get_paths(), places, strict=True)):
        start, end = leaders.get_transform().transform(path.vertices[:2]) @ [1, 1j] - hub
        assert abs(start - radius * np.exp(2j * np.pi * spoke / 20)) < 3
        assert abs(end.imag - place.imag) < 10


def test_long_questions_stand_at_their_spokes():
    names = "a rather long question about the topic {}"
    assert set(wide(5, names=names)) <= set(words(wide(5, names=names).glyph.stars()))


def test_numbers_are_the_last_resort_and_are_listed_line_by_line():
    table = wide(30, names="c{}")
    plot = table.glyph.bars(key="right")
    places = np.array(
        [text_named(plot, f"{i + 1}. c{i}").get_window_extent().min for i in range(30)]
    )
    across, up = np.diff(places, axis=0).T
    assert ((np.abs(across) < 2) & (up < 0) | (across > 20)).all()


def test_a_bars_name_has_a_leader_down_to_it(cars):
    plot = cars.glyph.bars(["mpg", "hp", "wt"], colors=["red", "lime", "blue"], key="right")
    assert "10.4 to 33.9" in words(plot)
    for name, color in (("mpg", "red"), ("hp", "lime"), ("wt", "blue")):
        box, bar = text_named(plot, name).get_window_extent(), points_of(plot, color)
        bar = bar[bar.real > plot.ax.bbox.x1]
        assert 2 < box.x0 - bar.real.mean() < 9
        line = pixels(plot)[::-1][int(bar.imag.max()) + 2 : int(box.y0)]
        at = int(bar.real.mean())
        assert (line[:, at - 1 : at + 2].min(axis=(1, 2)) < 225).all()


@pytest.mark.parametrize("function", [gp.lines, gp.bars, gp.stars, gp.segments])
def test_no_example_has_a_shape_that_could_be_data(function):
    table = wide(6).assign(constant=0.0)
    for plot in (function(table), function(table, by=table.index.to_series() % 10)):
        assert examples(plot)
        for each in examples(plot):
            assert not np.ptp(each.data.values, axis=1).any()


@pytest.mark.parametrize("figsize", [None, (7, None), (3.5, None)])
def test_a_faces_key_of_15_columns_has_each_middle_value(figsize):
    table = pd.DataFrame(np.linspace(0, 2, 21)[:, None] * np.arange(101, 116))
    plot = table.glyph.faces(figsize=figsize)
    assert {str(middle) for middle in range(101, 116)} <= set(said(plot).split())
    assert min(text.get_fontsize() for text in drawn_texts(plot)) >= 7
    assert figsize or min(each.get_size() for each in examples(plot)) >= 30
    assert_tidy(plot)


def test_new_data_takes_the_notes_on_the_old_words_away(cars):
    plot = cars[:6].glyph.stars(["mpg", "hp", "wt"], describe=True)
    assert "“Usually”" in said(plot)
    plot.artist.set_data(cars[:6].copy())
    assert "sually" not in said(plot)


def darkness(plot):
    """Of the glyphs, for their area."""
    plot.figure.set_dpi(200)
    return (255 - pixels(plot)).sum() / glyph_radius(plot) ** 2


def whisker_ink(columns, size):
    table = wide(columns, rows=200).assign(g=1)
    options = {"by": "g", "size": size, "reference": False, "colors": ["white"] * columns}
    both = (table.glyph.segments(spread=each, **options, **BARE) for each in ((0.25, 0.75), False))
    return np.subtract(*map(darkness, both)) / columns


def test_whiskers_get_lighter_among_many_wedges():
    assert 0 < whisker_ink(20, 80) < 0.35 * whisker_ink(6, 80)


def test_count_bars_are_thin_lines_on_a_plane_and_absent_if_all_are_equal():
    table = wide(4, rows=100).assign(g=np.arange(100) % 7, x=np.arange(100) % 7, y=0.0)

    def bar_ink(rows=100, **options):
        plot = table[:rows].glyph.stars(
            list(table)[:4], by="g", size=50, ring=False, **options, **BARE
        )
        plot.figure.set_dpi(300)
        center, radius = glyph_centers(plot)[0], glyph_radius(plot)
        x, y = int(center.real + radius / 2), int(center.imag - radius)
        return (255 - pixels(plot)[::-1][y - 2 : y + int(radius / 8), x]).sum()

    assert 0 < bar_ink(x="x", y="y") < 0.6 * bar_ink()
    assert bar_ink(rows=98) == 0
    assert "Grey bar" not in said(table[:98].glyph.bars(by="g"))


def test_many_arrows_on_a_glyph_are_smaller_than_one():
    def area_of_one(count):
        row = pd.DataFrame([[2.0] * count + [0.5] * (8 - count)])
        plot = row.glyph.stars(scale=(0, 1), size=100, color="red", **BARE)
        plot.figure.set_dpi(300)
        return len(points_of(plot, "#12141f")) / count

    assert 0 < area_of_one(6) < 0.6 * area_of_one(1)


def test_a_close_up_on_a_slide_keeps_long_levels_apart():
    table = pd.DataFrame({
        "year": [1849, 1849, 1854, 1854],
        "supplier": ["Non-Lambeth Only", "Lambeth + Others"] * 2,
        "treatment": ["Dirty", "Dirty", "Dirty", "Mix Dirty and Clean"],
        "deathrate": [134.9, 130.1, 146.6, 84.9],
    })  # fmt: skip
    plot = table.glyph.stars(list(table), figsize=(13.3, 7.5), fontsize=13)
    assert words(plot).count("deathrate") == 4
    assert_tidy(plot)


def test_a_zero_beside_the_end_of_a_small_key_has_no_tick_of_its_own():
    table = pd.DataFrame({"a": np.linspace(-0.15, 4, 40), "b": np.linspace(4, -0.15, 40)})
    plot = table.glyph.bars(figsize=(2.4, 2.4), label=False)
    assert "-0.15 \u2013" in words(plot)
    assert_tidy(plot)


def test_hundreds_of_spokes_are_not_listed_by_number():
    with pytest.warns(gp.GlyphWarning, match="too small"):
        text = said(wide(300, rows=9).glyph.stars(figsize=(3.5, 3.5)))
    assert "Only some of the 300 columns are named" in text
    assert "2. number" not in text


@pytest.mark.parametrize(
    ("columns", "size", "opacity"), [(6, 80, 0.2), (6, 16, 0.11), (30, 80, 0.11)]
)
def test_a_band_is_paler_on_a_small_or_a_busy_glyph(columns, size, opacity):
    table = pd.DataFrame(np.repeat([[0], [0.1], [0.2], [0.9], [1]], columns, axis=1)).assign(g=1)
    options = {"scale": (0, 1), "reference": False, "color": "black", "size": size}
    plot = table.glyph.stars(by="g", **options, **BARE)
    plot.figure.set_dpi(400)
    spot = glyph_centers(plot)[0] + glyph_radius(plot) * (0.6 + 0.12j)
    assert pixels(plot)[::-1][int(spot.imag), int(spot.real), 0] == pytest.approx(
        255 * (1 - opacity), abs=2
    )


def test_short_names_stay_on_their_spokes_in_the_narrowest_key(cars):
    axes = plt.subplots(1, 2, figsize=(6, 4), width_ratios=[3, 2])[1]
    plot = cars.glyph.stars(["mpg", "hp", "wt", "qsec"], ax=axes[0], key=False, label=False)
    plot.draw_key(axes[1])
    shown = words(plot)
    assert shown.count("qsec") == 2
    assert "14.5 to 22.9" in shown
    assert "4" not in shown
