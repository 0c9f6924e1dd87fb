"""Glyphs on maps, with real geopandas and cartopy."""

import cartopy.crs as ccrs
import geopandas
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import shapely
from looking import glyph_centers, pixels, points_of, words
from numpy.testing import assert_allclose

import glyphplot as gp

DEGREES = ccrs.PlateCarree()
PROJECTIONS = [
    ccrs.Robinson(180), ccrs.PlateCarree(180), ccrs.Mercator(150), ccrs.Orthographic(180, 10),
]  # fmt: skip
PACIFIC = pd.DataFrame({"lon": [150, 179, -179, -150], "lat": [40, -20, 25, 0], "a": 1, "b": 2})
AT = {"x": "lon", "y": "lat", "transform": DEGREES}


def globe(projection):
    ax = plt.figure(figsize=(8, 5)).add_subplot(projection=projection)
    ax.set_global()
    return ax


def near(points, others):
    return np.abs(points[:, None] - others).min(axis=1)


@pytest.mark.parametrize("projection", PROJECTIONS, ids=lambda each: type(each).__name__)
@pytest.mark.parametrize("as_artist", [False, True])
def test_glyphs_land_where_scatter_does_across_the_date_line(projection, as_artist):
    ax = globe(projection)
    look = {"color": "red", "size": 6, "transform": DEGREES}
    if as_artist:
        ax.add_collection(gp.Point().artist(PACIFIC, offsets=PACIFIC[["lon", "lat"]], **look))
    else:
        gp.points(PACIFIC, x="lon", y="lat", ax=ax, label=False, **look)
    ours = points_of(ax, "red")
    ax.scatter(PACIFIC.lon, PACIFIC.lat, 36, "blue", transform=DEGREES, zorder=9)
    theirs = points_of(ax, "blue")
    assert near(ours, theirs).max() < 1.5
    assert near(theirs, ours).max() < 4


def test_the_key_labels_and_dodging_work_on_a_projection():
    crowd = PACIFIC.assign(lon=179, lat=0).set_axis(list("pqrs"))
    plot = gp.pies(crowd, ["a", "b"], ax=globe(ccrs.Robinson(180)), dodge=True, size=20, **AT)
    centers = glyph_centers(plot)
    assert (np.abs(centers[:, None] - centers) + 99 * np.eye(4)).min() > 20 * 100 / 72 - 1
    assert {"a", "b", "p", "s"} <= set(words(plot))


def test_bins_join_rows_across_the_date_line():
    rows = pd.DataFrame({"lon": [179.9, -179.9] * 5 + [60], "lat": 5, "a": 1, "b": 2})
    plot = gp.pies(rows, ["a", "b"], ax=globe(ccrs.Robinson(150)), by=gp.Bins(9), **AT)
    assert sorted(plot.summary.count) == [1, 10]


def test_rows_on_the_far_side_are_counted():
    with pytest.warns(gp.GlyphWarning, match="off the map"):
        plot = gp.pies(PACIFIC, ["a", "b"], ax=globe(ccrs.Orthographic(70, 0)), **AT)
    assert len(plot.positions) == 1
    assert "3 rows not placed" in " ".join(words(plot))


HORSESHOE = shapely.box(0, 0, 10, 10) - shapely.box(2, 2, 8, 11)
ISLANDS = shapely.MultiPolygon([shapely.box(20, 0, 23, 3), shapely.box(28, 8, 30, 10)])


def land(third=HORSESHOE):
    shapes = [HORSESHOE, ISLANDS, third, shapely.Point(15, 5)]
    return geopandas.GeoDataFrame({"a": [1, 2, 3, 4], "b": 2}, geometry=shapes, crs=4326)


def test_a_glyph_sits_on_land_and_a_row_with_no_shape_is_counted():
    with pytest.warns(gp.GlyphWarning, match="no geometry"):
        plot = land(None).glyph.pies(layout="map")
    horseshoe, islands, point = shapely.points(plot.positions)
    assert HORSESHOE.buffer(-0.9).contains(horseshoe)
    assert islands.equals(shapely.Point(21.5, 1.5))
    assert point.equals(shapely.Point(15, 5))
    assert "1 row not placed (no geometry)" in " ".join(words(plot))


def test_the_shapes_are_outlined_with_their_hollows_empty():
    plot = land().glyph.points(layout="map", label=False)
    drawn = points_of(plot)
    edge, hollow = plot.ax.transData.transform([(8, 6), (5, 7)]) @ [1, 1j]
    assert np.abs(drawn - edge).min() < 2
    assert np.abs(drawn - hollow).min() > 20


def test_a_projected_table_lands_on_a_geoaxes():
    plot = land().to_crs(3857).glyph.pies(layout="map", ax=globe(ccrs.Robinson()))
    assert_allclose(
        plot.positions.loc[3], ccrs.Robinson().transform_point(15, 5, DEGREES), rtol=1e-3
    )


def test_a_map_drawn_afterwards_does_not_hide_the_glyphs():
    plot = land().glyph.points(layout="map", color="red", size=12)
    before = len(points_of(plot, "red"))
    land()[:2].plot(ax=plot.ax, color="grey")
    land()[:2].boundary.plot(ax=plot.ax, linewidth=60)
    assert len(points_of(plot, "red")) > 0.9 * before > 0


def test_a_plain_table_is_no_map(cars):
    with pytest.raises(gp.GlyphError, match="GeoDataFrame"):
        cars.glyph.stars(layout="map")


def test_a_degree_of_longitude_is_half_as_long_at_sixty_north():
    box = geopandas.GeoDataFrame({"a": [1.0]}, geometry=[shapely.box(10, 59, 12, 61)], crs=4326)
    plot = box.glyph.stars(layout="map", key=False)
    pixels(plot)
    width, height = np.diff(plot.ax.transData.transform([(10, 59), (12, 61)]), axis=0)[0]
    assert width / height == pytest.approx(0.5, abs=0.01)
