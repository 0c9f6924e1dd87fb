"""Descriptions are true of most of a group's rows, tell it from the others, and stand by it."""

import io
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from claims import NO_CLAIM, check_description, check_reason
from looking import (
    MEASUREMENTS,
    assert_tidy,
    center_of,
    glyph_centers,
    glyph_radius,
    said,
    svg_words,
    text_named,
    words,
)
from synthetic import NOISES, kinds, noise

import glyphplot as gp


def test_a_description_has_the_groups_median_and_that_of_all():
    table = pd.DataFrame({"lead_time": np.arange(90.0) * 2 + 0.5, "idle": np.resize([3, 1, 2], 90)})
    table["when"] = np.repeat(["late", "usual", "early"], 30)
    assert table.glyph.bars(by="when").summary.description.to_dict() == {
        "early": "high lead_time (150, all 89.5)",
        "late": "low lead_time (29.5, all 89.5)",
        "usual": "mid lead_time (89.5, all 89.5)",
    }


def test_levels_gaps_dates_and_durations_have_words_of_their_own():
    own = np.arange(200) < 40
    steps = np.where(own, 100, 0) + np.arange(200) % 20
    columns = {
        "side = north (100%, all 20%)": np.where(own, "north", np.resize(["east", "west"], 200)),
        "paid = False (100%, all 20%)": ~own,
        "no delay (100%, all 20%)": np.where(own, np.nan, steps),
        "late day (2020-04-19 12:00, all 2020-01-13)": pd.Timestamp("2020")
        + pd.to_timedelta(steps, "D"),
        "long wait (110 s, all 12 s)": pd.to_timedelta(steps, "s"),
    }
    for (expected, values), name in zip(
        columns.items(), ["side", "paid", "delay", "day", "wait"], strict=True
    ):
        plot = pd.DataFrame({name: values, "own": own}).glyph.bars([name], by="own")
        assert plot.summary.description[True] == expected


def test_a_group_with_most_of_the_rows_is_set_against_the_others():
    table = pd.DataFrame({"a": np.append(np.resize([1, 2, 3.0], 270), np.full(30, 9.0))})
    found = table.glyph.bars(by=table.a.gt(5).rename("big")).summary.description
    assert found.tolist() == ["low a (2, others 9)", "high a (9, all 2)"]


def test_groups_that_share_their_strongest_marks_are_told_apart():
    table, kind = kinds([2000, 2000, 150, 150], width=6, apart=0)
    table.loc[kind >= 2, ["v0", "v1", "v2"]] += 20
    table.loc[kind == 3, "v5"] += 1.3
    table.loc[kind == 2, "v5"] -= 1.3
    found = table.glyph.stars(by=kind).summary.description
    assert "low v5" in found[2]
    assert "high v5" in found[3]


def test_what_marks_only_a_minority_describes_no_group():
    own = np.arange(2000) < 200
    table = pd.DataFrame({"claims": np.where(own & (np.arange(2000) % 5 < 2), np.nan, 1.5)})
    assert table.glyph.bars(by=own).summary.description[True] == "nothing sets it apart"


def test_a_weak_mark_is_named_if_it_tells_two_groups_apart():
    kind = np.repeat([0, 1, 2], [400, 100, 500])
    table = pd.DataFrame({"urban": kind < 2, "degree": kind == 1})
    found = table.glyph.bars(by=kind).summary.description
    assert found[0] == "urban = True (100%, all 50%); degree = False (100%, all 90%)"


def test_a_column_that_repeats_another_gives_way():
    table, kind = kinds([300, 100], apart=0)
    table["v0"] += 4 * kind
    table = table.assign(v1=table.v0 * 2, v2=table.v0 * 3, v3=table.v0 * 4, v4=table.v4 + 2 * kind)
    assert "high v4" in table.glyph.stars(by=kind).summary.description[1]


@pytest.mark.parametrize("name", NOISES)
def test_nothing_sets_random_groups_apart(name):
    for rows in (60, 600, 60_000):
        table = noise(name, rows)
        key = np.random.default_rng(0).integers(4, size=rows)
        assert set(table.glyph.bars(by=key, describe=False).summary.description) <= set(NO_CLAIM)


def test_a_handful_of_rows_is_too_few_to_tell():
    table = noise("normal", 100)
    found = table.glyph.bars(by=np.arange(100) < 3).summary.description
    assert found.tolist() == ["nothing sets it apart", "too few rows to tell"]
    assert "too few" not in said(table[:12].glyph.bars(by=np.arange(12) % 4))


@pytest.mark.parametrize("seed", range(8))
def test_every_description_is_true(seed):
    rng = np.random.default_rng(seed)
    rows = int(rng.choice([80, 900, 70_000]))
    table = noise(rng.choice(list(NOISES)), rows, 4, seed).astype(float)
    key = rng.choice(4, rows, p=rng.dirichlet([2] * 4))
    table += rng.integers(-2, 3, (4, 4))[key]
    table["grade"] = pd.Categorical.from_codes(
        (key + rng.integers(2, size=rows)) % 4, list("dcba"), True
    )
    table["side"] = np.array(list("nesw"))[np.where(rng.random(rows) < 0.7, key, 0)]
    chosen = None if seed % 2 else np.arange(rows) % 3 > 0
    found = table.glyph.bars(list(table), by=key, rows=chosen).summary.description
    is_drawn = np.ones(rows, bool) if chosen is None else chosen
    named = [check_description(text, table, (key == k) & is_drawn) for k, text in found.items()]
    assert any(named)


def test_the_descriptions_of_the_diamonds_are_true():
    gems = gp.load_dataset("diamonds")
    plot = gems.glyph.stars()
    assert plot.summary.description.equals(plot.clustering.description)
    for name, text in plot.clustering.description.items():
        assert check_description(text, gems, (plot.clustering.labels == name).to_numpy())
        assert text.replace("; ", " ") in words(plot)


def test_each_description_is_under_its_own_glyph(draw_apart):
    table, kind = kinds([40, 30, 30], width=3)
    plot = draw_apart(table, list(table), by=kind, key=False)
    centers = glyph_centers(plot)
    for code, text in plot.summary.description.items():
        assert f"high v{code} (" in text
        shift = (
            center_of(text_named(plot, text.replace("; ", " "))) - centers[(kind == code).argmax()]
        )
        assert abs(shift.real) < 2
        assert -shift.imag > glyph_radius(plot)
    assert_tidy(plot)


def test_a_block_is_described_between_its_heading_and_its_glyphs(penguins):
    assert ", all " not in said(penguins.glyph.stars(MEASUREMENTS, group="species", label=False))
    plot = penguins.glyph.stars(MEASUREMENTS, group="species")
    [text] = [each for each in words(plot) if "low bill_depth_mm (15, all 17.3)" in each]
    check_description(text, penguins, (penguins.species == "Gentoo").to_numpy())
    heading, line = (center_of(text_named(plot, each)).imag for each in ("Gentoo (124)", text))
    assert heading > line > glyph_centers(plot)[penguins.species == "Gentoo"].imag.max()
    assert_tidy(plot)


def test_a_confusion_matrix_says_what_marks_the_mistakes():
    table = noise("normal", 2000, 3).assign(truth=np.resize(["cat", "dog"], 2000))
    guess = table.truth.mask((table.truth == "cat") & (table.v2 > 1), "dog")
    plot = table.glyph.stars(by=["truth", gp.Predictions("truth", guess)])
    text = plot.summary.description["cat", "dog"]
    assert check_description(text, table, (guess != table.truth).to_numpy()) == ["v2"]
    shift = center_of(text_named(plot, text)) - glyph_centers(plot)[(guess != table.truth).argmax()]
    assert abs(shift.real) < 2
    assert_tidy(plot)


@pytest.mark.parametrize(
    ("function", "options"),
    [(gp.spider, {}), (gp.stars, {"layout": "pca"}), (gp.stars, {"x": "v3", "y": "v4"})],
)
def test_where_glyphs_have_no_cells_the_descriptions_are_listed(function, options):
    table, kind = kinds([40, 30, 30])
    plot = function(table, ["v0", "v1", "v2"], by=kind, **options)
    for text in plot.summary.description:
        assert text.replace("; ", " ") in said(plot)


def test_bins_and_groupbys_have_descriptions_and_given_summaries_none():
    table, kind = kinds([400, 300])
    bins = table.glyph.stars(["v2", "v1"], x="v0", y="v3", by=gp.Bins(2)).summary
    assert bins.description.index.equals(bins.center.index)
    assert "high v1" in bins.description[0, 0]
    summary = table.groupby(kind).glyph.stars().summary
    assert "high v1" in summary.description[1]
    assert pickle.loads(pickle.dumps(summary)).description.equals(summary.description)
    assert gp.stars(gp.Summary(summary.center)).summary.description is None


@pytest.mark.parametrize("figsize", [(3.4, None), (7, None), (7, 4), (13.3, 7.5)])
def test_descriptions_fit_a_column_a_page_and_a_slide(penguins, figsize):
    plot = penguins.glyph.stars(MEASUREMENTS, by="species", figsize=figsize)
    assert "(38.8, all 44.5)" in said(plot)
    assert plot.artist.get_size() >= 36
    assert_tidy(plot)


def test_descriptions_give_way_where_there_is_no_room(penguins):
    def drawn(**options):
        ax = plt.figure(figsize=(2, 1)).add_axes((0, 0, 1, 1))
        return penguins.glyph.stars(MEASUREMENTS, by="species", key=False, ax=ax, **options)

    assert ", all " not in said(drawn())
    with pytest.raises(gp.GlyphError, match="describe needs more room"):
        drawn(describe=True)
    assert ", all " not in said(penguins.glyph.stars(by="species", describe=False))


def test_many_groups_are_described_only_on_request():
    table = noise("normal", 2000)
    key = table.v0.rank().floordiv(50.1).astype(int).rename("band")
    assert ", all " not in said(table.glyph.stars(by=key))
    assert said(table.glyph.stars(by=key, describe=True)).count("v0 (") == 40


def test_plain_rows_are_described_on_request(cars):
    assert ", usually " not in said(cars.glyph.stars())
    plot = cars.glyph.stars(describe=True)
    captions = [text for text in words(plot) if ", usually " in text or "is unusual" in text]
    assert len(captions) == 32
    assert "carb 8, usually 2 to 4" in captions
    for position, text in enumerate(captions):
        check_reason(text, cars, position)
    assert_tidy(plot)


@pytest.mark.parametrize("options", [{"describe": True}, {"group": "am"}, {"rows": gp.Outliers(3)}])
def test_words_go_when_the_glyphs_get_other_data(cars, options):
    plot = cars.glyph.stars(**options)
    assert ", all " in said(plot) or ", usually " in said(plot)
    plot.artist.set_data(cars.assign(mpg=cars.mpg + 1))
    assert not [each for each in (", all ", "usual", "oddest") if each in said(plot)]


def test_a_columns_name_stays_text():
    table, kind = kinds([40, 30], width=3)
    table = table.rename(columns={"v0": "<b>$x^2$"})
    for options in ({"by": kind}, {"group": kind}):
        assert any("low <b>$x^2$ (" in text for text in svg_words(table.glyph.stars(**options)))
        table.glyph.stars(**options).save(page := io.BytesIO(), format="html")
        assert b"<b>$" not in page.getvalue()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda t: t.glyph.stars(describe="yes"), "describe must be True or False"),
        (lambda t: t.glyph.stars(by=False, describe=True), "at most 500 glyphs on a page"),
        (lambda t: t[:50].glyph.stars(layout="pca", describe=True), "at most 40 entries"),
        (
            lambda t: t.glyph.stars(layout="pca", by=gp.Bins(), describe=True),
            "change with the view",
        ),
        (lambda t: t[:5].glyph.points(x="v0", y="v1", describe=True), "no rows and columns"),
        (lambda t: gp.stars(gp.Summary(t[:5]), describe=True), "no rows and columns"),
    ],
)
def test_describe_is_refused_where_it_has_no_meaning(call, message):
    with pytest.raises(gp.GlyphError, match=message):
        call(noise("normal", 600))
