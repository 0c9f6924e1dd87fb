"""How large glyphs and their labels can be, if they are to be moved apart."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..algorithms.dodge import capacity
from ..arrays import Floats
from ..drawing.sizing import LARGER_IF_SIZED, PointSize, default_size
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
