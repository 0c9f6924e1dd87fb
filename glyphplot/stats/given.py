"""Summaries that were made elsewhere: a pandas GroupBy's groups, or a ``Summary``."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..encoding.aggregate import Aggregate, Grouping
from ..errors import GlyphError, counted, quoted
from ..options import Options
from ..rows.rows import Rows
from ..scales.spec import Spec
from ..scales.values import FittedScale
from ..tables.formatting import text_of
from ..tables.table import Table
from .requests import Summary


def from_groupby(grouped: Any, options: Options) -> tuple[pd.DataFrame, Options]:
    """A GroupBy's table, and the options with its keys as ``by``."""
    options.forbid("A GroupBy", ["by"], "both say which rows belong together")
    frame = grouped.obj.to_frame() if isinstance(grouped.obj, pd.Series) else grouped.obj
    keys = grouped.keys if isinstance(grouped.keys, list) else [grouped.keys]
    if len(keys) <= 2 and all(pd.api.types.is_scalar(key) and key in frame for key in keys):
        by: Any = [frame[key] for key in keys]
    else:
        index = grouped.size().index if grouped.as_index else pd.RangeIndex(grouped.ngroups)
        codes = grouped.ngroup().fillna(-1).astype(int)
        groups = pd.Categorical.from_codes(codes, index.to_flat_index(), ordered=True)
        by = pd.Series(groups, frame.index, name=text_of(tuple(index.names)) or "group")
        keys = list(index.names)
    # pandas has no public way to ask which columns were selected from a GroupBy.
    selected = getattr(grouped, "_selection", None)
    if not isinstance(selected, list):
        if isinstance(by, list):
            return frame, replace(options, by=keys)
        selected = [name for name in frame if name not in keys]
    return frame[selected], replace(options, by=by)


def envelope(summary: Summary) -> Table:
    """The centres and both ends as one table, to fit scales that hold them all."""
    ends = [] if summary.low is None else [summary.low, summary.high]
    filled = [summary.center.copy() for _ in ends]
    for table, end in zip(filled, ends, strict=True):
        for name in end:
            table[name] = end[name].array
    return Table(pd.concat([summary.center, *filled]))


def given_aggregate(summary: Summary, rows: Rows) -> Aggregate:
    """``rows`` are those of the summary's centres."""
    low, high = (_numbers(end, rows.spec) for end in (summary.low, summary.high))
    if low is not None and high is not None and (low > high).any():
        row, feature = np.argwhere(low > high)[0]
        raise GlyphError(
            f"low is above high in column {quoted(rows.spec.columns[feature])}, "
            f"row {quoted(rows.table.index[row])}. Swap them."
        )
    counts = None if summary.count is None else summary.count.to_numpy()
    what = counted(len(rows), "group")
    note = what if counts is None else f"{counted(counts.sum())} in {what}"
    grouping = Grouping(
        None, counts, rows.table.index, rows.names, f"{note}, summarised beforehand."
    )
    center = np.column_stack(list(rows.numbers()))
    return Aggregate(grouping, center, low, high, "centre", summary.label, rows.colors)


def _numbers(end: pd.DataFrame | None, spec: Spec) -> Floats | None:
    if end is None:
        return None
    table = Table(end)

    def column(scale: FittedScale) -> Floats:
        if not table.has(scale.column):
            return np.full(len(table), np.nan)
        return table.numbers(scale.column, scale.unit)

    return np.column_stack([column(scale) for scale in spec.values()])
