"""``Plane``: where each row is, and what the axes then mean."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Transform

from ..arrays import Floats, Mask
from ..drawing.collection import GlyphCollection
from ..drawing.placed import transformed
from ..mpl_private import as_transform
from ..rows.coordinates import Coordinate
from ..rows.rows import Globe, Positions

# Adds something to an Axes that has, or is about to get, these glyphs.
Layer = Callable[[Axes, GlyphCollection], object]


@dataclass(frozen=True)
class Plane:
    """
    Attributes
    ----------
    labels, lacking
        The axes' names, and what the rows without a place are missing.
    coordinates
        The columns that give x and y, if any do.
    projection, transform
        From those columns to data coordinates; or, if they are not data, to the page.
    map_shape
        For a map, which needs no axes: its height as a share of its width.
    underlay
        Layers that are added before the glyphs, and count towards the limits.
    followers
        Layers that are added last, and suit themselves to the view.
    """

    xy: tuple[Floats, Floats]
    labels: tuple[str, str] = ("", "")
    lacking: str = "no values"
    coordinates: tuple[Coordinate, ...] = ()
    projection: Transform | None = None
    transform: Transform | None = None
    globe: Globe | None = None
    map_shape: float | None = None
    underlay: tuple[Layer, ...] = ()
    followers: tuple[Layer, ...] = ()
    notes: tuple[str, ...] = ()

    def positions(self) -> tuple[Positions, Positions]:
        x_levels, y_levels = [len(each.level_texts()) for each in self.coordinates] or (0, 0)
        return Positions(self.xy[0], x_levels), Positions(self.xy[1], y_levels)

    def unplaced(self) -> tuple[Mask, str]:
        is_placed = np.isfinite(self.xy[0]) & np.isfinite(self.xy[1])
        return ~is_placed, f"not placed ({self.lacking})"

    def noting(self, note: str) -> "Plane":
        return replace(self, notes=(*self.notes, note))

    def projected(self, given: object, ax: Axes) -> "Plane":
        """In data coordinates, glyphs can be dodged and binned like any others."""
        transform = as_transform(given, ax)
        plane = replace(self, labels=("", ""))
        if not transform.contains_branch(ax.transData):
            return replace(plane, transform=transform)
        projection = transform - ax.transData
        x, y = transformed(projection, np.column_stack(self.xy)).T
        lacking = f"{self.lacking}, or off the map"
        return replace(plane, xy=(x, y), lacking=lacking, projection=projection, globe=_globe(ax))


def _globe(ax: Axes) -> Globe | None:
    if not hasattr(ax, "projection"):
        return None
    to_map = as_transform(ax.projection.as_geodetic(), ax) - ax.transData
    return Globe(partial(transformed, to_map.inverted()), partial(transformed, to_map))
