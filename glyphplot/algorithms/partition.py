"""A rule that gives any point a group: one of the separate kinds, or a part of the one cloud."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..arrays import Ints, Mask, Singles
from .blur import blurred
from .kinds import find_kinds, main_axes, merging_cost
from .kmeans import kmeans, nearest
from .pca import principal_axes

# In spreads. Further values are drawn in logarithmically for the search, and cut off for k-means.
_STRAIGHT = 6
_CUT_OFF = 4
_TRIES = 3
_MOST_TRIED_AGAIN = 4_000
_FEWEST_PARTS = 3
_MOST_PARTS = 5


class Partition(Protocol):
    """``count`` groups, which are ``distinct`` if the density dips between every two."""

    @property
    def count(self) -> int: ...

    @property
    def distinct(self) -> bool: ...

    def labels(self, points: Singles) -> Ints: ...


@dataclass(frozen=True)
class Parts:
    """Each point goes to the nearest centre. Those are in order along the main direction."""

    centers: Singles
    distinct = False

    @property
    def count(self) -> int:
        return len(self.centers)

    def labels(self, points: Singles) -> Ints:
        return nearest(points.clip(-_CUT_OFF, _CUT_OFF), self.centers)[0]


@dataclass(frozen=True)
class Kinds:
    """Each point goes to the normal distribution that explains it best, and so to that one's owner.

    A point's cost in each is the squared length of ``whitener @ point - mean``, plus the handicap.
    """

    whiteners: Singles
    means: Singles
    handicaps: Singles
    owners: Ints
    distinct = True

    @property
    def count(self) -> int:
        return int(self.owners.max()) + 1

    def labels(self, points: Singles) -> Ints:
        offsets = self.whiteners @ _drawn_in(points).T
        offsets -= self.means[:, :, None]
        costs = np.einsum("ijk,ijk->ik", offsets, offsets) + self.handicaps[:, None]
        return np.asarray(self.owners[costs.argmin(axis=0)])


def fit_partition(
    points: Singles, gaps: Mask, levels: Sequence[slice], count: int | None, seed: int
) -> Partition:
    """``count`` groups, or as many as there are. The other arguments are those of ``blurred``."""
    tame = _drawn_in(points)

    def search(attempt: int) -> tuple[list[Ints], Singles]:
        spread_out = blurred(tame, gaps, levels, attempt)
        axes = main_axes(spread_out)
        return find_kinds(spread_out @ axes, attempt), axes

    # A small table is cheap to search, and its result depends most on luck.
    tries = _TRIES if len(points) <= _MOST_TRIED_AGAIN else 1
    found = sorted(map(search, range(seed * tries, (seed + 1) * tries)), key=lambda f: len(f[0]))
    groups, axes = found[tries // 2]
    if count != 1 and len(groups) >= (count or 2):
        return _kinds([tame[group] @ axes for group in groups], axes, count or len(groups))
    handful = np.clip(math.ceil(math.log10(len(points))), _FEWEST_PARTS, _MOST_PARTS)
    # A part of a small table should still have a few rows.
    count = count or min(int(handful), max(len(points) // 3, 1))
    cut_off = points.clip(-_CUT_OFF, _CUT_OFF)
    centers = kmeans(cut_off, count, seed)
    direction = principal_axes((cut_off @ axes).astype(float)).directions[:, 0]
    return Parts(centers[(centers @ axes @ direction).argsort(kind="stable")])


def _drawn_in(points: Singles) -> Singles:
    """Cutting wild values off would pile them up into a group."""
    lengths = np.abs(points)
    if lengths.max() <= _STRAIGHT:
        return points
    is_far = lengths > _STRAIGHT
    tame = points.copy(order="K")
    tame[is_far] = np.sign(points[is_far]) * (_STRAIGHT + np.log1p(lengths[is_far] - _STRAIGHT))
    return tame


def _kinds(groups: list[Singles], axes: Singles, count: int) -> Kinds:
    """A small group borrows its shape from the others."""
    width = axes.shape[1]
    sizes = np.array([len(group) for group in groups])
    means = np.array([group.mean(axis=0) for group in groups])
    own = np.array([np.cov(group.T, bias=True).reshape(width, width) for group in groups])
    pooled = np.average(own, axis=0, weights=sizes)
    pooled += np.eye(width) * (0.02 * np.trace(pooled) / width + 1e-4)
    borrowed = np.maximum(0.1, 2 * width / (2 * width + sizes))[:, None, None]
    covariances = (1 - borrowed) * own + borrowed * pooled
    whiteners = np.linalg.inv(np.linalg.cholesky(covariances))
    return Kinds(
        whiteners=(whiteners @ axes.T).astype(np.float32),
        means=np.einsum("ijk,ik->ij", whiteners, means).astype(np.float32),
        handicaps=(np.linalg.slogdet(covariances)[1] - 2 * np.log(sizes)).astype(np.float32),
        owners=_joined(sizes, means, count),
    )


def _joined(sizes: Ints, means: Singles, count: int) -> Ints:
    """Each group's owner, once the nearest have been joined until ``count`` are left."""
    owners = np.arange(len(sizes))

    def cost(pair: tuple[int, int]) -> float:
        first, second = (sizes * (owners == owner) for owner in pair)
        centers = (np.average(means, axis=0, weights=each) for each in (first, second))
        return merging_cost((first.sum(), second.sum()), *centers)

    for _ in range(len(sizes) - count):
        kept, joining = min(itertools.combinations(np.unique(owners), 2), key=cost)
        owners[owners == joining] = kept
    return np.unique(owners, return_inverse=True)[1]
