"""Which stat a plot has: the one place that reads ``by``."""

from typing import TYPE_CHECKING, Any, Literal

import pandas as pd
from pandas.api.typing import DataFrameGroupBy, SeriesGroupBy

from ..arguments import Source, TableLike
from ..errors import GlyphError
from ..options import Options
from ..tables.formatting import text_of
from .base import Stat
from .bins import Bins, InBins
from .clusters import ByClusters, Clusters
from .each_row import EachRow
from .given import Given
from .groups import Statistics
from .keys import ByKeys
from .summary import Summary

if TYPE_CHECKING:
    from pandas.core.groupby import GroupBy


def unwrapped(data: TableLike, options: Options) -> tuple[TableLike, Source]:
    """The table inside a Summary or a GroupBy, and what stands for ``by``."""
    if isinstance(data, Summary):
        return data.center, data
    if isinstance(data, DataFrameGroupBy | SeriesGroupBy):
        options.forbid("A GroupBy", ["by"], "both say which rows belong together")
        return _from_groupby(data)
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


def stat_for(by: Source, options: Options) -> Stat:
    statistics = Statistics(options.stat, tuple(options.spread or ()))
    match by:
        case None | False:
            return EachRow()
        case True:
            raise GlyphError("by takes a column, a classifier, gp.Clusters(), gp.Bins() or False.")
        case Summary():
            return Given(by)
        case Clusters():
            return ByClusters(by, statistics)
        case Bins():
            return InBins(by, statistics, options.point_size)
        case list():
            return ByKeys(by, statistics)
    return ByKeys([by], statistics)


def _from_groupby(grouped: "GroupBy[Any]") -> tuple[pd.DataFrame, list[Source]]:
    """The table with only the columns that were selected, and the keys."""
    table = pd.DataFrame(grouped.obj)
    keys = grouped.keys if isinstance(grouped.keys, list) else [grouped.keys]
    if len(keys) <= 2 and all(pd.api.types.is_scalar(key) and key in table for key in keys):
        # A window holds the selected columns but for the keys, and has read no row yet.
        return table[[*keys, *pd.DataFrame(grouped.expanding().obj)]], keys
    selected = list(pd.DataFrame(grouped.head(0)))
    index = grouped.size().index if grouped.as_index else pd.RangeIndex(grouped.ngroups)
    codes = grouped.ngroup().fillna(-1).astype(int)
    groups = pd.Categorical.from_codes(codes, index.to_flat_index(), ordered=True)
    if selected == list(table):
        selected = [name for name in table if name not in index.names]
    name = text_of(tuple(index.names)) or "group"
    return table[selected], [pd.Series(groups, table.index, name=name)]
