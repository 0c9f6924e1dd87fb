"""The labels of a collection's glyphs: wrapped, placed and drawn."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox

from ...algorithms.boxes import Placer, collisions
from ...arrays import Floats, Ints, Mask, Points, as_pairs, as_points
from ..inks import paper_behind
from ..painter import Painter
from ..placed import PlacedGlyphs
from ..sizing import GlyphSize, Labels
from .batch import can_batch, draw_batch, widths_of
from .fonts import BASELINE, LINE_HEIGHT, LINE_SPACING, MUTED_OPACITY, Caption, Font

# Up to these counts labels are Text objects, which stay selectable in PDF and SVG.
_MOST_TEXTS_RASTER = 64
_MOST_TEXTS_VECTOR = 2_000
# Past this many glyphs in view, no search is made for free places.
_MOST_SEARCHED = 500
_MOST_FREE_LINES = 3
# Between a glyph and its label, in font sizes.
_GAP = 0.1
_CAPTION_GAP = 0.2
# Below, right, left and above, in order of preference.
_SIDES = np.array([[0, -1], [1, 0], [-1, 0], [0, 1]])


def draw_labels(
    look: Labels,
    owner: PlacedGlyphs,
    painter: Painter,
    glyphs: Ints,
    centers: Points,
    extents: Floats,
    size: GlyphSize,
    muted: bool = False,
) -> list[Text]:
    """Label a collection's glyphs that reach ``extents`` from ``centers``, in pixels."""
    is_searched = look.any_side and len(glyphs) <= _MOST_SEARCHED
    if look.any_side and not (is_searched or look.forced):
        return []
    data = owner.data
    if look.passed_over:
        kept = ~np.isin(data.ids[glyphs], look.passed_over)
        extents = np.broadcast_to(extents, (len(glyphs), 2))[kept]
        glyphs, centers = glyphs[kept], centers[kept]
    pixels = size.font_size * painter.pixels_per_point
    names = data.names(glyphs) if look.named else [""] * len(glyphs)
    details = data.details(glyphs, look.brief, roomy=bool(look.captions))
    caption_lines = max((text.count("\n") + 1 for text in look.captions.values()), default=0)
    name_lines = max(1, size.label_lines - data.detail_lines - caption_lines)
    if look.any_side and any("\n" in name for name in names):
        name_lines = _MOST_FREE_LINES
    # Over a caption, a name is its heading.
    name_look = replace(look, bold=True) if look.captions and not muted else look
    font = owner.style.bold if name_look.bold else owner.style.font
    texts, widths = wrap_labels(names, font, size._replace(label_lines=name_lines))
    heights = np.array([bool(text) + text.count("\n") for text in texts])
    if details:
        widths = np.maximum(widths, [font.width(each, size.font_size) for each in details])
    tops = centers - 1j * extents[:, 1]
    shown = (widths > 0) | bool(look.captions)
    if is_searched and len(glyphs) and owner.axes is not None:
        lines = np.maximum(heights + data.detail_lines, 1)
        boxes = np.column_stack([widths * painter.pixels_per_point, lines * pixels * LINE_HEIGHT])
        tops, free = _find_places(centers, extents, boxes, owner.axes.bbox, look.forced)
        shown &= free | look.forced
    tops = np.where(shown, tops - 1j * _GAP * pixels, np.nan)
    artists = _draw_texts(name_look, owner, painter, texts, tops, size.font_size, muted)
    under = tops - 1j * pixels * LINE_SPACING * heights
    if details:
        artists += _draw_texts(look, owner, painter, details, under, size.font_size, not look.brief)
    if look.captions:
        captions = [look.captions.get(glyph, "") for glyph in data.ids[glyphs].tolist()]
        under -= 1j * pixels * (LINE_SPACING * data.detail_lines + _CAPTION_GAP)
        plain = replace(look, bold=False)
        artists += _draw_texts(plain, owner, painter, captions, under, size.font_size, muted)
    return artists


def _draw_texts(
    look: Labels,
    owner: PlacedGlyphs,
    painter: Painter,
    texts: list[str],
    tops: Points,
    size: float,
    muted: bool,
) -> list[Text]:
    """A text whose top is NaN is not shown."""
    style, point = owner.style, painter.pixels_per_point
    most = _MOST_TEXTS_RASTER if painter.raster else _MOST_TEXTS_VECTOR
    batched = len(texts) > most and not look.bold
    artists, lines, baselines = [], [], []
    for text, top in zip(texts, tops.tolist(), strict=True):
        if not text or math.isnan(top.real):
            continue
        if batched and can_batch(text, style.font):
            for number, line in enumerate(text.split("\n")):
                lines.append(line)
                baselines.append(top - 1j * size * point * (BASELINE + number * LINE_SPACING))
        else:
            caption = Caption(text, top / point, size, top=True, muted=muted, bold=look.bold)
            artists.append(caption.artist(style.font, color=style.text_color))
    color = to_rgba(style.text_color, MUTED_OPACITY if muted else None)
    draw_batch(painter, lines, np.array(baselines, complex), style.font, size * point, color)
    for artist in artists:
        if look.backed:
            artist.set_bbox({"color": paper_behind(owner), "alpha": 0.7, "pad": 0, "linewidth": 0})
        artist.set(figure=owner.figure, transform=Affine2D().scale(point))
        artist.set(clip_on=owner.get_clip_on(), clip_box=owner.get_clip_box())
        artist.set_clip_path(owner.get_clip_path())
        artist.draw(painter.renderer)
    return artists


def wrap_labels(texts: Sequence[str], font: Font, size: GlyphSize) -> tuple[list[str], Floats]:
    """The texts wrapped or shortened to the labels' width, and their widths in points."""
    wrapped = list(texts)
    widths = widths_of(texts, font) * size.font_size
    broken = np.fromiter(("\n" in text for text in texts), bool, len(texts))
    long = np.flatnonzero((widths > size.label_width) | broken).tolist()
    long_texts = [texts[i] for i in long]
    short = font.wrap_all(long_texts, size.font_size, size.label_width, size.label_lines)
    for i, text in zip(long, short, strict=True):
        wrapped[i] = text
        widths[i] = font.width(text, size.font_size)
    return wrapped, widths


def _find_places(
    centers: Points, extents: Floats, boxes: Floats, view: Bbox, forced: bool
) -> tuple[Points, Mask]:
    """The top of each label on the first side of its glyph that is free, and whether one is."""
    halves = boxes / 2
    extents = np.broadcast_to(extents, halves.shape)
    distances = extents + halves + halves[:, 1:] * [0.3, 0]
    candidates = as_pairs(centers)[:, None] + distances[:, None] * _SIDES
    # A label above or below may slide sideways, to stay in view.
    inset = halves[:, :1] + 1
    candidates[:, ::3, 0] = candidates[:, ::3, 0].clip(view.xmin + inset, view.xmax - inset)
    margin = 0.6 * halves[0, 1]
    placer = Placer(view.get_points())
    placer.avoid(centers, 2 * (extents + margin))
    # A label is clearly its glyph's only if that glyph stands apart.
    is_free = collisions(centers, extents * 1.5).sum(axis=1) == 1
    places = np.empty_like(centers)
    for i, sides in enumerate(as_points(candidates)):
        side, is_clear = placer.choose(sides, boxes[i], own=i)
        places[i] = sides[side]
        is_free[i] &= is_clear
        if is_free[i] or forced:
            placer.avoid(places[i], boxes[i] + [margin, 0])
    return places + 1j * halves[:, 1], is_free
