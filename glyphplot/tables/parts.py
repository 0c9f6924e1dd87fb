"""Columns that are parts of a whole: they sum to 1, or to 100, in every row."""

from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from ..arrays import Floats, Ints, sample_of
from .table import Table

_SAMPLE_ROWS = 500
_ROWS_TRIED_FIRST = 4
# Shares are often rounded to whole percents.
_TOLERANCE = 0.021
_FEWEST_PARTS = 3
_MOST_SOLVED = 100


def parts_of_a_whole(table: Table, columns: Sequence[Hashable]) -> list[Hashable]:
    """Of several such sets among these numeric columns, the one whose sum varies least."""
    if len(columns) < _FEWEST_PARTS:
        return []
    values = np.column_stack([sample_of(table.column(c).numbers, _SAMPLE_ROWS) for c in columns])
    found = []
    for whole in (1, 100):
        is_impossible = (values < 0) | (values > whole * (1 + _TOLERANCE))
        possible = np.flatnonzero(~is_impossible.any(axis=0) & ~np.isnan(values).all(axis=0))
        shares = values[:, possible] / whole
        shares = shares[~np.isnan(shares).any(axis=1)]
        if len(shares) < 2 or len(possible) < _FEWEST_PARTS:
            continue
        for parts in _candidates(shares):
            totals = shares[:, parts].sum(axis=1)
            if len(parts) >= _FEWEST_PARTS and np.allclose(totals, 1, _TOLERANCE):
                found.append(
                    (round(float(np.ptp(totals)), 6), -len(parts), possible[parts].tolist())
                )
    return [columns[i] for i in min(found)[2]] if found else []


def _candidates(shares: Floats) -> Iterator[Ints]:
    """Runs of neighbours that fit the first rows; and any columns, if there are rows to tell."""
    sums = np.pad(shares[:_ROWS_TRIED_FIRST].cumsum(axis=1), [(0, 0), (1, 0)])
    runs = np.argwhere(np.abs(sums[0] - sums[0, :, None] - 1) < _TOLERANCE)
    fits = np.isclose(sums[:, runs[:, 1]] - sums[:, runs[:, 0]], 1, _TOLERANCE).all(axis=0)
    yield from (np.arange(start, end) for start, end in runs[fits])
    # A constant column would stand for the whole by itself.
    varying = np.flatnonzero(np.ptp(shares, axis=0) > 0)
    if _FEWEST_PARTS <= len(varying) <= min(len(shares), _MOST_SOLVED):
        weights = np.linalg.lstsq(shares[:, varying], np.ones(len(shares)))[0]
        yield varying[weights > 0.5]
