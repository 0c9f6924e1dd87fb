"""The second profile that ``reference=`` draws with each glyph."""

from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import GlyphError, counted, quoted
from ..tables.labels import find_rows
from .rows import Rows


def read_reference(rows: Rows, reference: Any) -> tuple[Floats | None, str]:
    """The profile's scaled values, and its name."""
    if reference is None:
        return None, ""
    if isinstance(reference, str) and reference in ("mean", "median"):
        return _average(rows, reference), f"the {reference} of all {counted(len(rows))}"
    found = find_rows(rows.table, rows.names, [reference], "reference")
    if len(found) > 1:
        raise GlyphError(f"reference={quoted(reference)} names {len(found)} rows, not one.")
    return rows.scaled(found)[0], rows.names[found].texts()[0]


def _average(rows: Rows, statistic: str) -> Floats:
    """The scaled values of the mean or the median, which is taken in real units."""
    centers = []
    for scale, numbers in zip(rows.spec.values(), rows.numbers(), strict=True):
        # Unordered levels have no average, unless there are two: then it is a share.
        has_average = len(scale.unit.levels) <= 2 or scale.unit.ordered
        known = pd.Series(numbers[np.isfinite(numbers) & has_average])
        # Dividing first keeps a sum of huge values finite.
        centers.append(np.array([(known / len(numbers)).agg(statistic) * len(numbers)]))
    return rows.spec.scaled(centers, 1)[0]
