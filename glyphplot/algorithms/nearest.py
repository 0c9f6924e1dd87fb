"""Finding the nearest points: by a tree in few dimensions, and by matrix products in many."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Singles
from .threads import has_threads

# A tree helps with up to this many columns, not counting those that hardly vary.
MOST_TREE_COLUMNS = 8
_NEGLIGIBLE = 0.03
_GROUP = 32
_SCORES_AT_ONCE = 4_000_000


class Nearest(NamedTuple):
    """For each query, some points, and a distance that no other point is nearer than."""

    points: Ints
    beyond: Floats


def suits_tree(points: Floats) -> bool:
    ranges = np.ptp(points, axis=0)
    return bool(np.count_nonzero(ranges > _NEGLIGIBLE * ranges.max()) <= MOST_TREE_COLUMNS)


class TreeSearch:
    def __init__(self, points: Floats) -> None:
        from scipy.spatial import KDTree

        self._tree = KDTree(points, leafsize=32)

    def nearest(self, queries: Floats, count: int) -> Nearest:
        workers = -1 if has_threads() else 1
        distances, points = self._tree.query(queries, range(1, count + 1), workers=workers)
        return Nearest(np.asarray(points), np.asarray(distances)[:, -1])


class ProductSearch:
    """Scores every pair in single precision. A score is never more than the squared distance."""

    def __init__(self, points: Floats) -> None:
        count, width = points.shape
        self._center = points.mean(axis=0)
        self._unit = np.abs(points - self._center).max()
        self._kept = 1 - 2 * (width + 4) * np.finfo(np.float32).eps
        placed = (points - self._center) / self._unit
        # The last line has the squared lengths. Points that fill the last group are never near.
        self._matrix = np.zeros((width + 1, -(-count // _GROUP) * _GROUP), np.float32)
        self._matrix[:-1, :count] = -2 * placed.T
        self._matrix[-1] = np.finfo(np.float32).max
        self._matrix[-1, :count] = self._kept * np.einsum("ij,ij->i", placed, placed)

    def nearest(self, queries: Floats, count: int) -> Nearest:
        placed = (queries - self._center) / self._unit
        lines = np.column_stack([placed, np.ones(len(placed))]).astype(np.float32)
        step = max(16, _SCORES_AT_ONCE // self._matrix.shape[1])
        room = np.empty((step, self._matrix.shape[1]), np.float32)
        found = [
            _least(np.matmul(some, self._matrix, out=room[: len(some)]), count)
            for some in np.split(lines, range(step, len(lines), step))
        ]
        points, worst = (np.concatenate(each) for each in zip(*found, strict=True))
        squares = worst + self._kept * np.einsum("ij,ij->i", placed, placed)
        return Nearest(points, self._unit * np.sqrt(squares.clip(0)))


def _least(scores: Singles, count: int) -> tuple[Ints, Singles]:
    """The places of each line's least scores, and the greatest of those.

    They lie in the groups with the least minima, which are much faster to find.
    """
    minima = scores.reshape(len(scores), _GROUP, -1).min(axis=1)
    stride = minima.shape[1]
    groups = minima.argpartition(min(count, stride) - 1, axis=1)[:, :count]
    places = (groups[:, :, None] + stride * np.arange(_GROUP)).reshape(len(scores), -1)
    candidates = np.take_along_axis(scores, places, 1)
    best = candidates.argpartition(count - 1, axis=1)[:, :count]
    return np.take_along_axis(places, best, 1), np.take_along_axis(candidates, best, 1).max(axis=1)
