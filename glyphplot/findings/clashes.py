"""Values that are odd only for another column's value: a heavy car that uses little fuel."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ..algorithms.ruler import Ruler, usual_step
from ..arrays import Floats, Ints, Mask, Singles, correlations

# A column is set against this many others, those that go most with it, if they do at all.
_PARTNERS = 6
_LEAST_CORRELATION = 0.3
# Like rows are those nearest in the partner: this share of all, or this many, and all that tie.
_WINDOW_SHARE = 1 / 16
_FEWEST_IN_A_WINDOW = 9
_MOST_WINDOWS = 64
_FEWEST_KNOWN = 5
_MARKS = np.array([0.15, 0.25, 0.5, 0.75, 0.85])
# In a normal distribution's spreads: from the first mark to the last, plus the middle half.
_NORMAL_WIDTHS = 2.07 + 1.35
_NEIGHBOURS = 12
_GRAIN = 0.02
_TAME = 3


class Clash(NamedTuple):
    """For each of some rows: how odd a column is among like rows, in their spreads, or 0.

    ``low`` to ``high`` is those rows' middle half. They ``tie`` if all have the row's partner.
    """

    column: int
    partner: int
    surprises: Floats
    low: Floats
    high: Floats
    tie: Mask


class _Windows(NamedTuple):
    """Stretches of the sample in the order of one column, and each asked row's among them."""

    members: list[Ints]
    own: Ints
    tie: Mask


def clashes(
    rulers: Mapping[int, Ruler], usual: list[Floats], asked: list[Floats]
) -> Iterator[Clash]:
    """In the columns that have ``rulers``: the ``asked`` rows against some ``usual`` ones."""
    windows = {column: _windows(usual[column], asked[column]) for column in rulers}
    steps = {i: usual_step(rulers[i].measure(usual[i][np.isfinite(usual[i])])) for i in rulers}
    for column, partner, trend in _pairs(rulers, usual):
        ruler, values, like = rulers[column], asked[column], windows[partner]
        first, low, middle, high, last = _marks(usual[column], like)
        # Where like rows all tie, one step is as surprising as one of so many rows can be.
        sizes = np.array([len(rows) for rows in like.members])[like.own]
        width = _spread(ruler.measure(np.array([first, low, high, last])))
        spread = np.maximum(width, steps[column] / np.sqrt(2 * np.log(sizes + 2))) + _GRAIN
        surprises = np.abs(ruler.measure(values) - ruler.measure(middle)) / spread
        side = _side(values, low, high)
        # A row at the end of its window is beyond the others by the mere trend.
        _, partner_low, _, partner_high, _ = _marks(usual[partner], like)
        follows_trend = side == trend * _side(asked[partner], partner_low, partner_high)
        is_clash = (side != 0) & ~follows_trend & ~np.isnan(asked[partner])
        yield Clash(column, partner, np.where(is_clash, surprises, 0), low, high, like.tie)


def odd_among_neighbours(
    rulers: Mapping[int, Ruler], usual: list[Floats], distances: Singles, row: list[float]
) -> tuple[int, float, float] | None:
    """The column in which a row differs most from its nearest others, and their middle half."""
    nearest = distances.argsort(kind="stable")[:_NEIGHBOURS]
    window = _Windows([nearest], np.zeros(1, np.intp), np.zeros(1, bool))
    found, most = None, 0.0
    for column, ruler in rulers.items():
        first, low, middle, high, last = _marks(usual[column], window)[:, 0]
        difference = np.ptp(ruler.measure(np.array([row[column], middle])))
        width = float(_spread(ruler.measure(np.array([first, low, high, last]))))
        if not low <= row[column] <= high and difference - 2 * width > most:
            found, most = (column, low, high), difference - 2 * width
    return found


def _spread(marks: Floats) -> Floats:
    first, low, high, last = marks
    return np.asarray(np.abs(last - first + high - low) / _NORMAL_WIDTHS)


def _side(values: Floats, low: Floats, high: Floats) -> Ints:
    return (values > high).astype(np.intp) - (values < low)


def _pairs(rulers: Mapping[int, Ruler], usual: list[Floats]) -> Iterator[tuple[int, int, float]]:
    """Each column with each of its partners, and the sign of their correlation."""
    columns = list(rulers)
    measured = [ruler.measure(usual[i]) * np.sign(ruler.spread) for i, ruler in rulers.items()]
    tame = np.nan_to_num(measured).clip(-_TAME, _TAME)
    tame = tame.reshape(len(columns), len(usual[0]))
    for column, own in zip(columns, correlations(tame), strict=True):
        for place in np.argsort(-np.abs(own), kind="stable")[: _PARTNERS + 1]:
            if columns[place] != column and abs(own[place]) >= _LEAST_CORRELATION:
                yield column, columns[place], np.sign(own[place])


def _windows(usual: Floats, asked: Floats) -> _Windows:
    order = usual.argsort(kind="stable")[: np.count_nonzero(~np.isnan(usual))]
    ordered = usual[order]
    size = min(max(int(_WINDOW_SHARE * len(order)), _FEWEST_IN_A_WINDOW), len(order))
    if not size:
        return _Windows([order], np.zeros(len(asked), np.intp), np.zeros(len(asked), bool))
    ranks = (ordered.searchsorted(asked) + ordered.searchsorted(asked, "right")) // 2
    stride = len(order) // _MOST_WINDOWS + 1
    starts = ((ranks - size // 2 + stride // 2) // stride * stride).clip(0, len(order) - size)
    starts, own = np.unique(starts, return_inverse=True)
    first, last = ordered[starts], ordered[starts + size - 1]
    ends = zip(ordered.searchsorted(first), ordered.searchsorted(last, "right"), strict=True)
    tie = (first[own] == asked) & (last[own] == asked)
    return _Windows([order[start:stop] for start, stop in ends], own, tie)


def _marks(numbers: Floats, windows: _Windows) -> Floats:
    """Marks by asked rows: quantiles in the row's window, or NaN if that has few values."""
    marks = np.full((len(windows.members), len(_MARKS)), np.nan)
    for window, rows in enumerate(windows.members):
        known = np.sort(numbers[rows][~np.isnan(numbers[rows])])
        if len(known) >= _FEWEST_KNOWN:
            marks[window] = known[(_MARKS * (len(known) - 1)).round().astype(np.intp)]
    return marks[windows.own].T
