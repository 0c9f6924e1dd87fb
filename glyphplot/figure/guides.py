"""Guides that stay true: when the glyphs get other data, the sidebar is made again."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes

from ..drawing.artists import figure_of
from ..drawing.collection import GlyphCollection, panels_on
from ..drawing.style import COMPACT_STEPS
from ..encoding.finish import on_area_scale
from ..encoding.glyph_data import GlyphData
from ..errors import warn
from ..guides.boxes import Box
from ..guides.key import Key
from ..guides.packing import Packing, pack
from ..guides.sidebar import Sidebar, sidebar_boxes
from ..lengths import Size
from ..tables.table import Table
from .locator import size_of


def follow_data(
    panels: Sequence[GlyphCollection], make: Callable[[], Sidebar], first: Sidebar
) -> None:
    """Replace a sidebar with what ``make`` gives whenever there are other things to explain."""
    sidebar = first
    data = [each.data for each in panels]
    tables = [each.frame.rows.table for each in data]
    explained = list(map(_to_explain, data, tables))

    def refresh(_: object) -> None:
        nonlocal sidebar, data, explained
        if sidebar.axes is None or all(a is b.data for a, b in zip(data, panels, strict=True)):
            return
        data = [each.data for each in panels]
        if (wanted := list(map(_to_explain, data, tables))) != explained:
            explained = wanted
            sidebar.remove()
            sidebar = make()

    for glyphs in panels:
        glyphs.add_callback(refresh)


def share_sizes(glyphs: GlyphCollection) -> None:
    """On one spec and in one figure, panels that are sized by a column have one scale for it."""
    sized = _share_area_scale(_with_its_panels(glyphs))
    if len(sized) > 1:
        _share_glyph_size(sized)


def draw_shared_key(glyphs: GlyphCollection, key: Key, ax: Axes) -> None:
    """Fill an Axes with the guides for a plot, and for the panels that are on the same spec.

    Those panels then have one size of glyph.
    """
    panels = _with_its_panels(glyphs)
    _share_area_scale(panels)
    _share_glyph_size(panels)
    ax.set_axis_off()

    def make() -> Sidebar:
        box, scale = _filling(size_of(ax), panels, key)
        corner = complex(-box.size.width, box.size.height) * scale / 2
        return Sidebar(ax, box, glyphs, ax.transAxes, (0.5, 0.5), corner, scale)

    follow_data(panels, make, make())


def _filling(room: Size, panels: Sequence[GlyphCollection], key: Key) -> tuple[Box, float]:
    """The roomiest sidebar that fits, and its scale, which is less only if none does."""
    first = panels[0]
    full = first.style.text_scale
    for compact in range(COMPACT_STEPS):
        style = replace(first.style, compact=compact, wide=bool(room.aspect > 1.5))
        boxes = sidebar_boxes(first.shape, key, [each.data for each in panels], style)
        if not boxes:
            return Packing().box, full
        box = pack(boxes, room.width / full, style).box
        if box.size.scale_into(room) >= full:
            return box, full
    warn("The key's text is too small to read well. Give its Axes more room.")
    return box, box.size.scale_into(room)


def _with_its_panels(glyphs: GlyphCollection) -> list[GlyphCollection]:
    others = panels_on(glyphs.data.spec, figure_of(glyphs))
    return [glyphs, *(each for each in others if each is not glyphs)]


def _share_glyph_size(panels: Sequence[GlyphCollection]) -> None:
    for each in panels:
        each.same_size_as = [other for other in panels if type(other.shape) is type(each.shape)]


def _share_area_scale(panels: Sequence[GlyphCollection]) -> list[GlyphCollection]:
    """Give those that are sized by what the first is the widest of their scales; return them."""
    first = panels[0].data.spec.size
    if first is None:
        return []
    areas = {each: each.data.spec.size for each in panels}
    alike = {each: area for each, area in areas.items() if area and area.title == first.title}
    widest = max(alike.values(), key=lambda area: area.largest)
    for each in alike:
        each.data = on_area_scale(each.data, widest)
    return list(alike)


def _to_explain(data: GlyphData, first: Table) -> tuple[object, ...]:
    """Findings and their notes hold only for the ``first`` table."""
    colors = data.colors
    return (
        colors.title,
        id(colors.gradient),
        colors.names,
        None if colors.codes is None else np.unique(colors.codes).tolist(),
        colors.beyond_gradient(),
        colors.numbers is not None and np.isnan(colors.numbers).any(),
        data.frame.rows.classification,
        data.frame.note,
        data.frame.rows.table is first,
        data.frame.remarks,
        data.bars and (data.detail_lines, data.bars.mix is None),
        data.mostly_missing is not None and data.mostly_missing.any(),
        None if data.frame.counts is None else data.frame.counts.max(),
        np.isnan(data.values).any(),
        (data.outside > 0).any(),
        (data.outside < 0).any(),
    )
