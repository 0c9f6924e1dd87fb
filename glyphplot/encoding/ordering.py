"""The order of glyphs in a grid, and the groups that they form."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Ints
from ..classify.base import BaseClassifier
from ..errors import GlyphError, check_flag
from ..tables.formatting import text_of
from .glyph_data import GlyphData
from .rows import Rows

# A class name of up to this many characters needs its column's name to be understood.
_CRYPTIC_NAME = 3


class Groups(NamedTuple):
    """Each item's position in ``headings``."""

    codes: Ints
    headings: list[str]


def sorted_glyphs(data: GlyphData, order: Ints, sort: Any, ascending: Any) -> Ints:
    """The glyphs by the columns in ``sort``. Ties keep their ``order``."""
    if sort is None:
        return order
    columns = sort if isinstance(sort, list) else [sort]
    directions = ascending if isinstance(ascending, list | tuple) else [ascending] * len(columns)
    if len(directions) != len(columns) or not columns:
        raise GlyphError("sort needs at least one column, and ascending one direction for each.")
    keys = []
    for column, up in zip(columns, directions, strict=True):
        check_flag("ascending", up)
        numbers = data.source.table.column(column, "sort").usable().numbers[data.ids[order]]
        keys.append(numbers if up else -numbers)
    return order[np.lexsort(keys[::-1])]


def read_groups(rows: Rows, group: Any) -> Groups:
    """Each row's group. Those without one form the last."""
    if isinstance(group, BaseClassifier):
        assert rows.classification is not None
        outcome = rows.classification.outcome
        codes = outcome.predicted
        headings = [*(f"Predicted {text_of(each)}" for each in outcome.classes), "Not classified"]
    else:
        column = rows.table.classes(group, "group")
        codes = column.codes
        name = text_of(column.name)
        levels = column.unit.levels
        clear = all(isinstance(each, str) and len(each) > _CRYPTIC_NAME for each in levels)
        prefix = "" if clear else f"{name} = "
        headings = [*(prefix + text_of(each) for each in levels), f"{name} missing"]
    return Groups(np.where(codes < 0, len(headings) - 1, codes), headings)
