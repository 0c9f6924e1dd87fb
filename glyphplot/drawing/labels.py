"""The labels of a collection's glyphs: fitted, placed and drawn."""

from collections.abc import Sequence
from typing import Any, Protocol, Self

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_rgba
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox

from ..arrays import Floats, Ints, Mask, Points, as_pairs, as_points
from .fonts import BASELINE, LINE_HEIGHT, LINE_SPACING, Caption, Font
from .inks import paper_behind
from .lettering import can_stamp, stamp, widths_of
from .painter import Painter
from .sizing import Fit
from .spokes import collisions

# Up to these counts labels are Text objects, which stay selectable in PDF and SVG.
_MOST_TEXTS_RASTER = 64
_MOST_TEXTS_VECTOR = 2_000
MOST_PLACED = 500
# Between a glyph and its label, in font sizes.
_GAP = 0.1


class Names(Protocol):
    def __getitem__(self, rows: Ints) -> Self: ...
    def texts(self) -> list[str]: ...


class Labels:
    """``forced`` labels are all shown. ``roaming`` ones look for a free side of their glyph."""

    def __init__(self, names: Names, forced: bool, roaming: bool) -> None:
        self.names, self.forced, self.roaming = names, forced, roaming
        self.color = mpl.rcParams["text.color"]
        self.font = Font()
        # Whether labels fade the lines that pass behind them.
        self.backed = False
        self.texts: list[Text] = []

    def draw(
        self,
        owner: Artist,
        painter: Painter,
        rows: Ints,
        centres: Points,
        reach: Floats,
        fit: Fit,
    ) -> None:
        """Label ``rows``, whose glyphs extend ``reach`` from ``centres``, in pixels."""
        self.texts = []
        crowded = self.roaming and len(rows) > MOST_PLACED
        if not fit.font or not len(rows) or (crowded and not self.forced):
            return
        size = fit.font * painter.pixels_per_point
        texts, widths = fitted(self.names[rows].texts(), self.font, fit)
        tops = centres - 1j * reach[:, 1]
        shown = widths > 0
        if self.roaming and not crowded and owner.axes is not None:
            boxes: Any = widths * (size / fit.font) + 1j * size * LINE_HEIGHT
            tops, free = _roam(centres, reach, boxes, owner.axes.bbox, self.forced)
            shown &= free | self.forced
        batch = len(rows) > (_MOST_TEXTS_RASTER if painter.raster else _MOST_TEXTS_VECTOR)
        lines, baselines = [], []
        for text, top, show in zip(texts, tops.tolist(), shown.tolist(), strict=True):
            if show and batch and can_stamp(text, self.font):
                for number, line in enumerate(text.split("\n")):
                    lines.append(line)
                    baselines.append(top - 1j * size * (_GAP + BASELINE + number * LINE_SPACING))
            elif show:
                self.texts.append(self._text(owner, text, top - 1j * _GAP * size, fit.font))
        color = to_rgba(self.color)
        stamp(painter, lines, np.array(baselines, complex), self.font, size, color)
        for each in self.texts:
            each.draw(painter.renderer)

    def _text(self, owner: Any, text: str, top: complex, size: float) -> Text:
        # A caption is measured in points.
        points = Affine2D().scale(owner.pixels_per_point)
        caption = Caption(text, top / owner.pixels_per_point, size, 1j)
        artist = caption.artist(self.font, color=self.color, transform=points)
        artist.set_figure(owner.figure)
        if self.backed:
            artist.set_bbox({"color": paper_behind(owner), "alpha": 0.7, "pad": 0, "linewidth": 0})
        artist.set(clip_on=owner.get_clip_on(), clip_box=owner.get_clip_box())
        return artist


def fitted(texts: Sequence[str], font: Font, fit: Fit) -> tuple[list[str], Floats]:
    """The texts wrapped or shortened to their room, and their widths in points."""
    found, widths = list(texts), widths_of(texts, font) * fit.font
    broken = np.fromiter(("\n" in text for text in texts), bool, len(texts))
    long = np.flatnonzero((widths > fit.room) | broken).tolist()
    short = font.fit_all([texts[i] for i in long], fit.font, fit.room, fit.lines)
    for i, text in zip(long, short, strict=True):
        found[i], widths[i] = text, font.width(text, fit.font)
    return found, widths


def _roam(
    centres: Points, reach: Floats, boxes: Points, view: Bbox, forced: bool
) -> tuple[Points, Mask]:
    """The top of each label on the first side of its glyph that is free, and whether one is."""
    count, halves = len(centres), as_pairs(boxes) / 2
    away = np.broadcast_to(reach, halves.shape) + halves + halves[:, 1:] * [0.3, 0]
    sides = as_pairs(centres)[:, None] + away[:, None] * [[0, -1], [1, 0], [-1, 0], [0, 1]]
    # A label above or below may slide sideways, to stay in view.
    sides[:, ::3, 0] = sides[:, ::3, 0].clip(
        view.xmin + halves[:, :1] + 1, view.xmax - halves[:, :1] - 1
    )
    taken = np.concatenate([as_pairs(centres), np.full((count, 2), np.inf)])
    extents = np.concatenate([np.broadcast_to(reach, halves.shape), halves])
    free = np.zeros(count, dtype=bool)
    # A label is clearly its glyph's only if that glyph stands apart, and the others keep away.
    apart = collisions(centres, as_points(extents[:count]) * 1.5).sum(axis=1) == 1
    margins = np.where(np.arange(2 * count) < count, 0.6 * halves[0, 1], 0)[:, None]
    for i, spots in enumerate(sides):
        depth = (extents + margins + halves[i] - np.abs(taken - spots[:, None])).clip(0)
        depth[:, i] = 0
        covered = (depth[:, :, 0] * depth[:, :, 1]).sum(axis=1).round(3)
        covered += 1e6 * ((spots - halves[i] < view.min) | (spots + halves[i] > view.max)).any(
            axis=1
        )
        best = int(covered.argmin())
        sides[i, 0], free[i] = spots[best].copy(), covered[best] == 0 and apart[i]
        if free[i] or forced:
            taken[count + i] = sides[i, 0]
    return sides[:, 0, 0] + 1j * (sides[:, 0, 1] + halves[:, 1]), free
