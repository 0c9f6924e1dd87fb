"""Exact statistics of a column within groups of rows."""

import copy
import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..arrays import Codes, Floats, Ints, Mask
from .threads import chunks, parallel_map

# Smaller groups are sorted all at once, rather than partitioned one by one.
_LARGE_GROUP = 300
_CHUNK_ROWS = 1 << 18
_Scalar = TypeVar("_Scalar", bound=np.generic)


def code_dtype(count: int) -> np.dtype[np.signedinteger]:
    """The smallest type for codes from -1 up to ``count``. numpy sorts 16 bits in linear time."""
    return np.min_scalar_type(-count - 1)


def count_codes(codes: Codes, count: int) -> Ints:
    """How often each code from 0 up occurs. In pieces, since bincount widens what it is given."""
    counts = np.zeros(count + 1, dtype=np.intp)
    for piece in np.array_split(codes, len(codes) // max(_CHUNK_ROWS, count) + 1):
        counts += np.bincount(piece.astype(np.intp) + 1, minlength=count + 1)
    return counts[1:]


def renumbered(codes: Codes, used: Ints) -> Codes:
    """Each code's position among the ``used`` ones, which are in order. The code -1 stays."""
    positions = np.full(used[-1] + 2, -1, dtype=code_dtype(len(used)))
    positions[used] = np.arange(len(used))
    return positions[codes]


class GroupedRows:
    """Rows sorted into groups by their codes. The code -1 is in none, and no group is empty."""

    def __init__(self, codes: Codes, counts: Ints) -> None:
        self.codes = codes
        self.counts = counts
        self.starts = counts.cumsum() - counts
        self._outside = len(codes) - int(counts.sum())
        self._places = _sorted_places(codes, len(counts))
        self._singles = np.empty(0, dtype=np.intp)

    def with_singles(self, rows: Ints) -> "GroupedRows":
        """These groups, and after them one for each of these rows, which stay in their own too."""
        more = copy.copy(self)
        more.counts = np.append(self.counts, np.ones_like(rows))
        more.starts = more.counts.cumsum() - more.counts
        more._singles = rows
        return more

    def gather(self, column: NDArray[_Scalar]) -> NDArray[_Scalar]:
        """A column's values, group after group."""
        # Reading in order and writing to a few places is kinder to the cache than the reverse.
        values = np.empty(len(column) + len(self._singles), dtype=column.dtype)
        values[self._places] = column
        values[len(column) :] = column[self._singles]
        return values[self._outside :]

    def known(self, values: Floats) -> Ints:
        """How many of each group's gathered values are not NaN."""
        if not np.isnan(values.min()):
            return self.counts
        return self.counts - np.add.reduceat(np.isnan(values), self.starts, dtype=np.intp)

    def count_true(self, mask: Mask) -> Ints:
        counts: Ints = np.add.reduceat(self.gather(mask), self.starts, dtype=np.intp)
        return counts

    def sums(self, values: Floats, known: Ints) -> Floats:
        """NaN where a group has no value."""
        with np.errstate(over="ignore"):
            sums = np.add.reduceat(np.where(np.isnan(values), 0, values), self.starts)
        return np.where(known > 0, sums, np.nan)

    def means(self, values: Floats, known: Ints) -> Floats:
        """Dividing first keeps a sum of huge values finite."""
        scale = 0.5 ** int(self.counts.max()).bit_length()
        with np.errstate(invalid="ignore"):
            shares = values * scale
            shares[np.isnan(shares)] = 0
            means: Floats = np.add.reduceat(shares, self.starts) / known / scale
        return means

    def tally(self, codes: Codes, classes: int) -> Ints:
        """Groups by classes: how many of the gathered codes are each. The last column is for -1."""
        if len(codes) >= _LARGE_GROUP * len(self.counts):
            pieces = np.split(codes, self.starts[1:])
            counts = np.array(
                [np.bincount(p.astype(np.intp) + 1, minlength=classes + 1) for p in pieces]
            )
        else:
            cells = np.arange(len(self.counts)).repeat(self.counts) * (classes + 1) + codes + 1
            counts = np.bincount(cells, minlength=len(self.counts) * (classes + 1))
        return np.roll(counts.reshape(-1, classes + 1), -1, axis=1)

    def quantiles(
        self, values: Floats, known: Ints, shares: Sequence[float], interpolate: bool = True
    ) -> Floats:
        """Groups by shares, as numpy's "linear" or "inverted_cdf". The values are rearranged."""
        return _quantiles(values, self.counts, known, shares, interpolate)


def quantiles_of(numbers: Floats, shares: Sequence[float], interpolate: bool = True) -> Floats:
    """As ``GroupedRows.quantiles``, for one group, whose numbers stay as they are."""
    known = len(numbers) - np.count_nonzero(np.isnan(numbers))
    counts = np.array([len(numbers)])
    return np.ravel(_quantiles(numbers.copy(), counts, np.array([known]), shares, interpolate))


def combine(
    keys: Sequence[Codes], sizes: Sequence[int], chosen: Mask | None
) -> tuple[GroupedRows, tuple[Ints, ...]]:
    """A group for each combination of codes among the ``chosen`` rows, and its code in each key.

    A row with the code -1 in the last key is in none.
    """
    total = math.prod(sizes)
    combined = keys[0].astype(code_dtype(total))
    for codes, size in zip(keys[1:], sizes[1:], strict=True):
        combined *= size
        combined += codes
    if len(keys) > 1 and keys[-1].min() < 0:
        combined[keys[-1] < 0] = -1
    if chosen is not None:
        combined[~chosen] = -1
    if total > len(combined):
        used, places = np.unique(np.append(-1, combined), return_inverse=True)
        used = used[1:]
        combined = (places[1:] - 1).astype(code_dtype(len(used)))
        groups = GroupedRows(combined, count_codes(combined, len(used)))
        return groups, np.unravel_index(used, sizes)
    counts = count_codes(combined, total)
    used = np.flatnonzero(counts)
    if len(used) <= used[-1]:
        combined = renumbered(combined, used)
    return GroupedRows(combined, counts[used]), np.unravel_index(used, sizes)


def _quantiles(
    values: Floats, counts: Ints, known: Ints, shares: Sequence[float], interpolate: bool
) -> Floats:
    starts = counts.cumsum() - counts
    if interpolate:
        places = np.maximum(known - 1, 0)[:, None] * np.array(shares)
    else:
        places = np.maximum(np.ceil(known[:, None] * np.array(shares)) - 1, 0)
    ranks = np.stack([np.floor(places), np.ceil(places)]).astype(np.intp)
    if len(values) >= _LARGE_GROUP * len(counts):
        for group, piece in enumerate(np.split(values, starts[1:])):
            _select(piece, sorted(set(ranks[:, group].ravel().tolist())))
    else:
        values = values[np.lexsort((values, np.arange(len(counts)).repeat(counts)))]
    below, above = values[starts[:, None] + ranks]
    fraction = places - ranks[0]
    with np.errstate(invalid="ignore", over="ignore"):
        between = below + (above - below) * fraction
        weighted = below * (1 - fraction) + above * fraction
    found: Floats = np.where(np.isfinite(between), between, weighted)
    return np.where(below == above, below, found).astype(float)


def _sorted_places(codes: Codes, count: int) -> Ints:
    """Where each row goes in a stable sort by its code, worked out a chunk at a time."""
    pieces = chunks(len(codes), max(_CHUNK_ROWS, 16 * count))
    sizes = np.array(
        [np.bincount(codes[p].astype(np.intp) + 1, minlength=count + 1) for p in pieces]
    )
    starts = sizes.T.cumsum().reshape(sizes.T.shape).T - sizes
    shifts = starts - (sizes.cumsum(axis=1) - sizes)
    places = np.empty(len(codes), dtype=np.intp)

    def place(i: int) -> None:
        order = codes[pieces[i]].argsort(kind="stable")
        places[pieces[i]][order] = shifts[i].repeat(sizes[i]) + np.arange(len(order))

    parallel_map(place, range(len(pieces)), len(codes))
    return places


def _select(values: Floats, ranks: list[int]) -> None:
    """Put the values of these ranks in their sorted places. numpy is fastest with one at a time."""
    if not ranks:
        return
    middle = len(ranks) // 2
    rank = ranks[middle]
    # Beside a rank that is in place, one pass finds the value. NaN would be found as the least.
    place = values.argmax() if rank == len(values) - 1 else values.argmin() if rank == 0 else None
    if place is None or np.isnan(values[place]):
        values.partition(rank)
    else:
        values[rank], values[place] = values[place], values[rank]
    _select(values[:rank], ranks[:middle])
    _select(values[rank + 1 :], [each - rank - 1 for each in ranks[middle + 1 :]])
