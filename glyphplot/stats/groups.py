"""The frame of any groups of rows: the centre, the spread and the classes of each."""

from collections.abc import Callable, Sequence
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
from ..tables.columns import NUMBER, Column, Unit
from ..tables.labels import RowNames
from ..tables.table import check_glyph_count
from .frame import Blocks, Cross, Frame, sorted_order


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
    quartiles: Sequence[Floats] = ()

    @property
    def reach(self) -> Floats:
        every = [self.center, self.low, self.high, *self.quartiles]
        return np.array([np.fmin.reduce(every), np.fmax.reduce(every)])


def frame_of_groups(
    rows: Rows,
    groups: GroupedRows,
    statistics: Statistics,
    *,
    index: pd.Index,
    names: Sequence[str],
    note: str,
    blocks: Blocks | None = None,
    cross: Cross | None = None,
) -> Frame:
    if rows.singled is not None:
        singled = rows.singled[groups.codes[rows.singled] >= 0]
        own_groups = groups.codes[singled]
        groups = groups.with_singles(singled)
        names = [*names, *rows.names[singled].texts_among_groups()]
        blocks = blocks and blocks.with_members_of(own_groups)
        cross = cross and cross.with_members_of(own_groups)
    counts = groups.counts
    check_glyph_count(len(counts), len(rows.spec))

    def describe(scale: FittedScale) -> _Description:
        numbers = rows.table.numbers(scale.column, scale.unit)
        return _describe(groups, numbers, scale.unit, statistics, with_spread=True)

    def typical(numbers: Floats, unit: Unit = NUMBER) -> Floats:
        return typical_values(groups, numbers, statistics, unit)

    def center(column: Column) -> Floats:
        return _describe(groups, column.numbers, column.unit, statistics).center

    def sort_key(column: Column) -> Floats:
        is_drawn = column.name in [*rows.spec.columns, rows.sizes and rows.sizes.name]
        return center(column) if is_drawn else typical(column.numbers, column.unit)

    features = parallel_map(describe, rows.spec.values(), len(rows))
    sort_keys = [(sort_key(column), ascends) for column, ascends in rows.sort_keys]
    colors, mix = _colors(groups, rows.colors, typical)
    return Frame(
        rows=rows,
        index=index,
        names=RowNames(pd.Index(names)),
        center=[each.center for each in features],
        colors=colors,
        order=sorted_order(np.arange(len(counts)), sort_keys),
        xy=_places(rows, groups, statistics),
        sizes=center(rows.sizes) if rows.sizes else None,
        blocks=blocks,
        cross=cross,
        others=[pd.Series(np.take(blocks.headings, blocks.codes), name="group")] if blocks else [],
        glyph_of_row=groups.codes,
        low=[each.low for each in features] if statistics.quantiles else None,
        high=[each.high for each in features] if statistics.quantiles else None,
        quantiles=statistics.quantiles,
        reach=[each.reach for each in features],
        center_name=statistics.center,
        spread_name=statistics.spread_name,
        counts=counts,
        mix=mix,
        wrong=groups.count_true(rows.outcome.wrong) if rows.outcome else None,
        mostly_missing=[(each.known > 0) & (2 * each.known < counts) for each in features],
        has_gaps=any((each.known < counts).any() for each in features),
        note=note,
    )


def _places(rows: Rows, groups: GroupedRows, statistics: Statistics) -> Floats | None:
    def place(along: Positions) -> Floats:
        if along.levels:
            return _commonest(groups, groups.gather(along.numbers), along.levels)
        return typical_values(groups, along.numbers, statistics)

    if rows.xy is None or rows.globe is None:
        return rows.xy and np.column_stack([place(along) for along in rows.xy])
    # Longitudes are counted from each group's own direction, so that the date line splits none.
    east, north = rows.globe.to_degrees(np.column_stack([each.numbers for each in rows.xy])).T
    with np.errstate(invalid="ignore"):
        sums = np.add.reduceat(groups.gather(np.exp(1j * np.radians(east))), groups.starts)
        direction = np.angle(sums, deg=True)[groups.codes]
        east = direction + (east - direction + 180) % 360 - 180
    return rows.globe.from_degrees(
        np.column_stack([place(Positions(east)), place(Positions(north))])
    )


def typical_values(
    groups: GroupedRows, numbers: Floats, statistics: Statistics, unit: Unit = NUMBER
) -> Floats:
    """Each group's centre in a column that is never summed, such as its place or its colour."""
    center = "mean" if statistics.center == "mean" else "median"
    return _describe(groups, numbers, unit, Statistics(center, ())).center


def _describe(
    groups: GroupedRows,
    numbers: Floats,
    unit: Unit,
    statistics: Statistics,
    with_spread: bool = False,
) -> _Description:
    values = groups.gather(numbers)
    known = groups.known(values)
    none = np.full(len(known), np.nan)
    if statistics.center == "sum":
        return _Description(groups.sums(values, known), none, none, known)
    if unit.is_binary:
        return _Description(groups.means(values, known), none, none, known)
    if unit.is_unordered:
        return _Description(_commonest(groups, values, len(unit.levels)), none, none, known)
    # The mean comes first, since finding quantiles rearranges the values.
    mean = groups.means(values, known) if statistics.center == "mean" else None
    shares = [0.5, *QUARTILES, *statistics.quantiles] if with_spread else [0.5]
    median, *ends = groups.quantiles(values, known, shares, interpolate=not unit.levels).T
    low, high = ends[2:] or (none, none)
    return _Description(median if mean is None else mean, low, high, known, ends[:2])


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
