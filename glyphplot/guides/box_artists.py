"""The artists that draw a box: in a sidebar, or over an Axes' cells."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.transforms import Affine2D, Transform

from ..arrays import as_pairs, as_points
from ..drawing.artists import Remade, axes_of
from ..drawing.collection import GlyphCollection
from ..drawing.inks import paper_behind
from ..drawing.painter import Painter, is_raster, line_width
from ..drawing.patches import PatchArtist
from ..drawing.shape import in_context
from ..drawing.sizing import PlannedSize, PointSize
from ..drawing.text.batch import can_batch, draw_batch
from ..drawing.text.fonts import BASELINE, Caption
from ..mpl_private import clipped_gc
from ..scales.palette import PLAIN_COLOR, PRINT_COLOR
from .boxes import Box, Examples

_THICKEST_LINE = 1.1
# In an image, more plain texts than this are drawn together, which is several times as fast.
_MOST_TEXTS = 150


def box_artists(
    box: Box, glyphs: GlyphCollection, scale: float, transform: Transform
) -> list[Artist]:
    """``scale`` is that of the transform. The box's ``guides`` are not among them."""
    style = glyphs.style
    artists: list[Artist] = []
    if box.patches:
        artists.append(PatchArtist(box.patches, paper_behind(glyphs), transform))
    artists += [_example(each, glyphs, scale, transform) for each in box.examples]
    look = {"transform": transform, "color": style.text_color}
    artists += [caption.artist(style.font, scale, **look) for caption in box.captions]
    for artist in artists:
        artist.set_figure(glyphs.figure)
        artist.axes = glyphs.axes
    return artists


class BoxOnCells(Remade):
    """A box whose origin is that of the data, and which grows and moves with the glyphs' cells."""

    zorder = 3

    def __init__(self, box: Box, glyphs: GlyphCollection, sizing: PlannedSize) -> None:
        super().__init__()
        self._box, self._glyphs, self._sizing = box, glyphs, sizing

    def make(self, renderer: RendererBase) -> list[Artist]:
        box, sizing = self._box, self._sizing
        to_data = Affine2D().scale(*(sizing.scale / side for side in sizing.unit))
        transform = to_data + axes_of(self).transData
        scale = sizing.scale * sizing.zoom(self._glyphs.axes_sizes()[1])
        plain: list[Caption] = []
        rest = list(box.captions)
        if is_raster(renderer) and len(self._plain_and_rest[0]) > _MOST_TEXTS:
            plain, rest = self._plain_and_rest
        artists = box_artists(replace(box, captions=rest), self._glyphs, scale, transform)
        if plain:
            artists.append(_Batch(plain, self._glyphs, scale, transform))
        for artist in artists:
            artist.set_clip_box(self.get_clip_box())
        return artists

    @cached_property
    def _plain_and_rest(self) -> tuple[list[Caption], list[Caption]]:
        plain: list[Caption] = []
        rest: list[Caption] = []
        for caption in self._box.captions:
            (plain if self._is_plain(caption) else rest).append(caption)
        return plain, rest

    def _is_plain(self, caption: Caption) -> bool:
        usual = Caption(caption.text, caption.at, self._box.captions[-1].size, top=True)
        is_simple = "\n" not in caption.text and can_batch(caption.text, self._glyphs.style.font)
        return is_simple and caption == usual


class _Batch(Artist):
    """Centred texts of one line and one size."""

    def __init__(
        self, captions: list[Caption], glyphs: GlyphCollection, scale: float, transform: Transform
    ) -> None:
        super().__init__()
        self._captions, self._glyphs, self._scale = captions, glyphs, scale
        self.set_transform(transform)

    def draw(self, renderer: RendererBase) -> None:
        style, point = self._glyphs.style, self._glyphs.pixels_per_point
        size = self._captions[0].size
        baselines = np.array([each.at - 1j * BASELINE * size for each in self._captions])
        places = as_points(self.get_transform().transform(as_pairs(baselines)))
        painter = Painter(renderer, clipped_gc(self, renderer), point, 1, 0, True, True)
        texts = [each.text for each in self._captions]
        pixels = size * self._scale * point
        draw_batch(painter, texts, places, style.font, pixels, to_rgba(style.text_color))
        painter.gc.restore()


def _example(
    examples: Examples, glyphs: GlyphCollection, scale: float, transform: Transform
) -> GlyphCollection:
    context = glyphs.shape.glyph_context
    one_color = context.color_chosen and not context.colored
    is_plain = one_color or glyphs.shape.hides_column_colors
    artist = GlyphCollection(
        in_context(glyphs.shape, overlaid=1, colored=False, color_chosen=is_plain, on_grid=False),
        examples.data,
        as_pairs(examples.at),
        PointSize(examples.size * scale),
        glyphs.style,
    )
    colors = glyphs.glyph_colors()
    is_grey = not np.ptp(colors[:1000, :3], axis=1).any()
    plain = colors[0] if one_color else PRINT_COLOR if is_grey else PLAIN_COLOR
    artist.set(facecolor=examples.color or plain, transform=transform)
    artist.thickest_line = min(line_width(examples.size), _THICKEST_LINE) * scale
    return artist
