"""Records for glyphs that stand for many rows. Arrays have an entry for each group."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from ..arrays import Floats, Ints
from ..rows.colors import Colors
from ..tables.labels import RowNames


class Groups(NamedTuple):
    """Each item's position in ``headings``."""

    codes: Ints
    headings: list[str]


class Cross(NamedTuple):
    """Each group's line and column in a table of glyphs, and that table's headings and titles."""

    lines: Ints
    columns: Ints
    line_names: list[str]
    column_names: list[str]
    line_title: str
    column_title: str
    is_confusion: bool


@dataclass(frozen=True)
class Grouping:
    """Which rows belong together: ``codes`` has each row's group, or -1.

    ``note`` says what was done. ``blocks`` and ``cross`` arrange the groups in a grid.
    """

    codes: Any
    counts: Any
    index: pd.Index
    names: RowNames
    note: str
    blocks: Groups | None = None
    cross: Cross | None = None


@dataclass(frozen=True)
class Aggregate:
    """What each group's rows have in common. Tables are groups by features, in real units.

    Attributes
    ----------
    center, low, high
        The typical value, and the ends of the spread, which are NaN where there is none.
    center_name, spread_name
        What a key calls those.
    colors
        Each group's colour: that of its commonest class, or of its typical number.
    mix
        Groups by the colours' swatches: how many rows have each.
    wrong
        How many rows are misclassified.
    """

    grouping: Grouping
    center: Floats
    low: Floats | None
    high: Floats | None
    center_name: str
    spread_name: str
    colors: Colors
    mostly_missing: Any = None
    mix: Ints | None = None
    wrong: Ints | None = None
