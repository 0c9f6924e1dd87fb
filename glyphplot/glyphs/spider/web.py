"""The web itself: its size, and the names and ticks of its spokes. Lengths are in points."""

import math
from typing import Any, NamedTuple

import numpy as np

from ...algorithms.boxes import overlap
from ...drawing.curves import rounded_box
from ...drawing.shape import Part
from ...drawing.style import Style
from ...drawing.text.fonts import Caption
from ...drawing.text.spoke_names import Ring, SpokeNames
from ...guides.ticks import round_ticks
from ...sizes import Size
from ...tables.scales import FittedScale
from ...tables.spec import Spec

# Names stand upright up to this many spokes; past the second count they may be turned to fit.
_MOST_UPRIGHT = 30
_FEWEST_TURNED = 13
_MOST_TICKS = 4
_MOST_RINGS = 6
_NAME_SIZE = 9.0
_NAME_SHRINKING = (1, 0.88, 0.76, 0.64, 0.5)
_TICK_SHARE = 0.8
_BORDER = 4.0
_NOTCH = 2.0


class _Tick(NamedTuple):
    text: str
    spot: complex
    direction: complex
    center: complex
    size: Size


class Web:
    def __init__(self, shape: Any, spec: Spec, style: Style) -> None:
        self._shape = shape
        self._scales = list(spec.values())
        self._style = style
        self._directions = shape.directions(len(spec))
        self._is_shared = spec.shared_scale is not None
        most = _MOST_RINGS if self._is_shared else _MOST_TICKS
        self._ticks = [round_ticks(scale, most) for scale in self._scales]

    def rings(self) -> list[float]:
        """The values that have a ring: the ticks, if those are alike on all spokes."""
        places = {tuple(round(value, 9) for value, _ in ticks) for ticks in self._ticks}
        return sorted({0, *(places.pop() if len(places) == 1 else [0.5]), 1})

    def natural_size(self, webs: int) -> Size:
        """The size of one among so many webs, with its names."""
        radius = 150 if webs == 1 else 105 if webs <= 9 else 80
        radius = max(radius, min(5 * len(self._scales), 190))
        turned = len(self._scales) > _MOST_UPRIGHT
        ring: Ring = self._placer(_NAME_SIZE * self._style.text_scale, turned)(radius)
        return ring.centered_size(radius) + Size(2, 2) * _BORDER

    def in_cell(self, cell: Size, largest: float | None = None) -> tuple[float, Ring]:
        """The radius that leaves room for the names in a cell, and those names."""
        largest = largest or min(cell) / 2 - _BORDER
        sizes = _NAME_SIZE * self._style.text_scale * np.array(_NAME_SHRINKING)
        count = len(self._scales)
        tries = [(size, False) for size in sizes[:3]] if count <= _MOST_UPRIGHT else []
        tries += [(size, count >= _FEWEST_TURNED) for size in sizes[1:]]
        for size, turned in tries:
            place = self._placer(size, turned)
            radius = largest
            for _ in range(4):
                ring = place(max(radius, 1))
                excess = max(ring.centered_size(0) - cell) / 2 + 2
                if excess <= 0:
                    break
                radius -= 1.2 * excess
            if ring.clear and radius > 0.5 * largest:
                break
        radius = max(radius, 0.3 * largest, 1)
        return radius, place(radius)

    def ticks(self, radius: float, ring: Ring, paper: Any) -> tuple[list[Caption], list[Part]]:
        """The ticks' texts, and the notches and backings that go with them."""
        if any(caption.angle for caption in ring.captions):
            return [], []
        size = _TICK_SHARE * ring.captions[0].size
        ticks = self._place_ticks(radius, ring, size)
        if not ticks:
            return [], []
        notches = [tick.spot + np.array([-1j, 1j]) * _NOTCH * tick.direction for tick in ticks]
        backings = [t.center + rounded_box(t.size.width / 2, t.size.height / 2, 1.5) for t in ticks]
        parts = [
            Part(np.array([backings]) / radius, fill=(*paper[:3], 0.78), line=None),
            Part(np.array([notches]) / radius, line="muted", width=0.6, closed=False),
        ]
        return [Caption(tick.text, tick.center, size) for tick in ticks], parts

    def _placer(self, size: float, turned: bool) -> Any:
        """A function from a radius to a ring. Turned names have ranges in place of ticks."""
        labels = [scale.label for scale in self._scales]
        notes = [scale.describe() if turned else _cue(scale) for scale in self._scales]
        names = SpokeNames(self._directions, labels, notes, size, self._style)
        return names.turned if turned else names.upright

    def _place_ticks(self, radius: float, ring: Ring, size: float) -> list[_Tick]:
        """Texts beside the spokes, outermost first, leaving out those that find no room."""
        font = self._style.font
        labelled = self._ticks[:1] if self._is_shared else self._ticks
        queue = [
            (rank, text, direction, direction * radius * float(self._shape.radii(np.array(value))))
            for direction, ticks in zip(self._directions.tolist(), labelled, strict=False)
            for rank, (value, text) in enumerate(reversed(ticks))
        ]
        placed = []
        centers = ring.centers.tolist()
        sizes = ring.sizes.tolist()
        for rank, full_text, direction, spot in sorted(queue, key=lambda tick: tick[0]):
            text = font.wrap(full_text, size, 10 * size)
            box = Size(font.width(text, size) + 2, 1.15 * size)
            for center in spot + _tick_shifts(direction, box, outermost=rank == 0):
                # Near the hub, a text may lie closer to the next spoke than to its own.
                if (
                    rank
                    and not self._is_shared
                    and abs(np.angle(center / direction)) > math.pi / len(self._scales)
                ):
                    continue
                if not overlap(np.array(centers) - center, np.add(sizes, [*box])).any():
                    placed.append(_Tick(text, spot, direction, center, box))
                    centers.append(center)
                    sizes.append([*box])
                    break
        return placed


def _cue(scale: FittedScale) -> str:
    """What a reader would not expect of a spoke."""
    return ", ".join([scale.kind] * (scale.kind in ("log", "rank")) + ["reversed"] * scale.reverse)


def _tick_shifts(direction: complex, box: Size, outermost: bool) -> Any:
    """From a tick's place on its spoke to the places for its text, in order of preference."""
    across, up = abs(direction.real), abs(direction.imag)
    beside = 1j * direction * ((up * box.width + across * box.height) / 2 + _NOTCH)
    inward = -direction * (across * box.width + up * box.height) / 2
    # The outermost may have to give way to the spoke's name.
    if outermost:
        return np.array([beside, beside + inward, inward - beside])
    return np.array([beside, beside - inward])
