"""Why LDA prefers one class to another for a row."""

import numpy as np

from ..arrays import Floats
from .gaussian import Gaussian


def rival_of(model: Gaussian, x: Floats, predicted: int, truth: int) -> int:
    """The true class if the model knows it and it was not predicted; else the runner-up."""
    if truth != predicted and truth in model.present:
        return truth
    deviances = model.deviances(x)
    with np.errstate(divide="ignore"):
        log_posteriors = np.log(model.training.priors) - deviances / 2
    return int(next(k for k in np.argsort(-log_posteriors, kind="stable") if k != predicted))


def log_odds_parts(model: Gaussian, x: Floats, one: int, other: int) -> tuple[Floats, float]:
    """Each predictor's part in the log odds of one class against another, and the priors' part.

    A predictor's part is its weight times how far it lies from half way between the two means.
    """
    has = ~np.isnan(x) & model.standardize.varies
    basis = model.covariances_of(has)[model.present[0]].basis
    weights = basis @ (basis.T @ (model.means[one] - model.means[other]))
    offsets = model.standardize(x) - (model.means[one] + model.means[other]) / 2
    with np.errstate(divide="ignore"):
        priors = np.log(model.training.priors[[one, other]])
    return np.where(has, weights * offsets, 0), float(priors[0] - priors[1])
