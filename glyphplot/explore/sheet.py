"""One figure as SVG in which a script can find each glyph, and what must stay put on zoom."""

import contextlib
import io

import matplotlib as mpl
from matplotlib.artist import Artist, getp
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from ..drawing.artists import axes_of
from ..drawing.collection import GlyphCollection
from .panel import Description, describe_panel

_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


def panels_of(figure: Figure) -> list[GlyphCollection]:
    """The glyphs of every Axes, without the examples in keys."""
    found: list[GlyphCollection] = figure.findobj(GlyphCollection)
    return [
        each
        for each in found
        if each.axes is not None and each in each.axes.get_children()
        if each.get_visible() and each.axes.get_visible() and each.data.made_from is not None
    ]


def draw_sheet(
    figure: Figure, panels: list[GlyphCollection], first_id: int
) -> tuple[str, list[Description]]:
    """The SVG, and a description of each panel in its coordinates."""
    described: list[Description] = []

    def describe(event: object) -> None:
        """Only during the draw are pixels the SVG's points."""
        described[:] = map(describe_panel, panels)

    buffer = io.StringIO()
    with contextlib.ExitStack() as undo:

        def change(artist: Artist, **properties: object) -> None:
            undo.callback(artist.set, **{name: getp(artist, name) for name in properties})
            artist.set(**properties)

        for panel in panels:
            ax = axes_of(panel)
            panel.refresh()
            panel.first_id = first_id
            undo.callback(setattr, panel, "first_id", None)
            change(panel, gid=f"panel-{first_id}")
            if panel.get_rasterized():
                change(panel, rasterized=False)
            change(ax, rasterized=False, rasterization_zorder=None)
            for number, child in enumerate(ax.get_children()):
                if not _is_in_data_space(child, ax):
                    change(child, gid=f"fixed-{first_id}-{number}")
            first_id += len(panel.data)
        undo.callback(
            figure.canvas.mpl_disconnect, figure.canvas.mpl_connect("draw_event", describe)
        )
        # The picture must be the whole figure, and its ids must differ from those of other pages.
        with mpl.rc_context(
            {"savefig.bbox": None, "savefig.transparent": False, "svg.hashsalt": None}
        ):
            figure.savefig(buffer, format="svg", metadata=_NO_METADATA)
    text = buffer.getvalue()
    return text[text.index("<svg") :], described


def _is_in_data_space(artist: Artist, ax: Axes) -> bool:
    """Titles, legends and the frame are not."""
    if isinstance(artist, Text):
        return bool(artist.get_transform().contains_branch(ax.transData))
    fixed = (ax.patch, ax.xaxis, ax.yaxis, ax.get_legend(), *ax.spines.values(), *ax.child_axes)
    return not any(artist is each for each in fixed)
