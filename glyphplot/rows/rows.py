"""``Rows``: all that a stat is given."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arguments import Source
from ..arrays import Floats, Ints, Mask, Selection, sample_positions
from ..classify.result import Classification, Outcome
from ..findings.clusters import Clustering
from ..findings.picks import Picked, Reason
from ..scales.features import Features
from ..scales.spec import Spec
from ..tables.columns import Column
from ..tables.labels import RowNames
from ..tables.table import Table
from .colors import Colors
from .levels import Levels

_ROWS_SAMPLED = 10_000


class Positions(NamedTuple):
    """Each row's place along an axis. On an axis of so many ``levels``, it is that of its level."""

    numbers: Floats
    levels: int = 0


class Globe(NamedTuple):
    """From pairs of x and y on a map to longitudes and latitudes, and back."""

    to_degrees: Callable[[Floats], Floats]
    from_degrees: Callable[[Floats], Floats]


@dataclass(frozen=True)
class Rows:
    """Every row of a table. Arrays have an entry for each.

    Attributes
    ----------
    compared
        The columns in which groups and outliers are sought: the features, or else x and y.
    on_default_scales
        The columns whose scales a summary may fit to its bands.
    left_out
        The columns that the default passed over.
    sizes
        What areas are in proportion to, unless that is the count.
    sort_keys
        Each column to sort by, and whether it ascends.
    blocks
        The levels that each get a heading.
    others
        The columns beside the features and the colour that say something about a row's glyph.
    xy, globe
        Their places, if the layout is a plane; and what those are on the Earth, if it is a map.
    chosen
        The positions of the rows to draw, in the order given, if not all.
    singled
        The positions of the rows that get glyphs of their own, beside those of their groups.
    outliers, outlier_count
        The oddest outliers, which get a block of their own, and how many there are in all.
    reasons
        By position, why a row was picked.
    """

    table: Table
    spec: Spec
    names: RowNames
    colors: Colors
    classification: Classification | None = None
    clustering: Clustering | None = None
    compared: Features = None
    on_default_scales: frozenset[Hashable] = frozenset()
    left_out: Sequence[Hashable] = ()
    sizes: Column | None = None
    sort_keys: Sequence[tuple[Column, bool]] = ()
    blocks: Levels | None = None
    others: Sequence[Source] = ()
    xy: tuple[Positions, Positions] | None = None
    globe: Globe | None = None
    chosen: Ints | None = None
    singled: Ints | None = None
    outliers: Picked | None = None
    outlier_count: int = 0
    reasons: Mapping[int, Reason] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.table)

    @property
    def outcome(self) -> Outcome | None:
        return self.classification.outcome if self.classification else None

    @property
    def chosen_count(self) -> int:
        return len(self) if self.chosen is None else len(self.chosen)

    @cached_property
    def chosen_mask(self) -> Mask | None:
        if self.chosen is None:
            return None
        mask = np.zeros(len(self), dtype=bool)
        mask[self.chosen] = True
        return mask

    @property
    def sample(self) -> Ints:
        """The positions of enough rows to tell how a column is spread."""
        return sample_positions(len(self), min(len(self), _ROWS_SAMPLED))

    def numbers(self, rows: Selection = slice(None)) -> Iterator[Floats]:
        """Each feature's column, in real units."""
        return self.spec.read(self.table, rows)

    def scaled(self, rows: Selection) -> Floats:
        """Rows by features, in 0..1."""
        count = len(range(len(self))[rows]) if isinstance(rows, slice) else len(rows)
        return self.spec.scaled(self.numbers(rows), count)[0]

    def for_distances(self, values: Floats) -> Floats:
        """Scaled values, with each unordered level as far from any other as 0 is from 1."""
        if not self._level_orders:
            return values
        columns = []
        for place, scale in enumerate(self.spec.values()):
            column = values[:, [place]]
            if (levels := self._level_orders.get(place)) is not None:
                codes = (1 - column if scale.reverse else column) * (len(levels) - 1)
                # A group's share of two levels lies between them.
                column = np.maximum(1 - np.abs(codes - levels), 0).round(6) * 0.5**0.5
            columns.append(column)
        return np.hstack(columns)

    @cached_property
    def _level_orders(self) -> dict[int, Ints]:
        """For each feature of unordered levels: the commonest first, so that names play no part."""
        orders = {}
        for place, scale in enumerate(self.spec.values()):
            if scale.unit.is_unordered and len(scale.unit.levels) > 1:
                codes = pd.Series(self.table.numbers(scale.column, scale.unit))
                used = codes.value_counts(sort=False).sort_values(ascending=False, kind="stable")
                every = np.append(used.index, np.arange(len(scale.unit.levels)))
                orders[place] = pd.unique(every).astype(np.intp)
        return orders
