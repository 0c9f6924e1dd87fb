"""Tooltips in a matplotlib window, through mplcursors."""

import numpy as np
from matplotlib.backend_bases import MouseEvent

from ..drawing.collection import GlyphCollection
from .tooltips import tooltips

try:
    import mplcursors
except ImportError as error:
    raise ImportError(
        'plot.hover() needs mplcursors: pip install mplcursors, or ".[hover]" in the clone.'
    ) from error

_MOST_LINES = 30


# mplcursors ignores a Collection subclass until both of these are registered for it.
@mplcursors.compute_pick.register(GlyphCollection)  # type: ignore[untyped-decorator]
def _pick(artist: GlyphCollection, event: MouseEvent) -> mplcursors.Selection | None:
    hit, details = artist.contains(event)
    if not hit:
        return None
    row = artist.foremost(details["ind"], complex(event.x, event.y))
    target = np.array([event.xdata, event.ydata])
    return mplcursors.Selection(artist, target, row, 0, None, None)


@mplcursors.get_ann_text.register(GlyphCollection)  # type: ignore[untyped-decorator]
def _no_text(*selection: object) -> str:
    """The text is set later, together with the properties that keep it plain."""
    return ""


def hover(artist: GlyphCollection) -> mplcursors.Cursor:
    cursor = mplcursors.cursor(artist, hover=mplcursors.HoverMode.Transient)

    def describe(selection: mplcursors.Selection) -> None:
        lines = [
            f"{name}: {value}" for name, value in tooltips(artist, np.array([selection.index]))[0]
        ]
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 8 : -7] = ["…"]
        text = "\n".join([*artist.data.names(np.array([selection.index])), *lines])
        selection.annotation.set(
            text=text,
            multialignment="left",
            fontsize=9,
            color="black",
            zorder=10,
            **artist.style.font.plain(text),
        )
        selection.annotation.get_bbox_patch().set(facecolor="white", edgecolor="0.6", alpha=0.96)

    cursor.connect("add", describe)
    return cursor
