"""The web itself: its rings, and the names and ticks of its spokes. Lengths are in points."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from matplotlib.colors import to_rgba

from ...algorithms.boxes import Placer
from ...arrays import Floats, Points
from ...drawing.curves import rounded_box
from ...drawing.inks import Rgba
from ...drawing.shape import Part, Shape
from ...drawing.style import Style
from ...drawing.text.fonts import Caption
from ...drawing.text.spoke_names import Ring
from ...drawing.text.spoke_plan import SpokePlan
from ...errors import GlyphError
from ...scales.ticks import round_ticks
from ...scales.values import FittedScale
from .shape import SpiderShape

_MOST_TICKS = 4
_MOST_RINGS = 6
_TICK_SHARE = 0.8
_NOTCH = 2.0


class _Tick(NamedTuple):
    text: str
    spot: complex
    direction: complex
    center: complex
    size: Floats


def spoke_plan(shape: Shape, style: Style, annotated: bool) -> SpokePlan:
    """Where there are no ticks, the names have ranges."""
    spec = shape.glyph_context.spec
    scales = list(spec.values())
    names = [scale.label for scale in scales]
    ranges = ["" if spec.shared_scale else scale.describe() for scale in scales]
    notes = ranges if annotated else [scale.cue for scale in scales]
    return SpokePlan(shape.directions(len(spec)), names, notes, ranges, style)


class Web:
    def __init__(self, shape: SpiderShape, style: Style, annotated: bool) -> None:
        spec = shape.glyph_context.spec
        self._shape = shape
        self._scales = list(spec.values())
        self._style = style
        self._directions = shape.directions(len(spec))
        self._is_shared = spec.shared_scale is not None
        self._ticks = [self._ticks_of(scale) for scale in self._scales]
        # Printed values take the place of ticks that are not on rings.
        self._has_ticks = not annotated or self._is_shared or shape.ticks is not None

    def rings(self) -> list[float]:
        """The values that have a ring: the ticks, if those are alike on all spokes."""
        places = {tuple(round(value, 9) for value, _ in ticks) for ticks in self._ticks}
        if isinstance(self._shape.ticks, int) and self._shape.ticks:
            places = {tuple(np.linspace(0, 1, self._shape.ticks + 1))}
        return sorted({0, *(places.pop() if len(places) == 1 else [0.5]), 1})

    def ticks(self, radius: float, ring: Ring, paper: Rgba) -> tuple[list[Caption], list[Part]]:
        """The ticks' texts, and the notches and backings that go with them."""
        if not self._has_ticks or ring.has_notes:
            return [], []
        size = max(_TICK_SHARE * ring.captions[0].size, self._style.fontsize)
        ticks = (
            self._ring_labels(radius, size)
            if self._is_shared
            else self._place_ticks(radius, ring, size)
        )
        if not ticks:
            return [], []
        notches = [tick.spot + np.array([-1j, 1j]) * _NOTCH * tick.direction for tick in ticks]
        backings = [t.center + rounded_box(t.size[0] / 2, t.size[1] / 2, 1.5) for t in ticks]
        parts = [Part(np.array([backings]) / radius, fill=to_rgba(paper, 0.78), line=None)]
        if not self._is_shared:
            parts.append(Part(np.array([notches]) / radius, line="muted", width=0.6, closed=False))
        return [Caption(tick.text, tick.center, size) for tick in ticks], parts

    def _ticks_of(self, scale: FittedScale) -> list[tuple[float, str]]:
        given = self._shape.ticks
        if given is None:
            return round_ticks(scale, _MOST_RINGS if self._is_shared else _MOST_TICKS)
        if not isinstance(given, Iterable):
            stops = scale.stops(given + 1) if given else []
            return [(value, scale.text(scale.real(value), brief=True)) for value, _ in stops]
        if not self._is_shared:
            raise GlyphError(
                "ticks can list values only where the spokes share a scale, as with "
                "scale=(0, 100). Give the number of rings instead."
            )
        numbers = np.array([scale.unit.number(each) for each in given])
        values, outside = scale.apply(numbers)
        if outside.any():
            raise GlyphError(f"ticks must lie within the scale, which is {scale.describe()}.")
        return sorted(zip(values.tolist(), map(scale.text, numbers), strict=True))

    def _ring_labels(self, radius: float, size: float) -> list[_Tick]:
        """One text on each ring, between two spokes near the top, where no corner lies."""
        step = self._shape.step(len(self._scales))
        between = self._directions * np.exp(0.5j * step)
        direction = complex(between[(between.imag + 0.01 * between.real).argmax()])
        if self._shape.rings == "polygon":
            radius *= math.cos(step / 2)
        placer = Placer()
        placed = []
        for value, text in reversed(self._ticks[0]):
            spot = direction * radius * float(self._shape.radii(np.array(value)))
            box = self._box(text, size)
            if placer.choose(np.array([spot]), box).is_clear:
                placer.avoid(spot, box)
                placed.append(_Tick(text, spot, direction, spot, box))
        return placed

    def _place_ticks(self, radius: float, ring: Ring, size: float) -> list[_Tick]:
        """Texts beside the spokes, outermost first, leaving out those that find no room."""
        queue = [
            (rank, text, direction, direction * radius * float(self._shape.radii(np.array(value))))
            for direction, ticks in zip(self._directions.tolist(), self._ticks, strict=True)
            for rank, (value, text) in enumerate(reversed(ticks))
        ]
        placer = Placer()
        placer.avoid(ring.centers, ring.sizes)
        placed = []
        for rank, full_text, direction, spot in sorted(queue, key=lambda tick: tick[0]):
            text = self._style.font.wrap(full_text, size, 10 * size)
            box = self._box(text, size)
            places = spot + _tick_shifts(direction, box, outermost=rank == 0)
            if rank:
                # Near the hub, a text may lie closer to the next spoke than to its own.
                places = places[np.abs(np.angle(places / direction)) <= math.pi / len(self._scales)]
            if len(places) and (found := placer.choose(places, box)).is_clear:
                placer.avoid(places[found.place], box)
                placed.append(_Tick(text, spot, direction, places[found.place], box))
        return placed

    def _box(self, text: str, size: float) -> Floats:
        return np.array([self._style.font.width(text, size) + 2, 1.15 * size])


def _tick_shifts(direction: complex, box: Floats, outermost: bool) -> Points:
    """From a tick's place on its spoke to the places for its text, in order of preference."""
    width, height = box
    across, up = abs(direction.real), abs(direction.imag)
    beside = 1j * direction * ((up * width + across * height) / 2 + _NOTCH)
    inward = -direction * (across * width + up * height) / 2
    # The outermost may have to give way to the spoke's name.
    if outermost:
        return np.array([beside, beside + inward, inward - beside])
    return np.array([beside, beside - inward])
