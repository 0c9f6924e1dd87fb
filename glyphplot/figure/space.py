"""Dividing a figure between the plot and its sidebar. Lengths are in points."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..arrangements.base import Layout
from ..errors import GlyphError
from ..guides.boxes import Packing
from ..lengths import Size

_PLEASING_ASPECT = 1.35
_SMALLEST_PLOT = 10.0
# The sidebar takes at most this share of the area, and its strip at most this share of a side.
_MOST_AREA = 1 / 3
_WIDEST_STRIP = 0.48
# Beside a grid, a sidebar of less than this share of the height leaves a tall blank.
_SHORT_SIDEBAR = 0.5
# And one of more than this share leaves a blank under the grid.
_TALL_SIDEBAR = 1.15
_MOST_ENLARGED = 2.2
_SHRINKING = (0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.03)
# What each step toward a more compact sidebar costs, as a share of the glyphs' size.
_COST_OF_COMPACT = 0.16
# A figure of a given width should fit on a printed page.
_PAGE_HEIGHT = 600.0

# The ways to pack the sidebar, for each step from roomy to compact. Each is made when first needed.
Steps = Sequence[Callable[[], list[Packing]]]


class Split(NamedTuple):
    """The whole space, the Axes in it, and the sidebar: beside the Axes or below, at a scale."""

    whole: Size
    axes: Size
    packing: Packing
    below: bool
    scale: float

    @property
    def sidebar(self) -> Size:
        return self.packing.size * self.scale

    @property
    def leaves_glyphs_most(self) -> bool:
        return self.sidebar.area <= _MOST_AREA * self.whole.area


@dataclass(frozen=True)
class Splitter:
    """``ticks`` is the space around the Axes. A sidebar below it must leave a ``clearance`` more.

    ``sides`` has ``False`` for beside and ``True`` for below.
    """

    layout: Layout
    steps: Steps
    ticks: Size
    clearance: float
    text_scale: float
    sides: tuple[bool, ...]

    def to_fit(self, may_stretch: bool) -> Split:
        """The most compact and well-proportioned figure."""

        def cost(split: Split) -> float:
            awkward = math.log(split.whole.aspect / _PLEASING_ASPECT) ** 2
            # A grid reads like text, so it should be wider than it is tall.
            awkward += 1.5 * min(0, math.log(split.axes.aspect / 1.1)) ** 2
            return split.whole.area * (1 + 0.2 * awkward) / self._tidiness(split)

        options = [
            (a, p, below)
            for a in self.layout.natural_sizes()
            for p in self.steps[0]()
            for below in self.sides
        ]
        best = min((self._around(*each) for each in options), key=cost)
        # A few glyphs grow, so that their key does not dwarf them.
        first = best.axes
        while (
            may_stretch
            and not best.leaves_glyphs_most
            and best.axes.width < _MOST_ENLARGED * first.width
        ):
            best = self._around(best.axes * 1.06, best.packing, best.below)
        if may_stretch and self.ticks.height and not best.below:
            # Beside a tall sidebar, axes may as well be tall too.
            return best._replace(axes=Size(best.axes.width, best.whole.height - self.ticks.height))
        return best

    def at_width(self, width: float) -> Split:
        """A figure of this width, and as tall as it takes."""
        sizes: dict[float, list[Size]] = {}

        def options(packings: list[Packing], scale: float) -> Iterator[tuple[float, Split]]:
            for packing, below in _ways(packings, self.sides):
                sidebar = packing.size * scale
                taken = 0 if below or not packing.placed else sidebar.width + packing.gap * scale
                if sidebar.width > width or taken > _WIDEST_STRIP * width:
                    continue
                left = width - taken - self.ticks.width
                if left not in sizes:
                    sizes[left] = self.layout.sizes_at(max(left, _SMALLEST_PLOT))
                for rank, axes in enumerate(sizes[left]):
                    split = self._around(axes, packing, below, scale)
                    if split.leaves_glyphs_most:
                        split = split._replace(whole=Size(width, split.whole.height))
                        share = (axes + self.ticks).area / split.whole.area
                        on_a_page = min(1, _PAGE_HEIGHT / split.whole.height) ** 1.5
                        looks = self._tidiness(split) * self._proportion(split)
                        yield math.sqrt(share) * on_a_page * looks * 0.9**rank, split

        best = self._search(options)
        if best is None:
            raise GlyphError("There is no room to draw in. Use a wider figsize.")
        return best

    def within(self, whole: Size) -> Split:
        """The split of a given space that keeps both the glyphs and the sidebar large."""
        bare = Split(whole, whole - self.ticks, Packing(), False, self.text_scale)
        if min(bare.axes) < _SMALLEST_PLOT:
            raise GlyphError("There is no room to draw in. Use a larger figsize or Axes.")

        def options(packings: list[Packing], scale: float) -> Iterator[tuple[float, Split]]:
            for packing, below in _ways(packings, self.sides):
                sidebar = packing.size * scale
                gap = packing.gap * scale
                taken = (
                    Size(0, sidebar.height + gap + self.clearance)
                    if below
                    else Size(sidebar.width + gap, 0)
                )
                split = Split(whole, bare.axes - taken, packing, below, scale)
                fits = min(whole - sidebar) >= 0 and min(whole * _WIDEST_STRIP - taken) >= 0
                if fits and split.leaves_glyphs_most and min(split.axes) >= _SMALLEST_PLOT:
                    yield (
                        self.layout.score(split.axes)
                        * self._tidiness(split)
                        * self._proportion(split),
                        split,
                    )

        if not self.steps[0]()[0].placed:
            return bare
        return self._search(options) or bare._replace(scale=0)

    def _search(
        self, options: Callable[[list[Packing], float], Iterable[tuple[float, Split]]]
    ) -> Split | None:
        """The best split at the full size of text; failing that, at the largest that has one."""
        found: list[tuple[float, Split]] = []
        for number, step in enumerate(self.steps):
            found += [
                (value * (1 - _COST_OF_COMPACT) ** number, split)
                for value, split in options(step(), self.text_scale)
            ]
            best = max(found, key=lambda each: each[0], default=None)
            if (
                best
                and best[1].sidebar.area < 0.15 * best[1].whole.area
                and self._proportion(best[1]) == 1
            ):
                break
        for shrinking in _SHRINKING:
            if not found:
                found += options(self.steps[-1](), self.text_scale * shrinking)
        return max(found, key=lambda each: each[0])[1] if found else None

    def _around(
        self, axes: Size, packing: Packing, below: bool, scale: float | None = None
    ) -> Split:
        scale = scale or self.text_scale
        sidebar = packing.size * scale
        plot = axes + self.ticks
        gap = packing.gap * scale
        if below:
            whole = Size(max(plot.width, sidebar.width), plot.height + gap + sidebar.height)
        else:
            whole = Size(plot.width + gap + sidebar.width, max(plot.height, sidebar.height))
        return Split(whole, axes, packing, below, scale)

    @cached_property
    def _is_grid(self) -> bool:
        return math.isfinite(self.layout.glyph_size(Size(100, 100))) and not self.ticks.height

    def _tidiness(self, split: Split) -> float:
        if split.below:
            return 0.97
        is_short = split.sidebar.height < _SHORT_SIDEBAR * split.whole.height
        towers = split.sidebar.height > _TALL_SIDEBAR * split.axes.height
        leaves_blank = self._is_grid and ((split.packing.placed and is_short) or towers)
        return (1 if split.packing.tidy else 0.88) * (0.75 if leaves_blank else 1)

    def _proportion(self, split: Split) -> float:
        """Examples in the key should be no larger than the glyphs that they explain."""
        example = split.packing.example_size * split.scale
        if not example:
            return 1
        return math.pow(min(1, max(self.layout.glyph_size(split.axes), 20) / example), 1.5)


def _ways(packings: list[Packing], sides: tuple[bool, ...]) -> Iterator[tuple[Packing, bool]]:
    return ((packing, below) for packing in packings for below in sides)
