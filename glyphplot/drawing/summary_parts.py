"""What a glyph for many rows has beyond a row's: its spread, its count and its classes."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ..arrays import Floats, any_in_row
from ..encoding.glyph_data import Bars
from .curves import joined
from .shape import Part

# In radii. Each bar under a glyph takes a line of this height.
_BAR_LINE = 0.13
_BAR_HEIGHT = 0.085
_BAR_HALF_WIDTH = 0.72
_SHORTEST_BAR = 0.02
# A glyph with small ones beside it: its scale and centre, and theirs.
_MAIN = (0.76, 0.24j)
_SMALL = (0.34, 0.66 - 0.66j)


def with_small_glyphs(
    parts: list[Part],
    draw: Callable[[Floats], list[Part]],
    left: Floats | None,
    right: Floats | None,
) -> list[Part]:
    """The glyph shrunk, with a small one for other values in each lower corner."""
    scale, corner = _SMALL
    found = [part.moved(*_MAIN) for part in parts]
    for values, center in ((left, -corner.conjugate()), (right, corner)):
        if values is not None:
            shown = any_in_row(~np.isnan(values))
            small = [part.moved(scale, center, line_scale=0.55) for part in draw(values)]
            found += small if shown.all() else [part.only(shown) for part in small]
    return found


def above_bars(shares: Bars) -> tuple[float, complex]:
    """The scale and the centre of a glyph that makes room for its bars."""
    taken = _BAR_LINE * (1 if shares.mix is None else 2)
    return 1 - taken / 2, 0.5j * taken


def with_bars(parts: list[Part], shares: Bars) -> list[Part]:
    """The glyph shrunk, over a bar for its mix of classes and one for its count."""
    bars = [_count_bar(shares)]
    if shares.mix is not None:
        bars.append(_mix_bar(shares.mix, shares.mix_colors))
    found = [part.moved(*above_bars(shares)) for part in parts]
    for line, bar in enumerate(bars):
        found += [part.moved(1, 1j * (line * _BAR_LINE - 1)) for part in bar]
    return found


def _bar(start: Floats, end: Floats, fill: str) -> Part:
    """From one share of the bars' width to another."""
    left, right = (_BAR_HALF_WIDTH * (2 * np.atleast_1d(each) - 1) for each in (start, end))
    top = 1j * _BAR_HEIGHT
    where = np.broadcast_to(end > start, left.shape)
    return Part(joined(left, right, right + top, left + top), fill=fill, line=None, where=where)


def _mix_bar(mix: Floats, colors: Sequence[str]) -> Iterator[Part]:
    for color, share, end in zip(colors, mix.T, mix.cumsum(axis=1).T, strict=True):
        yield _bar(end - share, end, color)


def _count_bar(shares: Bars) -> Iterator[Part]:
    zero = np.zeros(len(shares.count))
    length = np.maximum(shares.count, _SHORTEST_BAR)
    yield _bar(zero, zero + ~np.isnan(length), "faintest")
    yield _bar(zero, np.nan_to_num(length), "muted")
    if shares.wrong is not None:
        wrong = np.where(shares.wrong, np.maximum(length * shares.wrong, _SHORTEST_BAR), 0)
        yield _bar(zero, np.nan_to_num(wrong), "accent")
