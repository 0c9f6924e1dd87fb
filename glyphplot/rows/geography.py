"""A GeoDataFrame's shapes: a point on each, and their outlines. It brings shapely with it."""

import math
from typing import Any, NamedTuple

import numpy as np
from matplotlib.path import Path

from ..arrays import Floats
from ..errors import GlyphError
from ..tables.table import Table

# A centroid serves if it is at least this deep inside its shape, in square roots of the area.
_LEAST_DEPTH = 0.2
_POLYGON, _MULTIPOLYGON = 3, 6


class Shapes(NamedTuple):
    """A map to draw behind the glyphs. ``aspect`` is a unit of y in units of x, on the page."""

    geometry: Any
    aspect: float

    def bounds(self) -> Floats:
        return np.asarray(self.geometry.total_bounds)

    def paths(self) -> tuple[list[Path], list[Floats]]:
        """Areas with their holes, and lines."""
        import shapely

        parts = shapely.get_parts(shapely.get_parts(shapely.normalize(self.geometry.to_numpy())))
        parts = parts[~shapely.is_empty(parts)]
        dimensions = shapely.get_dimensions(parts)
        areas = [
            Path.make_compound_path(
                *(
                    Path(shapely.get_coordinates(ring), closed=True)
                    for ring in shapely.get_rings(part)
                )
            )
            for part in parts[dimensions == 2]
        ]
        return areas, [shapely.get_coordinates(part) for part in parts[dimensions == 1]]


def geometry_of(table: Table) -> Any:
    """The active geometry column."""
    geometry = getattr(table.frame, "geometry", None) if hasattr(table.frame, "crs") else None
    if geometry is None:
        raise GlyphError(
            "layout='map' needs a GeoDataFrame. For a table of coordinates, give x and y."
        )
    return geometry


def read_shapes(geometry: Any) -> Shapes:
    aspect = 1.0
    if geometry.crs is not None and geometry.crs.is_geographic:
        # A degree of longitude is shorter away from the equator.
        latitude = np.nan_to_num(np.mean(geometry.total_bounds[1::2]))
        aspect = 1 / max(math.cos(math.radians(latitude)), 0.1)
    return Shapes(geometry, aspect)


def points_on(geometry: Any) -> tuple[Floats, Floats]:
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
