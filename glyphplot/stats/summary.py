"""``Summary``: a frame's numbers in the user's own kinds of value."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
import pandas as pd

from ..arrays import Floats, MaybeNone
from ..errors import Checked, GlyphError, listed, quoted
from ..findings.descriptions import as_text
from ..tables.inputs import as_frame
from .frame import Frame

_Indexed = TypeVar("_Indexed", pd.DataFrame, pd.Series)


@dataclass(frozen=True, eq=False)
class Summary(Checked):
    """What each glyph stands for, in real units. It is ``plot.summary``, and can be drawn as data.

    Parameters
    ----------
    center : DataFrame
        Glyphs by columns. Its other columns serve as colour, label or position, as in any table.
    low, high : DataFrame, optional
        The ends of the spread, under the same index, for some or all of the columns.
    count : Series, optional
        The number of rows in each glyph.
    members : Series, optional
        Under the input's index, each row's position in ``center``.
    label : str
        What the key calls the spread, such as "95% confidence interval".
    """

    center: pd.DataFrame
    low: pd.DataFrame | MaybeNone = None
    high: pd.DataFrame | MaybeNone = None
    count: pd.Series | MaybeNone = None
    members: pd.Series | MaybeNone = None
    label: str = "from low to high"

    def __post_init__(self) -> None:
        center = as_frame(self.center)
        object.__setattr__(self, "center", center)
        if (self.low is None) != (self.high is None):
            raise GlyphError("A Summary needs both low and high, or neither.")
        for name in ("low", "high") if self.low is not None else ():
            end = _aligned(name, as_frame(getattr(self, name)), center.index)
            if extra := [column for column in end if column not in center]:
                raise GlyphError(f"{name} has the columns {listed(extra)}, which center lacks.")
            object.__setattr__(self, name, end)
        if self.count is not None:
            object.__setattr__(self, "count", _counts(self.count, center))

    @cached_property
    def description(self) -> "pd.Series[str] | MaybeNone":
        """A few words on what marks each group. It takes their rows, so only a plot's has one."""
        frame = vars(self).get("_frame")
        if frame is None or frame.descriptions is None:
            return None
        return pd.Series(list(map(as_text, frame.descriptions)), frame.index, name="description")

    def __getstate__(self) -> dict[str, object]:
        """The words, rather than the rows that they would be worked out from."""
        return {**vars(self), "description": self.description, "_frame": None}


def summary_of(frame: Frame) -> Summary:
    count = len(frame.index)

    def table(columns: list[Floats]) -> pd.DataFrame:
        pairs = zip(frame.rows.spec.values(), columns, strict=True)
        values = {scale.column: scale.unit.values(numbers[:count]) for scale, numbers in pairs}
        return pd.DataFrame(values, index=range(count)).set_axis(frame.index)

    members = None
    if frame.glyph_of_row is not None:
        glyphs = pd.Series(frame.glyph_of_row.astype(np.intp), frame.rows.table.index, name="glyph")
        members = glyphs[frame.glyph_of_row >= 0]
    low, high = (None if end is None else table(end) for end in (frame.low, frame.high))
    counts = None if frame.counts is None else frame.counts[:count]
    summary = Summary(table(frame.center), low, high, counts, members, frame.spread_name)
    vars(summary)["_frame"] = frame
    return summary


def _aligned(name: str, values: _Indexed, index: pd.Index) -> _Indexed:
    if values.index.equals(index):
        return values
    if not (
        values.index.is_unique and len(values) == len(index) and index.isin(values.index).all()
    ):
        raise GlyphError(f"{name} must have the same index as center: {listed(index, 4)}.")
    return values.reindex(index)


def _counts(count: pd.Series | Collection[int], center: pd.DataFrame) -> "pd.Series[int]":
    if not isinstance(count, pd.Series):
        if not pd.api.types.is_list_like(count) or len(count) != len(center):
            raise GlyphError(f"count must have a number for each of center's {len(center):,} rows.")
        count = pd.Series(list(count), center.index)
    numbers = pd.to_numeric(_aligned("count", count, center.index), errors="coerce").astype(float)
    wrong = ~((numbers >= 0) & (numbers % 1 == 0))
    if wrong.any():
        raise GlyphError(f"count must be whole numbers, but is not for {quoted(wrong.idxmax())}.")
    return numbers.astype(int).rename("count")
