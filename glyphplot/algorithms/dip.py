"""Whether points thin out between two groups: the one test of whether those are separate."""

import itertools
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Mask, Singles

# The line is counted in bins: so many between the two medians, and as many beyond each.
_BINS = 24
_PEAK_WIDTHS = (4, 8, 12)
_VALLEY_WIDTHS = (4, 8, 12, 18)
# A valley has less than this share of the density of the lower peak, however many rows there are.
_SHALLOWEST = 0.7
# The peak's width, the valley's width and the valley's first bin, for every valley that is tried.
_TRIED = np.transpose(
    [
        (peak, valley, start)
        for peak, valley in itertools.product(_PEAK_WIDTHS, _VALLEY_WIDTHS)
        for start in range(_BINS, 2 * _BINS - valley + 1)
        if peak <= valley
    ]
)


class Dip(NamedTuple):
    """The ``evidence`` is in standard errors, and 0 if there is no dip."""

    evidence: float
    is_beyond: Mask


def _find_dip(places: Floats | Singles, first: float, second: float) -> Dip:
    """The clearest valley in the density of places on a line, between two of them.

    The evidence is the root of the deviance against one density in the valley and its lower peak.
    """
    from scipy.special import rel_entr

    if not first < second:
        return Dip(0, places > first)
    bins = (places - first) * (_BINS / (second - first)) + _BINS + 1
    counts = np.bincount(bins.clip(0, 3 * _BINS + 1).astype(np.intp), minlength=3 * _BINS + 2)
    before = np.append(0, counts[1:-1].cumsum())
    peak_widths, widths, starts = _TRIED
    valleys = before[starts + widths] - before[starts]
    peaks = np.empty_like(valleys)
    for width in _PEAK_WIDTHS:
        windows = before[width:] - before[:-width]
        up_to = np.maximum.accumulate(windows)
        from_on = np.maximum.accumulate(windows[::-1])[::-1]
        these = peak_widths == width
        peaks[these] = np.minimum(up_to[starts[these] - width], from_on[(starts + widths)[these]])
    even = (peaks + valleys) / (peak_widths + widths)
    deviances = 2 * (rel_entr(peaks, even * peak_widths) + rel_entr(valleys, even * widths))
    deviances[valleys / widths >= _SHALLOWEST * peaks / peak_widths] = 0
    best = deviances.argmax()
    middle = (starts[best] + widths[best] / 2) / _BINS - 1
    return Dip(float(deviances[best] ** 0.5), places > first + middle * (second - first))


def dip_in(places: Singles) -> Dip:
    """The dip between the two sides that 2-means would make of places whose mean is 0."""
    ordered = np.sort(places)
    below = np.arange(1, len(places))
    cut = (ordered.cumsum(dtype=float)[:-1] ** 2 / (below * below[::-1])).argmax() + 1
    return _find_dip(places, ordered[cut // 2], ordered[(cut + len(places)) // 2])


def dip_between(points: Singles, is_second: Mask) -> Dip:
    """Between two groups, along the axis that best tells them apart, which is Fisher's."""
    count, width = points.shape
    sides = ~is_second, is_second
    means = np.array([points[side].mean(axis=0) for side in sides])
    offsets = points - means[is_second.astype(np.intp)]
    covariance = (offsets.T @ offsets).astype(float) / count
    ridge = (width / count + 1e-3) * np.trace(covariance) / width + 1e-6
    precision = np.linalg.inv(covariance + ridge * np.eye(width)).astype(np.float32)
    axis = precision @ (means[1] - means[0])
    # An axis that is fitted to a point pushes it to its own side, which would dig a dip in any
    # noise. So each is placed as if the axis had been fitted without it.
    leverages = np.einsum("ij,ij->i", offsets @ precision, offsets) / count
    fellows = np.maximum(np.where(is_second, is_second.sum(), (~is_second).sum()) - 1, 1)
    push = np.where(is_second, 1, -1) * leverages * count / fellows
    pull = offsets @ axis * leverages / (1 - leverages.clip(max=0.9))
    places = points @ axis - push + pull
    return _find_dip(places, *(np.median(places[side]) for side in sides))
