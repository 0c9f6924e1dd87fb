"""Guides that stay true: when the glyphs get other data, the sidebar is made again."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..drawing.collection import GlyphCollection
from ..drawing.style import COMPACT_STEPS, Style
from ..encoding.glyph_data import GlyphData
from ..errors import warn
from ..guides.boxes import Box, Packing
from ..guides.sidebar import Sidebar, sidebar_boxes, sidebar_packings
from .locator import size_of


def follow_data(
    panels: Sequence[GlyphCollection], make: Callable[[], Sidebar], first: Sidebar
) -> None:
    """Replace a sidebar with what ``make`` gives whenever there are other things to explain."""
    sidebar = first
    data = [each.data for each in panels]
    explained = [_to_explain(each) for each in data]

    def refresh(_: object) -> None:
        nonlocal sidebar, data, explained
        if sidebar.axes is None or all(a is b.data for a, b in zip(data, panels, strict=True)):
            return
        data = [each.data for each in panels]
        if (wanted := [_to_explain(each) for each in data]) != explained:
            explained = wanted
            sidebar.remove()
            sidebar = make()

    for glyphs in panels:
        glyphs.add_callback(refresh)


def draw_shared_key(glyphs: GlyphCollection, ax: Axes) -> None:
    """Fill an Axes with the guides for a plot, and for the panels that are on the same spec.

    Those panels then have one size of glyph.
    """
    memory = glyphs.data.source.spec.colors
    figure: Any = glyphs.figure
    panels = [glyphs] + [
        each
        for other in figure.figure.axes
        for each in other.collections
        if isinstance(each, GlyphCollection) and each is not glyphs
        if each.data.rows is not None and each.data.rows.spec.colors is memory
    ]
    for each in panels:
        each.same_size_as = [other for other in panels if type(other.shape) is type(each.shape)]
    ax.set_axis_off()

    def scale_of(packing: Packing) -> float:
        fitting = packing.size.scale_into(size_of(ax)) if packing.placed else math.inf
        return min(glyphs.style.text_scale, fitting)

    def make() -> Sidebar:
        data = [each.data for each in panels]

        def boxes(style: Style) -> list[Box]:
            return sidebar_boxes(glyphs.shape, data, style)

        for compact in range(COMPACT_STEPS):
            best = max(sidebar_packings(boxes, glyphs.style, compact), key=scale_of)
            if scale_of(best) == glyphs.style.text_scale:
                break
        else:
            warn("The key's text is too small to read well. Give its Axes more room.")
        size = best.size * scale_of(best)
        corner = complex(-size.width, size.height) / 2
        return Sidebar(ax, best, glyphs, ax.transAxes, (0.5, 0.5), corner, scale_of(best))

    follow_data(panels, make, make())


def _to_explain(data: GlyphData) -> tuple[Any, ...]:
    colors = data.colors
    return (
        colors.title,
        id(colors.gradient),
        colors.names,
        None if colors.codes is None else np.unique(colors.codes).tolist(),
        colors.beyond_gradient(),
        colors.numbers is not None and np.isnan(colors.numbers).any(),
        data.source.classification,
        data.aggregate and (data.detail_lines, data.mix is None, np.any(data.mostly_missing)),
        data.aggregate and np.max(data.aggregate.grouping.counts),
        np.isnan(data.values).any(),
        (data.outside > 0).any(),
        (data.outside < 0).any(),
    )
