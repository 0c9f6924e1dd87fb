"""Putting a placement on an Axes: the glyphs, and the headings or the axes that go with them."""

from dataclasses import replace
from typing import Any

import matplotlib.dates
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import AutoLocator, Formatter, MaxNLocator, ScalarFormatter
from matplotlib.transforms import offset_copy

from ..algorithms.dodge import dodge
from ..arrangements.base import Cells, Placement, PlaneAxes
from ..arrangements.dodging import Dodge
from ..arrangements.grid import GridLayout
from ..arrangements.xy import LEVEL_TICK_WIDTH
from ..arrays import Floats, as_pairs, as_points
from ..drawing.autoscale import Padding, apply_final_box, is_autoscaled, widen_limits
from ..drawing.binned import BinnedCollection
from ..drawing.collection import GlyphCollection
from ..drawing.style import Style
from ..drawing.text.fonts import Font
from ..drawing.text.labels import Labels
from ..guides.arrows import Arrows, add_ellipses
from ..guides.base_map import add_map
from ..guides.regions import Regions
from ..lengths import Size
from ..pipeline import Content
from ..rows.coordinates import Coordinate, Offsets, on_axis
from ..stats.bins import ViewFrame

_MOST_LEVEL_TICKS = 30
_LEVEL_MARGIN = 0.4


def draw_placement(
    ax: Axes, content: Content, placement: Placement, own_figure: bool
) -> GlyphCollection:
    data = content.data
    if len(placement.glyphs) < len(data):
        data = data[placement.glyphs]
    glyphs = (BinnedCollection if isinstance(data.frame, ViewFrame) else content.layout.collection)(
        content.layout.shape,
        data,
        placement.centers,
        placement.sizing,
        content.style,
        placement.labels,
    )
    options = content.options
    glyphs.annotated = options.annotate
    properties = ["linewidth", "alpha", "zorder"] + ["linestyle"] * (
        not isinstance(options.linestyle, dict)
    )
    glyphs.set(**{name: getattr(options, name) for name in filter(options.is_given, properties)})
    if isinstance(placement.axes, Cells):
        if isinstance(content.layout, GridLayout):
            groups = data.frame.blocks
            glyphs.blocks = groups.codes[placement.glyphs] if groups else np.zeros(len(data), int)
        _draw_in_cells(ax, glyphs, placement.axes)
        return glyphs
    if own_figure and placement.axes.plane.shapes:
        ax.set_axis_off()
    elif own_figure:
        ax.spines[["top", "right"]].set_visible(False)
    if own_figure or options.fontsize:
        ax.tick_params(labelsize=placement.axes.tick_size)
        for axis in (ax.xaxis, ax.yaxis):
            axis.get_offset_text().set_fontsize(placement.axes.tick_size)
    _draw_in_frame(ax, glyphs, placement.axes, options.regions == "posterior")
    if isinstance(glyphs, BinnedCollection):
        _start_bins(ax, glyphs, placement.axes, content)
    return glyphs


def _draw_in_cells(ax: Axes, glyphs: GlyphCollection, cells: Cells) -> None:
    ax.set_axis_off()
    ax.set(aspect="auto", xlim=cells.xlim, ylim=cells.ylim)
    ax.add_collection(glyphs, autolim=False)
    for corner in cells.shaded:
        ax.add_artist(
            Rectangle(
                corner, 1, 1, color=glyphs.style.text_color, alpha=0.06, linewidth=0, zorder=0.5
            )
        )
    lifted = offset_copy(ax.transData, ax.figure.figure, y=2, units="points")
    for heading in cells.headings:
        at = heading.at
        ax.text(
            at.real,
            at.imag,
            heading.text,
            ha=heading.align,
            va="center" if heading.beside else "bottom",
            transform=ax.transData if heading.beside or heading.angle else lifted,
            rotation=heading.angle,
            rotation_mode="anchor",
            fontsize=heading.size,
            fontweight="bold" if heading.bold else "normal",
            clip_on=True,
            **glyphs.style.font.plain(heading.text),
        )
        if heading.rule:
            xs, ys = [at.real, at.real + heading.rule], [at.imag, at.imag]
            ax.add_artist(Line2D(xs, ys, color="0.6", linewidth=0.6, marker=""))


def _draw_in_frame(ax: Axes, glyphs: GlyphCollection, frame: PlaneAxes, by_posterior: bool) -> None:
    plane = frame.plane
    style = glyphs.style
    axes = (ax.xaxis, ax.yaxis)
    for axis, length, label in zip(axes, frame.size, plane.labels, strict=True):
        if label and not axis.get_label_text():
            text = style.font.wrap(label, frame.label_size, length)
            axis.set_label_text(text, fontsize=frame.label_size, **style.font.plain(text))
    if plane.shapes:
        add_map(ax, plane.shapes, glyphs.style)
    if plane.transform is not None:
        glyphs.set_transform(plane.transform)
    glyphs.projection = plane.projection
    if plane.coordinates and plane.projection is None and plane.transform is None:
        columns = zip(axes, plane.coordinates, np.transpose(glyphs.get_offsets()), strict=True)
        glyphs.set_offsets(Offsets(*(_in_units(*each, frame, style) for each in columns)))
    ax.add_collection(glyphs)
    if plane.ellipses:
        add_ellipses(ax, list(plane.ellipses))
    if plane.loadings:
        ax.add_artist(Arrows(plane.loadings, glyphs))
    if frame.dodge:
        _move_apart(ax, glyphs, frame.dodge)
    else:
        glyphs.coordinates = plane.coordinates
    if plane.classifier and plane.region_colors is not None:
        ax.add_artist(Regions(plane.classifier, plane.region_colors, glyphs, by_posterior))


def _in_units(
    axis: Any, coordinate: Coordinate, numbers: Floats, frame: PlaneAxes, style: Style
) -> Any:
    """Positions as ``scatter`` would convert them. An axis that is in use keeps its ticks."""
    unit = coordinate.unit
    assert unit is not None
    is_new = not axis.have_units()
    if is_new and unit.kind == "date":
        axis.axis_date(unit.zone)
        locator = matplotlib.dates.AutoDateLocator(tz=unit.zone)
        axis.set_major_locator(locator)
        axis.set_major_formatter(matplotlib.dates.ConciseDateFormatter(locator, tz=unit.zone))
    texts = coordinate.level_texts()
    if not texts:
        is_free = is_new and type(axis.get_major_locator()) is AutoLocator
        if is_free and unit.kind == "number" and not (np.floor(numbers) < numbers).any():
            # Years, and other whole numbers, are not ticked at fractions or from an offset.
            axis.set_major_locator(
                MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
            )
            axis.set_major_formatter(ScalarFormatter(useOffset=False))
        return on_axis(axis, coordinate.values(numbers))
    levels = np.array(unit.levels or (0, 1), dtype=object)
    if is_new and np.isfinite(axis.get_data_interval()).all() and all(map(_is_number, levels)):
        return _at_levels(levels.astype(float), numbers)
    # All levels are given first, so that the axis has them in order.
    places = on_axis(axis, np.array(texts, dtype=object))
    if is_new:
        shown = min(len(texts), _MOST_LEVEL_TICKS)
        width = 0.9 * frame.size.width / shown if axis.axis_name == "x" else LEVEL_TICK_WIDTH
        axis.set_major_formatter(_LevelTexts(axis.get_major_formatter(), style.font, frame, width))
        axis.set_tick_params(labelfontfamily=style.font.families("".join(texts)))
        if len(texts) > shown:
            axis.set_major_locator(MaxNLocator(shown, integer=True))
    axis.set_data_interval(places.min() - _LEVEL_MARGIN, places.max() + _LEVEL_MARGIN)
    return _at_levels(places, numbers)


def _at_levels(places: Floats, numbers: Floats) -> Floats:
    return np.append(places, np.nan)[np.nan_to_num(numbers, nan=-1).round().astype(np.intp)]


def _start_bins(ax: Axes, glyphs: BinnedCollection, frame: PlaneAxes, content: Content) -> None:
    """Give the bins the axes' own units, and on axes that are free, the limits of their cells."""
    axes = (ax.xaxis, ax.yaxis)
    rows = glyphs.frame.rows
    assert rows.xy is not None
    plane = frame.plane
    if any(axis.have_units() for axis in axes) and plane.coordinates and plane.projection is None:
        x, y = (
            along._replace(numbers=_in_units(axis, coordinate, along.numbers, frame, glyphs.style))
            for axis, coordinate, along in zip(axes, plane.coordinates, rows.xy, strict=True)
        )
        rows = replace(rows, xy=(x, y))
    options = content.options
    glyphs.start(rows, content.encoding, options.point_size, options.labelled)


def _is_number(level: object) -> bool:
    return isinstance(level, int | float)


class _LevelTexts(Formatter):
    """An axis' categories, wrapped to a width and kept from turning into mathematics."""

    def __init__(self, categories: Formatter, font: Font, frame: PlaneAxes, width: float) -> None:
        self._categories = categories
        self._font = font
        self._size = frame.tick_size
        self._width = width

    def __call__(self, x: float, pos: int | None = None) -> str:
        text = self._font.wrap(self._categories(x, pos), self._size, self._width, 2)
        return text.replace("$", r"\$")


def _move_apart(ax: Axes, glyphs: GlyphCollection, request: Dodge) -> None:
    """Dodging works in points, so it waits until the Axes has its limits and its final size."""
    ax.autoscale_view()
    apply_final_box(ax)
    pixels = glyphs.pixels_per_point
    boxes = request.boxes(Size(*ax.bbox.size) * (1 / pixels))
    glyphs.sizing = boxes.sizing
    true = np.asarray(glyphs.get_offsets())
    # Crowds at the edge need somewhere to go.
    for dimension in (0, 1):
        if is_autoscaled(ax, dimension):
            spare = 0.75 * boxes.sizes[:, dimension].max() * pixels
            widen_limits(ax, dimension, Padding(true[:, dimension], spare, spare))
    # The glyphs are apart for this view, so it must not change on its own.
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    if boxes.label_height:
        glyphs.labels = Labels(forced=True, backed=True)
    origin = ax.bbox.min + np.array([0, boxes.label_height / 2 * pixels])
    targets = (as_pairs(glyphs.centers()) - origin) / pixels
    places = dodge(targets, boxes.sizes, np.array(ax.bbox.size) / pixels)
    moved = np.abs(as_points(places - targets)) > 1e-6
    centers = true.copy()
    centers[moved] = ax.transData.inverted().transform(places[moved] * pixels + origin)
    glyphs.set_offsets(centers)
    legs = np.stack([true, centers, np.full_like(true, np.nan)], axis=1)[moved].reshape(-1, 2)
    leaders = Line2D(
        *legs.T, color=glyphs.style.text_color, alpha=0.65, linewidth=0.5, linestyle="-",
        marker="o", markersize=min(2.6, boxes.sizing.size / 6), markeredgewidth=0, markevery=3,
        zorder=glyphs.get_zorder() - 0.05, label="_leaders",
    )  # fmt: skip
    ax.add_artist(leaders)
