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
# A loose group has at least this share of the points. Its looseness, to this power, is forgiven.
_SMALLEST_LOOSE = 0.05
_DISCOUNT = 0.7
_TAME = 4
_FINEST = 0.05
# Shorter distances count as about this long, so that ties make nothing odd.
_GRAIN = 0.3
# A fence is so much further than a clean table would reach in all but this share of cases.
_MARGIN = 1.1
_FALSE_ALARMS = 0.05
# The least squared fence, as a share of the square that a normal column would reach.
_LEAST_FROM_NEIGHBOURS = 0.6
_LEAST_IN_A_COLUMN = 1.1


class Cells(NamedTuple):
    """For a large table, the centres of cells stand in for the neighbours."""

    whitener: Singles
    centers: Singles
    discounts: Singles

    def remoteness(self, points: Singles, surprises: Singles) -> Singles:
        white = points @ self.whitener
        distances = (-2 * self.centers) @ white.T
        distances += squares(self.centers)[:, None] + _GRAIN**2
        distances += squares(white)
        least = distances.min(axis=0)
        distances /= self.discounts[:, None] ** 2
        discounts = np.sqrt(least / distances.min(axis=0))
        return _remoteness(np.sqrt(least), points, surprises, discounts)


def fit_cells(sample: Singles) -> Cells:
    whitener = _whitener(sample)
    white = sample.clip(-2 * _TAME, 2 * _TAME) @ whitener
    centers = kmeans(white, _CELLS, seed=0)
    labels, distances = nearest(white, centers)
    distances = np.sqrt(distances + _GRAIN**2)
    kept = np.flatnonzero(np.bincount(labels) >= _SMALLEST_CELL * len(sample))
    usual = np.array([np.median(distances[labels == cell]) for cell in kept])
    return Cells(whitener, centers[kept], _discounts(usual, distances))


def remoteness_among_all(points: Singles, surprises: Singles) -> Singles:
    """By each point's mean distance from its nearest others. All are compared with all."""
    if len(points) < 2:
        return np.zeros((2, len(points)), np.float32)
    count = min(_NEIGHBOURS, max(len(points) // 5, _FEWEST_NEIGHBOURS), len(points) - 1)
    neighbours, distances = _nearest_others(points @ _whitener(points), count)
    own = np.hypot(distances.mean(axis=1), _GRAIN)
    return _remoteness(own, points, surprises, _discounts(np.median(own[neighbours], axis=1), own))


def _remoteness(
    distances: Floats | Singles, points: Singles, surprises: Singles, discounts: Singles
) -> Singles:
    """Two lengths for each point: from its neighbours, and in its oddest column.

    A column may be far out by itself, or in its ``surprises``: for the point's other columns.
    """
    in_a_column = np.maximum(np.abs(points), np.abs(surprises), order="F").max(axis=1)
    return np.array([distances / discounts, in_a_column / discounts], np.float32)


def oddness(remoteness: Singles) -> Floats:
    """A score for each point, which is 1 at the fence."""
    distances, lengths = remoteness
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
    """A distance counts for less in a loose group, unless that has too few points to be one."""
    median, most = np.quantile(distances, [0.5, 1 - _SMALLEST_LOOSE])
    return np.asarray((among_neighbours.clip(median, most) / median) ** _DISCOUNT, np.float32)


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
