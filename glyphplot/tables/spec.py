"""The fitted mapping from a table's columns to a glyph's features."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import GlyphError, listed, quoted
from .columns import Column
from .scales import FittedScale, check_positive
from .table import Table, check_size


class Spec(Mapping[Hashable, FittedScale]):
    """Features and their fitted scales. Get one from ``plot.spec``.

    Pass it as ``features`` to draw another table on the same scales.
    """

    def __init__(self, scales: Mapping[Hashable, FittedScale]) -> None:
        self._scales = dict(scales)

    def __getitem__(self, feature: Hashable) -> FittedScale:
        return self._scales[feature]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._scales)

    def __len__(self) -> int:
        return len(self._scales)

    def __repr__(self) -> str:
        rows = [
            (str(feature), str(scale.column), scale.kind, scale.describe())
            for feature, scale in self.items()
        ]
        rows.insert(0, ("feature", "column", "scale", "drawn from 0 to 1"))
        widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    @property
    def columns(self) -> list[Hashable]:
        """The table's columns, in the order of the features."""
        return [scale.column for scale in self.values()]

    def transform(self, data: Any) -> pd.DataFrame:
        """A table's values on these scales: 0..1, and NaN where missing."""
        table = Table(data)
        return pd.DataFrame(self.scaled(self.read(table))[0], index=table.index, columns=list(self))

    def read(self, table: Table) -> list[Floats]:
        """Each feature's column, in the unit of its scale."""
        check_size(len(table), len(self))
        found = []
        for scale in self.values():
            if not table.has(scale.column):
                raise GlyphError(
                    f"The spec needs a column {quoted(scale.column)}, but this table has only "
                    f"{listed(table.names)}. Add or rename it."
                )
            column = Column(scale.column, table.numbers(scale.column, scale.unit), scale.unit)
            if scale.kind == "log":
                check_positive(column, table.index)
            found.append(column.numbers)
        return found

    def scaled(self, numbers: list[Floats]) -> tuple[Floats, Any]:
        """Values (n x k), and flags for those above (1) or below (-1) their limits."""
        values = np.empty((len(self), len(numbers[0])))
        outside = np.empty(values.shape, dtype=np.int8)
        for i, scale in enumerate(self.values()):
            values[i], outside[i] = scale.apply(numbers[i])
        return values.T, outside.T
