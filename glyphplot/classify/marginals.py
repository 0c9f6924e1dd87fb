"""Gaussian deviances on the columns that each row has, without a new covariance for each."""

import numpy as np

from ..algorithms.threads import chunks
from ..arrays import Floats, Mask
from .model import FLAT

_BATCH_NUMBERS = 2_000_000


def marginal_deviances(
    standard: Floats, gaps: Mask, means: Floats, basis: Floats, log_det: float
) -> Floats:
    """Rows by ``means``, for a covariance that ``basis`` whitens. Gaps hold zero.

    A marginal's Mahalanobis distance is the least that any filling of the gaps gives.
    """
    precision = basis @ basis.T
    pulls, mean_pulls = standard @ precision, means @ precision
    deviance: Floats = np.einsum("ij,ij->i", pulls, standard)[:, None] - 2 * pulls @ means.T
    deviance += np.einsum("ij,ij->i", mean_pulls, means) + log_det
    span = np.linalg.qr(basis)[0]
    # This projects onto the ties between columns: the directions in which no row can vary.
    ties = np.eye(len(basis)) - span @ span.T
    is_tied = gaps[:, ties.diagonal() > FLAT].any()
    counts = gaps.sum(axis=1)
    for count in np.unique(counts[counts > 0]):
        alike = np.flatnonzero(counts == count)
        for some in chunks(len(alike), max(1, _BATCH_NUMBERS // (count * (count + len(means))))):
            rows = alike[some]
            columns = gaps[rows].nonzero()[1].reshape(-1, count)
            block = columns[:, :, None], columns[:, None]
            blocks = precision[block]
            toward = pulls[rows[:, None], columns][:, :, None] - mean_pulls.T[columns]
            if is_tied:
                strain = np.take_along_axis(standard[rows] @ ties, columns, axis=1)
                change, blocks, toward = _fill_tied(ties[block], strain, blocks, toward)
                deviance[rows] += change
            deviance[rows] -= (toward * np.linalg.solve(blocks, toward)).sum(axis=1)
            deviance[rows] += np.linalg.slogdet(blocks)[1][:, None]
    return deviance


def _fill_tied(
    ties: Floats, strain: Floats, blocks: Floats, toward: Floats
) -> tuple[Floats, Floats, Floats]:
    """Fill the gaps that other columns determine, as a total determines one of its parts.

    Returns the change in deviance, and ``blocks`` and ``toward`` for the fillings that stay free.
    """
    sizes, axes = np.linalg.eigh(ties)
    is_free = sizes[:, None] <= FLAT
    inverse = (axes / np.where(is_free, np.inf, sizes[:, None])) @ axes.mT
    filling = -inverse @ strain[:, :, None]
    pushed = blocks @ filling
    change = (filling * (2 * toward + pushed)).sum(axis=1)
    free = (axes * is_free) @ axes.mT
    return change, free @ blocks @ free + np.eye(ties.shape[1]) - free, free @ (toward + pushed)
