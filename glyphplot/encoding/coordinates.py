"""A column as positions along an axis."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import matplotlib.dates
import numpy as np
import pandas as pd

from ..tables.columns import Column, Unit, read_like
from ..tables.formatting import text_of, time_unit
from ..tables.scales import finite_range


@dataclass(frozen=True)
class Coordinate:
    """Without a ``unit``, the column goes to matplotlib as it is."""

    column: Hashable
    unit: Unit | None = None
    label: str = ""
    divisor: float = 1.0

    @classmethod
    def of(cls, column: Column) -> "Coordinate":
        label, divisor = text_of(column.name), 1.0
        if column.unit.kind == "duration":
            name, divisor = time_unit(column.unit.origin + finite_range(column.numbers)[1])
            label += f" ({name})"
        return cls(column.name, column.unit, label, divisor)

    def read(self, series: "pd.Series[Any]") -> Any:
        if self.unit is None:
            if series.dtype.kind in "iufb":
                return series.to_numpy(dtype=float, na_value=np.nan)
            return series.to_numpy()
        numbers = read_like(series, self.unit).numbers
        if self.unit.kind == "date":
            start = np.datetime64(self.unit.origin, "us")
            return matplotlib.dates.date2num(start) + numbers / 86_400e6
        return (numbers + float(self.unit.origin)) / self.divisor
