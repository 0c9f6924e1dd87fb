"""The columns by which rows are compared and described."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..algorithms.by_group import quantiles_of
from ..arrays import Floats, Ints, Selection, sample_positions
from ..errors import GlyphError, listed
from ..scales.features import Features, Slots, fit_spec
from ..scales.fitting import Sharing
from ..scales.row_wise import scale_columns
from ..scales.spec import Spec
from ..scales.values import FittedScale
from ..tables.default_columns import default_columns
from ..tables.formatting import digits_for, percent_text
from ..tables.inputs import as_items
from ..tables.table import Table, check_size

_MOST_SAMPLED = 20_000
_FEWEST_SAMPLED = 4_000
_VALUES_SAMPLED = 1_000_000
_MOST_DIGITS = 15


@dataclass(frozen=True)
class Measures:
    """Rows are compared by their real values, so a scale's limits change no finding.

    Glyphs that show only the shape of a row, such as pies, compare by that: it is ``row_wise``.
    """

    scales: tuple[FittedScale, ...]
    row_wise: str | None = None

    @classmethod
    def drawn_in(cls, spec: Spec) -> "Measures":
        """Each column once, and by name, so that the order of the spokes changes no finding."""
        by_column = {scale.column: scale for scale in spec.values()}
        return cls(tuple(by_column[name] for name in sorted(by_column, key=str)), spec.row_wise)

    def check(self, table: Table) -> None:
        """Raise unless another table can be compared by these."""
        check_size(len(table), len(self.scales))
        if lacking := [scale.column for scale in self.scales if not table.has(scale.column)]:
            raise GlyphError(
                f"The groups were found with {listed(lacking)}, which this table lacks; it has "
                f"{listed(table.names)}. Add or rename them."
            )

    def read(self, table: Table, rows: Selection) -> list[Floats]:
        columns = [table.numbers(scale.column, scale.unit, rows) for scale in self.scales]
        return columns if self.row_wise is None else scale_columns(columns, self.row_wise)

    def sample(self, count: int) -> Ints:
        """The positions of the rows that stand for so many."""
        most = np.clip(_VALUES_SAMPLED // len(self.scales), _FEWEST_SAMPLED, _MOST_SAMPLED)
        return np.arange(count) if count <= most else sample_positions(count, int(most))

    def column(self, table: Table, column: int, rows: Ints | None = None) -> Floats:
        """One column of some rows, or of all. Of row-wise values, a sample stands for many."""
        if self.row_wise is None:
            scale = self.scales[column]
            return table.numbers(scale.column, scale.unit, slice(None) if rows is None else rows)
        some = self.sample(len(table)) if rows is None else rows[self.sample(len(rows))]
        return self.read(table, some)[column]

    def quantiles(self, column: int, numbers: Floats, shares: Sequence[float]) -> Floats:
        """As a summary has them: those of levels are levels."""
        unit = self.scales[column].unit
        return quantiles_of(numbers, shares, interpolate=not (unit.levels or unit.is_binary))

    def texts(self, column: int, *numbers: float) -> list[str]:
        """Values in a few digits, or in as many as it takes for different ones to look so."""
        scale = self.scales[column]
        unit = scale.unit
        fewest = digits_for(unit.origin + scale.low, unit.origin + scale.high) - 1
        for more in range(_MOST_DIGITS):
            texts = [
                percent_text(number, more) if self.row_wise else unit.text(number, fewest + more)
                for number in numbers
            ]
            if len(set(texts)) == len(set(numbers)):
                break
        return texts


def measures_for(table: Table, columns: Features, drawn: Features) -> Measures:
    """The ``columns``; else those that are ``drawn``; else those that stars would draw."""
    named = drawn if columns is None else columns
    named = default_columns(table, ()) if named is None else named
    if isinstance(named, Spec):
        if named is columns:
            named.check(table)
        return Measures.drawn_in(named)
    return Measures.drawn_in(fit_spec(table, named, None, Slots("", (), ()), Sharing(False)))


def check_columns(columns: Features) -> None:
    if isinstance(columns, set | frozenset | dict) or (
        columns is not None and not isinstance(columns, Spec) and not len(as_items(columns))
    ):
        raise GlyphError("columns must be a list of one or more columns. Or leave it out.")
