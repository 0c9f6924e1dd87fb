"""A glyph for each group of a pandas GroupBy, under pandas' own names and in its order."""

import copy
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd
from pandas.api.typing import Resampler

from ..algorithms.by_group import code_dtype, renumbered
from ..arrays import Codes, Ints, codes_in_use
from ..errors import GlyphError
from ..rows.levels import Levels
from ..rows.read import Needs
from ..rows.rows import Rows
from ..tables.formatting import as_list
from .groups import Statistics
from .keys import ByKeys, Division, divide

if TYPE_CHECKING:
    from pandas.core.groupby import GroupBy


class Grouping(NamedTuple):
    """Each row's position in ``entries``, or -1; and the keys that are columns of the table."""

    codes: Codes
    entries: pd.Index
    key_columns: list[Hashable]


class ByGrouping(ByKeys):
    def __init__(self, grouping: Grouping, statistics: Statistics, is_labelled: bool) -> None:
        self.needs = Needs(counts=True, is_by_keys=True, columns=grouping.key_columns)
        self._grouping = grouping
        self._statistics = statistics
        self._is_labelled = is_labelled

    def _divide(self, rows: Rows) -> Division:
        codes, index, _ = self._grouping
        groups, blocks, (present,) = divide(rows, [codes], [len(index)])
        keys = _keys_of(index)
        return Division(groups, blocks, keys, [key.codes[present] for key in keys], index[present])


def _keys_of(index: pd.Index) -> list[Levels]:
    """Each key's levels, with a code for each group."""
    levelled = index if isinstance(index, pd.MultiIndex) else pd.MultiIndex.from_arrays([index])
    keys = []
    for place, name in enumerate(levelled.names):
        levels = levelled.levels[place].dropna()
        codes = levels.get_indexer(levelled.get_level_values(place))
        codes[codes < 0] = len(levels)
        keys.append(Levels("group" if name is None else name, codes, tuple(as_list(levels))))
    return keys


def read_groupby(given: "GroupBy[Any] | Resampler[Any]") -> tuple[pd.DataFrame, Grouping]:
    """The rows as the user has them, with the keys and the selected columns, and their groups."""
    table = pd.DataFrame(given.obj)
    grouped = _as_groupby(given)
    sizes = grouped.size()
    index = sizes.index[sizes.to_numpy() > 0]
    if index.empty:
        raise GlyphError("The GroupBy has no groups: there is no row with a value in every key.")
    codes = grouped.ngroup().fillna(-1).to_numpy(code_dtype(len(sizes)))
    # Some versions of pandas count the empty groups too.
    if codes.max() >= len(index):
        codes = renumbered(codes, codes_in_use(codes))

    keys = [name for name in table if name in given.exclusions]
    selected = _selected_columns(grouped, index, keys)
    table = table[[*(name for name in keys if name not in selected), *selected]]
    if (order := _sorting_of(grouped)) is not None:
        back = order.argsort()
        table, codes = table.iloc[back], codes[back]
    return table, Grouping(codes, index, keys)


def _as_groupby(given: "GroupBy[Any] | Resampler[Any]") -> "GroupBy[Any]":
    """One whose ``size`` has the keys as its index, in the order in which ``ngroup`` counts."""
    if isinstance(given, Resampler):
        if "groupby" in type(given).__name__.lower():
            raise GlyphError(
                "A resampled GroupBy cannot be drawn. "
                "Give both keys at once: df.groupby([key, pd.Grouper(freq=...)])."
            )
        given = given[list(given.obj)] if given.obj.ndim == 2 else given[given.obj.name]
    grouped = copy.copy(given)
    vars(grouped).update(as_index=True, observed=True)
    return grouped


def _selected_columns(
    grouped: "GroupBy[Any]", index: pd.Index, keys: list[Hashable]
) -> list[Hashable]:
    # A window reads no row, but drops each column that has a key's name, even if it is no key.
    has_namesake = any(
        name in index.names and name not in keys for name in pd.DataFrame(grouped.obj)
    )
    selection = grouped.head(0) if has_namesake else grouped.expanding().obj
    return list(pd.DataFrame(selection))


def _sorting_of(grouped: "GroupBy[Any]") -> Ints | None:
    """Where each row was before a ``pd.Grouper`` sorted them. pandas has no public way to ask."""
    order: Ints | None = getattr(grouped._grouper, "indexer", None)
    if order is None:
        order = getattr(grouped.keys, "_indexer_deprecated", None)
    return order if order is not None and len(order) == len(grouped.obj) else None
