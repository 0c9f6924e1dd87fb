"""Moving placed glyphs apart, labels and all, with lines back to their true points."""

import math
from typing import NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..algorithms.dodge import capacity, dodge
from ..arrays import Floats, as_pairs, as_points
from ..drawing.autoscale import Needs, is_free, make_room
from ..drawing.collection import GlyphCollection
from ..drawing.fonts import LINE_HEIGHT, Font
from ..drawing.labels import Labels, fitted
from ..drawing.sizing import PointSize, default_size
from ..errors import GlyphError
from .scene import Scene

_CLEARANCE = 2.0
_MOST_LABELLED = 120
_SMALLEST = 2.0
_COMFORTABLE_COVER = 0.36


class Dodger(NamedTuple):
    """The size at which the glyphs fit, and each one's box in points: n x 2."""

    sizing: PointSize
    boxes: Floats
    label_height: float

    @classmethod
    def plan(cls, scene: Scene, area: complex, font: float) -> "Dodger":
        count, room, asked = (
            len(scene.chosen),
            np.array([area.real, area.imag]),
            scene.options.get("size"),
        )
        texts = scene.encoding.names[np.sort(scene.chosen)].texts()
        widths = fitted(texts, Font(), PointSize(1, font).fit(area))[1]
        aspect = scene.aspect

        def at(size: float, labelled: bool) -> "Dodger":
            below, gap = LINE_HEIGHT * font * labelled, min(_CLEARANCE, 0.1 * size)
            boxes = np.column_stack(
                [
                    np.maximum(size * aspect, (widths + _CLEARANCE) * labelled),
                    np.full(count, size + below),
                ]
            )
            return cls(PointSize(size, font, area), boxes + gap, below)

        def fits(found: "Dodger", share: float = 1) -> bool:
            covered = found.boxes.prod(axis=1).sum() / room.prod()
            return capacity(found.boxes.max(axis=0), room) >= count and covered <= share

        size = asked or default_size(count, area, aspect)
        labelled = scene.labelled
        if labelled is None:
            labelled = count <= _MOST_LABELLED and fits(at(asked or 0.7 * size, True), 0.5)
        while not fits(at(size, labelled), 1 if asked else _COMFORTABLE_COVER) and size > _SMALLEST:
            size = math.floor(size * 9.7) / 10
        if not fits(at(size, labelled)):
            raise GlyphError(
                f"{count:,} glyphs{' with labels' * labelled} cannot be moved apart in this room. "
                f"Use a larger figsize{', label=False' * labelled} or fewer rows."
            )
        if asked and size < asked:
            raise GlyphError(
                f"{count:,} glyphs of size={asked} cannot be moved apart in this room; "
                f"size={size} would fit. Or use a larger figsize."
            )
        return at(size, labelled)

    def apply(self, ax: Axes, artist: GlyphCollection) -> None:
        artist.sizing, pixels = self.sizing, artist.pixels_per_point
        # Crowds at the edge need somewhere to go.
        for dimension, column in enumerate(np.transpose(artist.get_offsets())):
            if is_free(ax, dimension):
                spare = 0.75 * self.boxes[:, dimension].max() * pixels
                make_room(ax, dimension, Needs(column, spare, spare))
        # The glyphs are apart for this view, so it must not change on its own.
        ax.set_xlim(ax.get_xlim())
        ax.set_ylim(ax.get_ylim())
        if artist.labels and self.label_height:
            artist.labels = Labels(artist.labels.names, forced=True, roaming=False)
            artist.labels.backed = True
        true, shift = (
            np.asarray(artist.get_offsets()),
            ax.bbox.min + np.array([0, self.label_height / 2 * pixels]),
        )
        homes = (as_pairs(artist.centres()) - shift) / pixels
        places = dodge(homes, self.boxes, np.array(ax.bbox.size) / pixels)
        moved = np.abs(as_points(places - homes)) > 1e-6
        centres = np.where(
            moved[:, None], ax.transData.inverted().transform(places * pixels + shift), true
        )
        artist.set_offsets(centres)
        legs = np.stack([true, centres, np.full_like(true, np.nan)], axis=1)[moved].reshape(-1, 2)
        leaders = Line2D(
            *legs.T, color=mpl.rcParams["text.color"], alpha=0.65, linewidth=0.5, linestyle="-",
            marker="o", markersize=min(2.6, self.sizing.size / 6), markeredgewidth=0, markevery=3,
            zorder=0.9, label="_leaders",
        )  # fmt: skip
        ax.add_artist(leaders)
