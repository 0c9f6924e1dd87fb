"""Dividing a figure between the plot and its sidebar. Lengths are in points.

The sidebar goes on the right, unless it takes far less room below. Words alone go below. If it
takes too much on either side, the plot grows if the figure can, the sidebar turns compact, and as
a last resort it shrinks.
"""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..arrangements.base import Arrangement, Fit
from ..drawing.style import COMPACT_STEPS, Style
from ..errors import GlyphError
from ..guides.boxes import Box
from ..guides.packing import Packing, narrowest, pack
from ..lengths import Size

# The sidebar covers at most this share of the figure, unless it would lose its names or its
# text would shrink. It is never larger than the plot.
_MOST_AREA = 1 / 3
# Its strip, with the blank around it, should take the first share, and may take the second.
_NARROW_STRIP = 1 / 3
_WIDEST_STRIP = 0.48
_STRIP_AT_NEED = 0.6
# It goes to its second side only if its strip there is under this share of that on its first.
_SECOND_SIDE_IF_UNDER = 0.55
# How much a plot may grow for its key: in a figure made to fit, and in one of a given width.
_GROWTH = tuple(1.08**step for step in range(11))
_LONGEST_GROWN = 1000.0
_GROWTH_IN_HEIGHT = (1, 1.2, 1.45, 1.75, 2.1, 2.5)
# Beside a sidebar of up to this many times its height, a plot is made as tall.
_MOST_STRETCHED = 1.35
_SHRINKING = (0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.03)
_SMALLEST_PLOT = 10.0
# A key that is more compact than this numbers its columns.
_LAST_WITH_NAMES = COMPACT_STEPS - 2
# A figure of a given width should fit on a printed page.
_PAGE_HEIGHT = 600.0
# Examples of this size are as small as can be read.
_SMALL_EXAMPLE = 24.0


class Room(NamedTuple):
    """The space for the plot and its sidebar. A side is ``None`` if it is free."""

    width: float | None = None
    height: float | None = None


class Split(NamedTuple):
    """The whole space, the plot with its ticks, and the sidebar: below or on the right."""

    whole: Size
    plot: Size
    fit: Fit
    packing: Packing
    below: bool
    scale: float

    @property
    def sidebar(self) -> Size:
        return self.packing.box.size * self.scale

    @property
    def strip(self) -> float:
        """The share of the whole that is not the plot."""
        return 1 - self.plot.area / self.whole.area


class _Try(NamedTuple):
    """How compact the sidebar is, the share that its strip may take, and two changes of size."""

    compact: int
    strip: float
    growth: float = 1
    shrinking: float = 1


@dataclass(frozen=True)
class Splitter:
    """``ticks`` is the space around the Axes. A sidebar below it must leave a ``clearance`` more.

    ``side`` is "right" or "bottom" if the user has chosen.
    """

    arrangement: Arrangement
    room: Room
    boxes: Callable[[Style], list[Box]]
    style: Style
    ticks: Size
    clearance: float
    side: str | None
    _made: dict[int, list[tuple[Style, list[Box]]]] = field(default_factory=dict)
    _packed: dict[tuple[int, bool, float], Packing] = field(default_factory=dict)

    def split(self) -> Split:
        fit = self._fit(Size(), 1)
        if fit is None:
            raise GlyphError("There is no room to draw in. Use a larger figsize or Axes.")
        plot = fit.size + self.ticks
        bare = Split(plot, plot, fit, Packing(), False, self.style.text_scale)
        if not self._sidebars(0)[0][1]:
            return bare
        best = None
        for attempt in self._tries(bare):
            is_last_resort = attempt.compact > _LAST_WITH_NAMES
            if best and (attempt.shrinking < 1 or (is_last_resort and not best.fit.is_shrunk)):
                break
            splits: list[Split] = []
            for style, boxes in self._sidebars(attempt.compact):
                if self.side != "bottom":
                    splits += self._on_the_right(style, boxes, attempt)
                if self.side != "right":
                    splits += self._below(style, boxes, attempt)
            suitable = [each for each in splits if self._suits(each, attempt, bare)]
            if roomy := [s for s in suitable if not (s.fit.is_shrunk or s.fit.is_cramped)]:
                return min(roomy, key=self._cost)
            # A more compact key may yet leave the plot the room that it needs.
            best = max([*filter(None, [best]), *suitable], key=_room_for_glyphs, default=None)
        return best or bare._replace(scale=0)

    def _sidebars(self, compact: int) -> list[tuple[Style, list[Box]]]:
        """The sidebar's boxes in their narrow form and in their wide one."""
        if compact not in self._made:
            styles = [replace(self.style, compact=compact, wide=wide) for wide in (False, True)]
            self._made[compact] = [(style, self.boxes(style)) for style in styles]
        return self._made[compact]

    def _pack(self, boxes: list[Box], width: float, style: Style) -> Packing:
        """Many tries ask for the same."""
        key = style.compact, style.wide, width
        if key not in self._packed:
            self._packed[key] = pack(boxes, width, style)
        return self._packed[key]

    def _tries(self, bare: Split) -> Iterator[_Try]:
        if self.room.width is None:
            most = _LONGEST_GROWN / max(bare.plot) if self.arrangement.can_grow else 1
            growths = tuple(each for each in _GROWTH if each <= max(most, 1))
            yield from (_Try(0, _WIDEST_STRIP, growth) for growth in growths)
            yield from (_Try(step, _STRIP_AT_NEED, growths[-1]) for step in range(COMPACT_STEPS))
            yield _Try(0, 1, growths[-1])
            return
        growths = _GROWTH_IN_HEIGHT if self.room.height is None else (1,)
        yield _Try(0, _NARROW_STRIP)
        for compact in range(1, COMPACT_STEPS):
            for strip, growth in itertools.product((_NARROW_STRIP, _WIDEST_STRIP), growths):
                yield _Try(compact, strip, growth)
            if compact >= _LAST_WITH_NAMES:
                yield from (_Try(compact, _STRIP_AT_NEED, growth) for growth in growths)
        for shrinking in _SHRINKING:
            yield _Try(COMPACT_STEPS - 1, _WIDEST_STRIP, growths[-1], shrinking)

    def _fit(self, taken: Size, growth: float) -> Fit | None:
        """The plot in what a sidebar leaves of the room, if that is enough."""
        arrangement = self.arrangement
        if self.room.width is None:
            fit = arrangement.natural()
            return fit if growth == 1 else arrangement.within(fit.size * growth)
        left = Size(self.room.width, self.room.height or math.inf) - self.ticks - taken
        if min(left) < _SMALLEST_PLOT:
            return None
        if self.room.height is not None:
            return arrangement.within(left)
        return arrangement.at_width(left.width, growth)

    def _on_the_right(self, style: Style, boxes: list[Box], attempt: _Try) -> Iterator[Split]:
        """From one column on, ever wider, until the sidebar is no taller than the plot."""
        scale = self.style.text_scale * attempt.shrinking
        for step in range(12):
            packing = self._pack(boxes, narrowest(boxes) * 1.2**step, style)
            sidebar = packing.box.size * scale
            taken = sidebar.width + packing.gap * scale
            if (fit := self._fit(Size(taken, 0), attempt.growth)) is None:
                return
            needed = sidebar.height - self.ticks.height
            is_free = self.room.height is None and self.arrangement.can_grow
            if is_free and 1 < needed / fit.size.height <= _MOST_STRETCHED:
                fit = self.arrangement.within(Size(fit.size.width, needed))
            plot = fit.size + self.ticks
            whole = Size(plot.width + taken, self.room.height or max(plot.height, sidebar.height))
            if sidebar.height <= whole.height:
                yield Split(whole, plot, fit, packing, False, scale)
            if sidebar.height <= plot.height + 1e-6:
                return

    def _below(self, style: Style, boxes: list[Box], attempt: _Try) -> Iterator[Split]:
        scale = self.style.text_scale * attempt.shrinking
        width = self.room.width
        if width is None:
            plot_width = self.arrangement.natural().size.width * attempt.growth + self.ticks.width
            width = max(plot_width, narrowest(boxes) * scale)
        packing = self._pack(boxes, width / scale, style)
        sidebar = packing.box.size * scale
        taken = sidebar.height + packing.gap * scale + self.clearance
        if sidebar.width <= width + 1e-6 and (fit := self._fit(Size(0, taken), attempt.growth)):
            plot = fit.size + self.ticks
            yield Split(Size(width, plot.height + taken), plot, fit, packing, True, scale)

    def _suits(self, split: Split, attempt: _Try, bare: Split) -> bool:
        if attempt.strip == 1:
            return True
        is_needed = attempt.strip == _STRIP_AT_NEED
        most = split.plot.area if is_needed else _MOST_AREA * split.whole.area
        if split.strip > attempt.strip or split.sidebar.area > most:
            return False
        if self.room.width is None or is_needed or attempt.compact > _LAST_WITH_NAMES:
            return True
        # A more compact key is better than one that outgrows the glyphs or the page.
        example = split.packing.example_size
        outgrows_glyphs = example > max(split.fit.glyph_size / split.scale, _SMALL_EXAMPLE)
        page_height = self.room.height or max(_PAGE_HEIGHT, 1.2 * bare.plot.height)
        return not outgrows_glyphs and split.whole.height <= page_height + 1e-6

    def _cost(self, split: Split) -> float:
        is_words = not (split.packing.box.examples or split.packing.box.guides)
        is_on_first_side = split.below == (is_words or self.arrangement.prefers_key_below)
        return split.strip if is_on_first_side else split.strip / _SECOND_SIDE_IF_UNDER


def _room_for_glyphs(split: Split) -> tuple[bool, float]:
    return not split.fit.is_shrunk, split.fit.glyph_size
