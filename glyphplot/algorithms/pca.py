"""Principal components of values that may have gaps."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats

_GAP_ROUNDS = 12


class PrincipalAxes(NamedTuple):
    """A centre, two directions as columns, and their shares of the variance."""

    center: Floats
    directions: Floats
    shares: Floats


def principal_plane(values: Floats) -> tuple[Floats, Floats]:
    """Each row's first two principal components, and their shares of the variance."""
    axes = principal_axes(values)
    return project(values, axes), axes.shares


def principal_axes(values: Floats) -> PrincipalAxes:
    """The largest loading of each direction is positive."""
    centred = completed(values)
    offsets = values - centred
    known = ~np.isnan(offsets)
    center = np.where(known, offsets, 0).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
    return PrincipalAxes(center, *_axes(centred))


def project(values: Floats, axes: PrincipalAxes) -> Floats:
    """A row with gaps is placed where the values that it has put it; one without any is NaN."""
    centred = values - axes.center
    gaps = np.isnan(centred)
    if not gaps.any():
        return centred @ axes.directions
    centred[gaps] = 0
    partial = gaps.any(axis=1)
    rows = centred[partial]
    for _ in range(_GAP_ROUNDS):
        rows = np.where(gaps[partial], rows @ axes.directions @ axes.directions.T, rows)
    centred[partial] = rows
    scores = centred @ axes.directions
    scores[gaps.all(axis=1)] = np.nan
    return scores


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
