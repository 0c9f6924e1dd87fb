"""LDA's discriminant coordinates, and the plane of the first two."""

import numpy as np

from ..arrays import Floats
from ..errors import GlyphError
from .gaussian import Gaussian, posterior
from .model import FLAT, Prediction


class Discriminants:
    """Directions in decreasing order of separation, each with unit variance within classes.

    The origin is the prior-weighted mean. On each axis, the first class whose mean is not at the
    origin lies on the negative side.
    """

    def __init__(self, model: Gaussian) -> None:
        self.model = model
        priors = model.training.priors * (model.training.counts > 0)
        self.priors = priors / priors.sum()
        self.origin = self.priors @ model.means
        basis = model.covariances[model.present[0]].basis
        spread = np.sqrt(self.priors)[:, None] * ((model.means - self.origin) @ basis)
        sides, sizes, axes = np.linalg.svd(spread, full_matrices=False)
        count = max(1, int((sizes[: len(model.present) - 1] > 1e-7 * sizes[0]).sum()))
        first = (np.abs(sides[:, :count]) > 1e-7).argmax(axis=0)
        self.axes = basis @ axes[:count].T * -np.sign(sides[first, np.arange(count)])
        self.shares = sizes[:count] ** 2 / ((sizes**2).sum() or 1)
        self.centers = (model.means - self.origin) @ self.axes
        self.names = [f"LD{i + 1}" for i in range(count)]

    def scores(self, x: Floats) -> Floats:
        scores: Floats = (self.model.standardize(x) - self.origin) @ self.axes
        return scores

    def plane(self, x: Floats) -> tuple[Floats, list[str]]:
        """Two coordinates for each row, and the names of their axes."""
        names = [
            f"{name} ({share:.1%} of the separation)"
            for name, share in zip(self.names, self.shares, strict=True)
        ]
        if len(names) > 1:
            return self.scores(x)[:, :2], names[:2]
        axes = np.column_stack([self.axes, self._remaining()])
        points = (self.model.standardize(x) - self.origin) @ axes
        return points, [names[0], "Main remaining direction (does not separate the classes)"]

    def predict_plane(self, points: Floats) -> Prediction:
        """The prediction of a model that sees only the first two discriminants."""
        means = self.centers[:, :2]
        deviance = (means**2).sum(axis=1) - 2 * points[:, : means.shape[1]] @ means.T
        return Prediction.of(posterior(deviance, self.priors))

    def _remaining(self) -> Floats:
        """The first principal component of the standardised columns once LD1 is regressed out."""
        total = self.model.total
        first = self.axes[:, 0]
        without = np.eye(len(first)) - np.outer(first, total @ first) / (first @ total @ first)
        sizes, axes = np.linalg.eigh(without.T @ total @ without)
        if sizes[-1] < FLAT * 100:
            raise GlyphError(
                "layout='discriminant' needs two columns that vary independently. "
                "Give the classifier another column, or use the grid."
            )
        main = axes[:, -1] * np.sign(axes[np.abs(axes[:, -1]).round(9).argmax(), -1])
        direction: Floats = without @ main / np.sqrt(sizes[-1])
        return direction
