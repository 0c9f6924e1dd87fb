"""Rows that share a web: its spokes, their names and ticks, and line density."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.image import BboxImage
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox

from ..arrays import Floats, Ints, Points, any_in_row, as_pairs
from .collection import GlyphCollection
from .curves import rounded_box
from .density import EXTENT, density_image
from .fonts import Caption, Font, theme_scale
from .inks import Inks, distinct_colors, paper_behind
from .marks import Rows
from .painter import Painter
from .radial import Radial
from .shape import Part
from .sizing import CellSize, Fit
from .spokes import Ring, SpokeNames, place_ticks

_MOST_UPRIGHT = 30
_MOST_MARKS = 300
_TEXT_SIZE = 9.0


@dataclass(frozen=True)
class Spoke:
    name: str
    extent: str
    ticks: Sequence[tuple[float, str]]


class Web(Radial):
    """A shape whose rows lie on one another."""

    shares_a_web = True

    def backdrop(self, count: int) -> list[Part]:
        raise NotImplementedError

    def foreground(self) -> list[Part]:
        raise NotImplementedError

    @property
    def as_density(self) -> bool:
        raise NotImplementedError


class WebCollection(GlyphCollection):
    """One web around each distinct offset."""

    shape: Web
    _on_web = True

    def __init__(self, spokes: Sequence[Spoke], *arguments: Any, **properties: Any) -> None:
        super().__init__(*arguments, **properties)
        self.spokes = spokes
        self._font, self._text_color, self._text_size = (
            Font(),
            mpl.rcParams["text.color"],
            _TEXT_SIZE * theme_scale(),
        )
        self._texts: list[Text] = []
        self._planned: tuple[complex, float, Ring] | None = None
        self._images: tuple[Any, Floats, dict[int, Any]] = (None, np.empty(0), {})

    def fit(self) -> Fit:
        return Fit(2 * self._plan()[0]) if isinstance(self.sizing, CellSize) else super().fit()

    def get_children(self) -> list[Artist]:
        return list(self._texts)

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        radius, ring = self._plan()
        low, high = as_pairs(np.array(ring.bounds(radius))) * self.pixels_per_point
        centres = as_pairs(self.centres())
        return Bbox([centres.min(axis=0) + low, centres.max(axis=0) + high])

    def rows_at(self, point: complex) -> Ints:
        """The rows whose outlines pass within the pick radius."""
        return np.flatnonzero(
            self.distances(point) <= self.get_pickradius() * self.pixels_per_point
        )

    def foremost(self, rows: Ints, point: complex) -> int:
        return int(rows[self.distances(point)[rows].argmin()])

    def distances(self, point: complex) -> Floats:
        """From a point to each row's outline, in pixels."""
        tips = self.shape.tips(self.rows.values) * self._radius(self.fit())
        edges, toward = np.roll(tips, -1, axis=1) - tips, (point - self.centres())[:, None] - tips
        along = np.clip((toward * edges.conj()).real / (np.abs(edges) ** 2 + 1e-12), 0, 1)
        gaps = np.fmin(np.abs(toward - along * edges), np.abs(toward))
        nearest: Floats = np.where(np.isnan(gaps), np.inf, gaps).min(axis=1)
        return nearest

    def _plan(self) -> tuple[float, Ring]:
        """The radius in points that leaves room for the names, and those names."""
        ax: Any = self.axes
        if not isinstance(self.sizing, CellSize):
            radius = super().fit().size / 2
            return radius, self._ring(complex(radius, radius) * 8, radius)[1]
        cell = complex(*np.abs(ax.bbox.size / ax.viewLim.size / self.pixels_per_point).round(3))
        if self._planned is None or self._planned[0] != cell:
            self._planned = (cell, *self._ring(cell, min(cell.real, cell.imag) / 2 - 4))
        return self._planned[1:]

    def _ring(self, cell: complex, most: float) -> tuple[float, Ring]:
        names = [spoke.name for spoke in self.spokes]
        directions, half = self.shape.directions(len(names)), np.array([cell.real, cell.imag]) / 2
        sizes = self._text_size * np.array([1, 0.88, 0.76, 0.64, 0.5])
        tries = [(size, False) for size in sizes[:3]] if len(names) <= _MOST_UPRIGHT else []
        tries += [(size, len(names) > 12) for size in sizes[1:]]
        for size, turned in tries:
            notes = [spoke.extent if turned else "" for spoke in self.spokes]
            setter = SpokeNames(directions, names, notes, size)
            place, radius = setter.turned if turned else setter.upright, most
            for _ in range(4):
                ring = place(max(radius, 1))
                excess = (np.abs(as_pairs(np.array(ring.bounds(0)))) + 2 - half).max()
                if excess <= 0:
                    break
                radius -= 1.2 * excess
            if ring.clear and radius > 0.5 * most:
                break
        radius = max(radius, 0.3 * most, 1)
        return radius, place(radius)

    def _mark_radius(self, radius: float) -> float:
        marks = min(max(1, int(np.count_nonzero(self.rows.urgency))), _MOST_MARKS)
        return float(np.clip(30 / marks**0.5, 2.5, 5.5)) * self.pixels_per_point / radius

    def _draw_rows(self, painter: Painter, shown: Ints, centres: Points) -> None:
        painter = replace(painter, width=min(painter.width, 1.4))
        self._texts = []
        hubs, webs = np.unique(centres[shown], return_inverse=True)
        inks, zeros = Inks(np.ones((1, 4)), paper_behind(self)), np.zeros(len(hubs), dtype=np.intp)
        if not len(hubs):
            return
        painter.paint(self.shape.backdrop(len(self.spokes)), hubs, inks, zeros, zeros)
        if self.shape.as_density and not self.row_id_prefix:
            for web, hub in enumerate(hubs):
                self._draw_density(painter, shown[webs == web], hub)
            shown = marked_rows(self.rows, shown)[1]
        super()._draw_rows(painter, shown, centres)
        painter.paint(self.shape.foreground(), hubs, inks, zeros, zeros)
        self._draw_text(painter, hubs, inks)

    def _draw_density(self, painter: Painter, rows: Ints, hub: complex) -> None:
        colors = self.row_colors()
        if self._images[0] is not self.rows or not np.array_equal(self._images[1], colors):
            self._images = (self.rows, colors.copy(), {})
        made = self._images[2]
        if rows[0] not in made:
            radii, directions = (
                self.shape.radii(self.rows.values[rows]),
                self.shape.directions(len(self.spokes)),
            )
            made[rows[0]] = density_image(radii, directions, *distinct_colors(colors, rows))
        reach = (1 + 1j) * EXTENT * painter.radius
        box = Bbox(as_pairs(np.array([hub - reach, hub + reach])))
        image = BboxImage(box, origin="lower", interpolation="bilinear", data=made[rows[0]])
        image.set_figure(self.figure)
        image.set(clip_box=self.get_clip_box(), clip_on=self.get_clip_on())
        image.draw(painter.renderer)

    def _draw_text(self, painter: Painter, hubs: Points, inks: Inks) -> None:
        radius, ring = self._plan()
        captions, parts = list(ring.captions), list[Part]()
        if not any(caption.angle for caption in captions):
            ticks, parts = self._ticks(radius, ring)
            captions += ticks
        zeros = np.zeros(len(hubs), dtype=np.intp)
        painter.paint(parts, hubs, inks, zeros, zeros)
        for hub in hubs:
            place = Affine2D().scale(self.pixels_per_point).translate(hub.real, hub.imag)
            for caption in captions:
                text = caption.artist(self._font, transform=place, color=self._text_color)
                text.set_figure(self.figure)
                if isinstance(self.sizing, CellSize):
                    text.set(clip_box=self.get_clip_box(), clip_on=self.get_clip_on())
                text.draw(painter.renderer)
                self._texts.append(text)

    def _ticks(self, radius: float, ring: Ring) -> tuple[list[Caption], list[Part]]:
        tips = self.shape.directions(len(self.spokes))
        marks = [
            [(tip * radius * float(self.shape.radii(np.array(v))), text) for v, text in spoke.ticks]
            for spoke, tip in zip(self.spokes, tips, strict=True)
        ]
        size = 0.8 * ring.captions[0].size
        ticks = place_ticks(tips, marks, ring, size)
        if not ticks:
            return [], []
        notches = np.array([tick.spot + np.array([-2j, 2j]) * tick.direction for tick in ticks])
        pads = np.array(
            [t.middle + rounded_box(t.box.real / 2, t.box.imag / 2, 1.5) for t in ticks]
        )
        parts = [
            Part(pads[None] / radius, fill=(*paper_behind(self)[:3], 0.78), line=None),
            Part(notches[None] / radius, line="muted", width=0.6, closed=False),
        ]
        return [Caption(tick.text, tick.middle, size) for tick in ticks], parts


def marked_rows(rows: Rows, shown: Ints) -> tuple[int, Ints]:
    """How many rows have marks, and those that are stroked over a density image to show them.

    Thousands would bury the web, so each kind of mark gets an evenly spaced sample.
    """
    kinds = [
        rows.urgency == 2,
        rows.urgency == 1,
        any_in_row(rows.outside != 0),
        any_in_row(np.isnan(rows.values)),
    ]
    found = [shown[kind[shown]] for kind in kinds]
    everything = np.unique(np.concatenate(found))
    if len(everything) <= _MOST_MARKS:
        return len(everything), everything
    each = [some[:: len(some) * len(kinds) // _MOST_MARKS + 1] for some in found]
    return len(everything), np.unique(np.concatenate(each))


def web_room(shape: Radial, spokes: Sequence[Spoke], radius: float) -> complex:
    """The width and height, in points, that a web of this radius needs with its names."""
    turned, names = len(spokes) > _MOST_UPRIGHT, [spoke.name for spoke in spokes]
    notes = [spoke.extent if turned else "" for spoke in spokes]
    setter = SpokeNames(shape.directions(len(names)), names, notes, _TEXT_SIZE * theme_scale())
    ring = setter.turned(radius) if turned else setter.upright(radius)
    return complex(*(2 * np.abs(as_pairs(np.array(ring.bounds(radius)))).max(axis=0) + 8))
