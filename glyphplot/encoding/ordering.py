"""The order of glyphs in a grid, and the columns that divide rows into groups."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..classify.base import BaseClassifier
from ..errors import GlyphError, check_flag
from ..rows.rows import Rows
from ..tables.columns import Column
from ..tables.formatting import text_of
from ..tables.table import Table
from .aggregate import Groups

# A class name of up to this many characters needs its column's name to be understood.
_CRYPTIC_NAME = 3


@dataclass(frozen=True)
class Key:
    """Each row's position in ``levels``. Rows without a level have the one after the last."""

    name: Hashable
    codes: Any
    levels: tuple[Hashable, ...]
    predicted: bool = False

    @property
    def title(self) -> str:
        return f"Predicted {text_of(self.name)}" if self.predicted else text_of(self.name)

    def texts(self) -> list[str]:
        return [*map(text_of, self.levels), "not classified" if self.predicted else "missing"]

    def headings(self) -> list[str]:
        """Texts that can be understood without the column's name beside them."""
        *texts, _ = self.texts()
        if self.predicted:
            return [*(f"Predicted {text}" for text in texts), "Not classified"]
        clear = all(isinstance(each, str) and len(each) > _CRYPTIC_NAME for each in self.levels)
        prefix = "" if clear else f"{self.title} = "
        return [*(prefix + text for text in texts), f"{self.title} missing"]

    def groups(self, codes: Ints) -> Groups:
        return Groups(codes, self.headings())

    def index(self, codes: Ints) -> pd.Index:
        levels = pd.Series(list(self.levels)).reindex(codes)
        index: pd.Index = pd.Index(
            levels, name="predicted" if self.predicted else self.name, tupleize_cols=False
        )
        return index


def read_key(rows: Rows, source: Any, option: str) -> Key:
    """From a column, a value for each row, or a classifier."""
    if isinstance(source, BaseClassifier):
        assert rows.classification is not None
        outcome = rows.classification.outcome
        name, codes, levels = outcome.target, outcome.predicted, outcome.classes
    else:
        name, codes, levels = rows.table.coded(source, option)
    if codes.min() < 0:
        codes = np.where(codes < 0, len(levels), codes)
    return Key(name, codes, levels, isinstance(source, BaseClassifier))


def sorted_glyphs(
    table: Table, of_glyphs: Callable[[Column], Floats], order: Ints, sort: Any, ascending: Any
) -> Ints:
    """The glyphs by the columns in ``sort``. Ties keep their ``order``.

    ``of_glyphs`` gives each glyph's value in a column.
    """
    if sort is None:
        return order
    columns = sort if isinstance(sort, list) else [sort]
    directions = ascending if isinstance(ascending, list | tuple) else [ascending] * len(columns)
    if len(directions) != len(columns) or not columns:
        raise GlyphError("sort needs at least one column, and ascending one direction for each.")
    keys = []
    for column, up in zip(columns, directions, strict=True):
        check_flag("ascending", up)
        numbers = of_glyphs(table.column(column, "sort").usable())[order]
        keys.append(numbers if up else -numbers)
    return order[np.lexsort(keys[::-1])]
