"""Thousands of short texts at once: one renderer call for each distinct character."""

import functools
from collections.abc import Sequence

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, IdentityTransform

from ...arrays import Floats, Ints, Points, as_pairs
from ..inks import Rgba
from ..painter import Painter
from .fonts import Font

# Agg puts markers on whole pixels, so each character is prepared at several offsets within one.
_PHASES = 3
# From here on, scripts join, reorder or combine their characters.
_SIMPLE_BELOW = 0x300
_SIMPLE_TOO = (range(0x370, 0x483), range(0x2010, 0x2027))


def can_batch(text: str, font: Font) -> bool:
    """Whether each of the text's characters can be drawn by itself."""
    return text.isascii() or all(
        code in font.advances.known
        and (code < _SIMPLE_BELOW or any(code in r for r in _SIMPLE_TOO))
        for code in map(ord, text.replace("\n", ""))
    )


def widths_of(texts: Sequence[str], font: Font) -> Floats:
    """Each one-line text's width at a font size of 1."""
    lengths, _, edges = _typeset(texts, font)
    widths: Floats = np.diff(edges[np.append(0, lengths.cumsum())])
    return widths


def draw_batch(
    painter: Painter,
    lines: Sequence[str],
    baselines: Points,
    font: Font,
    size: float,
    color: Rgba,
) -> None:
    """Draw each line centred on a point of its baseline. ``size`` is in the renderer's units."""
    lengths, codes, edges = _typeset(lines, font)
    ends = edges[np.append(0, lengths.cumsum())]
    spots = (baselines - size * (ends[1:] + ends[:-1]) / 2).repeat(lengths) + size * edges[:-1]
    kinds = codes * _PHASES
    if painter.raster:
        whole, phase = np.divmod(np.round(spots.real * _PHASES).astype(np.intp), _PHASES)
        spots = whole + 1j * spots.imag
        kinds = kinds + phase
    order = kinds.argsort(kind="stable")
    renderer = painter.renderer
    gc = painter.gc
    gc.set_linewidth(0)
    gc.set_hatch(None)
    for same in np.split(order, np.flatnonzero(np.diff(kinds[order])) + 1) if len(order) else ():
        code, shift = divmod(int(kinds[same[0]]), _PHASES)
        if not chr(code).isspace():
            scale = Affine2D().scale(size / text_to_path.FONT_SCALE).translate(shift / _PHASES, 0)
            outline = _outline(font.properties, chr(code))
            places = Path(as_pairs(spots[same]))
            renderer.draw_markers(gc, outline, scale, places, IdentityTransform(), color)


def _typeset(texts: Sequence[str], font: Font) -> tuple[Ints, Ints, Floats]:
    """The texts' lengths, and all their characters' codes and left edges on one long line."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le"), dtype=np.uint32).astype(np.intp)
    advances = np.bincount(codes).astype(float)
    used = np.flatnonzero(advances)
    advances[used] = [font.advances[chr(code)] for code in used]
    return np.fromiter(map(len, texts), np.intp), codes, np.append(0, advances[codes].cumsum())


@functools.lru_cache(maxsize=1024)
def _outline(properties: FontProperties, character: str) -> Path:
    vertices, codes = text_to_path.get_text_path(properties, character, ismath=False)
    return Path(np.reshape(vertices, (-1, 2)), codes)
