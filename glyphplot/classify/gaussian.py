"""Linear and quadratic discriminant analysis, with leave-one-out in closed form.

These are written here because scikit-learn's divide by n rather than n - K, judge flatness by an
absolute tolerance, ignore a column that separates the classes perfectly, and cannot leave one out
without a refit.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Mask
from ..errors import GlyphError, counted, listed, quoted
from .model import FLAT, Model, Opinion, Standardizer, Training, variance_without_each, whitener

# With shrinkage, a column that is constant within classes keeps this share of its variance.
_LEAST_VARIANCE = 1e-6
# Below this, leaving a row out removes a whole direction, and the closed form divides by noise.
_LEAST_LEFT = 1e-7
_BATCH_NUMBERS = 2_000_000


class Shape(NamedTuple):
    """A covariance, as the basis that whitens it and its log determinant."""

    basis: Floats
    log_det: float


class Gaussian(Model):
    """Gaussian classes with one covariance (``pooled``) or one each."""

    uses_priors = True

    def __init__(self, training: Training, pooled: bool, shrinkage: float) -> None:
        super().__init__(training)
        self.pooled, self.shrinkage = pooled, shrinkage
        self.standardize = Standardizer(training.x)
        if not self.standardize.varies.any():
            raise GlyphError(
                f"No column varies among the training rows: {listed(training.columns)}. "
                "Give the classifier other columns."
            )
        counts, standard = training.counts, self.standardize.training
        self.present = np.flatnonzero(counts)
        self.means = training.indicators.T @ standard / np.maximum(counts, 1)[:, None]
        self.residuals = standard - self.means[training.y]
        self.within = self.residuals.T @ self.residuals
        self.total = (self.within + (self.means.T * counts) @ self.means) / (len(standard) - 1)
        self.freedom = len(standard) - len(self.present)
        self.scatters = [self.within] * len(counts)
        if not pooled:
            groups = (self.residuals[training.y == k] for k in range(len(counts)))
            self.scatters = [group.T @ group for group in groups]
        self.freedoms = np.full(len(counts), self.freedom) if pooled else counts - 1
        self.shapes = self._shapes(self.standardize.varies)

    def judge(self, x: Floats) -> Opinion:
        return self._opinion(self._misfit(self.standardize(x), self.shapes))

    def judge_partial(self, x: Floats) -> Opinion:
        """Use the Gaussian marginal of the columns that each row has."""
        opinion = super().judge_partial(x)
        has = ~np.isnan(x) & self.standardize.varies
        standard = np.where(has, self.standardize(x), 0)
        _, pattern = np.unique(np.packbits(has, axis=1), axis=0, return_inverse=True)
        order = np.argsort(pattern.ravel(), kind="stable")
        for rows in np.split(order, np.flatnonzero(np.diff(pattern.ravel()[order])) + 1):
            if has[rows[0]].any():
                shapes = self._shapes(has[rows[0]])
                opinion.put(rows, self._opinion(self._misfit(standard[rows], shapes)))
        return opinion

    def judge_left_out(self) -> Opinion:
        counts = self.training.counts[self.training.y]
        # Leaving a row out takes boost * r r' from the scatter, and its gap becomes boost * r.
        boost = counts / np.maximum(counts - 1, 1)
        if self.shrinkage:
            misfit = self._left_out_shrunk(boost)
        else:
            misfit = self._left_out_pooled(boost) if self.pooled else self._left_out_own(boost)
        misfit[counts < (2 if self.pooled else 3)] = np.nan
        return self._opinion(misfit)

    def _left_out_pooled(self, boost: Floats) -> Floats:
        y, basis, freedom = self.training.y, self.shapes[self.present[0]].basis, self.freedom
        r, means = self.residuals @ basis, self.means @ basis
        rows, size = np.arange(len(y)), np.einsum("ij,ij->i", r, r)
        toward = r @ means.T
        along = size[:, None] + toward[rows, y][:, None] - toward
        apart = ((means[:, None] - means) ** 2).sum(axis=2)
        square = 2 * along - size[:, None] + apart[y]
        along[rows, y], square[rows, y] = boost * size, boost**2 * size
        left = _or_nan(1 - boost * size / freedom)
        misfit: Floats = square + along**2 * (boost / freedom / left)[:, None]
        return misfit * ((freedom - 1) / freedom)

    def _left_out_own(self, boost: Floats) -> Floats:
        y = self.training.y
        misfit = self._misfit(self.standardize.training, self.shapes)
        for k, (basis, log_det) in self.shapes.items():
            rows, freedom = y == k, self.freedoms[k]
            size = misfit[rows, k] - log_det
            left = _or_nan(1 - boost[rows] * size / freedom)
            ratio = max(freedom - 1, 1) / freedom
            log_det_without = log_det - basis.shape[1] * np.log(ratio) + np.log(left)
            misfit[rows, k] = ratio * boost[rows] ** 2 * size / left + log_det_without
        return misfit

    def _left_out_shrunk(self, boost: Floats) -> Floats:
        """Downdate every row's covariance and solve them in batches: the target moves too."""
        y, standard = self.training.y, self.standardize.training
        width, diagonal = standard.shape[1], np.arange(standard.shape[1])
        misfit = np.full((len(y), len(self.means)), np.inf)
        totals = variance_without_each(standard)
        step = max(1, _BATCH_NUMBERS // width**2)
        for start in range(0, len(y), step):
            rows = slice(start, start + step)
            r, varies = self.residuals[rows], totals[rows] > _LEAST_LEFT
            lost = boost[rows, None] * r
            within = (self.within.diagonal() - lost * r) / max(self.freedom - 1, 1)
            target = np.where(varies, np.maximum(within, _LEAST_VARIANCE * totals[rows]), 1)
            gaps = standard[rows, :, None] - self.means.T
            gaps[np.arange(len(r)), :, y[rows]] = lost
            gaps *= varies[:, :, None]
            for ks in [self.present] if self.pooled else self.present[:, None]:
                own = np.isin(y[rows], ks)
                weight = (1 - self.shrinkage) / np.maximum(self.freedoms[ks[0]] - own, 1)
                matrix = self.scatters[ks[0]] - (lost * own[:, None])[:, :, None] * r[:, None]
                matrix *= weight[:, None, None]
                matrix[:, diagonal, diagonal] *= varies
                matrix[:, diagonal, diagonal] += self.shrinkage * target
                found = (gaps[:, :, ks] * np.linalg.solve(matrix, gaps[:, :, ks])).sum(axis=1)
                if not self.pooled:
                    found += np.linalg.slogdet(matrix)[1][:, None]
                misfit[rows, ks] = found
        return misfit

    def _shapes(self, used: Mask) -> dict[int, Shape]:
        """Each class's covariance on the ``used`` columns, less those that repeat others."""
        block = np.ix_(used, used)
        span = np.eye(used.sum()) if self.shrinkage else whitener(self.total[block])
        target = np.maximum(self.within.diagonal() / max(self.freedom, 1), _LEAST_VARIANCE)
        shapes: dict[int, Shape] = {}
        for k in self.present[:1] if self.pooled else self.present:
            covariance = self.scatters[k] * ((1 - self.shrinkage) / max(self.freedoms[k], 1))
            covariance += np.diag(self.shrinkage * target)
            sizes, axes = np.linalg.eigh(span.T @ covariance[block] @ span)
            directions = np.zeros((len(used), len(sizes)))
            directions[used] = span @ axes
            if sizes[0] <= (0 if self.shrinkage else FLAT * 100):
                raise self._flat_error(k, covariance, directions[:, 0])
            shapes[k] = Shape(directions / np.sqrt(sizes), float(np.log(sizes).sum()))
        return dict.fromkeys(self.present, shapes[self.present[0]]) if self.pooled else shapes

    def _misfit(self, standard: Floats, shapes: dict[int, Shape]) -> Floats:
        """Minus twice the log density under each class, up to a constant for each row."""
        misfit = np.full((len(standard), len(self.means)), np.inf)
        if self.pooled:
            basis = shapes[self.present[0]].basis
            means = self.means[self.present] @ basis
            misfit[:, self.present] = (means**2).sum(axis=1) - standard @ (2 * basis @ means.T)
            return misfit
        for k, (basis, log_det) in shapes.items():
            white = (standard - self.means[k]) @ basis
            misfit[:, k] = np.einsum("ij,ij->i", white, white) + log_det
        return misfit

    def _opinion(self, misfit: Floats) -> Opinion:
        return Opinion.of(posterior(misfit, self.training.priors * (self.training.counts > 0)))

    def _flat_error(self, k: int, covariance: Floats, direction: Floats) -> GlyphError:
        training = self.training
        varies = self.standardize.varies
        constant = varies & (covariance.diagonal() <= FLAT * 100)
        where = "every class" if self.pooled else f"class {quoted(training.classes[k])}"

        def names(involved: Mask) -> str:
            return listed(dict.fromkeys(training.columns[i] for i in np.flatnonzero(involved)))

        if constant.any():
            cause = f"Within {where}, column {names(constant)} is constant"
        elif self.freedoms[k] < varies.sum():
            who, rows = f"The {where} has", training.counts[k]
            if self.pooled:
                who, rows = f"The classes {listed(training.classes)} have", len(training.y)
            cause = (
                f"{who} {counted(rows)} to train on, "
                f"too few for {len(varies)} columns ({names(varies)})"
            )
        else:
            involved = np.abs(direction) > 0.05 * np.abs(direction).max()
            cause = f"Within {where}, the columns {names(involved)} determine one another"
        return GlyphError(
            f"{cause}, so {'LDA' if self.pooled else 'QDA'} cannot estimate a covariance. "
            "Pass shrinkage=0.1, or use fewer columns."
        )


def posterior(misfit: Floats, priors: Floats) -> Floats:
    """Prior times density, normalised; ``misfit`` is minus twice the log density."""
    # Class by class, since numpy reduces along a short last axis slowly.
    with np.errstate(divide="ignore"):
        logs = np.log(priors)[:, None] - np.ascontiguousarray(misfit.T) / 2
    weights = np.exp(logs - logs.max(axis=0))
    shares: Floats = (weights / weights.sum(axis=0)).T
    return shares


def _or_nan(left: Floats) -> Floats:
    return np.where(left > _LEAST_LEFT, left, np.nan)
