"""k-means for points that may have gaps, and the search for points that fit no cluster.

Points are rows of float32. A distance is squared, over the coordinates that a point has, and
scaled up as if it had them all.
"""

import numpy as np

from ..arrays import Ints, Mask, Singles

_SEEDS_TRIED = 150
_ROUNDS_TO_COMPARE = 6
_MOST_ROUNDS = 40
_LEAST_GAIN = 5e-4
_SEEDING_POINTS = 4000
# At most so many odd points are compared with one another, to form at most so many groups.
_MOST_COMPARED = 1500
_WILDEST_GROUPS = 5
_LARGEST_GROUPS = 6
REST = _WILDEST_GROUPS + _LARGEST_GROUPS


def nearest(points: Singles, centers: Singles) -> tuple[Ints, Singles]:
    """Each point's nearest centre and its distance to it. NaN for a point with no coordinates."""
    gaps = np.isnan(points)
    if gaps.any():
        points = np.where(gaps, 0, points)
        scores = points @ (-2 * centers.T) + (~gaps).astype(points.dtype) @ (centers.T**2)
    else:
        scores = points @ (-2 * centers.T)
        scores += np.einsum("ij,ij->i", centers, centers)
    labels = scores.argmin(axis=1)
    distances = np.einsum("ij,ij->i", points, points) + scores[np.arange(len(points)), labels]
    return labels, _scaled_up(np.maximum(distances, 0), gaps)


def distances_to(points: Singles, centers: Singles) -> Singles:
    """From each point to the centre in the same row, or to a single one."""
    differences = points - centers
    gaps = np.isnan(differences)
    differences[gaps] = 0
    return _scaled_up(np.einsum("ij,ij->i", differences, differences), gaps)


def kmeans(points: Singles, count: int, seed: int) -> Singles:
    """Up to ``count`` centres: the best of a few greedy k-means++ starts, then Lloyd's rounds."""
    rng = np.random.default_rng(seed)
    mean = _means(
        points, np.zeros(len(points), np.intp), np.zeros((1, points.shape[1]), points.dtype)
    )
    few = points[rng.permutation(len(points))[: max(_SEEDING_POINTS, 5 * count)]]
    filled = np.where(np.isnan(few), mean, few)
    # Few clusters depend most on their start, and are the cheapest to try.
    tries = int(np.clip(_SEEDS_TRIED // count, 2, 16))
    starts = [_improve(few, _seeds(filled, count, rng), _ROUNDS_TO_COMPARE) for _ in range(tries)]
    best = min(starts, key=lambda centers: np.nansum(nearest(points, centers)[1]))
    return _improve(points, best, _MOST_ROUNDS)


def odd_groups(points: Singles, distances: Singles, limit: float) -> Ints:
    """Group the points that are further than ``limit`` from their centres; -1 for the others.

    The wildest get groups first, and then the largest gatherings. A gathering also takes in those
    of the other points that are nearer to it than to their centres. The others form ``REST``.
    """
    groups = np.full(len(points), -1)
    far = np.flatnonzero(distances > limit)
    wildest = far[np.argsort(-distances[far], kind="stable")[: _MOST_COMPARED // 3]]
    compared = np.concatenate(
        [wildest, np.setdiff1d(far[:: len(far) // _MOST_COMPARED + 1], wildest)]
    )
    # What lies far out may be more spread out too, and still be of one kind.
    reach = np.maximum(limit, distances[compared] / 16)
    some = points[compared]
    near = np.array([distances_to(some, point) <= r for point, r in zip(some, reach, strict=True)])
    for group in range(REST):
        free = groups[compared] < 0
        if not free.any():
            break
        seed = (free if group < _WILDEST_GROUPS else free * (near & free).sum(axis=1)).argmax()
        fellows = some[near[seed] & free]
        center = _means(fellows, np.zeros(len(fellows), np.intp), some[[seed]])
        to_center = distances_to(points, center)
        joins = (groups < 0) & (to_center <= reach[seed]) & (to_center < distances)
        groups[joins] = groups[compared[seed]] = group
    groups[far[groups[far] < 0]] = REST
    return groups


def _scaled_up(distances: Singles, gaps: Mask) -> Singles:
    if not gaps.any():
        return distances
    known = gaps.shape[1] - gaps.sum(axis=1)
    return distances * np.where(known, gaps.shape[1] / np.maximum(known, 1), np.nan)


def _seeds(points: Singles, count: int, rng: np.random.Generator) -> Singles:
    """Each next seed is the best of a few points that are drawn by their distance from the rest."""
    squares = np.einsum("ij,ij->i", points, points)
    chosen = [int(rng.integers(len(points)))]
    distances = distances_to(points, points[chosen])
    while len(chosen) < count and distances.max() > 1e-5:
        weights = distances.cumsum(dtype=float)
        drawn = weights.searchsorted(rng.random(3 + int(np.log(count))) * weights[-1])
        to_drawn = squares[drawn, None] + squares - 2 * points[drawn] @ points.T
        after = np.minimum(distances, np.maximum(to_drawn, 0))
        best = after.sum(axis=1).argmin()
        chosen.append(drawn[best])
        distances = after[best]
    return points[chosen]


def _improve(points: Singles, centers: Singles, rounds: int) -> Singles:
    cost = np.inf
    for _ in range(rounds):
        labels, distances = nearest(points, centers)
        centers = _means(points, labels, centers)
        earlier, cost = cost, float(np.nansum(distances))
        if cost >= earlier * (1 - _LEAST_GAIN):
            break
    return centers


def _means(points: Singles, labels: Ints, fallback: Singles) -> Singles:
    """Each cluster's mean. Where its points have no value, it keeps that of ``fallback``."""
    means = fallback.copy()
    for i, column in enumerate(points.T):
        known = ~np.isnan(column)
        own, column = (labels, column) if known.all() else (labels[known], column[known])
        counts = np.bincount(own, minlength=len(means))
        sums = np.bincount(own, column, minlength=len(means))
        means[counts > 0, i] = sums[counts > 0] / counts[counts > 0]
    return means
