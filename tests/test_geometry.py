"""Vertices against arithmetic."""

import numpy as np
import pandas as pd
import pytest
from looking import glyph_centers, glyph_radius, outline, parts_of, pixels, points_of
from numpy.testing import assert_allclose

import glyphplot as gp


def star_outline(values, **style):
    return parts_of(gp.Star(ring=False, rays=False, **style), values)[0].points[0, 0]


def area(polygon):
    return abs((polygon.conj() * np.roll(polygon, -1)).imag.sum()) / 2


def test_star_rays_run_counterclockwise_from_the_x_axis():
    assert_allclose(star_outline([1, 0, 0.5, 1]), [1, 0.15j, -0.575, -1j], atol=1e-12)
    assert_allclose(star_outline([1, 0, 0.5, 1], inner=0), [1, 0, -0.5, -1j], atol=1e-12)


def test_star_styles():
    turned = star_outline([1, 1, 1, 1], start_angle=90, clockwise=True)
    assert_allclose(turned, [1j, 1, -1j, -1], atol=1e-12)
    assert_allclose(star_outline([1, 1, 1], half=True), [1, 1j, -1, 0], atol=1e-12)
    pictures = [
        pixels(gp.stars([[0.9, 0.6, 0.8]], scale=(0, 1), key=False, **off)).tobytes()
        for off in [{}, *({name: False} for name in ("rays", "outline", "fill", "ring"))]
    ]
    assert len(set(pictures)) == 5


@pytest.mark.parametrize("glyph", [gp.Star(ring=False, rays=False, inner=0), gp.Spider(inner=0)])
def test_gaps_leave_open_strokes(glyph):
    parts = [p for p in parts_of(glyph, [1, 1, np.nan, 1, 1, np.nan]) if p.line and p.where.any()]
    solid, dashed = (part.points[0, part.where[0]] for part in parts)
    assert not any(part.closed for part in parts)
    assert_allclose(np.degrees(np.angle(solid)) % 360, [[0, 60], [180, 240]], atol=1e-9)
    assert_allclose(np.degrees(np.angle(dashed[:, 0])) % 360, [120, 300])
    assert parts[1].dashed


@pytest.mark.parametrize(
    ("values", "half", "corners"),
    [
        ([1.0], False, [1, 0.2j, -0.2, -0.2j]),
        ([1.0, 0.5], False, [1, 0.2j, -0.6, -0.2j]),
        ([0.5, 1.0], True, [0.6, 0.2j, -1, 0]),
    ],
)
def test_one_or_two_columns_make_a_needle(values, half, corners):
    [needle] = parts_of(gp.Star(ring=False, rays=False, inner=0.2, half=half), values)
    assert_allclose(needle.points[0, 0], corners, atol=1e-12)


def test_a_needle_lacks_the_side_of_a_missing_value():
    plot = gp.stars([[np.nan, 1.0]], scale=(0, 1), color="red", key=False, label=False)
    across = (points_of(plot, "red") - glyph_centers(plot)[0]).real / glyph_radius(plot)
    assert across.min() == pytest.approx(-1, abs=0.05)
    assert across.max() < 0.1


@pytest.mark.parametrize(
    ("by_area", "radii"), [(False, [1, 0.5, 0.25, 0]), (True, [1, 0.5**0.5, 0.5, 0])]
)
def test_wedges(by_area, radii):
    wedges = parts_of(gp.Segment(inner=0, ring=False, area=by_area), [1, 0.5, 0.25, 0])
    polygons = [outline(part, 200)[0, 0] for part in wedges]
    assert_allclose([area(p) for p in polygons], np.pi / 4 * np.square(radii), rtol=1e-3)
    assert_allclose(
        [np.angle(p[:200].mean() / 1j**i) for i, p in enumerate(polygons[:3])], 0, atol=1e-9
    )
    assert len({part.fill for part in wedges}) == 4


def test_a_thermometer_fills_its_share_and_has_a_half_way_tick():
    tube, liquid, ticks = (
        part.points for part in parts_of(gp.Thermometer(), [[0.25, 0, 1], [0.8, 1, 0]])
    )
    assert_allclose([area(liquid[i, 0]) / area(tube[i, 0]) for i in (0, 1)], [0.25, 0.8])
    assert_allclose(ticks.imag.mean(axis=(1, 2)), tube.imag.mean(axis=(1, 2)))
    assert np.ptp(tube[0].imag) < np.ptp(tube[1].imag) == 2
    assert np.ptp(tube[0].real) > np.ptp(tube[1].real)


def test_unmapped_thermometer_features_keep_a_fixed_frame():
    tubes = parts_of(gp.Thermometer(), [[0.1], [0.9]])[0].points
    assert_allclose(tubes[0], tubes[1])


def test_the_drawn_star_is_where_arithmetic_puts_it():
    plot = gp.stars(
        pd.DataFrame([[1, 0.5, 0, 1]]),
        scale=(0, 1),
        ring=False,
        key=False,
        label=False,
        figsize=(4, 4),
    )
    rows, columns = np.nonzero(pixels(plot).min(axis=2) < 150)
    radius = plot.artist.get_size() / 2 * 100 / 72
    extents = np.array(
        [columns.max() - 200, 200 - rows.min(), 200 - columns.min(), rows.max() - 200]
    )
    assert_allclose(extents, radius * np.array([1, 0.575, 0.15, 1]), atol=2.5)
