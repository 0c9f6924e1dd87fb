"""Names around a circle, so that none collide."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Mask, Points, as_pairs
from .fonts import LINE_HEIGHT, Caption, Font, text_height

_GAP = 5.0
# Widths in font sizes.
_UPRIGHT_ROOM = 12.5
_TURNED_ROOM = 15.0


class Ring(NamedTuple):
    """Captions, the middles and sizes of their boxes, and whether they have room."""

    captions: list[Caption]
    middles: Points
    boxes: Points
    clear: bool

    def bounds(self, radius: float) -> tuple[complex, complex]:
        """The lower left and upper right corners of the circle and its names."""
        middles, halves = as_pairs(self.middles), as_pairs(self.boxes) / 2
        low = np.minimum((middles - halves).min(axis=0), -radius)
        return complex(*low), complex(*np.maximum((middles + halves).max(axis=0), radius))


class SpokeNames:
    """Each spoke's name, with a quieter note such as its range."""

    def __init__(self, directions: Points, names: Sequence[str], notes: Sequence[str], size: float):
        self.directions, self.names, self.notes, self.size = directions, names, notes, size
        self.bold, self.font = Font(bold=True), Font()
        room = _UPRIGHT_ROOM * size
        wrapped_notes = [self.font.fit(note, size * 0.92, room, 3) for note in notes]
        self.wrapped = list(
            zip(self.bold.fit_all(names, size, room, 4), wrapped_notes, strict=True)
        )
        self.boxes = np.array([self._box(name, note) for name, note in self.wrapped])

    def upright(self, radius: float) -> Ring:
        x, y = self.directions.real, self.directions.imag
        side = np.sign(x.round(2))
        anchors = self.directions * (radius + _GAP)
        # Near the top and bottom, a box must clear the circle with its whole height.
        middles = (
            anchors + (side * self.boxes.real + 1j * np.clip(1.15 * y, -1, 1) * self.boxes.imag) / 2
        )
        nearest = np.maximum(np.abs(as_pairs(middles)) - as_pairs(self.boxes) / 2, 0)
        push = self.directions * np.maximum(radius + _GAP - 1 - np.hypot(*nearest.T), 0)
        anchors, middles, captions = anchors + push, middles + push, []
        for (name, note), anchor, middle, box, sign in zip(
            self.wrapped, anchors, middles, self.boxes, side, strict=True
        ):
            top = complex(anchor.real, middle.imag + box.imag / 2 - 0.1 * self.size)
            captions.append(Caption(name, top, self.size, 1j - sign, bold=True))
            if note:
                below = top - 1j * text_height(name, self.size)
                captions.append(Caption(note, below, self.size * 0.92, 1j - sign, muted=True))
        hits = collisions(middles, self.boxes + (1 + 0.35j) * self.size)
        return Ring(captions, middles, self.boxes, bool(hits.sum() == len(middles)))

    def turned(self, radius: float) -> Ring:
        """Names along their spokes. With too many for the circle, only every few are named."""
        count, room = len(self.names), _TURNED_ROOM * self.size
        pitch = radius * abs(self.directions[1] - self.directions[0]) if count > 1 else math.inf
        every = math.ceil(LINE_HEIGHT * self.size / pitch - 1e-6) or 1
        captions, ends, names = [], [], self.font.fit_all(self.names, self.size, room)
        for i in range(0, count - every + 1, every):
            direction = self.directions[i]
            text = names[i]
            if self.notes[i]:
                text += ": " + self.font.fit(self.notes[i], self.size, room)
            flipped = direction.real < -1e-9
            angle = math.degrees(np.angle(-direction if flipped else direction))
            at = direction * (radius + _GAP / 2)
            captions.append(Caption(text, at, self.size, 1 if flipped else -1, angle=angle))
            ends.append(at + direction * self.font.width(text, self.size))
        return Ring(captions, np.array(ends), np.full(len(ends), (1 + 1j) * self.size), every == 1)

    def _box(self, name: str, note: str) -> complex:
        width = max(self.bold.width(name, self.size), self.font.width(note, self.size * 0.92))
        below = text_height(note, self.size * 0.92) if note else 0
        return complex(width, text_height(name, self.size) + below)


class Tick(NamedTuple):
    text: str
    spot: complex
    direction: complex
    middle: complex
    box: complex


def place_ticks(
    directions: Points, marks: Sequence[Sequence[tuple[complex, str]]], ring: Ring, size: float
) -> list[Tick]:
    """Labels beside each spoke's ``marks``, outermost first, leaving out those without room."""
    font, placed = Font(), []
    middles, boxes = ring.middles.tolist(), ring.boxes.tolist()
    queue = [
        (rank, text, spot, direction)
        for direction, own in zip(directions.tolist(), marks, strict=True)
        for rank, (spot, text) in enumerate(reversed(own))
    ]
    for rank, full_text, spot, direction in sorted(queue, key=lambda mark: mark[0]):
        text = font.fit(full_text, size, 10 * size)
        box = complex(font.width(text, size) + 2, 1.15 * size)
        across, up = abs(direction.real), abs(direction.imag)
        beside = 1j * direction * ((up * box.real + across * box.imag) / 2 + 2)
        inward = -direction * (across * box.real + up * box.imag) / 2
        # The outermost may have to give way to the spoke's name.
        for shift in (
            (beside, beside + inward, inward - beside) if rank == 0 else (beside, beside - inward)
        ):
            # Near the hub, a label may lie closer to the next spoke than to its own.
            if abs(np.angle((spot + shift) / direction)) > math.pi / len(directions) and rank:
                continue
            if not _overlap(np.array(middles) - spot - shift, np.array(boxes) + box).any():
                placed.append(Tick(text, spot, direction, spot + shift, box))
                middles.append(spot + shift)
                boxes.append(box)
                break
    return placed


def collisions(middles: Points, boxes: Points) -> Mask:
    """For each pair of boxes, whether they overlap."""
    return _overlap(middles[:, None] - middles, boxes[:, None] + boxes)


def _overlap(gaps: Points, both_sizes: Points) -> Mask:
    across, up = np.abs(gaps.real), np.abs(gaps.imag)
    hits: Mask = (across < both_sizes.real / 2) & (up < both_sizes.imag / 2)
    return hits
