"""Sharing the room between the glyphs and the panel. Sizes are complex: width + i height."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from ..drawing.fonts import text_height
from ..errors import GlyphError
from .tiles import Flow

PANEL_GAP = 22.0
TITLE_PAD = 8.0
_PLEASING_ASPECT = 1.35
_SCALES = (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.03)


class Margins(NamedTuple):
    left: float = 0.0
    bottom: float = 0.0
    right: float = 0.0
    top: float = 0.0

    @property
    def total(self) -> complex:
        return complex(self.left + self.right, self.bottom + self.top)


class Share(NamedTuple):
    """The whole room, the glyphs' ``area`` in it, and how the panel is set."""

    whole: complex
    area: complex
    flow: Flow
    below: bool
    scale: float

    @property
    def panel(self) -> complex:
        return self.flow.size * self.scale


def share_fitted(
    areas: Sequence[complex], flows: Sequence[Flow], edge: complex, scale: float
) -> Share:
    """The most compact and well-proportioned figure around one of the ``areas``."""

    def candidate(area: complex, flow: Flow, below: bool) -> Share:
        panel, plot = flow.size * scale, area + edge
        gap = PANEL_GAP if flow.placed else 0
        if below:
            whole = complex(max(plot.real, panel.real), plot.imag + gap + panel.imag)
        else:
            whole = complex(plot.real + gap + panel.real, max(plot.imag, panel.imag))
        return Share(whole, area, flow, below, scale)

    def cost(share: Share) -> float:
        width, height = share.whole.real, share.whole.imag
        awkward = math.log(width / height / _PLEASING_ASPECT) ** 2
        untidy = 1.0 if share.flow.tidy or share.below else 1.15
        # A grid reads like text, so it should be wider than it is tall.
        awkward += 1.5 * min(0, math.log(share.area.real / share.area.imag / 1.1)) ** 2
        return width * height * (1 + 0.2 * awkward) * untidy * (1.04 if share.below else 1)

    shares = (
        candidate(area, flow, below) for area in areas for flow in flows for below in (False, True)
    )
    return min(shares, key=cost)


def share_given(
    whole: complex,
    worth: Callable[[complex], float],
    flows: Sequence[Flow],
    edge: complex,
    theme: float,
    ticks: float,
) -> Share:
    """The split of a given room that keeps both the glyphs and the key large.

    A panel that goes below must clear ``ticks`` points more.
    """
    best, most = Share(whole, whole - edge, Flow(), False, theme), 0.0
    if min(best.area.real, best.area.imag) < 10:
        raise GlyphError("There is no room to draw in. Use a larger figsize or Axes.")
    for scale in _SCALES if flows[0].placed else ():
        for flow in flows:
            panel, gap = flow.size * scale * theme, PANEL_GAP * scale
            for below in (False, True):
                area = (
                    whole - edge - (1j * (panel.imag + gap + ticks) if below else panel.real + gap)
                )
                fits = panel.real <= whole.real if below else panel.imag <= whole.imag
                if fits and area.real > 0.3 * whole.real and area.imag > 0.3 * whole.imag:
                    score = worth(area) * scale ** (0.7 if scale >= 0.7 else 1.2)
                    score *= 1 if flow.tidy or below else 0.95
                    if score > most:
                        best, most = Share(whole, area, flow, below, scale * theme), score
    return best


def own_locator(ax: Axes) -> Any:
    """The locator that an Axes had before any plot, as an inset has."""
    locator = ax.get_axes_locator()
    return locator.earlier if isinstance(locator, Inset) else locator


def place_of(ax: Axes) -> Bbox:
    """An Axes' whole place, in figure coordinates."""
    locator = own_locator(ax)
    place: Bbox = locator(ax, None) if locator else ax.get_position(original=True)
    return place


def room_of(ax: Axes) -> complex:
    """The size of an Axes' place, in points."""
    figure: Any = ax.figure
    return complex(*(place_of(ax).size * figure.bbox.size * 72 / figure.dpi))


def title_height(title: str, size: float) -> float:
    return text_height(title, size) + TITLE_PAD if title else 0.0


@dataclass(frozen=True)
class Inset:
    """An Axes locator that keeps margins, in points, inside the Axes' own place.

    The place itself is left alone, so layout engines and resized windows keep working.
    """

    ax: Axes
    margins: Margins
    holds_title: bool
    earlier: Any

    def __call__(self, ax: Axes, renderer: object) -> Bbox:
        place, room = place_of(ax), room_of(ax)
        left, bottom, right, top = self.margins
        if self.holds_title:
            top += title_height(ax.get_title(), float(ax.title.get_fontsize()))
        across = place.width / max(room.real, 1.1 * (left + right))
        up = place.height / max(room.imag, 1.1 * (bottom + top))
        return Bbox.from_extents(
            place.x0 + left * across, place.y0 + bottom * up,
            place.x1 - right * across, place.y1 - top * up,
        )  # fmt: skip

    def get_subplotspec(self) -> Any:
        """tight_layout asks a locator for this."""
        return self.ax.get_subplotspec()
