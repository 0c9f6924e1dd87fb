"""``Frame``: what each glyph stands for, in real units. Every stat returns one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Codes, Floats, Ints, Mask
from ..classify.result import Outcome
from ..findings.descriptions import Phrases, describe_groups
from ..findings.measures import Measures
from ..findings.picks import Reason
from ..rows.colors import Colors
from ..rows.rows import Rows
from ..scales.values import FittedScale
from ..tables.labels import RowNames
from .remarks import remarks


class Blocks(NamedTuple):
    """Each glyph's position in ``headings``."""

    codes: Codes
    headings: Sequence[str]

    def with_members_of(self, glyphs: Codes) -> "Blocks":
        """With more glyphs at the end, each in the block of one of these."""
        return self._replace(codes=np.append(self.codes, self.codes[glyphs]))


class Cross(NamedTuple):
    """Each glyph's line and column in a table of glyphs, and that table's headings and titles."""

    lines: Ints
    columns: Ints
    line_names: list[str]
    column_names: list[str]
    line_title: str
    column_title: str
    is_confusion: bool

    def with_members_of(self, glyphs: Codes) -> "Cross":
        """With a line at the end for a member of each of these, under the same headings."""
        return self._replace(
            lines=np.append(self.lines, len(self.line_names) + np.arange(len(glyphs))),
            columns=np.append(self.columns, self.columns[glyphs]),
            line_names=[*self.line_names, *(self.line_names[i] for i in self.lines[glyphs])],
        )


@dataclass(frozen=True, kw_only=True)
class Frame:
    """Arrays have an entry for each glyph, and lists an array for each feature.

    Attributes
    ----------
    index
        An entry for each glyph, but for those at the end that are of rows singled out.
    center, low, high
        Each feature's value, and the ends of its spread, which are NaN where it has none.
    quantiles
        Those that the ends of the spread are.
    reach, overall
        For groups that stay the same in any view: each feature's least and greatest (2 x n) among
        the centre, the spread and the quartiles; and the whole table's centre.
    center_name, spread_name
        What a key calls those. A row's own value needs no name.
    order
        The glyphs in reading order. If it ``is_unordered``, like glyphs should be neighbours.
    others
        More about each glyph, for a reader who points at it.
    own_rows, glyph_of_row
        Each glyph's position in ``rows``; or, if it stands for many, each row's glyph.
    outcome
        What a classifier made of the ``own_rows``.
    counts, mix, wrong
        How many rows a glyph has; how many have each of the colours; how many are misclassified.
    whole
        The number of rows of which each count is told as a share, if it is.
    described
        The groups' ``descriptions``, if those came with them.
    outliers
        The glyphs that are set apart under the last heading, from the oddest on.
    mostly_missing
        For each feature, whether most of the glyph's rows lack it.
    has_gaps
        Whether any of the groups' rows lacks a feature.
    note
        What was done to the rows.
    """

    rows: Rows
    index: pd.Index
    names: RowNames
    center: list[Floats]
    colors: Colors
    order: Ints
    xy: Floats | None = None
    sizes: Floats | None = None
    blocks: Blocks | None = None
    cross: Cross | None = None
    is_unordered: bool = False
    others: Sequence[pd.Series] = ()
    own_rows: Ints | None = None
    glyph_of_row: Codes | None = None
    outcome: Outcome | None = None
    low: list[Floats] | None = None
    high: list[Floats] | None = None
    quantiles: tuple[float, ...] = ()
    reach: list[Floats] | None = None
    overall: list[Floats] | None = None
    center_name: str = ""
    spread_name: str = ""
    counts: Ints | None = None
    mix: Ints | None = None
    wrong: Ints | None = None
    whole: int = 0
    described: list[Phrases] | None = None
    outliers: Ints | None = None
    mostly_missing: list[Mask] | None = None
    has_gaps: bool = False
    note: str = ""

    def __len__(self) -> int:
        return len(self.order)

    @property
    def is_summary(self) -> bool:
        return bool(self.center_name)

    @property
    def is_given(self) -> bool:
        """Whether it is a summary that was made elsewhere, and so came without its rows."""
        return self.is_summary and self.glyph_of_row is None

    @cached_property
    def descriptions(self) -> list[Phrases] | None:
        """What marks each entry of the ``index``, if it stands for rows that have features."""
        rows = self.rows
        if self.described is not None or self.glyph_of_row is None or not rows.spec:
            return self.described
        measures = Measures.drawn_in(rows.spec)
        return describe_groups(rows.table, measures, self.glyph_of_row, len(self.index))

    @cached_property
    def remarks(self) -> list[str]:
        if self.glyph_of_row is None:
            return []
        return list(remarks(self.rows, self.glyph_of_row, self.center_name, self.has_gaps))

    @property
    def spread_text(self) -> str:
        return self.spread_name + " of its rows" * bool(self.quantiles)

    @cached_property
    def reasons(self) -> dict[int, Reason]:
        """Those of the picked rows that have glyphs of their own, in order of their score."""
        rows = self.rows
        first, own_rows = 0, self.own_rows
        if own_rows is None:
            first, own_rows = len(self.index), rows.singled
        if own_rows is None or not rows.reasons:
            return {}
        places = np.flatnonzero(np.isin(own_rows, list(rows.reasons)))
        glyphs = dict(zip(own_rows[places].tolist(), (first + places).tolist(), strict=True))
        return {
            glyphs[row]: each for row, each in rows.reasons.items() if each.text and row in glyphs
        }

    def is_share(self, scale: FittedScale) -> bool:
        """Of a column with two values, a group has the share of the second."""
        return self.glyph_of_row is not None and scale.unit.is_binary

    def text(self, scale: FittedScale, number: float) -> str:
        """A centre, or an end of a spread."""
        if self.is_share(scale) and not np.isnan(number):
            return f"{number:.0%}"
        return scale.exact_text(number)

    def members(self, glyphs: Ints) -> tuple[Ints, Ints]:
        """The positions of these glyphs' rows, and each one's glyph among them."""
        if self.own_rows is not None:
            return self.own_rows[glyphs], np.arange(len(glyphs))
        places = np.full(len(self) + 1, -1)
        places[glyphs] = np.arange(len(glyphs))
        place_of_row = places[self.glyph_of_row]
        rows = np.flatnonzero(place_of_row >= 0)
        return rows, place_of_row[rows]


def sorted_order(order: Ints, keys: Iterable[tuple[Floats, bool]]) -> Ints:
    """Glyphs by their values in each key, which ascends or not. Ties keep their ``order``."""
    signed = [numbers[order] if ascends else -numbers[order] for numbers, ascends in keys]
    return order[np.lexsort(signed[::-1])] if signed else order
