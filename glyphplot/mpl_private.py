"""Every use of a private part of matplotlib, so that a new version breaks only this file."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import GraphicsContextBase, MouseEvent, RendererBase
from matplotlib.collections import Collection
from matplotlib.colorbar import Colorbar
from matplotlib.legend import Legend
from matplotlib.transforms import Transform
from matplotlib.typing import ColorType

from .errors import GlyphError, quoted

if TYPE_CHECKING:
    from mpl_toolkits.axes_grid1 import Divider


def clipped_gc(artist: Artist, renderer: RendererBase) -> GraphicsContextBase:
    """A new graphics context with an artist's clipping."""
    gc = renderer.new_gc()
    artist._set_gc_clip(gc)  # type: ignore[attr-defined]
    return gc


def is_on_other_canvas(artist: Artist, event: MouseEvent) -> bool:
    return bool(artist._different_canvas(event))  # type: ignore[attr-defined]


def set_main_legend(ax: Axes, legend: Legend, on_removal: Callable[[Legend], None]) -> None:
    """Make a legend the one that ``ax.get_legend`` returns, as ``ax.legend`` does."""
    ax.legend_ = legend
    legend._remove_method = on_removal  # type: ignore[attr-defined]


def hatch_color(collection: Collection) -> ColorType | None:
    """The colour that the user has given to hatches, which matplotlib 3.11 first allows."""
    given = getattr(collection, "_original_hatchcolor", None)
    is_edge = given is None or (isinstance(given, str) and given == "edge")
    return None if is_edge else tuple(np.asarray(collection.get_hatchcolor())[0])


def copy_hatch_width(collection: Collection, gc: GraphicsContextBase) -> None:
    """Before matplotlib 3.10, only rcParams set it."""
    if hasattr(gc, "set_hatch_linewidth"):
        gc.set_hatch_linewidth(collection.get_hatch_linewidth())


def as_transform(given: object, ax: Axes) -> Transform:
    """A transform, or what a cartopy CRS makes of itself on an Axes."""
    transform = given._as_mpl_transform(ax) if hasattr(given, "_as_mpl_transform") else given
    if not isinstance(transform, Transform):
        raise GlyphError(
            f"transform must be a matplotlib Transform or a cartopy CRS, not {quoted(given)}."
        )
    return transform


def remove_inset_colorbar(bar: Colorbar) -> None:
    """``Colorbar.remove`` would also move the Axes that it takes the bar to have stolen from."""
    bar.mappable.callbacks.disconnect(bar.mappable.colorbar_cid)  # type: ignore[attr-defined]
    bar.mappable.colorbar = None
    bar.ax.remove()


def dash_patterns(collection: Collection) -> list[Sequence[float] | None]:
    """What ``get_linestyle`` gives, which is not what its annotation says."""
    styles = cast(list[tuple[float, Sequence[float] | None]], collection.get_linestyle())
    return [pattern for _, pattern in styles]


def stop_sharing(ax: Axes) -> None:
    """Give an Axes limits of its own. matplotlib can share them, but not undo that."""
    for name in ("x", "y"):
        siblings = ax._shared_axes[name]  # type: ignore[attr-defined]
        if len(siblings.get_siblings(ax)) > 1:
            siblings.remove(ax)
            setattr(ax, f"_share{name}", None)


def divider_of(locator: object) -> "Divider | None":
    """The divider of a locator that ``make_axes_locatable`` has set."""
    owner = getattr(getattr(locator, "func", None), "__self__", None)
    return owner if hasattr(owner, "new_locator") else None
