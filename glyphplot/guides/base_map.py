"""A GeoDataFrame's shapes in pale outline, behind the glyphs."""

from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgba
from matplotlib.path import Path

from ..arguments import Keywords
from ..drawing.collection import GlyphCollection
from ..drawing.style import Style

if TYPE_CHECKING:
    from cartopy.mpl.geoaxes import GeoAxes
    from geopandas import GeoSeries


def add_map(geometry: "GeoSeries", aspect: float, ax: Axes, glyphs: GlyphCollection) -> None:
    """``aspect`` is a unit of y in units of x, on the page."""
    import shapely

    parts = shapely.get_parts(shapely.get_parts(shapely.normalize(geometry.to_numpy())))
    parts = parts[~shapely.is_empty(parts)]
    dimensions = shapely.get_dimensions(parts)
    areas = []
    for part in parts[dimensions == 2]:
        rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(part)]
        areas.append(Path.make_compound_path(*(Path(ring, closed=True) for ring in rings)))
    lines = [shapely.get_coordinates(part) for part in parts[dimensions == 1]]
    if areas:
        ax.add_collection(PathCollection(areas, **_look(glyphs.style, filled=True)))
    if lines:
        ax.add_collection(LineCollection(lines, **_look(glyphs.style, filled=False)))
    ax.set_aspect(aspect, adjustable="box")
    ax.margins(0.015)


def add_projected_map(geometry: "GeoSeries", ax: "GeoAxes", glyphs: GlyphCollection) -> None:
    """cartopy cuts shapes at the date line and at the horizon, if it gets them as they are."""
    import cartopy.crs
    import shapely

    source = cartopy.crs.PlateCarree()
    if geometry.crs.is_projected:
        source = cartopy.crs.Projection(geometry.crs)
    else:
        geometry = geometry.to_crs("EPSG:4326")
    parts = shapely.get_parts(shapely.get_parts(geometry.to_numpy()))
    drawn = parts[(shapely.get_dimensions(parts) > 0) & ~shapely.is_empty(parts)]
    projected = [ax.projection.project_geometry(part, source) for part in drawn]
    add_map(type(geometry)(projected), 1, ax, glyphs)


def _look(style: Style, filled: bool) -> Keywords:
    fill = to_rgba(style.text_color, 0.045) if filled else "none"
    line = to_rgba(style.text_color, 0.3)
    return {"facecolor": fill, "edgecolor": line, "linewidth": 0.5, "zorder": 0.6}
