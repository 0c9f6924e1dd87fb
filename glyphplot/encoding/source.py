"""The rows behind an artist: what they are called, and how to replace them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..classify.base import BaseClassifier
from ..drawing.collection import Columns, GlyphCollection
from ..drawing.marks import Rows
from ..drawing.sizing import CellSize
from ..errors import GlyphError
from ..tables.labels import RowNames, row_names
from ..tables.spec import Spec
from ..tables.table import Table
from .coloring import Coloring
from .coordinates import Coordinate


@dataclass
class Source:
    """``numbers`` has each feature's real values, and ``places`` where the rows came from."""

    spec: Spec
    index: pd.Index
    names: RowNames
    numbers: list[Floats]
    coloring: Coloring
    places: Ints
    table_length: int
    classified: bool
    xy: tuple[Coordinate, ...] = ()

    def update(self, artist: GlyphCollection, data: Any, offsets: Any, color: Any) -> None:
        table = Table(data)
        if offsets is not None:
            offsets = read_offsets(table, offsets)[0]
        elif self.xy and all(table.has(each.column) for each in self.xy):
            offsets = Columns(*(each.read(table.series(each.column)) for each in self.xy))
        rows = self._matching(table, offsets is not None)
        coloring = self._recolor(table, color, rows)
        numbers = [column[rows] for column in self.spec.read(table)]
        if offsets is not None and len(rows) < len(table):
            offsets = (
                Columns(*(each[rows] for each in offsets))
                if isinstance(offsets, Columns)
                else np.asarray(offsets)[rows]
            )
        earlier, artist.rows = artist.rows, Rows(*self.spec.scaled(numbers))
        try:
            artist.set_offsets(artist.get_offsets() if offsets is None else offsets)
        except GlyphError:
            artist.rows = earlier
            raise
        coloring.paint(artist)
        if (
            offsets is not None
            and isinstance(artist.sizing, CellSize)
            and not artist.shape.shares_a_web
        ):
            artist.sizing = None  # They are no longer in cells.
        named = self.names.column if table.has(self.names.column) else None
        self.index, self.names = table.index[rows], row_names(table, named)[rows]
        self.numbers, self.coloring, self.classified = numbers, coloring, False
        self.places, self.table_length = rows, len(table)
        if artist.labels:
            artist.labels.names = self.names

    def _matching(self, table: Table, placed: bool) -> Ints:
        """The new table's row for each glyph: by index if it has them all, else by position."""
        whole = len(self.index) == self.table_length
        if placed and whole:
            return np.arange(len(table))
        if table.index.is_unique and table.index.nlevels == self.index.nlevels:
            found = table.index.get_indexer(self.index)
            if (found >= 0).all() and (not whole or len(table) == len(found)):
                return found
        if len(table) == self.table_length:
            return self.places
        raise GlyphError(
            f"The new table has {len(table):,} rows, but the glyphs were placed for "
            f"{self.table_length:,}. Give as many, or pass offsets= to a bare artist."
        )

    def _recolor(self, table: Table, color: Any, rows: Ints) -> Coloring:
        if isinstance(color, BaseClassifier) or (self.classified and color is None):
            raise GlyphError(
                "set_data does not classify, and the old predictions would not fit the new rows. "
                "Pass color=, such as classification.predict(table), or draw a new plot."
            )
        source = self.coloring.column if color is None else color
        if source is not None:
            return self.coloring.read_again(table, source)[rows]
        if self.coloring.varies and len(rows) != len(self.index):
            raise GlyphError("The new table has another number of rows. Pass color= as well.")
        return self.coloring


def read_offsets(table: Table, offsets: Any) -> tuple[Any, tuple[Coordinate, ...]]:
    """Offsets as a collection takes them, and the columns that they came from, if any."""
    if isinstance(offsets, list | tuple) and offsets and all(isinstance(o, str) for o in offsets):
        offsets = pd.concat([table.series(name) for name in offsets], axis=1)
    if not isinstance(offsets, pd.DataFrame):
        return offsets, ()
    if offsets.shape[1] != 2:
        raise GlyphError(f"offsets must have two columns, x and y, not {offsets.shape[1]}.")
    xy = tuple(Coordinate(name) for name in offsets.columns)
    columns = (table.series(offsets.iloc[:, i], "offsets") for i in (0, 1))
    return Columns(*map(Coordinate.read, xy, columns)), xy
