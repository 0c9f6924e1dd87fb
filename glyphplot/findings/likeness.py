"""``Like``: the rows that are most like one."""

from collections.abc import Hashable
from dataclasses import KW_ONLY, dataclass

import numpy as np
import pandas as pd

from ..arguments import TableLike
from ..arrays import Floats, Ints, Singles
from ..errors import GlyphError, check_count, counted, quoted
from ..scales.features import Features
from ..tables.labels import RowNames, find_rows, row_names
from ..tables.table import Table
from ..tables.totals import without_total_row
from .measures import Measures, check_columns, measures_for
from .picks import MOST_PICKED, Picked, Picker, Reason, at_rows, highest
from .space import fit_space

THE_SAME = "the same in every column"
# In squared spreads: how much two random rows differ in a column, and so what a gap counts as.
_UNKNOWN = 2


@dataclass(frozen=True)
class Like(Picker):
    """One row, and then the ``n`` that are most like it. Serves as ``rows`` or ``highlight``.

    Parameters
    ----------
    row : label
        Its entry in the index, or its name.
    n : int
        How many others.
    columns : list, optional
        Those to compare rows by. By default the drawn ones, or those that stars would draw.
    """

    row: Hashable
    n: int = 8
    _: KW_ONLY
    columns: Features = None

    def __post_init__(self) -> None:
        if self.row is None or not pd.api.types.is_hashable(self.row):
            raise GlyphError(f"Like takes one row's label, not {quoted(self.row)}.")
        check_count("n", self.n, most=MOST_PICKED - 1)
        check_columns(self.columns)

    def score(self, data: TableLike) -> pd.DataFrame:
        """Each row's ``distance`` from this one, and for the ``n`` nearest a ``reason``.

        The distance is the root mean square of the differences, in each column's spreads. The
        reason is the largest of them.
        """
        table = without_total_row(Table(data))
        measures = measures_for(table, self.columns, None)
        compared = _Compared(table, measures, self._position(table, row_names(table, None)))
        rows = compared.nearest(self.n, None)
        reasons = at_rows(len(table), rows, compared.reasons(rows))
        scores = pd.DataFrame({"distance": compared.distances, "reason": reasons}, table.index)
        return table.for_given_rows(scores)

    def _pick(self, table: Table, names: RowNames, drawn: Features, among: Ints | None) -> Picked:
        own = self._position(table, names)
        if among is not None and own not in among:
            raise GlyphError(f"highlight is about {quoted(self.row)}, which rows leaves out.")
        compared = _Compared(table, measures_for(table, self.columns, drawn), own)
        rows = compared.nearest(self.n, among)
        (name,) = names[np.array([own])].texts_among_groups()
        finding = f"{name}, and the {counted(len(rows)).removeprefix('1 ')} most like it"
        return Picked(np.append(own, rows), [Reason(""), *compared.reasons(rows)], finding)

    def _position(self, table: Table, names: RowNames) -> int:
        found = find_rows(table, names, self.row, "Like")
        if len(found) > 1:
            raise GlyphError(
                f"Like needs one row, but {len(found):,} are labelled {quoted(self.row)}. "
                "Give the table an index that tells them apart."
            )
        return int(found[0])


class _Compared:
    """Every row against the one at ``own``, in the columns that this one has."""

    def __init__(self, table: Table, measures: Measures, own: int) -> None:
        self._table, self._own = table, own
        self._space = fit_space(table, measures)[0]
        self._point = self._space.points(table, np.array([own]))
        self._starts = [run.start for run in self._space.runs]
        self._columns = np.flatnonzero(~np.isnan(self._point[0, self._starts]))
        if not len(self._columns):
            raise GlyphError(f"The row {quoted(table.index[own])} has no values to be compared by.")
        self.distances = np.concatenate(self._space.in_chunks(table, self._distances))

    def nearest(self, count: int, among: Ints | None) -> Ints:
        nearness = -self.distances
        nearness[self._own] = np.nan
        return highest(nearness, count, among)

    def reasons(self, rows: Ints) -> list[Reason]:
        measures = self._space.measures
        squares = np.nan_to_num(self._squares(self._space.points(self._table, rows)), nan=1e-30)
        values = measures.read(self._table, np.append(rows, self._own))
        found = []
        for row, column in enumerate(self._columns[squares.argmax(axis=1)]):
            own, other = measures.texts(column, values[column][row], values[column][-1])
            scale = measures.scales[column]
            difference = Reason(f"{scale.label} {own}, against {other}", scale.column)
            found.append(difference if own != other else Reason(THE_SAME))
        return found

    def _squares(self, points: Singles) -> Singles:
        """Rows by the compared columns."""
        squares = (points - self._point) ** 2
        if len(self._starts) < points.shape[1]:
            squares = np.add.reduceat(squares, self._starts, axis=1)
        return squares[:, self._columns]

    def _distances(self, points: Singles) -> Floats:
        squares = self._squares(points)
        gaps = np.isnan(squares)
        squares[gaps] = _UNKNOWN
        return np.where(gaps.all(axis=1), np.nan, np.sqrt(squares.mean(axis=1, dtype=float)))
