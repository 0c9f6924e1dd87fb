"""The frame of any groups of rows: the centre, the spread and the classes of each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..algorithms.by_group import GroupedRows
from ..algorithms.threads import parallel_map
from ..arrays import Floats, Ints
from ..options import QUARTILES
from ..rows.colors import Colors
from ..rows.rows import Positions, Rows
from ..scales.values import FittedScale
from ..tables.columns import NUMBER, Unit
from ..tables.labels import RowNames
from ..tables.table import check_glyph_count
from .frame import Blocks, Frame, sorted_order


class Statistics(NamedTuple):
    """The options ``stat`` and ``spread``."""

    center: str
    quantiles: tuple[float, ...]

    @property
    def spread_name(self) -> str:
        if self.quantiles in ((), QUARTILES):
            return "the middle half"
        low, high = (round(100 * share, 6) for share in self.quantiles)
        return f"percentiles {low:g} to {high:g}"


class _Description(NamedTuple):
    """One column in each group. ``known`` counts the values that are not missing."""

    center: Floats
    low: Floats
    high: Floats
    known: Ints


def frame_of_groups(
    rows: Rows,
    groups: GroupedRows,
    statistics: Statistics,
    *,
    index: pd.Index,
    names: Sequence[str],
    note: str,
    blocks: Blocks | None = None,
) -> Frame:
    counts = groups.counts
    check_glyph_count(len(counts), len(rows.spec))

    def describe(scale: FittedScale) -> _Description:
        numbers = rows.table.numbers(scale.column, scale.unit)
        return _describe(groups, numbers, scale.unit, statistics)

    def typical(numbers: Floats, unit: Unit = NUMBER) -> Floats:
        return typical_values(groups, numbers, statistics, unit)

    def place(along: Positions) -> Floats:
        if along.levels:
            return _commonest(groups, groups.gather(along.numbers), along.levels)
        return typical(along.numbers)

    features = parallel_map(describe, rows.spec.values(), len(rows))
    sort_keys = [(typical(each.numbers, each.unit), ascends) for each, ascends in rows.sort_keys]
    colors, mix = _colors(groups, rows.colors, typical)
    return Frame(
        rows=rows,
        index=index,
        names=RowNames(pd.Index(names)),
        center=[each.center for each in features],
        colors=colors,
        order=sorted_order(np.arange(len(counts)), sort_keys),
        xy=np.column_stack([place(along) for along in rows.xy]) if rows.xy else None,
        sizes=typical(rows.sizes.numbers) if rows.sizes else None,
        blocks=blocks,
        others=[pd.Series(np.take(blocks.headings, blocks.codes), name="group")] if blocks else [],
        glyph_of_row=groups.codes,
        low=[each.low for each in features] if statistics.quantiles else None,
        high=[each.high for each in features] if statistics.quantiles else None,
        center_name=statistics.center,
        spread_name=statistics.spread_name,
        counts=counts,
        mix=mix,
        wrong=groups.count_true(rows.outcome.wrong) if rows.outcome else None,
        mostly_missing=[(each.known > 0) & (2 * each.known < counts) for each in features],
        note=note,
        remarks=list(_remarks([scale.unit for scale in rows.spec.values()])),
    )


def typical_values(
    groups: GroupedRows, numbers: Floats, statistics: Statistics, unit: Unit = NUMBER
) -> Floats:
    """Each group's centre in one column."""
    return _describe(groups, numbers, unit, statistics._replace(quantiles=())).center


def _describe(
    groups: GroupedRows, numbers: Floats, unit: Unit, statistics: Statistics
) -> _Description:
    values = groups.gather(numbers)
    known = groups.known(values)
    none = np.full(len(known), np.nan)
    if unit.is_binary:
        return _Description(groups.means(values, known), none, none, known)
    if unit.levels and not unit.ordered:
        return _Description(_commonest(groups, values, len(unit.levels)), none, none, known)
    # The mean comes first, since finding quantiles rearranges the values.
    mean = groups.means(values, known) if statistics.center == "mean" else None
    median, *ends = groups.quantiles(values, known, [0.5, *statistics.quantiles]).T
    low, high = ends or (none, none)
    return _Description(median if mean is None else mean, low, high, known)


def _commonest(groups: GroupedRows, gathered: Floats, levels: int) -> Floats:
    codes = np.nan_to_num(gathered, nan=-1).astype(np.intp)
    counts = groups.tally(codes, levels)[:, :-1]
    return np.where(counts.any(axis=1), counts.argmax(axis=1), np.nan)


def _colors(
    groups: GroupedRows, colors: Colors, typical: Callable[[Floats], Floats]
) -> tuple[Colors, Ints | None]:
    """Those of each group's typical number or commonest class, and its count of each class."""
    if colors.numbers is not None:
        return replace(colors, numbers=typical(colors.numbers)), None
    if colors.codes is None:
        return colors, None
    if colors.chosen:
        # Equal literal colours form a class, which has no name.
        swatches, codes = np.unique(colors.rgba(), axis=0, return_inverse=True)
        counts = groups.tally(groups.gather(codes.ravel()), len(swatches))
        return replace(colors, swatches=swatches, codes=counts.argmax(axis=1)), None
    classes = len(colors.swatches) - 1
    mix = groups.tally(groups.gather(colors.codes), classes)
    commonest = mix.argmax(axis=1)
    return replace(colors, codes=np.where(commonest < classes, commonest, -1)), mix


def _remarks(units: list[Unit]) -> Iterator[str]:
    if any(unit.is_binary for unit in units):
        yield "A column of two levels shows the share of the second."
    if any(unit.levels and not (unit.ordered or unit.is_binary) for unit in units):
        yield "Unordered levels show the commonest."
