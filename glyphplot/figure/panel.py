"""The key, the legend and the notes together, and putting them on an Axes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.transforms import Affine2D, Bbox, ScaledTranslation

from ..arrays import as_pairs
from ..drawing.collection import GlyphCollection
from ..drawing.fonts import Font
from ..drawing.marks import Rows
from ..drawing.painter import line_width
from ..drawing.shape import Shape
from ..drawing.sizing import PointSize
from .key import feature_tiles, key_notes, mark_tiles
from .legend import color_tiles
from .scene import Scene
from .tiles import Flow, Sample, Tile, merged, paragraph, stacked


class Key(Artist):
    """The key's texts and example glyphs as one artist."""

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


def panel_tiles(scene: Scene, key: bool, legend: bool, notes: Sequence[str]) -> list[Tile]:
    tiles = color_tiles(scene) if legend else []
    small = []
    if key:
        tiles += feature_tiles(scene)
        small, notes = list(mark_tiles(scene)), [*key_notes(scene), *notes]
    small += [paragraph(note, lines=14, muted=True) for note in notes]
    return [*tiles, stacked(small, 4, "notes")] if small else tiles


def add_panel(
    ax: Axes, flow: Flow, shape: Shape, artist: GlyphCollection,
    anchor: complex, shift: complex, scale: float,
) -> None:  # fmt: skip
    """Put the panel's top left corner ``shift`` points from an ``anchor`` in axes coordinates."""
    figure: Any = ax.figure
    transform = (
        Affine2D().scale(scale).translate(shift.real, shift.imag).scale(1 / 72)
        + figure.dpi_scale_trans
        + ScaledTranslation(anchor.real, anchor.imag, ax.transAxes)  # type: ignore[arg-type]
    )
    tile, font = merged(flow.size, flow.placed), Font()
    children: list[Artist] = [
        _examples(shape, list(samples), scale, transform)
        for _, samples in groupby(
            tile.samples, lambda s: (s.size, s.highlight < 0, s.with_reference)
        )
    ]
    for caption in tile.captions:
        children.append(caption.artist(font, scale, transform=transform))
    for child in children:
        child.set_figure(figure)
        child.axes = ax
    if children:
        ax.add_artist(Key(children)).set_clip_on(False)
    for at, widget in tile.widgets:
        widget.add(ax, at, transform, scale, artist)


def _examples(shape: Shape, samples: list[Sample], scale: float, transform: Any) -> GlyphCollection:
    first, values = samples[0], np.array([sample.values for sample in samples])
    reference = shape.setting.reference if first.with_reference else None
    setting = replace(shape.setting, rows=1, colored=False, on_grid=False, reference=reference)
    outside = np.array([np.broadcast_to(sample.outside, values.shape[1]) for sample in samples])
    highlight = np.array([sample.highlight for sample in samples]) if first.highlight >= 0 else None
    return GlyphCollection(
        shape.within(setting),
        Rows(values, outside, highlight=highlight),
        as_pairs(np.array([sample.at for sample in samples], dtype=complex)),
        PointSize(first.size * scale),
        facecolors=[sample.color for sample in samples],
        offset_transform=transform,
        linewidths=min(line_width(first.size), 1.1) * scale,
    )
