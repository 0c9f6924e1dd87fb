"""Glyphs on a GeoDataFrame's own shapes, which bring shapely with them."""

import math
from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from ..arrangements.plane import Plane
from ..arrays import Floats
from ..errors import GlyphError
from ..guides.base_map import add_map, add_projected_map
from ..rows.read import Needs
from ..rows.rows import Rows
from ..tables.table import Table
from .plane import OnPlane

if TYPE_CHECKING:
    from geopandas import GeoSeries

# A centroid serves if it is at least this deep inside its shape, in square roots of the area.
_LEAST_DEPTH = 0.2
_POLYGON, _MULTIPOLYGON = 3, 6


class Map(OnPlane):
    def check(self, needs: Needs) -> None:
        super().check(needs)
        if needs.is_by_keys:
            raise GlyphError(
                f"{self.name} needs a shape for each glyph. Use df.dissolve in place of by."
            )

    def own_columns(self, table: Table) -> list[Hashable]:
        return [_geometry_of(table).name]

    def plane(self, rows: Rows) -> Plane:
        geometry, ax = _geometry_of(rows.table), self.options.ax
        aspect = _aspect(geometry)
        left, bottom, right, top = geometry.total_bounds
        shape = np.clip((top - bottom) * aspect / (right - left), 0.3, 2) if right > left else 1
        plane = Plane(_points_on(geometry), lacking="no geometry", map_shape=float(shape))
        if ax is None or not hasattr(ax, "projection"):
            return replace(plane, underlay=(partial(add_map, geometry, aspect),))
        if geometry.crs is None:
            raise GlyphError("A GeoAxes needs to know the table's coordinates. Use df.set_crs.")
        points = type(geometry).from_xy(*plane.xy, crs=geometry.crs).to_crs("EPSG:4326")
        xy = points.x.to_numpy(), points.y.to_numpy()
        plane = replace(plane, xy=xy, underlay=(partial(add_projected_map, geometry),))
        return plane.projected(ax.projection.as_geodetic(), ax)


def _geometry_of(table: Table) -> "GeoSeries":
    """The active geometry column."""
    geometry = getattr(table.frame, "geometry", None) if hasattr(table.frame, "crs") else None
    if geometry is None:
        raise GlyphError(
            "layout='map' needs a GeoDataFrame. For a table of coordinates, give x and y."
        )
    return geometry


def _aspect(geometry: "GeoSeries") -> float:
    """A unit of y in units of x. A degree of longitude is shorter away from the equator."""
    if geometry.crs is None or not geometry.crs.is_geographic:
        return 1
    latitude = np.nan_to_num(np.mean(geometry.total_bounds[1::2]))
    return 1 / max(math.cos(math.radians(latitude)), 0.1)


def _points_on(geometry: "GeoSeries") -> tuple[Floats, Floats]:
    """A point well inside each shape's largest part; NaN where there is no shape."""
    import shapely
    from shapely.ops import polylabel

    shapes = geometry.to_numpy().copy()
    for i in np.flatnonzero(shapely.get_type_id(shapes) == _MULTIPOLYGON):
        shapes[i] = max(shapes[i].geoms, key=lambda part: part.area, default=None)
    shapes[shapely.is_empty(shapes)] = None
    points = shapely.point_on_surface(shapes)
    areas = np.flatnonzero((shapely.get_type_id(shapes) == _POLYGON) & (shapely.area(shapes) > 0))
    polygons = shapes[areas]
    centroids = shapely.centroid(polygons)
    sides = np.sqrt(shapely.area(polygons))
    depths = shapely.distance(centroids, shapely.boundary(polygons))
    serves = shapely.contains(polygons, centroids) & (depths >= _LEAST_DEPTH * sides)
    points[areas[serves]] = centroids[serves]
    for i, side in zip(areas[~serves], sides[~serves], strict=True):
        if shapes[i].is_valid:
            points[i] = polylabel(shapes[i], side / 100)
    return shapely.get_x(points), shapely.get_y(points)
