"""Gaussian deviances on the columns that each row has, without a new covariance for each."""

import numpy as np

from ..algorithms.threads import chunks
from ..arrays import Floats, Mask

_BATCH_NUMBERS = 2_000_000


def marginal_deviances(
    standard: Floats, gaps: Mask, means: Floats, basis: Floats, log_det: float
) -> Floats:
    """Rows by ``means``, for a covariance of full rank that ``basis`` whitens. Gaps hold zero.

    A marginal's Mahalanobis distance is the least that any filling of the gaps gives.
    """
    precision = basis @ basis.T
    pulls, mean_pulls = standard @ precision, means @ precision
    deviance: Floats = np.einsum("ij,ij->i", pulls, standard)[:, None] - 2 * pulls @ means.T
    deviance += np.einsum("ij,ij->i", mean_pulls, means) + log_det
    counts = gaps.sum(axis=1)
    for count in np.unique(counts[counts > 0]):
        alike = np.flatnonzero(counts == count)
        for some in chunks(len(alike), max(1, _BATCH_NUMBERS // (count * (count + len(means))))):
            rows = alike[some]
            columns = gaps[rows].nonzero()[1].reshape(-1, count)
            blocks = precision[columns[:, :, None], columns[:, None]]
            toward = pulls[rows[:, None], columns][:, :, None] - mean_pulls.T[columns]
            deviance[rows] -= (toward * np.linalg.solve(blocks, toward)).sum(axis=1)
            deviance[rows] += np.linalg.slogdet(blocks)[1][:, None]
    return deviance
