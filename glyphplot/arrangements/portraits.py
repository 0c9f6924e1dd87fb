"""A few groups, each drawn large with its columns' names and its values around it.

Lengths are in points, before the text's scale.
"""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ..arrays import Ints, as_pairs, grid_positions
from ..drawing.shape import bind, in_context
from ..drawing.sizing import PlannedSize
from ..drawing.style import SMALLEST_TEXT, Style
from ..drawing.text.spoke_names import Ring
from ..guides.boxes import Box, merged, stacked, text_box
from ..guides.spoke_key import portrait_key
from ..lengths import Size
from ..options import Options
from .base import Arrangement, Fit, Glyphs, Placement
from .captions import CAPTION_WIDTHS, wrapped
from .cell_axes import CellAxes
from .nameplate import nameplates
from .values_around import Names, ValuesAround

MOST_PORTRAITS = 8
# On the page: smaller glyphs are better off in a grid, with a key.
_LARGE = 58.0
# In font sizes: smaller ones are better off without their descriptions.
_LARGE_WITH_WORDS = 8.0
_RADII = (18, 20, 22, 24, 27, 30, 34, 39, 44, 50, 56, 62, 70, 78, 88, 100, 114, 130)
_NATURAL_RADIUS = 56
_TITLE_SIZE = 9.0
_TITLE_WIDTH = 150.0
_UNDER_TITLE = 3.0
# Between two groups: at least, and where the figure is made to suit them.
_GAP = Size(5, 5)
_NATURAL_GAP = Size(10, 10)
# The shape that they take if they may: alone, and over outliers.
_NATURAL_ASPECTS = (1.7, 3.2)
# The height that suits a page, and the most that leaves room on it for a key.
_PRINTED_HEIGHT = 480.0
_TALLEST = 600.0
_WIDEST = 1080.0


class _Card(NamedTuple):
    """The room for one group. ``hub`` is the glyph's centre, from the top left corner."""

    radius: float
    names: Names
    ring: Ring
    size: Size
    hub: complex


class Portraits(Arrangement):
    prefers_key_below = True

    def __init__(self, glyphs: Glyphs, options: Options, style: Style, order: Ints | None) -> None:
        """``order`` has the glyphs, if not all."""
        super().__init__(glyphs, options, style)
        data = glyphs.data
        self._order = data.frame.order if order is None else order
        self.entries = glyphs.words.others
        self.shape = in_context(bind(glyphs.shape, data, on_grid=True), bars_apart=True)
        self._values = ValuesAround(glyphs, self._order, self.shape, options, style)
        self.key = portrait_key(self._values.has_marks)
        self._least_size = max(
            _LARGE, _LARGE_WITH_WORDS * style.fontsize * bool(glyphs.words.glyphs)
        )
        self._titles = self._make_titles(glyphs)
        self._cards = list(self._make_cards())
        count = len(self._order)
        self._likely_ncols = [options.ncols] if options.ncols else range(1, count + 1)

    def leaner_forms(self, glyphs: Glyphs) -> list[Glyphs]:
        """The descriptions go before the names, since the marked values say much the same."""
        forms = [narrow := glyphs._replace(caption_width=CAPTION_WIDTHS[-1])]
        if glyphs.words.glyphs and not self._options.describe:
            forms.append(narrow._replace(words=glyphs.words._replace(glyphs={})))
        return [*forms, glyphs._replace(has_room_for_names=False)]

    def natural(self) -> Fit:
        radius = _NATURAL_RADIUS if len(self._order) > 2 else _RADII[-5]
        card = min(
            (c for c in self._cards if c.radius == radius),
            key=lambda c: c.size.area * c.names.cost**2,
        )
        aspect = _NATURAL_ASPECTS[len(self._order) < len(self._data)]

        def misfit(ncols: int) -> float:
            size = self._size(card, ncols)
            return (
                math.log(size.area) + abs(math.log(size.aspect / aspect)) + (size.width > _WIDEST)
            )

        ncols = min(self._likely_ncols, key=misfit)
        return self._fit(self._roomy_size(card, ncols) * self._style.text_scale, card, ncols)

    def at_width(self, width: float, growth: float) -> Fit:
        scale = self._style.text_scale
        cards = [card for card in self._cards if card.radius <= growth * _NATURAL_RADIUS]
        card, ncols = self._best(cards, Size(width, growth * _PRINTED_HEIGHT) * (1 / scale))
        scale = min(scale, width / self._size(card, ncols).width)
        fit = self._fit(Size(width, self._roomy_size(card, ncols).height * scale), card, ncols)
        return fit._replace(is_cramped=fit.is_cramped or fit.size.height > _TALLEST)

    def within(self, size: Size) -> Fit:
        return self._fit(size, *self._best(self._cards, size * (1 / self._style.text_scale)))

    def _best(self, cards: list[_Card], room: Size) -> tuple[_Card, int]:
        """The largest glyphs that fit, in the least room; else those that shrink least."""

        def worth(choice: tuple[_Card, int]) -> tuple[float, ...]:
            fitting = min(self._size(*choice).scale_into(room) + 1e-9, 1)
            card = choice[0]
            return fitting, card.radius / card.names.cost, -self._size(*choice).area

        return max(((card, ncols) for card in cards for ncols in self._likely_ncols), key=worth)

    def _size(self, card: _Card, ncols: int) -> Size:
        return Size(ncols * card.size.width, math.ceil(len(self._order) / ncols) * card.size.height)

    def _roomy_size(self, card: _Card, ncols: int) -> Size:
        return self._size(card._replace(size=card.size + _NATURAL_GAP), ncols)

    def _fit(self, size: Size, card: _Card, ncols: int) -> Fit:
        scale = min(self._style.text_scale, self._size(card, ncols).scale_into(size) + 1e-9)
        place = partial(self._place, size, card, ncols, scale)
        glyph_size = 2 * card.radius * scale
        return Fit(
            size, glyph_size, place, scale < self._style.text_scale, glyph_size < self._least_size
        )

    def _place(self, size: Size, card: _Card, ncols: int, scale: float, page: int) -> Placement:
        lines = math.ceil(len(self._order) / ncols)
        unit = Size(size.width / ncols, size.height / lines)
        cell = unit * (1 / scale)
        spare = cell - card.size
        hub = card.hub + complex(spare.width, -spare.height) / 2
        centers = grid_positions(len(self._order), ncols)
        placed = []
        for glyph, center, title in zip(self._order.tolist(), centers, self._titles, strict=True):
            at = complex(center.real * cell.width, center.imag * cell.height)
            top = at - 1j * (card.hub.imag + _GAP.height / 2)
            around = self._values.box(glyph, card.radius, card.names, card.ring)
            placed += [(top - title.size.width / 2, title), (at, around)]
        left, top = -hub.real / cell.width, -hub.imag / cell.height
        sizing = PlannedSize(2 * card.radius * scale, unit, scale)
        axes = CellAxes((left, left + ncols), (top - lines, top), box=merged(size, placed))
        order = self._order.argsort()
        return Placement(
            self._order[order], as_pairs(centers[order]), sizing, None, axes, SMALLEST_TEXT * scale
        )

    def _make_titles(self, glyphs: Glyphs) -> list[Box]:
        style = self._style
        plates = nameplates(self._data, style, _TITLE_SIZE, _TITLE_WIDTH, "center")
        titles = []
        for glyph in self._order.tolist():
            words = wrapped(glyphs.words.glyphs.get(glyph, ()), style.font, glyphs.caption_width)
            pieces = [plates[glyph], text_box(words, SMALLEST_TEXT, style, "center")]
            # The names of the top spokes must not read as more of the description.
            pieces += [Box(Size(0, 2))] if words else []
            titles.append(stacked(pieces, 3 if words else 0, centered=True))
        return titles

    def _make_cards(self) -> Iterator[_Card]:
        half = max(title.size.width for title in self._titles) / 2
        above = max(title.size.height for title in self._titles) + _UNDER_TITLE
        for names in self._values.ways():
            for radius in _RADII:
                ring = names.around.clear(radius)
                (left, bottom), (right, top) = ring.bounds(radius)
                left, right, top = min(left, -half), max(right, half), top + above
                hub = complex(_GAP.width / 2 - left, -_GAP.height / 2 - top)
                yield _Card(radius, names, ring, Size(right - left, top - bottom) + _GAP, hub)
