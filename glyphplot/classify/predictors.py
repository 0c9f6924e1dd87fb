"""A table's columns as a matrix of predictors, and its target as classes."""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from ..arguments import Source, TableLike
from ..arrays import Floats, Ints, Mask, any_in_row, codes_in_use
from ..errors import GlyphError, listed, quoted
from ..tables.columns import Column, Unit
from ..tables.formatting import text_of
from ..tables.table import Table, check_classified_count
from .model import PredictorValues

MAX_CLASSES = 100
_MOST_POSTERIORS = 50_000_000
# Default predictors go, the sparsest first, until this share of the rows is complete.
_LEAST_TRAINED = 0.5
# With a smaller share of gaps than this, no one column is to blame.
_SPARSE = 0.2


class Predictors:
    """Numbers stay in their own units; a column of levels becomes 0/1 indicators."""

    def __init__(self, table: Table, columns: Sequence[Hashable]) -> None:
        check_classified_count(len(table), len(columns))
        self.columns = list(columns)
        self.units = [table.column(name).usable().unit for name in columns]
        self.sources: list[Hashable] = []
        self.headers: list[str] = []
        self.origins: list[float] = []
        for name, unit in zip(columns, self.units, strict=True):
            levels = [unit.levels[i] for i in _indicated(len(unit.levels))]
            headers = [f"{text_of(name)}={text_of(level)}" for level in levels] or [text_of(name)]
            # XGBoost refuses these characters in a name.
            self.headers += [
                header.translate(str.maketrans("[]<", "()\u2039")) for header in headers
            ]
            self.sources += [name] * len(headers)
            self.origins += [float(unit.origin)] * len(headers)
        check_classified_count(len(table), len(self.headers))

    def matrix(self, table: Table) -> PredictorValues:
        x = np.empty((len(self.headers), len(table)))
        place = 0
        for name, unit in zip(self.columns, self.units, strict=True):
            numbers = table.numbers(name, unit)
            if np.isinf(numbers).any():
                raise GlyphError(
                    f"Column {quoted(name)} is infinite in row "
                    f"{quoted(table.index[int(np.isinf(numbers).argmax())])}, and a classifier "
                    "needs finite values. Use df.replace([np.inf, -np.inf], np.nan)."
                )
            for level in _indicated(len(unit.levels)) or [-1]:
                x[place] = numbers if level < 0 else (numbers == level) + 0 * numbers
                place += 1
        return x.T

    def is_usable(self, x: PredictorValues) -> Mask:
        """Which rows of the matrix can be trained on."""
        return ~any_in_row(np.isnan(x))

    def frame(self, x: PredictorValues) -> pd.DataFrame:
        return pd.DataFrame(x, columns=self.headers)

    def at(self, points: Floats) -> PredictorValues:
        """The matrix of points whose coordinates are the values of numeric predictors."""
        return points - self.origins

    def table_of(self, new: TableLike) -> Table:
        """New points: a table with these columns, one row of it, or bare values in their order."""
        if isinstance(new, pd.Series):
            new = new.to_frame().T
        elif isinstance(new, dict) and not any(map(pd.api.types.is_list_like, new.values())):
            new = [new]
        elif (
            isinstance(new, np.ndarray | list | tuple) and len(new) and not isinstance(new[0], dict)
        ):
            flat = np.ndim(new[0]) == 0
            new = Table([list(new)] if flat and len(self.columns) > 1 else new).frame
            if new.shape[1] != len(self.columns):
                raise GlyphError(f"Each point needs one value for each of {listed(self.columns)}.")
            new = new.set_axis(self.columns, axis=1)
        return Table(new)


class OwnColumns(Predictors):
    """The user's columns as they are, for an estimator that prepares them itself."""

    def __init__(self, table: Table, columns: Sequence[Hashable], takes_gaps: bool) -> None:
        check_classified_count(len(table), len(columns))
        self.columns = self.sources = list(columns)
        self.units = [read_unit(table, name) for name in columns]
        self.takes_gaps = takes_gaps

    def matrix(self, table: Table) -> PredictorValues:
        frame = pd.concat([table.series(name) for name in self.columns], axis=1, ignore_index=True)
        return frame.set_axis(pd.Index(self.columns, tupleize_cols=False), axis=1)

    def is_usable(self, x: PredictorValues) -> Mask:
        return np.ones(len(x), bool) if self.takes_gaps else x.notna().all(axis=1).to_numpy()

    def frame(self, x: PredictorValues) -> pd.DataFrame:
        return x  # type: ignore[no-any-return]

    def at(self, points: Floats) -> PredictorValues:
        return pd.DataFrame(points, columns=pd.Index(self.columns, tupleize_cols=False))


def read_unit(table: Table, name: Hashable) -> Unit:
    is_number = table.series(name).dtype.kind in "iuf"
    return Unit("number" if is_number else "other")


def without_sparse_columns(
    table: Table, columns: list[Hashable], classes: Ints
) -> tuple[list[Hashable], list[str]]:
    """The columns less those whose gaps would cost a class or most rows, and a note on each."""
    known = classes >= 0
    if not known.any():
        return columns, []
    gaps = {name: np.isnan(table.column(name).numbers)[known] for name in columns}
    count = len(codes_in_use(classes))
    notes = []
    for name in sorted(columns, key=lambda name: -gaps[name].sum())[:-1]:
        kept = ~np.logical_or.reduce([*gaps.values()])
        keeps_classes = len(codes_in_use(classes[known][kept])) == count
        if keeps_classes and (kept.mean() >= _LEAST_TRAINED or gaps[name].mean() < _SPARSE):
            break
        notes.append(
            f"Left out of the model: {text_of(name)} ({gaps.pop(name).mean():.0%} missing)."
        )
    return list(gaps), notes


def read_target(table: Table, target: Source) -> Column:
    column = table.column(target, "target")
    classes = table.classes(target, "target")
    count = len(classes.unit.levels)
    known = column.numbers[np.isfinite(column.numbers)]
    if column.unit.kind in ("number", "date", "duration") and count > 2:
        most = 30 if count > 10 and (known % 1 == 0).all() else 10
        if count > min(most, len(known) * 2 / 3):
            raise GlyphError(
                f"The target {quoted(column.name)} looks continuous: {count:,} distinct values in "
                f"{len(known):,} rows. Bin it with pd.cut, or use .astype('category') if these "
                "are classes."
            )
    if count <= MAX_CLASSES and count * len(table) > _MOST_POSTERIORS:
        raise GlyphError(
            f"{len(table):,} rows by {count} classes are more than {_MOST_POSTERIORS:,} "
            f"probabilities. Use df.sample({_MOST_POSTERIORS // count}), or fewer classes."
        )
    if count > MAX_CLASSES:
        raise GlyphError(
            f"The target {quoted(column.name)} has {count:,} classes; the limit is {MAX_CLASSES}. "
            "Merge some, or choose another column."
        )
    return classes


def _indicated(levels: int) -> list[int]:
    """One indicator says all about two levels. More get one each, so that none is special."""
    return [1] if levels == 2 else list(range(levels))
