"""What is odd about a row: one value, or one for its value in another column."""

from typing import NamedTuple

import numpy as np

from ..algorithms.kmeans import squares
from ..algorithms.ruler import Ruler
from ..arrays import Floats, Ints, Mask, Singles, level_counts
from ..options import QUARTILES
from ..tables.formatting import percent_text
from ..tables.table import Table
from .clashes import clashes, odd_among_neighbours
from .picks import Reason
from .space import Marks, Sample, Space

NOTHING_UNUSUAL = "no single value is unusual"
_MOST_USUAL_ROWS = 5_000
# In spreads. A pair is the reason only if neither value is wild, and one is odd among like rows.
_WILD = 3
_ODD_AMONG_LIKE = 2.5
# A column is suspect if it fits the row's others at least this badly, as a share of the worst.
_SUSPECT = 0.7
# In spreads: a value that is too weak a reason if there is another, and one that is none.
_WEAK = 2
_UNREMARKABLE = 1.2
_RARE_LEVEL = 0.1


class _Suspect(NamedTuple):
    """A column. If it is odd only ``among`` some rows, their middle half is ``low`` to ``high``."""

    column: int
    among: str = ""
    low: float = np.nan
    high: float = np.nan


def reasons_for(table: Table, space: Space, sample: Sample, rows: Ints) -> list[Reason]:
    """Such as "hp 335, usually 96 to 180". What is usual is the middle half."""
    measures = space.measures
    stride = len(sample.rows) // _MOST_USUAL_ROWS + 1
    some = Sample(sample.rows[::stride], sample.points[::stride])
    values, usual = measures.read(table, rows), measures.read(table, some.rows)
    alone = np.array([_surprises(space, i, values[i], usual[i]) for i in range(len(values))])
    best = alone.max(axis=0)
    reasons = [_Suspect(column) for column in alone.argmax(axis=0).tolist()]

    points = space.cloud.filled(space.points(table, rows))
    is_suspect = _suspects(space, points)
    rulers = {i: ruler for i, ruler in enumerate(space.rulers) if isinstance(ruler, Ruler)}
    for column, partner, surprises, low, high, tie in clashes(rulers, usual, values):
        is_better = surprises > np.maximum(best, _ODD_AMONG_LIKE)
        is_better &= is_suspect[:, column] & (alone[[column, partner]] < _WILD).all(axis=0)
        best[is_better] = surprises[is_better]
        for row in np.flatnonzero(is_better):
            (value,) = measures.texts(partner, values[partner][row])
            among = f" for {measures.scales[partner].label} {'' if tie[row] else 'near '}{value}"
            reasons[row] = _Suspect(column, among, low[row], high[row])

    # A row can also lie between groups, or off a curve, with no pair of columns to show it.
    others = space.cloud.filled(some.points)
    for row in np.flatnonzero(best < _WEAK):
        distances = np.where(some.rows == rows[row], np.inf, squares(others - points[row]))
        if odd := odd_among_neighbours(rulers, usual, distances, [each[row] for each in values]):
            reasons[row], best[row] = _Suspect(odd[0], " in similar rows", *odd[1:]), _WEAK

    named_alone = {reason.column for reason in reasons if not reason.among}
    wholes = {column: _whole_column(table, space, column) for column in named_alone}
    return [
        Reason(
            _text(space, reason, values[reason.column][row], wholes),
            measures.scales[reason.column].column,
        )
        if best[row] > _UNREMARKABLE
        else Reason(NOTHING_UNUSUAL)
        for row, reason in enumerate(reasons)
    ]


def _surprises(space: Space, column: int, numbers: Floats, usual: Floats) -> Floats:
    """In spreads, or 0 for a gap and for what is usual. A level counts as a value as rare would."""
    ruler = space.rulers[column]
    if isinstance(ruler, Marks):
        shares = _level_shares(usual, len(space.measures.scales[column].unit.levels))
        own = np.append(shares, 1)[np.nan_to_num(numbers, nan=-1).astype(np.intp)]
        return np.where(own < _RARE_LEVEL, np.sqrt(-2 * np.log(own.clip(1 / len(usual), 1))), 0)
    low, high = space.measures.quantiles(column, usual, QUARTILES)
    return np.where((numbers < low) | (numbers > high), np.abs(ruler.measure(numbers)), 0)


def _suspects(space: Space, points: Singles) -> Mask:
    """Rows by columns: those that fit the row's others worst. Only they are blamed in a pair."""
    surprises = np.abs(space.cloud.surprises(points))
    surprises = surprises[:, [run.start for run in space.runs]]
    return np.asarray(surprises >= _SUSPECT * surprises.max(axis=1, keepdims=True))


def _level_shares(codes: Floats, count: int) -> Floats:
    return level_counts(codes, count) / len(codes)


def _whole_column(table: Table, space: Space, column: int) -> Floats:
    """The quartiles of all rows, or the share of each level."""
    numbers = space.measures.column(table, column)
    if isinstance(space.rulers[column], Marks):
        return _level_shares(numbers, len(space.measures.scales[column].unit.levels))
    return space.measures.quantiles(column, numbers, QUARTILES)


def _text(space: Space, reason: _Suspect, value: float, wholes: dict[int, Floats]) -> str:
    column, among, low, high = reason
    scale = space.measures.scales[column]
    if isinstance(space.rulers[column], Marks):
        share = percent_text(wholes[column][int(value)])
        return f"{scale.label} {scale.unit.text(value)}, in only {share} of rows"
    own, first, last = space.measures.texts(
        column, value, *((low, high) if among else wholes[column])
    )
    usual = first if last == first else f"{first} to {last}"
    return f"{scale.label} {own}, usually {usual}{among}"
