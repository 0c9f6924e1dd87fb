"""A glyph for each group of like rows, with those that are like no others set apart."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace

import numpy as np
import pandas as pd

from ..algorithms import kmeans
from ..algorithms.by_group import code_dtype, count_codes
from ..algorithms.threads import chunks, parallel_map
from ..arrays import Codes, Ints, Selection, Singles, codes_in_use, sample_of
from ..errors import Checked, check_count, counted
from ..rows.read import Needs
from ..rows.rows import Rows
from .base import Stat
from .frame import Blocks, Frame
from .groups import Statistics, frame_of_groups
from .keys import divide

_MOST_CLUSTERS = 1000
_MOST_BY_DEFAULT = 48
_FEWEST_IN_A_BLOCK = 4
_FITTED_ROWS = 24_000
_FITTED_PER_CLUSTER = 200
_VALUES_PER_CHUNK = 1 << 19
# A row is odd if it is this many times as far from its centre as the 99th percentile is,
_ODD_RATIO = 1.5
# and at least this far, where a scale's whole range is 1.
_LEAST_ODD = 0.2
# Values further than this many ranges beyond a scale count as this far, which float32 can square.
_FARTHEST = 1e12
_MOST_CANDIDATES = 200_000
# After the clusters come the odd groups, the rest of the odd rows, and the rows without values.
_EXTRA = kmeans.REST + 2


@dataclass(frozen=True)
class Clusters(Checked):
    """As ``by``: a glyph for each kind of row, found by k-means on the scaled values.

    Rows that are far from every cluster are set apart as glyphs of their own, on top of ``k``.

    Parameters
    ----------
    k : int, optional
        The number of clusters. By default it grows with the rows, up to 48.
    seed : int
        Fixes the result.
    """

    k: int | None = None
    _: KW_ONLY
    seed: int = 0

    def __post_init__(self) -> None:
        check_count("seed", self.seed, least=0)
        if self.k is not None:
            check_count("k", self.k, most=_MOST_CLUSTERS)


class ByClusters(Stat):
    needs = Needs(features=True, counts=True)

    def __init__(self, request: Clusters, statistics: Statistics) -> None:
        self._request = request
        self._statistics = statistics

    def frame(self, rows: Rows) -> Frame:
        codes, k = self._codes(rows)
        groups, blocks, (kinds,) = divide(rows, [codes], [k + _EXTRA])
        counts = groups.counts
        is_apart = kinds >= k
        note = f"{counted(counts.sum())} in {counted((~is_apart).sum(), 'cluster')}"
        if is_apart.any():
            note += f", but for {counts[is_apart].sum():,} set apart"
            headings = ["Clusters", "Set apart: far from every cluster"]
            blocks = blocks or Blocks(is_apart.astype(np.intp), headings)
        names = _names(rows, groups.codes, counts, kinds - k)
        index = pd.Index(names, name="cluster")
        frame = frame_of_groups(
            rows, groups, self._statistics, index=index, names=names, note=f"{note}.", blocks=blocks
        )
        return replace(frame, is_unordered=not rows.sort_keys)

    def _codes(self, rows: Rows) -> tuple[Codes, int]:
        """Each row's cluster within its block, and the most clusters in any block."""
        blocks = _rows_of_blocks(rows)
        sizes = [len(rows) if block is None else len(block) for block in blocks]
        most = max(_MOST_BY_DEFAULT // len(blocks), _FEWEST_IN_A_BLOCK)
        wanted = [self._request.k or min(most, math.ceil(math.sqrt(size))) for size in sizes]
        k = max(wanted)
        codes = np.zeros(len(rows), dtype=code_dtype(k + _EXTRA))
        for block, count in zip(blocks, wanted, strict=True):
            found = _cluster(rows, block, count, k, self._request.seed)
            codes[slice(None) if block is None else block] = found
        return codes, k


def _rows_of_blocks(rows: Rows) -> Sequence[Ints | None]:
    """``None`` stands for all rows, whose positions would take much memory."""
    if rows.blocks is None:
        return [None if rows.chosen is None else np.sort(rows.chosen)]
    codes = rows.blocks.codes
    if rows.chosen_mask is not None:
        codes = np.where(rows.chosen_mask, codes, -1)
    return [np.flatnonzero(codes == code) for code in codes_in_use(codes)]


def _cluster(rows: Rows, block: Ints | None, count: int, first_extra: int, seed: int) -> Codes:
    """A code for each row of a block: its cluster, largest first, or one from ``first_extra``."""
    size = len(rows) if block is None else len(block)

    def points(positions: Selection) -> Singles:
        """Values on the scales, but not cut off at their limits."""
        values = rows.for_distances(
            rows.unclipped(positions if block is None else block[positions])
        )
        return values.clip(-_FARTHEST, _FARTHEST).astype(np.float32)

    fitted = max(_FITTED_ROWS, _FITTED_PER_CLUSTER * count)
    drawn = np.random.default_rng(seed).choice(
        size, min(size, fitted), replace=False, shuffle=False
    )
    centers = _centers(points(np.sort(drawn)), count, seed)
    labels: Codes = np.empty(size, dtype=code_dtype(first_extra + _EXTRA))
    distances = np.empty(size, dtype=np.float32)

    def assign(chunk: slice) -> None:
        some = points(chunk)
        clipped = some.clip(0, 1)
        labels[chunk], distances[chunk] = kmeans.nearest(clipped, centers)
        beyond = np.flatnonzero(((some < 0) | (some > 1)).any(axis=1))
        distances[chunk][beyond] = kmeans.distances_to(some[beyond], centers[labels[chunk][beyond]])

    step = _VALUES_PER_CHUNK // max(centers.shape[1], len(centers) // 4) + 1
    parallel_map(assign, chunks(size, step), size)
    by_size = np.argsort(-count_codes(labels, len(centers)), kind="stable").argsort()
    labels = by_size.astype(labels.dtype)[labels]
    usual, limit = _limits(sample_of(distances))
    candidates = np.flatnonzero(distances > usual)
    if len(candidates) > _MOST_CANDIDATES:
        candidates = np.flatnonzero(distances > limit)
    if (distances[candidates] > limit).any():
        odd = kmeans.odd_groups(points(candidates), distances[candidates], limit)
        labels[candidates[odd >= 0]] = first_extra + odd[odd >= 0]
    labels[np.isnan(distances)] = first_extra + _EXTRA - 1
    return labels


def _centers(sample: Singles, count: int, seed: int) -> Singles:
    """Wild rows are left out, so that they take none of the clusters."""
    tame = ~(np.abs(sample - 0.5) > 2).any(axis=1) & ~np.isnan(sample).all(axis=1)
    if not tame.any():
        return np.full((1, sample.shape[1]), 0.5, dtype=np.float32)
    # Sorted, so that the order of the rows plays no part.
    tamed = sample[tame].clip(0, 1)
    return kmeans.kmeans(tamed[np.lexsort(tamed.T)], count, seed)


def _limits(distances: Singles) -> tuple[float, float]:
    """The squared distances past which a row is unusual, and past which it is odd."""
    known = distances[~np.isnan(distances)]
    # In a small table, the 99th percentile would be the odd row itself.
    usual = float(np.quantile(known, 0.99, method="lower")) if len(known) else 0.0
    return usual, max(_ODD_RATIO**2 * usual, _LEAST_ODD**2)


def _names(rows: Rows, codes: Codes, counts: Ints, extra: Ints) -> list[str]:
    """``extra`` is negative for clusters. A glyph of one row has that row's label."""
    names = []
    for code, (count, kind) in enumerate(zip(counts, extra, strict=True)):
        if count == 1:
            names += rows.names[np.flatnonzero(codes == code)].texts_among_groups()
        elif kind < 0:
            names.append(f"Cluster {np.count_nonzero(extra[: code + 1] < 0)}")
        elif kind < kmeans.REST:
            odd = (extra >= 0) & (extra < kmeans.REST) & (counts > 1)
            names.append(f"Odd group {np.count_nonzero(odd[: code + 1])}")
        else:
            names.append("Other odd rows" if kind == kmeans.REST else "No values")
    return names
