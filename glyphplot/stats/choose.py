"""Which stat a plot has: the one place that reads ``by``."""

from typing import Literal

from pandas.api.typing import DataFrameGroupBy, Resampler, SeriesGroupBy

from ..arguments import Source, TableLike
from ..errors import GlyphError
from ..options import Options
from .base import Stat
from .bins import Bins, InBins
from .clusters import ByClusters, Clusters
from .each_row import EachRow
from .given import Given
from .groupby import ByGrouping, Grouping, read_groupby
from .groups import Statistics
from .keys import ByKeys
from .summary import Summary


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


def overview(options: Options, on_plane: bool) -> Clusters | Bins | Literal[False]:
    """What stands for ``by`` when there are more rows than can be read."""
    is_by_count = isinstance(options.size, str) and options.size == "count"
    if options.dodge or (options.size is not None and not is_by_count):
        return False
    if not on_plane:
        return Clusters()
    return Bins() if options.highlight is None else False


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
        case Clusters():
            return ByClusters(by, statistics)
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
