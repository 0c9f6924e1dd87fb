"""One page of a scene, on an Axes."""

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from ..drawing.collection import GlyphCollection
from ..drawing.fonts import Font, theme_scale
from ..errors import warn
from ..tables.formatting import text_of
from .grid import GridStage
from .panel import add_panel, panel_tiles
from .room import (
    TITLE_PAD,
    Inset,
    Margins,
    Share,
    own_locator,
    room_of,
    share_fitted,
    share_given,
    title_height,
)
from .scatter import ScatterStage
from .scene import Scene
from .tiles import flows
from .webs import WebStage

_BORDER = 9.0
_LEAST_LEGIBLE_SCALE = 0.45


class Page:
    """A page's plan. Making one raises every error there is to raise, and opens no figure."""

    def __init__(self, scene: Scene, number: int) -> None:
        self.scene, self.number, get = scene, number, scene.options.get
        stage = ScatterStage if scene.plane else WebStage if scene.shape.shares_a_web else GridStage
        self.stage, ax = stage(scene), scene.options.get("ax")
        self.border = _BORDER if ax is None else 0.0
        self.edges = self.stage.margins() if isinstance(self.stage, ScatterStage) else Margins()
        # On a user's Axes with a frame, the ticks and the title go where any Axes has them.
        self.holds_title = ax is None or not self.stage.framed
        self.title = text_of(get("title"))
        self.title_size = FontProperties(size=mpl.rcParams["axes.titlesize"]).get_size_in_points()
        notes = list(scene.notes)
        if len(scene.pages) > 1:
            notes.append(f"Page {number} of {len(scene.pages)}")
        self.flows = flows(
            panel_tiles(scene, get("key") is not False, get("legend") is not False, notes)
        )
        self.share = self._share(ax)
        wrapped = [
            Font().fit(line, self.title_size, self.share.area.real, 3)
            for line in self.title.split("\n")
        ]
        if "\n".join(wrapped) != self.title:
            self.title = "\n".join(wrapped)
            self.share = self._share(ax)
        self.stage.check(self.share.area)
        if self.share.scale < _LEAST_LEGIBLE_SCALE:
            warn("The key is too small to read here. Give the plot more room, or pass key=False.")

    @property
    def inches(self) -> tuple[float, float]:
        """The size of a new figure."""
        whole = self.share.whole + (2 + 2j) * self.border + 1j * self._title_room
        return self.scene.options.get("figsize") or (round(whole.real) / 72, round(whole.imag) / 72)

    def on_figure(self, figure: Figure) -> tuple[Axes, GlyphCollection]:
        ax = figure.add_subplot(figure.add_gridspec(left=0, bottom=0, right=1, top=1)[0])
        return ax, self.on_axes(ax)

    def on_axes(self, ax: Axes) -> GlyphCollection:
        share, edges, border = self.share, self._inner_edges, self.border
        spare = share.whole - share.area - edges.total
        if share.below:
            gap = spare.imag - share.panel.imag
            anchor, shift = 0.5 + 0j, complex(-share.panel.real + edges.right - edges.left, 0) / 2
            shift -= 1j * (gap + edges.bottom)
            extra = Margins(spare.real / 2, spare.imag, spare.real / 2, 0)
        else:
            anchor, shift = 1 + 1j, complex(spare.real - share.panel.real + edges.right, edges.top)
            extra = Margins(0, spare.imag, spare.real, 0)
        margins = Margins(*(a + b + border for a, b in zip(edges, extra, strict=True)))
        if self.title:
            ax.set_title(
                self.title, pad=TITLE_PAD + edges.top, loc="center", **Font().plain(self.title)
            )
        if margins.total or self.holds_title:
            inset = Inset(ax, margins, self.holds_title, own_locator(ax))
            ax.set_axes_locator(inset)  # type: ignore[arg-type]
            ax.set_position(inset(ax, None), which="active")
            ax.set_in_layout(True)
        artist = self.stage.fill(ax, share.area, self.scene.pages[self.number - 1])
        add_panel(ax, share.flow, self.scene.shape, artist, anchor, shift, share.scale)
        return artist

    @property
    def _inner_edges(self) -> Margins:
        return self.edges if self.scene.options.get("ax") is None else Margins()

    @property
    def _title_room(self) -> float:
        return title_height(self.title, self.title_size) if self.holds_title else 0.0

    def _share(self, ax: Axes | None) -> Share:
        figsize, edge = self.scene.options.get("figsize"), self._inner_edges.total
        if ax is None and figsize is None:
            share = share_fitted(self.stage.areas(), self.flows, edge, theme_scale())
            if self.stage.framed and not share.below:
                # Beside a tall key, axes may as well be tall too.
                return share._replace(area=complex(share.area.real, (share.whole - edge).imag))
            return share
        room = room_of(ax) if ax is not None else complex(*figsize or ()) * 72
        whole = room - (2 + 2j) * self.border - 1j * self._title_room
        ticks = self.edges.bottom - self._inner_edges.bottom
        return share_given(whole, self.stage.worth, self.flows, edge, theme_scale(), ticks)


def draw_key(scene: Scene, artist: GlyphCollection, ax: Axes) -> None:
    """Fill an Axes with a scene's key and legend alone."""
    room, options = room_of(ax), flows(panel_tiles(scene, True, True, []))
    ax.set_axis_off()
    if options[0].placed:
        scales = [
            min(theme_scale(), room.real / f.size.real, room.imag / f.size.imag) for f in options
        ]
        scale, flow = max(zip(scales, options, strict=True), key=lambda pair: pair[0])
        add_panel(
            ax, flow, scene.shape, artist, 0.5 + 0.5j, -(flow.size * scale / 2).conjugate(), scale
        )
