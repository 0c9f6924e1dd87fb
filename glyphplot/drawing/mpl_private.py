"""Every use of a private part of matplotlib, so that a new version breaks only this file."""

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import GraphicsContextBase, MouseEvent, RendererBase
from matplotlib.legend import Legend


def clipped_gc(artist: Artist, renderer: RendererBase) -> GraphicsContextBase:
    """A new graphics context with an artist's clipping."""
    gc = renderer.new_gc()
    artist._set_gc_clip(gc)  # type: ignore[attr-defined]
    return gc


def is_on_other_canvas(artist: Artist, event: MouseEvent) -> bool:
    return bool(artist._different_canvas(event))  # type: ignore[attr-defined]


def set_main_legend(ax: Axes, legend: Legend) -> None:
    """Make a legend the one that ``ax.get_legend`` returns, as ``ax.legend`` does."""
    ax.legend_ = legend
    legend._remove_method = ax._remove_legend  # type: ignore[attr-defined]
