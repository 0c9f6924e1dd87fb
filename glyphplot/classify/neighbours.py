"""k-nearest neighbours by majority vote.

No result depends on the order of the rows. Rows tied for the k-th place share the votes that are
left, and a tied vote goes to the class with the nearest row.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from ..algorithms.nearest import MOST_TREE_COLUMNS, ProductSearch, TreeSearch, suits_tree
from ..arrays import Floats, Ints
from ..errors import GlyphError, counted
from ..progress import progress
from .model import Model, Prediction, Standardizer, Training, variance_without_each
from .splits import stratified_folds

CANDIDATE_KS = (*range(1, 16), 17, 19, 21, 25, 31, 41, 51)
_AUTO_FOLDS = 10
# Of pairs of rows times columns, where fewer columns than the least cost no less.
_MOST_WORK = 2e12
_LEAST_COLUMNS = 32
_MOST_VOTES = 100_000_000
_TIE = 1e-9
_BATCH_NUMBERS = 2_000_000


class Neighbours(Model):
    """With ``k=None``, k is the candidate with the least leave-one-out error in ``training``."""

    def __init__(self, training: Training, k: int | None, standardize: bool, seed: int) -> None:
        super().__init__(training)
        if k is not None and k > len(training.y):
            raise GlyphError(f"k={k} is more than the {counted(len(training.y))} to train on.")
        _check_votes(len(training.y), k or 0)
        self.seed = seed
        self.is_auto = k is None
        self.standardize = Standardizer(training.x) if standardize else None
        self.rows = self._placed(training.x)
        has_tree = suits_tree(self.rows)
        if not has_tree:
            _check_work(self.rows, searches=_AUTO_FOLDS + 2 if self.is_auto else 1)
        # Equal rows become one point with a count for each class, so ties cost nothing.
        self.points, point = np.unique(self.rows, axis=0, return_inverse=True)
        self.point = point.ravel()
        self.members = np.zeros((len(self.points), len(training.classes)))
        np.add.at(self.members, (self.point, training.y), 1)
        self.search = (TreeSearch if has_tree else ProductSearch)(self.points)
        self.ks = [each for each in CANDIDATE_KS if each < max(2, len(training.y) - 1)]
        self.validation_errors = self._errors(leave_out=True) if k is None else np.empty(0)
        # Among equally good values the largest gives the smoothest boundary.
        self.k = k or self.ks[::-1][int(self.validation_errors[::-1].argmin())]

    def errors_by_k(self) -> pd.DataFrame:
        errors = {"training": self._errors(leave_out=False), "validation": self.validation_errors}
        return pd.DataFrame(errors, index=pd.Index(self.ks, name="k"))

    def predict(self, x: Floats) -> Prediction:
        _check_votes(len(x), 0 if self.is_auto else self.k)
        return self._prediction(self._placed(x), np.full(len(x), self.k), leave_out=False)

    def predict_left_out(self) -> Prediction:
        ks = np.full(len(self.rows), self.k)
        if self.is_auto:
            # Each row gets the k that was chosen without the tenth of the rows that holds it.
            folds = stratified_folds(self.training.y, min(_AUTO_FOLDS, len(ks)), self.seed)
            for fold in progress(range(folds.max() + 1), "Choosing k"):
                rest = self.training[folds != fold]
                ks[folds == fold] = Neighbours(rest, None, bool(self.standardize), self.seed).k
        return self._prediction(self.rows, ks, leave_out=True)

    def _placed(self, x: Floats) -> Floats:
        return self.standardize(x) if self.standardize else x

    def _prediction(self, queries: Floats, ks: Ints, leave_out: bool) -> Prediction:
        prediction = Prediction.blank(len(queries), self.members.shape[1])
        for rows, distances, members in self._search(queries, int(ks.max()), leave_out):
            prediction.put(rows, next(_votes(distances, members, [ks[rows]])))
        return prediction

    def _errors(self, leave_out: bool) -> Floats:
        wrong = np.zeros(len(self.ks))
        for rows, distances, members in self._search(self.rows, self.ks[-1], leave_out):
            predictions = _votes(distances, members, [np.full(len(rows), k) for k in self.ks])
            wrong += [
                np.count_nonzero(each.choice != self.training.y[rows]) for each in predictions
            ]
        return wrong / len(self.rows)

    def _search(
        self, queries: Floats, k: int, leave_out: bool
    ) -> Iterator[tuple[Ints, Floats, Floats]]:
        """Batches of rows, with the sorted distances and class counts of the points around them.

        A left-out row must not affect the standardising either. So its candidates are measured
        again in the units of the other rows, and the search widens for the few rows where a point
        beyond them could still be nearer, or tie.
        """
        stretch = None
        if leave_out and self.standardize:
            variance = variance_without_each(queries)
            stretch = np.where(variance > 1e-9, 1 / np.sqrt(np.maximum(variance, 1e-9)), 0)
            least = stretch[:, self.standardize.varies].min(axis=1, initial=np.inf)
        pending = np.arange(len(queries))
        width = k + 3
        while len(pending):
            width = min(width, len(self.points))
            unsure = []
            step = max(
                1, _BATCH_NUMBERS // (width * max(*queries.shape[1:], self.members.shape[1]))
            )
            batches = np.split(pending, range(step, len(pending), step))
            for rows in progress(batches, "Finding neighbours"):
                near, beyond = self.search.nearest(queries[rows], width)
                gaps = self.points[near] - queries[rows, None]
                if stretch is not None:
                    gaps *= stretch[rows, None]
                    beyond = beyond * np.minimum(least[rows], 1e9)
                distances = np.sqrt(np.einsum("ijk,ijk->ij", gaps, gaps))
                order = distances.argsort(axis=1)
                near = np.take_along_axis(near, order, 1)
                distances = np.take_along_axis(distances, order, 1)
                members = self.members[near]
                if leave_out:
                    row, place = np.nonzero(near == self.point[rows, None])
                    members[row, place, self.training.y[rows[row]]] -= 1
                inside = distances * (1 + 2 * _TIE) < beyond[:, None]
                sure = ((members.sum(axis=2) * inside).sum(axis=1) >= k) | (
                    width == len(self.points)
                )
                unsure.append(rows[~sure])
                if sure.any():
                    yield rows[sure], distances[sure], members[sure]
            pending = np.concatenate(unsure)
            width = width * 4


def _check_votes(points: int, k: int) -> None:
    if points * k > _MOST_VOTES:
        raise GlyphError(
            f"k={k:,} neighbours for each of {points:,} points are more than {_MOST_VOTES:,}. "
            f"Use k={_MOST_VOTES // points:,} or less, or LDA."
        )


def _check_work(x: Floats, searches: int) -> None:
    rows, columns = x.shape
    most = int((_MOST_WORK / searches / max(columns, _LEAST_COLUMNS)) ** 0.5) // 1000 * 1000
    if rows > most:
        raise GlyphError(
            f"With {columns} columns, this KNN trains on at most {most:,} rows, not {rows:,}. "
            f"Use up to {MOST_TREE_COLUMNS} columns, train=df.sample({most}), or LDA."
        )


def _votes(distances: Floats, members: Floats, all_ks: Sequence[Ints]) -> Iterator[Prediction]:
    rows = np.arange(len(distances))
    so_far = np.concatenate([np.zeros_like(members[:, :1]), members.cumsum(axis=1)], axis=1)
    seen = so_far[:, 1:].sum(axis=2)
    nearest = np.where(members > 0, distances[:, :, None], np.inf).min(axis=1)
    for wanted in all_ks:
        ks = np.minimum(wanted, seen[:, -1])[:, None]
        edge = distances[rows, (seen < ks).sum(axis=1)][:, None]
        closer = so_far[rows, (distances < edge * (1 - _TIE)).sum(axis=1)]
        tied = so_far[rows, (distances <= edge * (1 + _TIE)).sum(axis=1)] - closer
        left = ks - closer.sum(axis=1, keepdims=True)
        shares = (closer + tied * left / tied.sum(axis=1, keepdims=True)) / ks
        leading = shares >= shares.max(axis=1, keepdims=True) - _TIE
        yield Prediction(shares, np.where(leading, nearest, np.inf).argmin(axis=1))
