"""The centre, the spread and the classes of each group of rows."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..algorithms.by_group import GroupedRows
from ..algorithms.threads import parallel_map
from ..arrays import Floats, Ints
from ..encoding.aggregate import Aggregate, Grouping
from ..options import QUARTILES, Options
from ..rows.colors import Colors
from ..rows.rows import Rows
from ..scales.values import FittedScale
from ..tables.columns import Unit
from .requests import Summary


class GroupStatistics:
    """Works out the ``stat`` and the ``spread`` of the options, within the groups of a grouping."""

    def __init__(self, grouping: Grouping, options: Options) -> None:
        self.grouping = grouping
        self._groups = GroupedRows(grouping.codes, grouping.counts)
        self._stat = options.stat
        self._spread = tuple(options.spread or ())

    def aggregate(self, rows: Rows) -> Aggregate:
        def describe(scale: FittedScale) -> Floats:
            return self._describe(rows.table.numbers(scale.column, scale.unit), scale.unit)

        columns = parallel_map(describe, rows.spec.values(), len(rows))
        center, low, high, known = np.reshape(
            columns, (-1, 4, len(self.grouping.counts))
        ).transpose(1, 2, 0)
        colors, mix = self._colors(rows.colors)
        wrong = None
        if rows.classification:
            mistakes = self._groups.gather(rows.classification.outcome.wrong)
            wrong = np.add.reduceat(mistakes, self._groups.starts, dtype=np.intp)
        return Aggregate(
            self.grouping,
            center,
            low if self._spread else None,
            high if self._spread else None,
            self._stat,
            _spread_name(self._spread),
            colors,
            mostly_missing=(known > 0) & (2 * known < self.grouping.counts[:, None]),
            mix=mix,
            wrong=wrong,
        )

    def center(self, numbers: Floats, unit: Unit | None = None) -> Floats:
        """Each group's typical value in one column."""
        center: Floats = self._describe(numbers, unit or Unit("number"))[0]
        return center

    def _describe(self, numbers: Floats, unit: Unit) -> Floats:
        """Four lines: each group's centre, low and high, and its count of known values."""
        groups = self._groups
        values = groups.gather(numbers)
        known = groups.known(values)
        low = high = np.full(len(known), np.nan)
        if unit.is_binary:
            center = groups.means(values, known)
        elif unit.levels and not unit.ordered:
            tally = groups.tally(np.nan_to_num(values, nan=-1).astype(np.intp), len(unit.levels))
            center = np.where(known, tally[:, :-1].argmax(axis=1), np.nan)
        else:
            means = groups.means(values, known) if self._stat == "mean" else None
            quantiles = groups.quantiles(values, known, [0.5, *self._spread]).T
            center = quantiles[0] if means is None else means
            low, high = quantiles[1:] if self._spread else (low, high)
        return np.array([center, low, high, known])

    def _colors(self, colors: Colors) -> tuple[Colors, Ints | None]:
        if colors.numbers is not None:
            return replace(colors, numbers=self.center(colors.numbers)), None
        if colors.codes is None:
            return colors, None
        if colors.scale is None and not colors.names:
            # A literal colour for each row: equal ones form a class, which has no name.
            swatches, codes = np.unique(colors.rgba(), axis=0, return_inverse=True)
            commonest = self._groups.tally(self._groups.gather(codes.ravel()), len(swatches))
            return replace(colors, swatches=swatches, codes=commonest.argmax(axis=1)), None
        mix = self._groups.tally(self._groups.gather(colors.codes), len(colors.swatches) - 1)
        commonest = mix.argmax(axis=1)
        return replace(colors, codes=np.where(commonest < mix.shape[1] - 1, commonest, -1)), mix


def _spread_name(spread: tuple[float, ...]) -> str:
    if not spread or spread == QUARTILES:
        return "the middle half"
    return "percentiles {:g} to {:g}".format(*(round(100 * share, 6) for share in spread))


def as_summary(aggregate: Aggregate, rows: Rows) -> Summary:
    """An aggregate as the user's own kinds of value."""
    grouping = aggregate.grouping

    def table(numbers: Floats | None) -> Any:
        if numbers is None:
            return None
        pairs = zip(rows.spec.values(), numbers.T, strict=True)
        columns = {scale.column: scale.unit.values(column) for scale, column in pairs}
        return pd.DataFrame(columns, index=range(len(numbers))).set_axis(grouping.index)

    members = None
    if grouping.codes is not None:
        members = pd.Series(grouping.codes.astype(np.intp), rows.table.index, name="glyph")
        members = members[grouping.codes >= 0]
    ends = table(aggregate.low), table(aggregate.high)
    return Summary(table(aggregate.center), *ends, grouping.counts, members, aggregate.spread_name)
