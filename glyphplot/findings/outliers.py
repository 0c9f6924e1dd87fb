"""``Outliers``: the rows that are like no others."""

from dataclasses import KW_ONLY, dataclass

import numpy as np
import pandas as pd

from ..algorithms.cloud import LocalFilling, held_out_surprises
from ..algorithms.oddness import fit_cells, oddness, remoteness_among_all
from ..arguments import TableLike
from ..arrays import Codes, Floats, Ints, Singles, sample_of
from ..errors import check_count, counted
from ..scales.features import Features
from ..tables.labels import RowNames
from ..tables.table import Table
from ..tables.totals import without_total_row
from .measures import Measures, check_columns, measures_for
from .picks import MOST_PICKED, Picked, Picker, Reason, at_rows, highest
from .reasons import reasons_for
from .space import fit_space

_MOST_COMPARED_ONE_BY_ONE = 2_500
# Among groups, an outlier must also be this many times as odd as its own group's usual row.
_ODDER_THAN_ITS_GROUP = 1.5


@dataclass(frozen=True)
class Outliers(Picker):
    """The ``n`` oddest rows, whether or not they are outliers. Serves as ``rows`` or ``highlight``.

    Parameters
    ----------
    n : int
        How many.
    columns : list, optional
        Those to compare rows by. By default the drawn ones, or those that stars would draw.
    """

    n: int = 8
    _: KW_ONLY
    columns: Features = None

    def __post_init__(self) -> None:
        check_count("n", self.n, most=MOST_PICKED)
        check_columns(self.columns)

    def score(self, data: TableLike) -> pd.DataFrame:
        """Each row's ``score``, whether it ``is_outlier``, which is above 1, and the ``reason``.

        Only the outliers and the ``n`` oddest have a reason. A row without values has no score.
        """
        table = without_total_row(Table(data))
        scored = Scored(table, measures_for(table, self.columns, None))
        rows = np.union1d(highest(scored.scores, self.n), np.flatnonzero(scored.scores > 1))
        reasons = at_rows(len(table), rows, scored.reasons(rows))
        scores = pd.DataFrame({"score": scored.scores, "reason": reasons}, table.index)
        scores = table.for_given_rows(scores)
        scores.insert(1, "is_outlier", scores["score"].to_numpy() > 1)
        return scores

    def _pick(self, table: Table, names: RowNames, drawn: Features, among: Ints | None) -> Picked:
        scored = Scored(table, measures_for(table, self.columns, drawn))
        rows = highest(scored.scores, self.n, among)
        scores = scored.scores if among is None else scored.scores[among]
        pairs = zip(scored.scores[rows], scored.reasons(rows), strict=True)
        reasons = [
            each._replace(text=f"outlier: {each.text}") if score > 1 else each
            for score, each in pairs
        ]
        which = "The oddest" if len(rows) == 1 else f"The {len(rows):,} oddest"
        outliers = number_of_outliers(np.count_nonzero(scores > 1))
        finding = f"{which} of {counted(len(scores))} ({outliers} in all)"
        return Picked(rows, reasons, finding)


class Scored:
    """Every row's score, which is above 1 for an outlier."""

    def __init__(self, table: Table, measures: Measures) -> None:
        self._table = table
        self._space, self._sample = space, sample = fit_space(table, measures)
        cloud = space.cloud

        filling = LocalFilling(cloud, sample.points)
        usual = filling.filled(sample.points)
        if len(table) <= _MOST_COMPARED_ONE_BY_ONE:
            self.scores = np.full(len(table), np.nan)
            self.scores[sample.rows] = oddness(
                remoteness_among_all(usual, held_out_surprises(usual))
            )
            return
        cells = fit_cells(usual)

        def remoteness(points: Singles) -> Singles:
            filled = filling.filled(points)
            lengths = cells.remoteness(filled, cloud.surprises(filled))
            lengths[:, np.isnan(points).all(axis=1)] = np.nan
            return lengths

        self.scores = oddness(np.hstack(space.in_chunks(table, remoteness)))

    def reasons(self, rows: Ints) -> list[Reason]:
        return reasons_for(self._table, self._space, self._sample, rows) if len(rows) else []


def outliers_among_groups(
    table: Table, measures: Measures, groups: Codes, among: Ints | None, most: int
) -> tuple[Picked, int]:
    """The oddest outliers, and how many there are. The rows of a rare group are none."""
    scored = Scored(table, measures)
    scores: Floats = scored.scores
    rows = np.flatnonzero(scores > 1) if among is None else among[scores[among] > 1]
    for group in np.unique(groups[rows]):
        usual = np.nanmedian(sample_of(scores[groups == group]))
        rows = rows[(groups[rows] != group) | (scores[rows] > _ODDER_THAN_ITS_GROUP * usual)]
    oddest = highest(scores, most, rows)
    heading = outliers_heading(len(oddest), len(rows))
    return Picked(oddest, scored.reasons(oddest), heading), len(rows)


def outliers_heading(shown: int, count: int) -> str:
    if shown == count:
        return "Outliers" if count > 1 else "Outlier"
    return f"Outliers: the {f'{shown} ' * (shown > 1)}oddest of {count:,}"


def number_of_outliers(count: int | np.integer) -> str:
    return counted(count, "outlier") if count else "no outliers"
