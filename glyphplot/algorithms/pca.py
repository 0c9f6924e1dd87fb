"""Principal components of values that may have gaps."""

import numpy as np

from ..arrays import Floats

_GAP_ROUNDS = 12


def principal_plane(values: Floats) -> tuple[Floats, Floats]:
    """Each row's first two principal components, and their shares of the variance.

    The largest loading of each is positive. A row with gaps is placed where the values that it
    has put it; a row without any values is NaN.
    """
    centred = completed(values)
    axes, shares = _axes(centred)
    scores = centred @ axes
    scores[np.isnan(values).all(axis=1)] = np.nan
    return scores, shares


def completed(values: Floats) -> Floats:
    """Centred values with the gaps read off the principal plane. For placing, never drawing."""
    gaps = np.isnan(values)
    filled = np.where(gaps, 0, values)
    filled -= filled.sum(axis=0) / np.maximum((~gaps).sum(axis=0), 1)
    filled[gaps] = 0
    partial = gaps.any(axis=1)
    for _ in range(_GAP_ROUNDS if partial.any() else 0):
        axes = _axes(filled)[0]
        rows = filled[partial]
        filled[partial] = np.where(gaps[partial], rows @ axes @ axes.T, rows)
        filled -= filled.mean(axis=0)
    return filled


def _axes(centred: Floats) -> tuple[Floats, Floats]:
    sizes, axes = np.linalg.eigh(centred.T @ centred)
    count = min(2, len(sizes))
    top = np.zeros((len(sizes), 2))
    shares = np.zeros(2)
    top[:, :count] = axes[:, ::-1][:, :count]
    shares[:count] = np.maximum(sizes[::-1][:count], 0) / (sizes.sum() or 1)
    return top * np.sign(top[np.abs(top).round(9).argmax(axis=0), [0, 1]]), shares
