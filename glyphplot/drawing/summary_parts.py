"""What a glyph for many rows has beyond a row's: its spread, its count and its classes."""

from collections.abc import Callable, Iterator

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
# In points.
_THICKEST_BAR = 3.0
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


def with_bars(parts: list[Part], shares: Bars, point: float, on_grid: bool) -> list[Part]:
    """The glyph shrunk, over a bar for its mix of classes and one for its count.

    On a plane, where glyphs overlap, the count is a thin line with nothing behind it.
    """
    found = [part.moved(*above_bars(shares)) for part in parts]
    for line, pieces in enumerate(bar_pieces(shares)):
        for start, end, fill in pieces:
            is_quiet = fill == "muted" and not on_grid
            height = min(_BAR_HEIGHT, _THICKEST_BAR * point) / (1 + is_quiet)
            if on_grid or fill != "faintest":
                found.append(_bar(start, end, fill, height).moved(1, 1j * (line * _BAR_LINE - 1)))
    return found


def bar_pieces(shares: Bars) -> Iterator[list[tuple[Floats, Floats, str]]]:
    """For the count and then the mix: where each piece starts and ends, from 0 to 1; its fill."""
    zero = np.zeros(len(shares.count))
    length = np.nan_to_num(np.maximum(shares.count, _SHORTEST_BAR))
    pieces = [(zero, zero + (length > 0), "faintest"), (zero, length, "muted")]
    if shares.wrong is not None:
        wrong = np.maximum(length * shares.wrong, _SHORTEST_BAR) * (length * shares.wrong > 0)
        pieces.append((zero, wrong, "accent"))
    yield pieces
    if shares.mix is not None:
        ends = shares.mix.cumsum(axis=1)
        yield list(zip((ends - shares.mix).T, ends.T, shares.mix_colors, strict=True))


def _bar(start: Floats, end: Floats, fill: str, height: float) -> Part:
    left, right = (_BAR_HALF_WIDTH * (2 * each - 1) for each in (start, end))
    corners = joined(left, right, right + 1j * height, left + 1j * height)
    return Part(corners, fill=fill, line=None, where=end > start)
