"""A glyph for each row."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..arrays import Ints, Mask, Selection
from ..options import Options
from ..rows.read import Needs
from ..rows.rows import Rows
from ..tables.formatting import text_of
from ..tables.table import check_glyph_count
from .base import Stat
from .frame import Blocks, Frame, sorted_order


class EachRow(Stat):
    needs = Needs()

    def check(self, options: Options, on_plane: bool) -> None:
        reason = "there is a glyph for every row, and nothing to summarise"
        options.forbid("by=False", ["stat", "spread"], reason)

    def fewest_glyphs(self, rows: int) -> int:
        return rows

    def undrawable(self, rows: Rows) -> Iterator[tuple[Mask, str]]:
        yield from super().undrawable(rows)
        if rows.sizes is not None:
            yield np.isnan(rows.sizes.numbers), f"not drawn (no {text_of(rows.sizes.name)})"

    def frame(self, rows: Rows) -> Frame:
        """Glyphs stay in the table's order, whatever the order in which they are read."""
        if rows.chosen is None:
            return frame_of_rows(rows, slice(None))
        own_rows = np.sort(rows.chosen)
        return frame_of_rows(rows, own_rows, order=own_rows.searchsorted(rows.chosen))


def frame_of_rows(rows: Rows, chosen: Selection, order: Ints | None = None) -> Frame:
    own_rows = np.arange(len(rows)) if isinstance(chosen, slice) else chosen
    check_glyph_count(len(own_rows), len(rows.spec))
    order = np.arange(len(own_rows)) if order is None else order
    sort_keys = [(column.numbers[chosen], ascends) for column, ascends in rows.sort_keys]
    return Frame(
        rows=rows,
        index=rows.table.index[chosen],
        names=rows.names[chosen],
        center=list(rows.numbers(chosen)),
        colors=rows.colors[chosen],
        order=sorted_order(order, sort_keys),
        xy=np.column_stack([each.numbers[chosen] for each in rows.xy]) if rows.xy else None,
        sizes=rows.sizes.numbers[chosen] if rows.sizes else None,
        blocks=Blocks(rows.blocks.codes[chosen], rows.blocks.headings()) if rows.blocks else None,
        others=[series.iloc[chosen] for series in _other_columns(rows)],
        own_rows=own_rows,
        outcome=rows.outcome,
    )


def _other_columns(rows: Rows) -> list[pd.Series]:
    """Each once, and none that a reader is told as a feature or as the colour."""
    told = {*rows.spec.columns, rows.colors.column}
    by_name = {series.name: series for series in map(rows.table.series, rows.others)}
    return [series for name, series in by_name.items() if name is None or name not in told]
