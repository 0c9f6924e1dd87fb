"""The outliers under a grid: each glyph with its name and its reason beside it, in points."""

import math
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ..arrays import Ints, Points, grid_positions
from ..drawing.sizing import CAPTION_SIZE
from ..drawing.style import Style
from ..drawing.text.fonts import LINE_HEIGHT
from ..findings.descriptions import Phrases
from ..findings.outliers import outliers_heading
from ..lengths import Size
from ..stats.frame import Frame
from .captions import wrapped
from .cell_axes import HEADING_HEIGHT, Heading, heading

# In font sizes.
_TEXT_WIDTHS = (24, 17)
_NARROWEST_TEXT = 6
_BESIDE_GLYPH = 0.7
_BETWEEN_ENTRIES = 1.6
# Under groups, which count the outliers anyway, the less odd go to keep to so many lines.
_MOST_LINES = 3


class _Texts(NamedTuple):
    names: list[str]
    reasons: list[str]
    width: float


class Entries(NamedTuple):
    """The first ``shown`` outliers, ``ncols`` across, with a ``side`` for each glyph."""

    shown: int
    ncols: int
    side: float
    size: Size
    texts: _Texts
    height: float


class OutlierStrip:
    def __init__(
        self, frame: Frame, glyphs: Ints, reasons: Mapping[int, Phrases], named: bool, style: Style
    ) -> None:
        self._frame, self._glyphs, self._style = frame, glyphs, style
        self._font_size = CAPTION_SIZE * style.text_scale
        self._heading = HEADING_HEIGHT * style.text_scale
        names = frame.names[glyphs].texts_among_groups() if named else [""] * len(glyphs)

        def texts(room: int) -> _Texts:
            short = [style.bold.wrap(name, 1, room) for name in names]
            told = [wrapped(reasons.get(glyph, ()), style.font, room) for glyph in glyphs.tolist()]
            widths = [style.bold.width(name, 1) for name in short]
            return _Texts(short, told, max(widths + [style.font.width(text, 1) for text in told]))

        self._texts = cache(texts)

    def entries(self, room: Size, side: float) -> Entries:
        """For glyphs of this side, in a width, and if it can be helped in a height."""
        most = max(int((room.width - side) / self._font_size - _BESIDE_GLYPH), _NARROWEST_TEXT)
        tries = (self._entries(room, side, self._texts(min(each, most))) for each in _TEXT_WIDTHS)
        return min(tries, key=lambda entries: entries.height / entries.shown)

    def _entries(self, room: Size, side: float, texts: _Texts) -> Entries:
        font_size = self._font_size
        needed = side + (_BESIDE_GLYPH + texts.width + _BETWEEN_ENTRIES) * font_size
        ncols = max(1, int((room.width + _BETWEEN_ENTRIES * font_size) / needed))
        text_lines = 2.6 + max(reason.count("\n") for reason in texts.reasons)
        each = max(1.1 * side, text_lines * LINE_HEIGHT * font_size)
        lines = math.ceil(len(self._glyphs) / ncols)
        if self._frame.is_summary:
            lines = max(1, int(min(lines, _MOST_LINES, (room.height - self._heading) / each)))
        count = min(len(self._glyphs), lines * ncols)
        size = Size(max(room.width / ncols, needed), each)
        return Entries(count, ncols, side, size, texts, self._heading + lines * each)

    def place(
        self, entries: Entries, corner: complex, width: float, unit: Size
    ) -> tuple[Ints, Points, list[Heading]]:
        """Glyphs, centres and texts, in data coordinates, from the top left corner."""

        def in_data(points: complex) -> complex:
            return corner + complex(points.real / unit.width, points.imag / unit.height)

        count, ncols, side, size, (names, reasons, _), _ = entries
        text = outliers_heading(count, self._frame.rows.outlier_count)
        rule = in_data(-0.8j * self._heading)
        title = heading(text, rule, Size(width, self._heading), "left", self._style)
        texts = [title._replace(rule=width / unit.width)]
        centers = grid_positions(count, ncols)
        line = LINE_HEIGHT * self._font_size
        for i, (name, reason) in enumerate(zip(names[:count], reasons, strict=False)):
            down = (centers[i].imag - 0.5) * size.height - self._heading
            middle = complex(centers[i].real * size.width + side / 2 + 1, down)
            centers[i] = in_data(middle)
            start = middle + side / 2 + _BESIDE_GLYPH * self._font_size
            reason_lines = bool(reason) + reason.count("\n")
            name_at = in_data(start + 0.5j * line * reason_lines)
            reason_at = in_data(start - 0.5j * line * bool(name))
            bold = Heading(name, name_at, self._font_size, "left", beside=True)
            texts += [bold, bold._replace(text=reason, at=reason_at, bold=False)]
        return self._glyphs[:count], centers, [each for each in texts if each.text]
