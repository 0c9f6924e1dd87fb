"""What a reader must be told about groups' numbers, where "the median" is not the whole truth."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Codes
from ..errors import counted
from ..rows.rows import Rows
from ..scales.values import FittedScale

_MOST_NAMED = 4


def remarks(rows: Rows, glyph_of_row: Codes, center: str, has_gaps: bool) -> Iterator[str]:
    if center == "sum" and has_gaps:
        yield "Missing values count as zero."

    # A centre hides the few wild values that a row's own glyph would mark.
    trimmed = [scale for scale in rows.spec.values() if scale.kind == "trimmed"]
    counts = {scale.label: _count_beyond(rows, glyph_of_row, scale) for scale in trimmed}
    beyond = [f"{counted(count)} in {name}" for name, count in counts.items() if count]
    if len(beyond) > _MOST_NAMED:
        beyond = [f"{counted(sum(counts.values()), 'value')} in {len(beyond)} columns"]
    if beyond:
        yield f"Off the scale: {', '.join(beyond)}."


def _count_beyond(rows: Rows, glyph_of_row: Codes, scale: FittedScale) -> int:
    numbers = rows.table.numbers(scale.column, scale.unit)
    is_beyond = (numbers < scale.low) | (numbers > scale.high)
    return int(np.count_nonzero(glyph_of_row[is_beyond] >= 0))
