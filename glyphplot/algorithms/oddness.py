"""How odd each point is: far from its neighbours, or far out in one coordinate.

Points are rows of float32, in spreads from the median.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Singles, sample_of
from .kmeans import kmeans, nearest, squares
from .ruler import usual_step

_NEIGHBOURS = 20
_FEWEST_NEIGHBOURS = 3
_CELLS = 48
# A cell with less than this share of the rows is odd itself, and is no one's neighbour.
_SMALLEST_CELL = 0.004
_SHAPE_POINTS = 800
_SHAPE_PARTS = 8
_SHAPE_PAIRS = 8
# A point whose neighbours are this many times as far as is usual, in squares, has no say in shapes.
_FAR = 3
_TAME = 4
_FINEST = 0.05
# Shorter distances count as about this long, so that ties make nothing odd.
_GRAIN = 0.3
# A fence is so much further than a clean table would reach in all but this share of cases.
_MARGIN = 1.1
_FALSE_ALARMS = 0.05
# The least squared fence, as a share of the square that a normal column would reach.
_LEAST_FROM_NEIGHBOURS = 0.4
_LEAST_IN_A_COLUMN = 1.1


class Cells(NamedTuple):
    """For a large table, the centres of cells stand in for the neighbours."""

    whitener: Singles
    centers: Singles
    discounts: Singles

    def distances(self, points: Singles) -> Singles:
        white = points @ self.whitener
        found = (-2 * self.centers) @ white.T
        found += squares(self.centers)[:, None] + _GRAIN**2
        found += squares(white)
        found /= self.discounts[:, None] ** 2
        return np.asarray(np.sqrt(found.min(axis=0)))


def fit_cells(sample: Singles) -> Cells:
    whitener = _whitener(sample)
    white = sample.clip(-2 * _TAME, 2 * _TAME) @ whitener
    centers = kmeans(white, _CELLS, seed=0)
    labels, distances = nearest(white, centers)
    distances = np.sqrt(distances + _GRAIN**2)
    kept = np.flatnonzero(np.bincount(labels) >= _SMALLEST_CELL * len(sample))
    usual = np.array([np.median(distances[labels == cell]) for cell in kept])
    return Cells(whitener, centers[kept], _discounts(usual, distances))


def neighbour_distances(points: Singles) -> Singles:
    """Each point's mean distance from its nearest others. All are compared with all."""
    if len(points) < 2:
        return np.full(len(points), _GRAIN, np.float32)
    count = min(_NEIGHBOURS, max(len(points) // 5, _FEWEST_NEIGHBOURS), len(points) - 1)
    neighbours, distances = _nearest_others(points @ _whitener(points), count)
    own = np.hypot(distances.mean(axis=1), _GRAIN)
    return np.asarray(own / _discounts(np.median(own[neighbours], axis=1), own), np.float32)


def farthest(points: Singles, surprises: Singles) -> Singles:
    """How far out each point is in any one column: by itself, or for its other columns."""
    return np.asarray(np.maximum(np.abs(points), np.abs(surprises), order="F").max(axis=1))


def oddness(distances: Singles, lengths: Singles) -> Floats:
    """From how far out each point is, among the others and in a column. It is 1 at the fence."""
    among_neighbours = distances / _fence(distances, _LEAST_FROM_NEIGHBOURS)
    in_a_column = lengths / _fence(lengths, _LEAST_IN_A_COLUMN)
    # Short of its fence, a single column says less about a row than its neighbours do.
    in_a_column *= np.minimum(in_a_column, 1) ** 2
    return np.asarray(np.maximum(among_neighbours, in_a_column), float)


def _fence(lengths: Singles, least: float) -> float:
    """The squares of normal lengths have an exponential tail, which is extended from the bulk."""
    some = sample_of(lengths)
    median, upper = np.quantile(some[~np.isnan(some)], [0.5, 0.8], method="lower") ** 2
    tail = (upper - median) / math.log(0.5 / 0.2)
    rarity = math.log(len(lengths) / _FALSE_ALARMS)
    reach = upper + tail * (rarity + math.log(0.2))
    return _MARGIN * math.sqrt(max(reach, least * 2 * rarity))


def _discounts(among_neighbours: Floats | Singles, distances: Floats | Singles) -> Singles:
    """Where all points are far apart, a distance counts for less, so a loose group is not odd."""
    return np.asarray(np.sqrt(np.maximum(among_neighbours / np.median(distances), 1)), np.float32)


def _whitener(points: Singles) -> Singles:
    """Measures each direction by how much like points differ in it, so that a broken rule shows."""
    tame = points[:: len(points) // _SHAPE_POINTS + 1].clip(-_TAME, _TAME)
    size, width = tame.shape
    count = min(max(size // _SHAPE_PARTS, _FEWEST_NEIGHBOURS), size - 1)
    neighbours = _nearest_others(tame, count)[0][:, :: count // _SHAPE_PAIRS + 1]
    # Even in one cloud, points are so much nearer to their neighbours than to the middle.
    offsets = (tame[neighbours] - tame[:, None]) * ((size / count) ** (1 / width) / 2**0.5)
    # Neighbours tie in a column of few values, which must not make one step a long way.
    rounding = np.diag([usual_step(column) ** 2 / 12 for column in tame.T])
    whitener = np.eye(width, dtype=np.float32)
    # The oddest are left out, as judged by the last round, or they would hide themselves.
    for _ in range(2):
        lengths = ((offsets @ whitener) ** 2).sum(axis=(1, 2))
        usual = offsets[lengths <= _FAR * np.median(lengths)].reshape(-1, width)
        variances, axes = np.linalg.eigh(usual.T @ usual / len(usual) + rounding)
        ridge = (0.02 + width / size / 2) * variances.mean() + _FINEST**2
        whitener = (axes / np.sqrt(variances + ridge)).astype(np.float32)
    return whitener


def _nearest_others(points: Singles, count: int) -> tuple[Ints, Floats]:
    """For each point, the positions of so many others and the distances to them."""
    from scipy.spatial.distance import cdist

    distances = cdist(points, points)
    np.fill_diagonal(distances, np.inf)
    others = distances.argpartition(count - 1, axis=1)[:, :count]
    return others, np.take_along_axis(distances, others, axis=1)
