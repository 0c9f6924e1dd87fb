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
    """Captions, the centres and sizes of their boxes, and whether they are clear of one another."""

    captions: list[Caption]
    centers: Points
    sizes: Floats
    clear: bool
    has_notes: bool = False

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
    ) -> None:
        self.directions = directions
        self.names = names
        self.notes = notes
        self.size = size
        self.note_size = max(size * _NOTE_SIZE, min(size, smallest or style.fontsize))
        self.style = style
        self.width = width = width * size
        wrapped_names = style.bold.wrap_all(names, size, width, 4)
        wrapped_notes = [style.font.wrap(note, self.note_size, width, 3) for note in notes]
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
        tops = (anchors + push).real + 1j * (centers.imag + heights / 2 - 0.1 * self.size)
        captions = []
        for (name, note), top, side in zip(self.wrapped, tops, sides, strict=True):
            align = _ALIGNMENTS[side]
            captions.append(Caption(name, top, self.size, align, top=True, bold=True))
            if note:
                below = top - 1j * text_height(name, self.size)
                captions.append(Caption(note, below, self.note_size, align, top=True, muted=True))
        hits = collisions(centers, self.sizes + _CLEARANCE * self.size)
        return Ring(captions, centers, self.sizes, bool(hits.sum() == len(centers)))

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
        note_width = self.style.font.width(note, self.note_size)
        note_height = text_height(note, self.note_size) if note else 0
        return max(name_width, note_width), text_height(name, self.size) + note_height
