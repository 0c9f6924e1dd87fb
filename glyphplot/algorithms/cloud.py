"""Points as one normal cloud: what it expects in their gaps.

Points are rows of float32, whose coordinates are in spreads from the median.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Singles
from .kmeans import kmeans

# In spreads. A wilder value tells no more about a row's other columns.
_WILD = 6
_FILLING_ROUNDS = 3
_MOST_CENTERS = 32
_ROWS_PER_CENTER = 12
_LIGHT_CAUTION = 0.15


class Cloud(NamedTuple):
    """A mean, and the inverse of a covariance."""

    mean: Singles
    precision: Singles

    def expected(self, points: Singles, column: int) -> Singles:
        """One coordinate of each point, as its others predict it."""
        weights = self.precision[column] / self.precision[column, column]
        return np.asarray(points[:, column] - (points - self.mean) @ weights)

    def surprises(self, points: Singles) -> Singles:
        """How far each coordinate is from what the others predict, in its usual errors."""
        return (points - self.mean) @ (self.precision / np.sqrt(self.precision.diagonal()))

    def filled(self, points: Singles) -> Singles:
        """Points with the expected value in each gap. For comparing, never for drawing."""
        gaps = np.isnan(points)
        if not gaps.any():
            return points
        tame = np.ascontiguousarray(np.where(gaps, self.mean, points.clip(-_WILD, _WILD)))
        lacking = [np.flatnonzero(column) for column in gaps.T]
        for _ in range(_FILLING_ROUNDS):
            for column, rows in enumerate(lacking):
                tame[rows, column] = self.expected(tame[rows], column)
        return np.where(gaps, tame, points)


class LocalFilling:
    """Fills a gap as in a cloud around the nearest of many centres.

    One cloud would put a row with gaps between two groups, where it would look odd.
    """

    def __init__(self, cloud: Cloud, sample: Singles) -> None:
        self._cloud, self._sample = cloud, sample

    @cached_property
    def _centers(self) -> Singles:
        gaps = np.isnan(self._sample).sum(axis=1)
        fullest = self._cloud.filled(self._sample[gaps <= np.median(gaps)]).clip(-_WILD, _WILD)
        return kmeans(fullest, min(len(fullest) // _ROWS_PER_CENTER + 1, _MOST_CENTERS), seed=0)

    def filled(self, points: Singles) -> Singles:
        gaps = np.isnan(points)
        if not gaps.any():
            return points
        known, centers = np.where(gaps, 0, points).clip(-_WILD, _WILD), self._centers
        distances = known @ (-2 * centers.T) + (~gaps).astype(np.float32) @ centers.T**2
        shifts = centers[distances.argmin(axis=1)] - self._cloud.mean
        return np.where(gaps, self._cloud.filled(points - shifts) + shifts, points)


def fit_cloud(points: Singles) -> Cloud:
    """The points may have gaps."""
    tame = points.clip(-_WILD, _WILD)
    cloud = cloud_of(np.nan_to_num(tame))
    return cloud_of(cloud.filled(tame)) if np.isnan(tame).any() else cloud


def held_out_surprises(points: Singles) -> Singles:
    """As ``Cloud.surprises``, each from the cloud of the other points: one can bend a few."""
    tame = points.clip(-_WILD, _WILD)
    mean, precision = cloud_of(tame, caution=_LIGHT_CAUTION)
    pulls = (tame - mean) @ precision
    kept = 1 - ((tame - mean) * pulls).sum(axis=1, keepdims=True) / len(points)
    return np.asarray(pulls / kept / np.sqrt(precision.diagonal() + pulls**2 / kept / len(points)))


def cloud_of(points: Singles | Floats, caution: float = 1) -> Cloud:
    """The fewer the points, and the greater the ``caution``, the less it trusts correlations."""
    count, width = points.shape
    mean = points.mean(axis=0, dtype=float)
    centred = points - mean
    covariance = centred.T @ centred / count + np.eye(width) * (caution * width / count + 1e-3)
    return Cloud(mean.astype(np.float32), np.linalg.inv(covariance).astype(np.float32))
