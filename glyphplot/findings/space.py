"""A table's rows as points, in which every column counts about the same."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from ..algorithms.cloud import Cloud, fit_cloud
from ..algorithms.ruler import Ruler, fit_ruler
from ..algorithms.threads import chunks, parallel_map
from ..arrays import Floats, Ints, Selection, Singles, level_counts
from ..errors import GlyphError, listed
from ..tables.columns import Unit
from ..tables.table import Table
from .measures import Measures

_MOST_LEVELS = 12
_MOST_COORDINATES = 1_500
# Two levels are then as far apart as the two values of an evenly split column.
_MARK = 2**0.5
_VALUES_PER_CHUNK = 1 << 17
_FEWEST_PER_CHUNK = 2_000
_Result = TypeVar("_Result")


class Marks(NamedTuple):
    """Unordered levels: a coordinate for each of the commonest, with a mark at the row's own."""

    levels: Ints

    def measure(self, codes: Floats) -> Floats:
        return np.where(np.isnan(codes), np.nan, _MARK * (codes == self.levels[:, None]))


class Sample(NamedTuple):
    """Rows that have a value, and their points, in an order that the table's has no part in."""

    rows: Ints
    points: Singles


@dataclass(frozen=True)
class Space:
    """Each column has a ruler, and a run of coordinates."""

    measures: Measures
    rulers: list[Ruler | Marks]
    cloud: Cloud

    @property
    def runs(self) -> list[slice]:
        return _runs(self.rulers)

    @property
    def level_runs(self) -> list[slice]:
        pairs = zip(self.rulers, self.runs, strict=True)
        return [run for ruler, run in pairs if isinstance(ruler, Marks)]

    def points(self, table: Table, rows: Selection) -> Singles:
        """A gap is NaN."""
        return _points(self.rulers, self.measures.read(table, rows))

    def in_chunks(self, table: Table, work: Callable[[Singles], _Result]) -> list[_Result]:
        """Some work on the points of all rows, which are never in memory at once."""
        size = max(_VALUES_PER_CHUNK // len(self.cloud.mean), _FEWEST_PER_CHUNK)
        pieces = chunks(len(table), size)
        return parallel_map(lambda rows: work(self.points(table, rows)), pieces, len(table))


def fit_space(table: Table, measures: Measures) -> tuple[Space, Sample]:
    rows = measures.sample(len(table))
    columns = measures.read(table, rows)
    most_levels = min(_MOST_LEVELS, max(_MOST_COORDINATES // len(columns), 2))
    pairs = zip(measures.scales, columns, strict=True)
    rulers = [_ruler(scale.unit, numbers, most_levels) for scale, numbers in pairs]
    points = _points(rulers, columns)
    known = np.flatnonzero(~np.isnan(points).all(axis=1))
    if not len(known):
        names = [scale.column for scale in measures.scales]
        raise GlyphError(f"There are too few values in {listed(names)} to compare rows by.")
    order = known[np.lexsort(points[known].T)]
    return Space(measures, rulers, fit_cloud(points[order])), Sample(rows[order], points[order])


def _ruler(unit: Unit, numbers: Floats, most_levels: int) -> Ruler | Marks:
    """Unordered levels go by how common they are, so that their names play no part."""
    if not unit.is_unordered:
        return fit_ruler(numbers)
    counts = level_counts(numbers, 1)
    if len(unit.levels) > 2:
        return Marks(np.argsort(-counts, kind="stable")[:most_levels])
    ruler = fit_ruler(numbers)
    return ruler._replace(spread=-ruler.spread) if counts.argmax() else ruler


def _runs(rulers: Iterable[Ruler | Marks]) -> list[slice]:
    widths = (len(ruler.levels) if isinstance(ruler, Marks) else 1 for ruler in rulers)
    ends = itertools.accumulate(widths, initial=0)
    return [slice(start, stop) for start, stop in itertools.pairwise(ends)]


def _points(rulers: list[Ruler | Marks], columns: list[Floats]) -> Singles:
    runs = _runs(rulers)
    coordinates = np.empty((runs[-1].stop, len(columns[0])), np.float32)
    for ruler, run, numbers in zip(rulers, runs, columns, strict=True):
        coordinates[run] = ruler.measure(numbers)
    return coordinates.T
