"""A GeoDataFrame's shapes in pale outline, behind the glyphs."""

from typing import Any

from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgba

from ..drawing.style import Style
from ..rows.geography import Shapes


def add_map(ax: Any, shapes: Shapes, style: Style) -> None:
    fill, line = (to_rgba(style.text_color, opacity) for opacity in (0.045, 0.3))
    look: Any = {"edgecolor": line, "linewidth": 0.5, "zorder": 0.6}
    if hasattr(ax, "projection"):
        import cartopy.crs

        # cartopy cuts shapes at the date line and at the horizon.
        geometry = shapes.geometry.dropna().to_crs("EPSG:4326")
        is_area = geometry.geom_type.str.endswith("Polygon")
        for some, face in (
            (geometry[is_area], fill),
            (geometry[geometry.geom_type.str.endswith("String")], "none"),
        ):
            ax.add_geometries(list(some), cartopy.crs.PlateCarree(), facecolor=face, **look)
        return
    areas, lines = shapes.paths()
    if areas:
        ax.add_collection(PathCollection(areas, facecolor=fill, **look))
    if lines:
        ax.add_collection(LineCollection(lines, **look))
    ax.set_aspect(shapes.aspect, adjustable="box")
    ax.margins(0.015)
