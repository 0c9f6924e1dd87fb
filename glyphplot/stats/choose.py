"""Which stat a plot has: the one place that reads ``by``."""

import math
from dataclasses import replace

from pandas.api.typing import DataFrameGroupBy, Resampler, SeriesGroupBy

from ..arguments import Source, TableLike
from ..errors import GlyphError
from ..findings.clusters import Clusters
from ..findings.picks import Picker
from ..options import Options
from ..rows.read import only_clusters
from .base import Stat
from .bins import Bins, InBins
from .each_row import EachRow
from .given import Given
from .groupby import ByGrouping, Grouping, read_groupby
from .groups import Statistics
from .keys import ByKeys
from .summary import Summary

# Past this many glyphs in a grid, no label fits.
_MOST_LABELLED = 400


def unwrapped(data: TableLike, options: Options) -> tuple[TableLike, Source]:
    """The table inside a Summary or a GroupBy, and what stands for ``by``."""
    if isinstance(data, Summary):
        return data.center, data
    if isinstance(data, DataFrameGroupBy | SeriesGroupBy | Resampler):
        options.forbid("A GroupBy", ["by"], "both say which rows belong together")
        return read_groupby(data)
    if isinstance(options.by, Summary):
        raise GlyphError("A Summary is drawn in place of the table: gp.stars(summary).")
    return data, options.by


def overview(options: Options, count: int, most_readable: float, on_plane: bool) -> Options:
    """The options with clusters or bins, if so many rows would say nothing one by one."""
    clusters = only_clusters(options.color, options.group) or Clusters()
    if options.on_a_page(count) > most_readable:
        is_by_count = isinstance(options.size, str) and options.size == "count"
        if options.dodge or (options.size is not None and not is_by_count):
            return options
        if on_plane:
            return replace(options, by=Bins()) if options.highlight is None else options
        # Clusters within clusters would be one to a block.
        group = None if options.group is clusters else options.group
        return replace(options, by=clusters, group=group)
    is_arranged = on_plane or options.has_any("sort", "group", "layout", "per_page")
    is_ranked = isinstance(options.rows, Picker)
    keeps_its_rows = math.isinf(most_readable)
    if count <= _MOST_LABELLED or is_arranged or is_ranked or keeps_its_rows:
        return options
    return replace(options, group=clusters)


def stat_for(by: Source, options: Options, shows_shares: bool) -> Stat:
    match by:
        case None | False:
            return EachRow()
        case True:
            raise GlyphError("by takes a column, a classifier, gp.Clusters(), gp.Bins() or False.")
        case Summary():
            return Given(by)
    statistics = _for_shares(options) if shows_shares else _for_values(options)
    match by:
        case Bins():
            return InBins(by, statistics, options.point_size)
        case Grouping():
            return ByGrouping(by, statistics, options.has_label_column)
    return ByKeys(by if isinstance(by, list) else [by], statistics, options.has_label_column)


def _for_values(options: Options) -> Statistics:
    if options.stat == "sum":
        raise GlyphError("stat='sum' is for pies. Leave it out, or draw df.groupby(...).sum().")
    return Statistics(options.stat or "median", tuple(options.spread or ()))


def _for_shares(options: Options) -> Statistics:
    """The parts of a whole add up, and neither their medians nor their quartiles do."""
    if options.stat == "median":
        raise GlyphError("Medians are not parts of a whole, as wedges are. Leave stat out.")
    if options.spread is not False:
        options.forbid("A pie", ["spread"], "it pools its rows")
    return Statistics(options.stat or "sum", ())
