"""Moving glyphs apart, and how large they and their labels can then be."""

import itertools
import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..algorithms.dodge import capacity, dodge
from ..arrays import Floats, Mask, as_pairs, as_points
from ..drawing.autoscale import Padding, apply_final_box, is_autoscaled, widen_limits
from ..drawing.collection import GlyphCollection
from ..drawing.placed import are_in_box
from ..drawing.sizing import LARGER_IF_SIZED, Labels, PointSize, default_size
from ..drawing.text.fonts import LINE_HEIGHT, Font
from ..drawing.text.labels import wrap_labels
from ..errors import GlyphError
from ..lengths import Size

# In points.
_CLEARANCE = 2.0
_SMALLEST = 2.0
_MOST_LABELLED = 120
# The shares of the Axes that boxes may cover: by default, and to be labelled unasked.
_COMFORTABLE_COVER = 0.36
_LABELLED_COVER = 0.5


class Boxes(NamedTuple):
    """The glyphs' size, and the width and height that each takes with its label, in points."""

    sizing: PointSize
    sizes: Floats
    label_height: float

    def fit_in(self, axes: Size, cover: float = 1) -> bool:
        covered = self.sizes.prod(axis=1).sum() / axes.area
        places = capacity(self.sizes.max(axis=0), np.array([*axes]))
        return places >= len(self.sizes) and bool(covered <= cover)


@dataclass(frozen=True)
class Dodge:
    """Glyphs to move apart. ``size`` and ``labelled`` are ``None`` unless the user gave them."""

    names: list[str]
    detail_lines: int
    aspect: float
    size: float | None
    labelled: bool | None
    radii: Floats | None
    font: Font
    font_size: float

    def for_glyphs(self, some: Mask) -> "Dodge":
        names = list(itertools.compress(self.names, some))
        return replace(self, names=names, radii=None if self.radii is None else self.radii[some])

    def boxes(self, axes: Size) -> Boxes:
        """The largest boxes that can be moved apart in an Axes of this size."""
        count = len(self.names)
        label_size = PointSize(1, self.font_size).resolve(axes, axes)
        label_widths = wrap_labels(self.names, self.font, label_size)[1] + _CLEARANCE

        def at(size: float, labelled: bool) -> Boxes:
            below = LINE_HEIGHT * self.font_size * (1 + self.detail_lines) if labelled else 0
            sides = size * (np.ones(count) if self.radii is None else self.radii)
            widths = np.maximum(sides * self.aspect, label_widths * labelled)
            sizes = np.column_stack([widths, sides + below])
            gap = min(_CLEARANCE, 0.1 * size)
            return Boxes(PointSize(size, self.font_size, axes), sizes + gap, below)

        growth = 1 if self.radii is None else LARGER_IF_SIZED
        size = self.size or default_size(count, axes, self.aspect) * growth
        labelled = self.labelled
        if labelled is None:
            smaller = at(self.size or 0.7 * size, True)
            labelled = count <= _MOST_LABELLED and smaller.fit_in(axes, _LABELLED_COVER)
        cover = 1 if self.size else _COMFORTABLE_COVER
        while not at(size, labelled).fit_in(axes, cover) and size > _SMALLEST:
            size = math.floor(0.97 * size * 10) / 10
        if not at(size, labelled).fit_in(axes):
            raise GlyphError(
                f"{count:,} glyphs{' with labels' * labelled} cannot be moved apart in this room. "
                f"Use a larger figsize{', label=False' * labelled} or fewer rows."
            )
        if self.size and size < self.size:
            raise GlyphError(
                f"{count:,} glyphs of size={self.size} cannot be moved apart in this room; "
                f"size={size} would fit. Or use a larger figsize."
            )
        return at(size, labelled)


def move_apart(ax: Axes, glyphs: GlyphCollection, request: Dodge) -> None:
    """Dodging works in points, so it waits until the Axes has its limits and its final size."""
    ax.autoscale_view()
    apply_final_box(ax)
    pixels = glyphs.pixels_per_point
    # Those beyond limits that the user has set stay where they are.
    inside = are_in_box(glyphs.centers(), ax.bbox)
    if not inside.any():
        return
    boxes = request.for_glyphs(inside).boxes(Size(*ax.bbox.size) * (1 / pixels))
    glyphs.sizing = boxes.sizing
    offsets = np.array(glyphs.get_offsets())
    true = offsets[inside]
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
    targets = (as_pairs(glyphs.centers()[inside]) - origin) / pixels
    places = dodge(targets, boxes.sizes, np.array(ax.bbox.size) / pixels)
    moved = np.abs(as_points(places - targets)) > 1e-6
    centers = true.copy()
    centers[moved] = ax.transData.inverted().transform(places[moved] * pixels + origin)
    offsets[inside] = centers
    glyphs.set_offsets(offsets)
    legs = np.stack([true, centers, np.full_like(true, np.nan)], axis=1)[moved].reshape(-1, 2)
    leaders = Line2D(
        *legs.T, color=glyphs.style.text_color, alpha=0.65, linewidth=0.5, linestyle="-",
        marker="o", markersize=min(2.6, boxes.sizing.size / 6), markeredgewidth=0, markevery=3,
        zorder=glyphs.get_zorder() - 0.05, label="_leaders",
    )  # fmt: skip
    ax.add_artist(leaders)
