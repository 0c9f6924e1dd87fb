"""Linear and quadratic discriminant analysis, with leave-one-out in closed form.

These are written here because scikit-learn's divide by n rather than n - K, judge flatness by an
absolute tolerance, ignore a column that separates the classes perfectly, and cannot leave one out
without a refit.

A deviance is minus twice a log density, and ``dof`` counts degrees of freedom.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Mask
from ..errors import GlyphError, counted, listed, quoted
from ..progress import progress
from .marginals import marginal_deviances
from .model import FLAT, Model, Prediction, Standardizer, Training, variance_without_each, whitener

# With shrinkage, a column that is constant within classes keeps this share of its variance.
_LEAST_VARIANCE = 1e-6
# Below this, leaving a row out removes a whole direction, and the closed form divides by noise.
_LEAST_LEFT = 1e-7
_BATCH_NUMBERS = 2_000_000
# Of rows times covariances times the cube of the columns.
_MOST_SHRUNK_WORK = 1e12


class FlatCovarianceError(GlyphError):
    """A covariance cannot be estimated without shrinkage."""


class Covariance(NamedTuple):
    """A covariance, as the basis that whitens it and its log determinant."""

    basis: Floats
    log_det: float


class Gaussian(Model):
    """Gaussian classes with one covariance (``pooled``) or one each."""

    uses_priors = True

    def __init__(self, training: Training, pooled: bool, shrinkage: float) -> None:
        super().__init__(training)
        self.pooled = pooled
        self.shrinkage = shrinkage
        self.standardize = Standardizer(training.x)
        if not self.standardize.varies.any():
            raise GlyphError(
                f"No column varies among the training rows: {listed(training.columns)}. "
                "Give the classifier other columns."
            )
        counts = training.counts
        standard = self.standardize.training
        self.present = np.flatnonzero(counts)
        self.means = training.indicators.T @ standard / np.maximum(counts, 1)[:, None]
        self.residuals = standard - self.means[training.y]
        self.within = self.residuals.T @ self.residuals
        self.total = (self.within + (self.means.T * counts) @ self.means) / (len(standard) - 1)
        self.dof = len(standard) - len(self.present)
        if not self.dof:
            raise GlyphError(
                f"There are too few rows to train on: each of {listed(training.classes)} "
                "has only one. Give more rows, or choose a target with fewer classes."
            )
        self.scatters = [self.within] * len(counts)
        if not pooled:
            groups = (self.residuals[training.y == k] for k in range(len(counts)))
            self.scatters = [group.T @ group for group in groups]
        self.dofs = np.full(len(counts), self.dof) if pooled else counts - 1
        self.covariances = self._covariances(self.standardize.varies)

    def predict(self, x: Floats) -> Prediction:
        return self._prediction(self._deviance(self.standardize(x), self.covariances))

    def covariances_of(self, used: Mask) -> dict[int, Covariance]:
        """Each class's covariance on some of the columns that vary."""
        return (
            self.covariances if (used == self.standardize.varies).all() else self._covariances(used)
        )

    def deviances(self, row: Floats) -> Floats:
        """One row's deviance under each class, on the columns that it has."""
        has = ~np.isnan(row) & self.standardize.varies
        standard = np.where(has, self.standardize(row), 0)
        deviances: Floats = self._deviance(standard[None], self.covariances_of(has))[0]
        return deviances

    def predict_partial(self, x: Floats) -> Prediction:
        """Use the Gaussian marginal of the columns that each row has."""
        prediction = super().predict_partial(x)
        has = ~np.isnan(x) & self.standardize.varies
        standard = np.where(has, self.standardize(x), 0)
        keys = np.ascontiguousarray(np.packbits(has, axis=1))
        keys = keys.view(f"V{keys.shape[1]}").ravel()
        _, pattern, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        gaps = ~has & self.standardize.varies
        width = self.standardize.varies.sum()
        # A covariance of its own pays only for a pattern of gaps that many rows share.
        is_rare = sizes[pattern] * (gaps.sum(axis=1) + 5) ** 3 < 20 * (width + 20) ** 3
        is_known = has.any(axis=1)
        if (rare := is_rare & is_known).any():
            deviance = np.full((rare.sum(), len(self.means)), np.inf)
            for ks in [self.present] if self.pooled else self.present[:, None]:
                deviance[:, ks] = marginal_deviances(
                    standard[rare], gaps[rare], self.means[ks], *self.covariances[ks[0]]
                )
            prediction.put(rare, self._prediction(deviance))
        order = np.flatnonzero(~is_rare & is_known)
        order = order[pattern[order].argsort(kind="stable")]
        shared = np.split(order, np.flatnonzero(np.diff(pattern[order])) + 1) if len(order) else []
        for rows in progress(shared, "Classifying rows with gaps"):
            covariances = self._covariances(has[rows[0]])
            prediction.put(rows, self._prediction(self._deviance(standard[rows], covariances)))
        return prediction

    def predict_left_out(self) -> Prediction:
        counts = self.training.counts[self.training.y]
        # Leaving a row out takes boost * r r' from the scatter, and its gap becomes boost * r.
        boost = counts / np.maximum(counts - 1, 1)
        if self.shrinkage:
            deviance = self._left_out_shrunk(boost)
        else:
            deviance = self._left_out_pooled(boost) if self.pooled else self._left_out_own(boost)
        deviance[counts < (2 if self.pooled else 3)] = np.nan
        return self._prediction(deviance)

    def _left_out_pooled(self, boost: Floats) -> Floats:
        y = self.training.y
        basis = self.covariances[self.present[0]].basis
        dof = self.dof
        r = self.residuals @ basis
        means = self.means @ basis
        rows = np.arange(len(y))
        size = np.einsum("ij,ij->i", r, r)
        toward = r @ means.T
        along = size[:, None] + toward[rows, y][:, None] - toward
        apart = ((means[:, None] - means) ** 2).sum(axis=2)
        square = 2 * along - size[:, None] + apart[y]
        along[rows, y] = boost * size
        square[rows, y] = boost**2 * size
        left = _or_nan(1 - boost * size / dof)
        deviance: Floats = square + along**2 * (boost / dof / left)[:, None]
        return deviance * ((dof - 1) / dof)

    def _left_out_own(self, boost: Floats) -> Floats:
        y = self.training.y
        deviance = self._deviance(self.standardize.training, self.covariances)
        for k, (basis, log_det) in self.covariances.items():
            rows = y == k
            dof = self.dofs[k]
            size = deviance[rows, k] - log_det
            left = _or_nan(1 - boost[rows] * size / dof)
            ratio = max(dof - 1, 1) / dof
            log_det_without = log_det - basis.shape[1] * np.log(ratio) + np.log(left)
            deviance[rows, k] = ratio * boost[rows] ** 2 * size / left + log_det_without
        return deviance

    def _left_out_shrunk(self, boost: Floats) -> Floats:
        """Downdate every row's covariance and solve them in batches: the target moves too."""
        y = self.training.y
        standard = self.standardize.training
        width = standard.shape[1]
        diagonal = np.arange(width)
        deviance = np.full((len(y), len(self.means)), np.inf)
        totals = variance_without_each(standard)
        step = max(1, _BATCH_NUMBERS // width**2)
        for start in progress(range(0, len(y), step), "Leaving out each row"):
            rows = slice(start, start + step)
            r = self.residuals[rows]
            varies = totals[rows] > _LEAST_LEFT
            lost = boost[rows, None] * r
            within = (self.within.diagonal() - lost * r) / max(self.dof - 1, 1)
            target = np.where(varies, np.maximum(within, _LEAST_VARIANCE * totals[rows]), 1)
            gaps = standard[rows, :, None] - self.means.T
            gaps[np.arange(len(r)), :, y[rows]] = lost
            gaps *= varies[:, :, None]
            for ks in [self.present] if self.pooled else self.present[:, None]:
                own = np.isin(y[rows], ks)
                weight = (1 - self.shrinkage) / np.maximum(self.dofs[ks[0]] - own, 1)
                matrix = self.scatters[ks[0]] - (lost * own[:, None])[:, :, None] * r[:, None]
                matrix *= weight[:, None, None]
                matrix[:, diagonal, diagonal] *= varies
                matrix[:, diagonal, diagonal] += self.shrinkage * target
                found = (gaps[:, :, ks] * np.linalg.solve(matrix, gaps[:, :, ks])).sum(axis=1)
                if not self.pooled:
                    found += np.linalg.slogdet(matrix)[1][:, None]
                deviance[rows, ks] = found
        return deviance

    def _covariances(self, used: Mask) -> dict[int, Covariance]:
        """Each class's covariance on the ``used`` columns, less those that repeat others."""
        block = np.ix_(used, used)
        span = np.eye(used.sum()) if self.shrinkage else whitener(self.total[block])
        target = np.maximum(self.within.diagonal() / max(self.dof, 1), _LEAST_VARIANCE)
        covariances: dict[int, Covariance] = {}
        for k in self.present[:1] if self.pooled else self.present:
            covariance = self.scatters[k] * ((1 - self.shrinkage) / max(self.dofs[k], 1))
            covariance += np.diag(self.shrinkage * target)
            sizes, axes = np.linalg.eigh(span.T @ covariance[block] @ span)
            directions = np.zeros((len(used), len(sizes)))
            directions[used] = span @ axes
            if sizes[0] <= (0 if self.shrinkage else FLAT * 100):
                raise self._flat_error(k, covariance, directions[:, 0])
            covariances[k] = Covariance(directions / np.sqrt(sizes), float(np.log(sizes).sum()))
        return (
            dict.fromkeys(self.present, covariances[self.present[0]])
            if self.pooled
            else covariances
        )

    def _deviance(self, standard: Floats, covariances: dict[int, Covariance]) -> Floats:
        """Minus twice the log density under each class, up to a constant for each row."""
        deviance = np.full((len(standard), len(self.means)), np.inf)
        if self.pooled:
            basis = covariances[self.present[0]].basis
            means = self.means[self.present] @ basis
            deviance[:, self.present] = (means**2).sum(axis=1) - standard @ (2 * basis @ means.T)
            return deviance
        for k, (basis, log_det) in covariances.items():
            white = (standard - self.means[k]) @ basis
            deviance[:, k] = np.einsum("ij,ij->i", white, white) + log_det
        return deviance

    def _prediction(self, deviance: Floats) -> Prediction:
        return Prediction.of(posterior(deviance, self.training.priors * (self.training.counts > 0)))

    def _flat_error(self, k: int, covariance: Floats, direction: Floats) -> GlyphError:
        training = self.training
        varies = self.standardize.varies
        constant = varies & (covariance.diagonal() <= FLAT * 100)
        where = "every class" if self.pooled else f"class {quoted(training.classes[k])}"

        def names(involved: Mask) -> str:
            return listed(dict.fromkeys(training.columns[i] for i in np.flatnonzero(involved)))

        if constant.any():
            cause = f"Within {where}, column {names(constant)} is constant"
        elif self.dofs[k] < varies.sum():
            who = f"The {where} has"
            rows = training.counts[k]
            if self.pooled:
                who = f"The classes {listed(training.classes)} have"
                rows = len(training.y)
            cause = (
                f"{who} {counted(rows)} to train on, "
                f"too few for {len(varies)} columns ({names(varies)})"
            )
        else:
            involved = np.abs(direction) > 0.05 * np.abs(direction).max()
            cause = f"Within {where}, the columns {names(involved)} determine one another"
        return FlatCovarianceError(
            f"{cause}, so {'LDA' if self.pooled else 'QDA'} cannot estimate a covariance. "
            "Pass shrinkage=0.1, or use fewer columns."
        )


def is_slow_to_leave_out(training: Training, pooled: bool, shrinkage: float | None) -> bool:
    """With shrinkage there is no closed form, but a system of equations for each row."""
    rows, width = training.x.shape
    covariances = 1 if pooled else len(training.classes)
    return bool(shrinkage and rows * covariances * width**3 > _MOST_SHRUNK_WORK)


def posterior(deviance: Floats, priors: Floats) -> Floats:
    """Prior times density, normalised; ``deviance`` is minus twice the log density."""
    # Class by class, since numpy reduces along a short last axis slowly.
    with np.errstate(divide="ignore"):
        logs = np.log(priors)[:, None] - np.ascontiguousarray(deviance.T) / 2
    weights = np.exp(logs - logs.max(axis=0))
    shares: Floats = (weights / weights.sum(axis=0)).T
    return shares


def _or_nan(left: Floats) -> Floats:
    return np.where(left > _LEAST_LEFT, left, np.nan)
