"""Every glyph with every kind of summary: the picture and its key agree with pandas' numbers."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
from looking import glyph_centers, glyph_radius, legend_of, limits, tooltip_at, words
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose

import glyphplot as gp

COLUMNS = list("abc")
PALETTE = {"u": "#ff0000", "v": "#0000ff"}
KINDS = ["none", "a column", "two columns", "clusters", "bins", "given"]
# The grey of a count's bar, and the ink of the triangle for a value out of range.
COUNT_BAR = "#12141f94"
ARROW = "#12141fff"
# What fades the cloud behind a bin's glyph.
BACKING = "#ffffffbf"


def table():
    """Four synthetic groups of 4, 6, 8 and 12 rows, which every kind of summary finds.

    The second has no "b", and the fourth's "c" is above the limit of 10.
    """
    group = np.repeat(range(4), [4, 6, 8, 12])
    centers = np.array([[1, 1, 9], [9, np.nan, 1], [1, 9, 1], [9, 9, 11.0]])
    noise = np.random.default_rng(0).uniform(-0.3, 0.3, (len(group), 3))
    rows = pd.DataFrame(centers[group] + noise, columns=COLUMNS)
    return rows.assign(
        group=group,
        x=group % 2,
        y=group // 2,
        kind=np.array(list("uvvu"))[group],
        amount=np.array([16.0, 4, 9, 1])[group],
    )


class Stroke(NamedTuple):
    """One outline, as a renderer is given it."""

    points: np.ndarray
    fill: str | None
    hatch: str | None
    dashed: bool


class Recorder(RendererBase):
    def __init__(self):
        super().__init__()
        self.strokes = []

    def draw_path(self, gc, path, transform, rgbFace=None):
        fill = None if rgbFace is None else to_hex(rgbFace, keep_alpha=True)
        dashed = bool(gc.get_linewidth() and gc.get_dashes()[1])
        for outline in path.to_polygons(transform, closed_only=False):
            self.strokes.append(Stroke(outline @ [1, 1j], fill, gc.get_hatch(), dashed))

    def draw_text(self, *arguments, **options):
        """Texts are checked as words."""

    def draw_image(self, *arguments, **options):
        """The cloud under bins is no glyph."""


class Case:
    """A plot, and for each of its glyphs the rows that it stands for."""

    def __init__(self, draw, kind, color="kind", **options):
        rows = table()
        options = {"color": color, "label": False, **limits(draw, 0, 10), **options}
        data, self.keys = rows, rows.group
        if kind == "none":
            data = rows = rows.groupby("group").head(2)
            self.keys = rows.index
        elif kind == "given":
            groups = rows.groupby("group")
            center = groups.median(numeric_only=True).assign(kind=groups.kind.first())
            low, high = (groups[COLUMNS].quantile(share) for share in (0.25, 0.75))
            data = gp.Summary(center, low, high, groups.size())
        elif kind == "bins":
            options |= {"x": "x", "y": "y", "by": gp.Bins(2)}
        else:
            by = {"a column": "group", "two columns": ["y", "x"], "clusters": gp.Clusters(4)}
            options["by"] = by[kind]
        self.plot = draw(data, COLUMNS, **options)
        self.stat = "sum" if draw is gp.pies and kind != "given" else "median"
        self.groups = rows.groupby(self.keys)
        self.first = self.groups.first()
        firsts = np.unique(self.keys, return_index=True)[1]
        self.centers = glyph_centers(self.plot)[slice(None) if kind == "given" else firsts]

    def strokes(self):
        """For each glyph, the outlines that lie nearest to its centre."""
        self.plot.artist.draw(recorder := Recorder())
        found = [[] for _ in self.centers]
        for stroke in recorder.strokes:
            if stroke.fill != BACKING:
                found[np.abs(self.centers - stroke.points.mean()).argmin()].append(stroke)
        return found


def width(strokes):
    return np.ptp(np.concatenate([stroke.points for stroke in strokes]).real)


@pytest.fixture(params=KINDS)
def kind(request):
    return request.param


def test_each_glyph_has_its_class_colour_and_its_rows_numbers(draw_apart, kind):
    case = Case(draw_apart, kind, palette=PALETTE)
    plot, expected = case.plot, case.first.kind.map(PALETTE)
    offsets = plot.ax.transData.transform(plot.artist.get_offsets()) @ [1, 1j]
    order = np.abs(offsets - case.centers[:, None]).argmin(axis=1)
    assert [to_hex(color) for color in plot.artist.glyph_colors()[order]] == expected.tolist()
    legend = {name: to_hex(each.get_facecolor()) for name, each in legend_of(plot).items()}
    assert legend == PALETTE
    for center, (_, rows) in zip(case.centers, case.groups, strict=True):
        told = dict(line.split(": ") for line in tooltip_at(plot, center) if ": " in line)
        [a] = [text for name, text in told.items() if name.split(" ")[0] == "a"]
        assert float(a.split(" ")[0]) == pytest.approx(rows.a.agg(case.stat), rel=0.001)
        assert told.get("rows") == (None if kind == "none" else str(len(rows)))


@pytest.mark.but("lines")  # Which have dashes instead.
def test_a_class_has_the_hatch_that_the_legend_shows(draw_apart, kind):
    case = Case(draw_apart, kind, palette="print")
    hatches = {name: each.get_hatch() for name, each in legend_of(case.plot).items()}
    assert hatches["u"] is None
    assert hatches["v"]
    for strokes, name in zip(case.strokes(), case.first.kind, strict=True):
        assert {stroke.hatch for stroke in strokes} - {None} == {hatches[name]} - {None}


def test_a_class_has_its_line_style(draw_apart, kind):
    case = Case(draw_apart, kind, linestyle={"u": ":"})
    for strokes, (_, first) in zip(case.strokes(), case.first.iterrows(), strict=True):
        is_gappy = np.isnan(first.b) and draw_apart is not gp.points
        assert any(stroke.dashed for stroke in strokes) == (first.kind == "u" or is_gappy)


def test_marks_are_on_the_glyphs_that_need_them_and_in_the_key(draw_apart, kind):
    case = Case(draw_apart, kind, palette=PALETTE)
    has_gaps = draw_apart is not gp.points
    has_limits = has_gaps and draw_apart is not gp.pies
    for strokes, (_, rows) in zip(case.strokes(), case.groups, strict=True):
        triangles = [each for each in strokes if each.fill == ARROW and len(each.points) == 4]
        assert len(triangles) == (has_limits and rows.c.median() > 10)
        assert any(stroke.dashed for stroke in strokes) == (has_gaps and rows.b.isna().all())
    said = " ".join(words(case.plot))
    assert ("value is missing" in said, "Out of range: above" in said) == (has_gaps, has_limits)
    assert "Out of range: below" not in said


@pytest.mark.parametrize("kind", KINDS[1:])
def test_the_count_bars_and_the_key_agree_with_the_counts(draw_apart, kind):
    case = Case(draw_apart, kind, palette=PALETTE)
    bars = [[each for each in own if each.fill == COUNT_BAR] for own in case.strokes()]
    lengths = np.array([width(each) for each in bars])
    assert_allclose(12 * lengths / lengths.max(), [4, 6, 8, 12], atol=0.02)
    said = " ".join(words(case.plot))
    assert "30 rows in 4 " in said or "4 clusters in 30 rows" in said
    assert "(longest 12)" in said


def test_areas_and_their_legend_follow_the_column(draw_apart, kind):
    plain, sized = (Case(draw_apart, kind, size=size) for size in (None, "amount"))
    shares = [
        np.array([width(own) for own in case.strokes()]) / glyph_radius(case.plot)
        for case in (plain, sized)
    ]
    # Marks keep their size in points, and dots that have sizes have no bars.
    ratios = shares[1] / shares[0]
    amounts = sized.groups.amount.agg(sized.stat)
    assert_allclose(amounts.iloc[0] * (ratios / ratios[0]) ** 2, amounts, rtol=0.15)
    assert {"amount (area)", f"Largest: {amounts.max():g}"} <= set(words(sized.plot))


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "bins"])
def test_a_spiders_lines_have_their_classes_colours_and_dashes(kind):
    case = Case(gp.spider, kind, palette=PALETTE, linestyle={"u": ":"})
    assert (
        case.plot.colors.tolist()
        == (case.first.kind if kind in ("none", "given") else table().kind).map(PALETTE).tolist()
    )
    medians = case.groups[COLUMNS].median().dropna()
    case.plot.artist.draw(recorder := Recorder())
    turns = np.exp(2j * np.pi * np.arange(3) / 3)
    for name, row in medians.iterrows():
        radii = 0.15 + 0.85 * row.clip(0, 10).to_numpy() / 10
        corners = case.centers[0] + glyph_radius(case.plot) * radii * turns
        [line] = [
            each
            for each in recorder.strokes
            if len(each.points) == 4 and np.allclose(each.points[:3], corners, atol=0.05)
        ]
        assert line.dashed == (case.first.kind[name] == "u")
    assert "Out of range: above" in " ".join(words(case.plot))
