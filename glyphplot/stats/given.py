"""A glyph for each row of a ``Summary`` that was made elsewhere."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import GlyphError, counted, quoted
from ..options import Options
from ..rows.read import Needs
from ..rows.rows import Rows
from ..tables.table import Table
from .each_row import EachRow
from .frame import Frame
from .summary import Summary


class Given(EachRow):
    """Its rows are those of the summary's centres."""

    def __init__(self, summary: Summary) -> None:
        self.needs = Needs(counts=summary.count is not None)
        self._summary = summary

    def check(self, options: Options, on_plane: bool) -> None:
        options.forbid("A Summary", ["by", "stat", "spread"], "it is summarised already")

    def table_to_fit(self, table: Table, options: Options) -> Table:
        """The centres and both ends as one table."""
        summary = self._summary
        tables = [summary.center]
        for end in () if summary.low is None else (summary.low, summary.high):
            tables.append(summary.center.copy())
            for name in end:
                tables[-1][name] = end[name].array
        return Table(pd.concat(tables))

    def frame(self, rows: Rows) -> Frame:
        summary = self._summary
        frame = super().frame(rows)
        low, high = (_read_end(end, frame) for end in (summary.low, summary.high))
        if low and high and (is_swapped := np.greater(low, high)).any():
            glyph, feature = np.argwhere(is_swapped.T)[0]
            raise GlyphError(
                f"low is above high in column {quoted(rows.spec.columns[feature])}, "
                f"row {quoted(frame.index[glyph])}. Swap them."
            )
        counts = None if summary.count is None else summary.count.to_numpy()[frame.own_rows]
        what = counted(len(frame), "group")
        if counts is not None:
            what = f"{counted(counts.sum())} in {what}"
        return replace(
            frame,
            outcome=None,
            low=low,
            high=high,
            center_name="value",
            spread_name=summary.label,
            counts=counts,
            note=f"{what}.",
        )


def _read_end(end: pd.DataFrame | None, frame: Frame) -> list[Floats] | None:
    if end is None:
        return None
    table = Table(end)
    none = np.full(len(frame), np.nan)
    return [
        table.numbers(scale.column, scale.unit)[frame.own_rows] if table.has(scale.column) else none
        for scale in frame.rows.spec.values()
    ]
