"""The legend, the key and the notes together, and putting them on an Axes."""

from collections.abc import Sequence
from dataclasses import replace

from matplotlib.artist import Artist, allow_rasterization
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.legend import Legend
from matplotlib.transforms import Affine2D, Bbox, ScaledTranslation, Transform

from ..drawing.artists import Remade
from ..drawing.collection import GlyphCollection
from ..drawing.shape import Shape
from ..drawing.style import Style
from ..encoding.glyph_data import GlyphData
from ..findings.descriptions import Phrases
from ..lengths import POINTS_PER_INCH
from ..mpl_private import remove_inset_colorbar, set_main_legend
from ..stats.words import Entry
from ..tables.formatting import text_of
from .box_artists import box_artists
from .boxes import Box, Site, paragraph, stacked, text_size
from .color_key import color_key
from .key import Key, name_list
from .mark_key import mark_key
from .size_key import size_key
from .summary_key import summary_key


class Sidebar(Artist):
    """A plot's guides as one artist, which adds itself to an Axes.

    Its top left corner is ``shift`` points from the ``anchor``, a point in the space ``area``.
    """

    zorder = 5

    def __init__(
        self,
        ax: Axes,
        box: Box,
        glyphs: GlyphCollection,
        area: Transform,
        anchor: tuple[float, float],
        shift: complex,
        scale: float,
    ) -> None:
        super().__init__()
        figure = ax.figure
        transform = (
            Affine2D().scale(scale).translate(shift.real, shift.imag).scale(1 / POINTS_PER_INCH)
            + figure.dpi_scale_trans
            + ScaledTranslation(*anchor, area)  # type: ignore[arg-type]
        )
        self._children = box_artists(box, glyphs, scale, transform)
        guides = [make(at, Site(ax, transform, scale, glyphs)) for at, make in box.guides]
        self._children += [each for each in guides if isinstance(each, Remade)]
        self._legends = [each for each in guides if isinstance(each, Legend)]
        self._colorbar = glyphs.colorbar if any(isinstance(each, Axes) for each in guides) else None
        if self._legends and ax.get_legend() is None:
            set_main_legend(ax, self._legends[0], self._remove_legend)
        ax.add_artist(self).set(clip_on=False, in_layout=box.size.area > 0)

    def get_children(self) -> list[Artist]:
        """The Axes draws its main legend, until ``ax.legend()`` replaces it."""
        main = self.axes.get_legend() if self.axes else None
        return [*self._children, *(legend for legend in self._legends if legend is not main)]

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        boxes = [child.get_window_extent(renderer) for child in self._children + self._legends]
        return Bbox.union(boxes) if boxes else Bbox.null()

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        renderer.open_group("sidebar")
        for child in self.get_children() if self.get_visible() else ():
            child.draw(renderer)
        renderer.close_group("sidebar")
        self.stale = False

    def remove(self) -> None:
        for legend in list(self._legends):
            self._remove_legend(legend)
        if self._colorbar is not None:
            remove_inset_colorbar(self._colorbar)
        super().remove()

    def _remove_legend(self, legend: Legend) -> None:
        self._legends.remove(legend)
        if self.axes is not None and self.axes.get_legend() is legend:
            self.axes.legend_ = None


def sidebar_boxes(
    shape: Shape,
    key: Key | None,
    panels: Sequence[GlyphData],
    style: Style,
    legend: bool = True,
    notes: Sequence[str] = (),
    headline: str = "",
    entries: Sequence[Entry] = (),
) -> list[Box]:
    """The guides for the first of the ``panels``, with the classes and marks of them all."""
    spec = panels[0].spec
    boxes = color_key(panels, style) if legend else []
    if legend and spec.size:
        boxes.append(size_key(spec.size, style))
    small: list[Box] = []
    if headline:
        small.append(paragraph(headline, style, text_size(style), lines=8, bold=True))
    boxes += [_entry(name, phrases, style) for name, phrases in entries]
    if key:
        for box in key.boxes(shape, style):
            (small if box.section == "notes" else boxes).append(box)
        small += summary_key(shape, panels[0], style)
        small += mark_key(shape, panels, style)
        left_out = name_list(list(map(text_of, panels[0].frame.rows.left_out)), style)
        omissions = [f"Not drawn: {left_out}."] if left_out and spec else []
        notes = [*key.notes(spec, style), *omissions, *notes]
    small += [paragraph(note, style, lines=20, muted=True) for note in notes]
    if not small:
        return boxes
    if not (style.wide or style.compact):
        return [*boxes, stacked(small, 4, "notes")]
    return [*boxes, *(replace(box, section="notes") for box in small)]


def _entry(name: str, phrases: Phrases, style: Style) -> Box:
    """A name, over its description or its reason."""
    lines = [paragraph(name, style, lines=2, bold=True), *(paragraph(p, style) for p in phrases)]
    return stacked(lines, 0, "entries")
