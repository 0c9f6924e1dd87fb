"""The legend, the key and the notes together, and putting them on an Axes."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.transforms import Affine2D, Bbox, ScaledTranslation, Transform

from ..arrays import as_pairs
from ..drawing.collection import GlyphCollection
from ..drawing.painter import line_width
from ..drawing.shape import Shape, in_context
from ..drawing.sizing import PointSize
from ..drawing.style import Style
from ..encoding.glyph_data import GlyphData
from ..sizes import POINTS_PER_INCH
from ..tables.formatting import text_of
from .boxes import SMALL_SIZE, TEXT_WIDTH, Box, Example, Packing, merged, paragraph, stacked
from .color_key import color_key
from .feature_key import feature_key, key_notes
from .mark_key import mark_key

_MOST_LISTED = 12
_THICKEST_LINE = 1.1


class Sidebar(Artist):
    """The texts and example glyphs of a plot's guides, as one artist."""

    zorder = 5

    def __init__(self, children: Sequence[Artist]) -> None:
        super().__init__()
        self._children = list(children)

    def get_children(self) -> list[Artist]:
        return self._children

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        return Bbox.union([child.get_window_extent(renderer) for child in self._children])

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        for child in self._children if self.get_visible() else ():
            child.draw(renderer)
        self.stale = False


def sidebar_boxes(
    shape: Shape, data: GlyphData, style: Style, key: bool, legend: bool, notes: Sequence[str]
) -> list[Box]:
    boxes = color_key(data, style) if legend else []
    small: list[Box] = []
    if key:
        boxes += feature_key(shape, data.source.spec, style)
        small += mark_key(shape, data, style)
        notes = [*key_notes(shape, data.source.spec), *_left_out(data, style), *notes]
    small += [paragraph(note, style, lines=14, muted=True) for note in notes]
    return [*boxes, stacked(small, 4, "notes")] if small else boxes


def _left_out(data: GlyphData, style: Style) -> list[str]:
    columns = data.source.left_out
    if not columns:
        return []
    texts = map(text_of, columns[:_MOST_LISTED])
    names = ", ".join(style.font.wrap(text, SMALL_SIZE, TEXT_WIDTH - 10) for text in texts)
    more = f" and {len(columns) - _MOST_LISTED:,} more" if len(columns) > _MOST_LISTED else ""
    return [f"Not drawn: {names}{more}."]


def add_sidebar(
    ax: Axes,
    packing: Packing,
    glyphs: GlyphCollection,
    anchor: tuple[float, float],
    shift: complex,
    scale: float,
) -> None:
    """Put the top left corner ``shift`` points from an ``anchor`` in axes coordinates."""
    figure: Any = ax.figure
    transform = (
        Affine2D().scale(scale).translate(shift.real, shift.imag).scale(1 / POINTS_PER_INCH)
        + figure.dpi_scale_trans
        + ScaledTranslation(*anchor, ax.transAxes)  # type: ignore[arg-type]
    )
    box = merged(packing.size, packing.placed)
    alike = groupby(box.examples, lambda e: (e.size, e.pointed_out is None, e.with_reference))
    children: list[Artist] = [
        _example_artist(list(examples), glyphs, scale, transform) for _, examples in alike
    ]
    style = glyphs.style
    for caption in box.captions:
        text = caption.artist(style.font, scale, transform=transform, color=style.text_color)
        children.append(text)
    for child in children:
        child.set_figure(figure)
        child.axes = ax
    if children:
        ax.add_artist(Sidebar(children)).set_clip_on(False)
    for at, guide in box.guides:
        guide.add(ax, at, transform, scale, glyphs)


def _example_artist(
    examples: list[Example], glyphs: GlyphCollection, scale: float, transform: Transform
) -> GlyphCollection:
    first = examples[0]
    values = np.array([each.values for each in examples])
    pointed_out = np.array([each.pointed_out for each in examples])
    data = GlyphData(
        values,
        ids=np.arange(len(values)),
        outside=np.array([np.broadcast_to(each.outside, values.shape[1]) for each in examples]),
        reference=glyphs.data.reference if first.with_reference else None,
        pointed_out=None if first.pointed_out is None else pointed_out,
    )
    artist = GlyphCollection(
        in_context(glyphs.shape, overlaid=1, colored=False, on_grid=False),
        data,
        as_pairs(np.array([each.at for each in examples], dtype=complex)),
        PointSize(first.size * scale),
        glyphs.style,
    )
    artist.set(
        facecolor=[each.color for each in examples],
        transform=transform,
        linewidth=min(line_width(first.size), _THICKEST_LINE) * scale,
    )
    return artist
