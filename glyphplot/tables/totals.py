"""A row or a column of totals, which would dwarf its parts if it were drawn beside them."""

import re
from collections.abc import Hashable, Sequence

import numpy as np

from ..arrays import sample_of
from .formatting import text_of
from .identifiers import is_identifier
from .table import Table

_TOTAL = re.compile(r"\s*((grand|overall) )?(totals?|sum|all)\b:?\s*", re.I)
_TOTAL_WORD = re.compile(r"(?<![a-z])(totals?|sum|all)(?![a-z])", re.I)
_SAMPLE_ROWS = 500
# Published totals are of unrounded figures.
_TOLERANCE = 0.005


def total_row_name(table: Table) -> str | None:
    """The name of the last row, if it is called a total and sums each column of amounts."""
    frame = table.frame
    if len(frame) < 3:
        return None
    label = frame.index[-1]
    first_cells = [column.iloc[-1] for _, column in frame.iloc[-1:, :3].items()]
    cells = [*(label if isinstance(label, tuple) else [label]), *first_cells]
    names = [cell for cell in cells if isinstance(cell, str) and _TOTAL.fullmatch(cell)]
    if not names:
        return None
    numbers = frame.select_dtypes("number", exclude="timedelta")
    is_repeated = numbers.columns.duplicated(keep=False)
    are_amounts = [
        twice or not is_identifier(table, name)
        for name, twice in zip(numbers, is_repeated, strict=True)
    ]
    numbers = numbers.loc[:, are_amounts]
    last = numbers.iloc[-1].to_numpy(dtype=float, na_value=np.nan)
    sums = numbers.iloc[:-1].sum().to_numpy(dtype=float, na_value=np.nan)
    is_sum = np.isclose(last, sums, rtol=_TOLERANCE, atol=0)
    return names[0] if (is_sum | np.isnan(last)).all() and last[is_sum].any() else None


def is_total_column(table: Table, name: Hashable, columns: Sequence[Hashable]) -> bool:
    """Whether it is called a total, and is the sum of the columns just before it or just after."""
    if not _TOTAL_WORD.search(text_of(name)):
        return False
    amounts = [each for each in columns if table.column(each).unit.is_amount]
    if name not in amounts:
        return False
    values = np.array([sample_of(table.column(each).numbers, _SAMPLE_ROWS) for each in amounts])
    place = amounts.index(name)
    known = np.isfinite(values[place])
    for parts in (values[:place][::-1], values[place + 1 :]):
        with np.errstate(over="ignore", invalid="ignore"):
            sums = np.nancumsum(parts[:, known], axis=0)[1:]
        if np.isclose(sums, values[place, known], rtol=_TOLERANCE, atol=0).all(axis=1).any():
            return bool(values[place, known].any())
    return False


def without_total_row(table: Table) -> Table:
    return table if total_row_name(table) is None else table.without_last_row()
