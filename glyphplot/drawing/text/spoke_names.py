"""Names around a circle, so that none collide. Points are relative to its centre."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...algorithms.boxes import collisions
from ...arrays import Floats, Points, as_pairs
from ...lengths import Size
from ..style import Style
from .fonts import LINE_HEIGHT, Caption, text_height

# Between the circle and a name, in points.
_GAP = 5.0
# In font sizes.
_NOTE_SIZE = 0.92
_CLEARANCE = np.array([1, 0.35])
_ALIGNMENTS = {1: "left", 0: "center", -1: "right"}


class Ring(NamedTuple):
    """Captions, the centres and sizes of their boxes, and whether they are clear of one another.

    ``leaders`` run from spokes to the names that had to step aside.
    """

    captions: list[Caption]
    centers: Points
    sizes: Floats
    clear: bool
    has_notes: bool = False
    leaders: Sequence[tuple[complex, complex]] = ()

    def bounds(self, radius: float) -> tuple[Floats, Floats]:
        """The lower left and upper right corners of the circle and its names."""
        centers = as_pairs(self.centers)
        low = np.minimum((centers - self.sizes / 2).min(axis=0), -radius)
        high = np.maximum((centers + self.sizes / 2).max(axis=0), radius)
        return low, high

    def centered_size(self, radius: float) -> Size:
        """The size of a box around the circle's centre that holds the circle and its names."""
        return Size(*(2 * np.abs(self.bounds(radius)).max(axis=0)))


class SpokeNames:
    """Each spoke's name, with a quieter note such as its range.

    Each takes up to ``width`` font sizes. Notes are no smaller than ``smallest``, if given.
    ``bold`` notes are one line each, in the names' size.
    """

    def __init__(
        self,
        directions: Points,
        names: Sequence[str],
        notes: Sequence[str],
        size: float,
        style: Style,
        width: float = 12.5,
        smallest: float | None = None,
        bold: bool = False,
    ) -> None:
        self.directions = directions
        self.names = names
        self.notes = notes
        self.size = size
        self.note_size = max(size * _NOTE_SIZE, min(size, smallest or style.fontsize))
        if bold:
            self.note_size = size
        self.style = style
        self._note_font = style.bold if bold else style.font
        self.width = width = width * size
        wrapped_names = style.bold.wrap_all(names, size, width, 4)
        wrapped_notes = (
            notes if bold else [style.font.wrap(n, self.note_size, width, 3) for n in notes]
        )
        self.wrapped = list(zip(wrapped_names, wrapped_notes, strict=True))
        self.sizes = np.array([self._box(name, note) for name, note in self.wrapped])

    def upright(self, radius: float) -> Ring:
        widths, heights = self.sizes.T
        sides = np.sign(self.directions.real.round(2))
        # Near the top and bottom, a box must clear the circle with its whole height.
        lifts = np.clip(1.15 * self.directions.imag, -1, 1)
        anchors = self.directions * (radius + _GAP)
        centers = anchors + (sides * widths + 1j * lifts * heights) / 2
        nearest_corners = np.maximum(np.abs(as_pairs(centers)) - self.sizes / 2, 0)
        push = self.directions * np.maximum(radius + _GAP - 1 - np.hypot(*nearest_corners.T), 0)
        centers += push
        hits = collisions(centers, self.sizes + _CLEARANCE * self.size)
        captions = self._captions(centers, sides)
        return Ring(captions, centers, self.sizes, bool(hits.sum() == len(centers)))

    def stacked(self, radius: float) -> Ring:
        """Names one under another on each side, as near to their spokes as that allows."""
        widths, heights = self.sizes.T
        directions = self.directions.round(6)
        sides = np.where((directions.real > 0) | (directions == 1j), 1, -1)
        ys = directions.imag * (radius + _GAP)
        for side in (1, -1):
            own = np.flatnonzero(sides == side)
            own = own[ys[own].argsort(kind="stable")]
            ys[own] = _moved_apart(ys[own], heights[own] + _CLEARANCE[1] * self.size)
        nearest = np.maximum(np.abs(ys) - heights / 2, 0)
        beside_circle = np.sqrt(np.maximum(radius**2 - nearest**2, (radius / 3) ** 2))
        # No name stands further in than its spoke's end, where other leaders would cross it.
        xs = sides * (np.maximum(beside_circle, radius * np.abs(directions.real)) + 1.6 * _GAP)
        centers = xs + sides * widths / 2 + 1j * ys
        ends = zip(self.directions * (radius + 1), xs - 2 * sides + 1j * ys, strict=True)
        return Ring(self._captions(centers, sides), centers, self.sizes, True, leaders=list(ends))

    def clear(self, radius: float) -> Ring:
        ring = self.upright(radius)
        return ring if ring.clear else self.stacked(radius)

    def _captions(self, centers: Points, sides: Floats) -> list[Caption]:
        """Each name, followed by its note if it has one."""
        widths, heights = self.sizes.T
        tops = centers - sides * widths / 2 + 1j * (heights / 2 - 0.1 * self.size)
        captions = []
        for (name, note), top, side in zip(self.wrapped, tops, sides, strict=True):
            align = _ALIGNMENTS[side]
            captions.append(Caption(name, top, self.size, align, top=True, bold=True))
            if note:
                below = top - 1j * text_height(name, self.size)
                captions.append(Caption(note, below, self.note_size, align, top=True, muted=True))
        return captions

    def turned(self, radius: float) -> Ring:
        """Names along their spokes. With too many for the circle, only every few are named."""
        font = self.style.font
        count = len(self.names)
        width = self.width
        pitch = radius * abs(self.directions[1] - self.directions[0]) if count > 1 else math.inf
        every = min(math.ceil(LINE_HEIGHT * self.size / pitch - 1e-6) or 1, count)
        names = font.wrap_all(self.names, self.size, width)
        captions = []
        ends = []
        for i in range(0, count - every + 1, every):
            direction = self.directions[i]
            text = names[i]
            if self.notes[i]:
                text += ": " + font.wrap(self.notes[i], self.size, width)
            flipped = direction.real < -1e-9
            angle = math.degrees(np.angle(-direction if flipped else direction))
            at = direction * (radius + _GAP / 2)
            captions.append(
                Caption(text, at, self.size, "right" if flipped else "left", angle=angle)
            )
            ends.append(at + direction * font.width(text, self.size))
        return Ring(
            captions,
            np.array(ends),
            np.full((len(ends), 2), self.size),
            every == 1,
            any(self.notes),
        )

    def _box(self, name: str, note: str) -> tuple[float, float]:
        name_width = self.style.bold.width(name, self.size)
        note_width = self._note_font.width(note, self.note_size)
        note_height = text_height(note, self.note_size) if note else 0
        return max(name_width, note_width), text_height(name, self.size) + note_height


def _moved_apart(middles: Floats, heights: Floats) -> Floats:
    """Rising middles, moved as little as can be so that their boxes do not overlap."""
    packed = heights.cumsum() - heights / 2
    slack = middles - packed
    pushed_up, pushed_down = np.maximum.accumulate(slack), np.minimum.accumulate(slack[::-1])[::-1]
    moved: Floats = packed + (pushed_up + pushed_down) / 2
    return moved
