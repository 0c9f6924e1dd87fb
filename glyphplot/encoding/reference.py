"""The second profile that ``reference=`` draws with each glyph."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import GlyphError, counted, quoted
from ..tables.labels import find_rows
from .glyph_data import GlyphData
from .rows import Rows


def with_reference(data: GlyphData, rows: Rows, reference: Any) -> GlyphData:
    if reference is None:
        return data
    if isinstance(reference, str) and reference in ("mean", "median"):
        name = f"the {reference} of all {counted(len(rows))}"
        return replace(data, reference=_average(rows, reference), reference_name=name)
    found = find_rows(rows.table, rows.names, [reference], "reference")
    if len(found) > 1:
        raise GlyphError(f"reference={quoted(reference)} names {len(found)} rows, not one.")
    name = rows.names[found].texts()[0]
    return replace(data, reference=rows.scaled(found)[0], reference_name=name)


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
