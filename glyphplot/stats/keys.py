"""Groups of rows by the levels of one or two columns."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..algorithms.by_group import code_dtype, count_codes, renumbered
from ..encoding.aggregate import Cross, Grouping
from ..encoding.ordering import Key, read_key
from ..errors import GlyphError, counted, quoted
from ..rows.rows import Rows
from ..tables.formatting import text_of
from ..tables.labels import RowNames

_MOST_CONTINUOUS = 2_500
_MOST_TABLE_CELLS = 10_000


class Pairs(NamedTuple):
    """Each row's combination of levels, and for each combination its level in each key."""

    codes: Any
    counts: Any
    levels: tuple[Any, ...]


def combine(codes: Sequence[Any], sizes: Sequence[int], chosen: Any) -> Pairs:
    """The combinations that occur among the ``chosen`` rows, in order. Other rows get -1."""
    total = math.prod(sizes)
    combined = codes[0].astype(code_dtype(total))
    for more, size in zip(codes[1:], sizes[1:], strict=True):
        combined *= size
        combined += more
    if chosen is not None:
        combined[~chosen] = -1
    if total > len(combined):
        used, combined = np.unique(np.append(-1, combined), return_inverse=True)
        used, combined = used[1:], (combined[1:] - 1).astype(code_dtype(len(used)))
        return Pairs(combined, count_codes(combined, len(used)), np.unravel_index(used, sizes))
    counts = count_codes(combined, total)
    used = np.flatnonzero(counts)
    if len(used) <= used[-1]:
        combined = renumbered(combined, used)
    return Pairs(combined, counts[used], np.unravel_index(used, sizes))


def group_by_keys(rows: Rows, by: list[Any], group: Key | None, chosen: Any) -> Grouping:
    """A group for each level of a column, or for each pair of levels of two, within each block."""
    if not 1 <= len(by) <= 2:
        raise GlyphError(f"by takes one or two columns, not {len(by)}. Combine the others first.")
    keys = [read_key(rows, source, "by") for source in by]
    for key in keys:
        if len(key.levels) > _MOST_CONTINUOUS and isinstance(key.levels[0], float):
            raise GlyphError(
                f"by={quoted(key.name)} has {len(key.levels):,} distinct numbers. "
                "Bin them with pd.cut or pd.qcut."
            )
    outer = [group, *keys] if group else keys
    pairs = combine([key.codes for key in outer], [len(key.levels) + 1 for key in outer], chosen)
    levels = [key.index(codes) for key, codes in zip(outer, pairs.levels, strict=True)]
    own = list(zip(keys, pairs.levels[-len(keys) :], strict=True))
    texts = [np.array(key.headings(), dtype=object)[codes] for key, codes in own]
    what = " and ".join(
        f"predicted {text_of(key.name)}" if key.predicted else key.title for key in keys
    )
    return Grouping(
        codes=pairs.codes,
        counts=pairs.counts,
        index=pd.MultiIndex.from_arrays(levels) if levels[1:] else levels[0],
        names=RowNames(pd.Index([", ".join(each) for each in zip(*texts, strict=True)])),
        note=f"{counted(pairs.counts.sum())} in {counted(len(pairs.counts), 'group')} by {what}.",
        blocks=group.groups(pairs.levels[0]) if group else None,
        cross=_cross(own) if len(keys) == 2 and not group else None,
    )


def _cross(keys: list[tuple[Key, Any]]) -> Cross | None:
    used = [np.unique(codes) for _, codes in keys]
    (down, _), (across, _) = keys
    is_confusion = down.predicted != across.predicted and down.name == across.name
    if is_confusion and down.levels == across.levels:
        # A confusion matrix is square, so that its diagonal is the right answers.
        shared = np.union1d(*used)
        used = [np.union1d(own, shared[shared < len(down.levels)]) for own in used]
    if len(used[0]) * len(used[1]) > _MOST_TABLE_CELLS:
        return None
    places = [own.searchsorted(codes) for own, (_, codes) in zip(used, keys, strict=True)]
    texts = [[key.texts()[i] for i in own] for own, (key, _) in zip(used, keys, strict=True)]
    titles = [down.title, across.title]
    if is_confusion:
        titles = [key.title if key.predicted else f"True {key.title}" for key in (down, across)]
    return Cross(places[0], places[1], texts[0], texts[1], titles[0], titles[1], is_confusion)
