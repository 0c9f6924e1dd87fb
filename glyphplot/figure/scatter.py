"""Glyphs at free positions, on ordinary axes."""

import math
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import matplotlib.dates
import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties

from ..drawing.autoscale import settle
from ..drawing.collection import GlyphCollection
from ..drawing.fonts import Font, theme_scale
from ..drawing.labels import Labels
from ..drawing.sizing import FREE_LABEL_SIZE, PointSize, default_size
from ..encoding.coordinates import Coordinate
from ..encoding.source import Source
from ..tables.formatting import text_of
from .dodging import Dodger
from .regions import Regions
from .room import Margins
from .scene import Block, Scene

_MOST_LEVEL_TICKS = 30
_LEVEL_ROOM = 90.0


class ScatterStage:
    framed = True

    def __init__(self, scene: Scene) -> None:
        assert scene.plane is not None
        self.scene, self.plane, self.font = scene, scene.plane, FREE_LABEL_SIZE * theme_scale()
        self.tick_size, self.label_size = (
            FontProperties(size=mpl.rcParams[name]).get_size_in_points()
            for name in ("ytick.labelsize", "axes.labelsize")
        )
        if scene.options.get("ax") is None:
            self.tick_size, self.label_size = 0.85 * self.tick_size, 0.95 * self.label_size

    def areas(self) -> list[complex]:
        width = min(300 + 22 * math.sqrt(len(self.scene.chosen)), 620)
        return [complex(width, 0.76 * width) * (1.25 if self.scene.options.get("dodge") else 1)]

    def worth(self, area: complex) -> float:
        return math.sqrt(min(area.real, 1.6 * area.imag) * min(area.imag, 1.2 * area.real))

    def check(self, area: complex) -> None:
        if self.scene.options.get("dodge"):
            Dodger.plan(self.scene, area, self.font)

    def margins(self) -> Margins:
        """The room for the ticks and the names of the axes."""
        ys, unit = (
            self.plane.points[self.scene.chosen, 1],
            self.plane.xy[1].unit if self.plane.xy else None,
        )
        span = np.ptp(ys / 2) * 2 or 1
        decimals = max(0, 1 - math.floor(math.log10(min(span / 2, 1e300))))
        texts = [f"-{min(np.abs(ys).max(), 999_999):.{min(decimals, 5)}f}"]
        if unit and unit.kind in ("levels", "date", "flag"):
            texts = [text_of(level) for level in unit.levels] or ["2000-00"]
        widest = min(max(Font().width(text, self.tick_size) for text in texts), _LEVEL_ROOM)
        named = 1.3 * self.label_size + 12
        return Margins(widest + named + 2, 2.2 * self.tick_size + named - 6, 8, self.tick_size)

    def fill(self, ax: Axes, area: complex, blocks: Sequence[Block]) -> GlyphCollection:
        scene, plane, rows = self.scene, self.plane, np.sort(blocks[0].rows)
        size = scene.options.get("size") or default_size(len(rows), area, scene.shape.aspect)
        artist = scene.encoding.collection(
            rows, scene.shape, plane.points[rows], PointSize(size, self.font)
        )
        if scene.labelled is not False:
            artist.labels = Labels(scene.encoding.names[rows], bool(scene.labelled), roaming=True)
        self._describe_axes(ax, area)
        ax.add_collection(artist)
        for axis, coordinate in zip("xy", plane.xy, strict=False):
            if coordinate.unit and coordinate.unit.levels:
                getattr(ax, f"set_{axis}lim")(-0.6, len(coordinate.unit.levels) - 0.4, auto=None)
        if scene.options.get("dodge"):
            ax.autoscale_view()
            settle(ax)
            Dodger.plan(scene, complex(*ax.bbox.size) / artist.pixels_per_point, self.font).apply(
                ax, artist
            )
        elif isinstance(artist.feed, Source):
            artist.feed.xy = plane.xy
        if plane.judge:
            ax.add_artist(Regions(plane.judge, scene.encoding.coloring.swatches))
        return artist

    def _describe_axes(self, ax: Axes, area: complex) -> None:
        font = Font()
        if self.scene.options.get("ax") is None:
            ax.spines[["top", "right"]].set_visible(False)
            ax.tick_params(labelsize=self.tick_size)
        sides = ((ax.xaxis, area.real), (ax.yaxis, area.imag))
        for (axis, length), label in zip(sides, self.plane.labels, strict=True):
            text = font.fit(label, self.label_size, length)
            axis.set_label_text(text, fontsize=self.label_size, **font.plain(text))
        for (axis, length), coordinate in zip(sides, self.plane.xy, strict=False):
            self._ticks(axis, coordinate, length if axis is ax.xaxis else None)

    def _ticks(self, axis: Any, coordinate: Coordinate, width: float | None) -> None:
        unit, font = coordinate.unit, Font()
        assert unit is not None
        if unit.kind == "date":
            axis.axis_date(unit.zone)
            locator = mpl.dates.AutoDateLocator(tz=unit.zone)
            axis.set_major_locator(locator)
            axis.set_major_formatter(mpl.dates.ConciseDateFormatter(locator, tz=unit.zone))
        elif unit.kind in ("levels", "flag"):
            count = len(unit.levels) or 2
            places = range(0, count, math.ceil(count / _MOST_LEVEL_TICKS))
            room = 0.9 * width / len(places) if width else _LEVEL_ROOM
            texts = [font.fit(unit.text(place), self.tick_size, room, 2) for place in places]
            axis.set_ticks(places, texts, **font.plain("".join(texts)))
