"""The default call's three sizes: every row in order, every row by its group, and the groups."""

import io

import numpy as np
import pytest
from looking import assert_tidy, center_of, glyph_centers, said, text_named, words
from synthetic import kinds, noise

import glyphplot as gp


def with_two_odd_rows(rows):
    table, kind = kinds([rows * 6 // 10, rows * 3 // 10, rows // 10], 3, 20, tails=False)
    table = table.rename(index="no. {}".format)
    table.loc["no. 5", "v1"], table.loc["no. 9", "v2"] = 900, 0.5
    return table, kind


def test_up_to_400_rows_are_a_plain_grid():
    plot = noise("normal", 400).glyph.stars()
    assert plot.clustering is None
    assert plot.positions.sort_values(
        ["y", "x"], ascending=[False, True]
    ).index.is_monotonic_increasing
    assert noise("normal", 401).glyph.stars().clustering is not None


@pytest.mark.parametrize(
    "options",
    [
        {"by": False}, {"sort": "v0"}, {"group": np.arange(600) % 2}, {"layout": "grid"},
        {"per_page": 500}, {"x": "v0", "y": "v1"}, {"rows": gp.Outliers(500)},
    ],
)  # fmt: skip
def test_an_arrangement_of_ones_own_switches_the_middle_size_off(options):
    assert noise("normal", 600).glyph.stars(**options).clustering is None


@pytest.mark.but("points")
@pytest.mark.parametrize("rows", [1000, 20_000])
def test_the_overview_says_what_kinds_there_are_and_which_rows_are_odd(draw_apart, rows):
    table, _ = with_two_odd_rows(rows)
    plot = draw_apart(table)
    assert plot.ax.get_title() == f"3 separate groups in {rows:,} rows, and 2 outliers"
    for code, text in enumerate(plot.clustering.description):
        assert f"high v{code} (" in text
        assert text.split("; ")[0] in said(plot)
    assert_tidy(plot)

    centers = dict(zip(plot.artist.data.names(), plot.artist.centers(), strict=True))
    heading = center_of(text_named(plot, "Outliers"))
    assert {name for name, at in centers.items() if at.imag < heading.imag} == {"no. 5", "no. 9"}
    reasons = [text for text in words(plot) if ", usually " in text]
    if draw_apart is not gp.pies:
        assert [text.split(",")[0] for text in reasons] == ["v1 900", "v2 0.5"]
        assert centers["no. 5"].real < centers["no. 9"].real
    for name in ("no. 5", "no. 9"):
        box = text_named(plot, name).get_window_extent()
        assert 0 < box.x0 - centers[name].real < 70
        assert abs(box.y0 - centers[name].imag) < 20


def test_the_middle_size_draws_every_row_beside_its_like():
    table, kind = with_two_odd_rows(1000)
    plot = table.glyph.stars()
    places = plot.positions.drop(["no. 5", "no. 9"]).assign(kind=np.delete(kind, [5, 9]))
    assert len(plot.positions.drop_duplicates()) == 1000
    lines = places.groupby("kind").y.agg(["min", "max"])
    assert (lines["min"][:-1].to_numpy() > lines["max"][1:].to_numpy()).all()
    first = table.loc[places[places.kind == 0].sort_values(["y", "x"]).index]
    # Two random rows of one kind are about 2.3 apart.
    assert np.linalg.norm(first.diff()[1:], axis=1).mean() < 1.2


def test_a_summary_counts_the_outliers_in_their_groups_and_tells_the_shares():
    table, kind = with_two_odd_rows(20_000)
    plot = table.glyph.stars()
    assert plot.summary.count.sum() == len(plot.summary.members) == 20_000
    np.testing.assert_allclose(plot.summary.count, np.bincount(kind), atol=2)
    assert [text[-3:] for text in words(plot) if " rows, " in text and "%" in text] == [
        "60%",
        "30%",
        "10%",
    ]
    assert "Outliers" not in words(table.glyph.stars(by=gp.Clusters()))


def test_a_rare_kind_is_a_group_and_not_a_heap_of_outliers():
    table, _ = kinds([49_850, 150], apart=15, tails=False)
    assert gp.Outliers().score(table).is_outlier.sum() >= 150
    assert table.glyph.stars().ax.get_title() == "2 separate groups in 50,000 rows, and no outliers"


def test_only_the_oddest_of_many_outliers_are_drawn_and_are_in_the_file():
    table = noise("uniform", 5000).rename(index="no. {}".format)
    for i in range(20):
        table.iloc[i, i % 5] = (-1) ** i * (100 - 4 * i)
    plot = table.glyph.stars(figsize=(3.4, None))
    assert "Outliers: the 3 oddest of 20" in words(plot)
    plot.save(page := io.BytesIO(), format="html")
    assert [i for i in range(20) if f'"no. {i}"'.encode() in page.getvalue()] == [0, 1, 2]


@pytest.mark.parametrize("options", [{"title": "Guests"}, {"title": ""}])
def test_a_title_of_ones_own_moves_the_finding_to_the_key(options):
    plot = with_two_odd_rows(3000)[0].glyph.stars(**options)
    assert plot.ax.get_title() == options["title"]
    assert "3 separate groups in 3,000 rows, and 2 outliers." in said(plot)


@pytest.mark.parametrize("rows", [1000, 20_000])
@pytest.mark.parametrize("figsize", [(3.4, None), (7, None), (13.3, 7.5)])
def test_the_overview_keeps_its_words_and_its_glyphs_in_print(rows, figsize):
    plot = with_two_odd_rows(rows)[0].glyph.stars(figsize=figsize)
    assert "high v2 (" in said(plot)
    assert "v1 900, usually" in said(plot)
    assert plot.artist.get_size() > (36 if rows > 2500 else 6)
    assert (glyph_centers(plot).imag > 0).all()
    assert_tidy(plot)


def test_chosen_rows_keep_the_whole_tables_groups():
    table, kind = kinds([3000, 3000, 3000], width=3, tails=False)
    plot = table.glyph.stars(rows=kind > 0)
    assert plot.summary.count.tolist() == [3000, 3000]
    assert "3 separate groups in 9,000 rows, and no outliers; 6,000 rows shown" in said(plot)


@pytest.mark.parametrize("width", [4, 8, 12])
def test_a_plot_that_grows_for_its_key_gives_the_room_to_the_groups(width):
    table = noise("uniform", 5000, width).add_prefix("a rather long name for ")
    for i in range(8):
        table.iloc[i, i % width] = (-1) ** i * (100 - 4 * i)
    for draw in (gp.segments, gp.faces):
        assert draw(table).artist.get_size() > 80
