"""k-means. Points are rows of float32, and distances are squared."""

import numpy as np

from ..arrays import Ints, Singles

_SEEDS_TRIED = 24
_ROUNDS_TO_COMPARE = 5
_MOST_ROUNDS = 30
_LEAST_GAIN = 1e-3
_SEEDING_POINTS = 3000


def nearest(points: Singles, centers: Singles) -> tuple[Ints, Singles]:
    """Each point's nearest centre, and its distance to it."""
    scores = points @ (-2 * centers.T)
    scores += squares(centers)
    labels = scores.argmin(axis=1)
    return labels, np.maximum(squares(points) + scores[np.arange(len(points)), labels], 0)


def squares(points: Singles) -> Singles:
    """Each point's distance from the origin."""
    found: Singles = np.einsum("ij,ij->i", points, points)
    return found


def kmeans(points: Singles, count: int, seed: int) -> Singles:
    """Up to ``count`` centres: the best of a few greedy k-means++ starts, then Lloyd's rounds."""
    rng = np.random.default_rng(seed)
    few = points[rng.permutation(len(points))[: max(_SEEDING_POINTS, 5 * count)]]
    # Few clusters depend most on their start, and are the cheapest to try.
    tries = max(1, _SEEDS_TRIED // count)
    starts = [improve(few, _seeds(few, count, rng), _ROUNDS_TO_COMPARE) for _ in range(tries)]
    best = min(starts, key=lambda centers: nearest(few, centers)[1].sum())
    return improve(points, best, _MOST_ROUNDS)


def improve(points: Singles, centers: Singles, rounds: int) -> Singles:
    """Lloyd's rounds. A centre that loses all its points is dropped."""
    cost = np.inf
    for _ in range(rounds):
        labels, distances = nearest(points, centers)
        counts = np.bincount(labels)
        sums = np.column_stack([np.bincount(labels, column) for column in points.T])
        centers = (sums[counts > 0] / counts[counts > 0, None]).astype(np.float32)
        earlier, cost = cost, float(distances.sum())
        if cost >= earlier * (1 - _LEAST_GAIN):
            break
    return centers


def _seeds(points: Singles, count: int, rng: np.random.Generator) -> Singles:
    """Each next seed is the best of a few points that are drawn by their distance from the rest."""
    lengths = squares(points)
    chosen = [int(rng.integers(len(points)))]
    distances = squares(points - points[chosen])
    while len(chosen) < count and distances.max() > 1e-4:
        weights = distances.cumsum(dtype=float)
        drawn = weights.searchsorted(rng.random(3 + int(np.log(count))) * weights[-1])
        to_drawn = lengths[drawn, None] + lengths - 2 * points[drawn] @ points.T
        after = np.minimum(distances, np.maximum(to_drawn, 0))
        best = after.sum(axis=1).argmin()
        chosen.append(drawn[best])
        distances = after[best]
    return points[chosen]
