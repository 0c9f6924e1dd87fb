"""Spreading out ties, since a column of few values has a dip between every two of them."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Ints, Mask, Singles
from .cloud import cloud_of
from .ruler import FEW_VALUES

# A value is a pile if this share of the rows have it, and this many times as many as any other.
_PILE = 0.1
_PILE_RATIO = 3
# In steps.
_GAP = 4
# In spreads.
_WIDEST_HEAP = 1.0


def blurred(points: Singles, gaps: Mask, levels: Sequence[slice], seed: int) -> Singles:
    """Filled points with their ties spread out, so that no column makes groups by its steps.

    A column of few values becomes a normal one that could have been rounded to it. So does each
    run of coordinates in ``levels``, which has a mark at the row's level. Gaps get random values.
    """
    rng = np.random.default_rng(seed)
    found = points.astype(float)
    is_level = np.zeros(points.shape[1], bool)
    for run in levels:
        found[:, run] = _behind_levels(points[:, run], rng) * points[:, run].std(axis=0)
        is_level[run] = True
    doubts = cloud_of(points).precision.diagonal() ** -0.5
    stepped = {}
    for column in np.flatnonzero(~is_level).tolist():
        known = ~gaps[:, column]
        values, places, counts = np.unique(
            found[known, column], return_inverse=True, return_counts=True
        )
        if len(values) < 2:
            continue
        if _is_stepped(counts) and not _has_gap(values, counts):
            stepped[column] = _shares_around(known, places, counts)
            found[:, column] = _normal_within(stepped[column], 0, 1, rng)
        else:
            found[known, column] = _within_steps(values, counts, places, rng)
            found[~known, column] += rng.normal(0, doubts[column], (~known).sum())
    # Ties are broken again as the other columns suggest, or correlated ones would leave holes.
    cloud = cloud_of(found)
    for column, shares in stepped.items():
        spread = min(1, cloud.precision[column, column] ** -0.5)
        found[:, column] = _normal_within(shares, cloud.expected(found, column), spread, rng)
    found[:, list(stepped)] *= points[:, list(stepped)].std(axis=0)
    return found.astype(np.float32)


def _shares_around(known: Mask, places: Ints, counts: Ints) -> Floats:
    """For each row, the share that is below its value and the share that is not above it."""
    edges = np.append(0, counts.cumsum()) / counts.sum()
    shares = np.tile([[0.0], [1.0]], len(known))
    shares[:, known] = edges[places], edges[places + 1]
    return shares


def _is_stepped(counts: Ints) -> bool:
    """Whether a column whose values occur so often has few of them, or a pile at one."""
    second, most = np.sort(counts)[-2:]
    is_pile = most >= max(_PILE * counts.sum(), 10) and most > _PILE_RATIO * second
    # As many equally common values would tie as often. A count's long, thin tail adds little.
    effective = counts.sum() ** 2 / (counts**2).sum()
    return bool(is_pile or effective <= min(FEW_VALUES, counts.sum() / 4))


def _has_gap(values: Floats, counts: Ints) -> bool:
    """Whether a stretch of several steps has no value, with many rows on each side."""
    steps = np.diff(values)
    below = counts.cumsum()[:-1] / counts.sum()
    is_inside = (below > _PILE) & (below < 1 - _PILE)
    return len(values) <= FEW_VALUES and bool((steps[is_inside] > _GAP * np.median(steps)).any())


def _within_steps(values: Floats, counts: Ints, places: Ints, rng: np.random.Generator) -> Floats:
    """Each tied value goes up to half way to its neighbours, but not into a real gap.

    A heap, such as a round number, goes as far as it takes to be no denser than those around it.
    """
    steps = np.diff(values)
    below, above = np.append(steps[0], steps), np.append(steps, steps[-1])
    heaps = np.minimum(_smoothed(below, 25) * counts / _smoothed(counts, 5), _WIDEST_HEAP)
    down = np.maximum(np.minimum(below / 2, above), heaps / 2) * (counts > 1)
    up = np.maximum(np.minimum(above / 2, below), heaps / 2) * (counts > 1)
    # What was cut off at an end lay beyond it.
    down[0], up[-1] = 2 * down[0], 2 * up[-1]
    return np.asarray(rng.uniform((values - down)[places], (values + up)[places]))


def _smoothed(numbers: Floats | Ints, window: int) -> Floats:
    from scipy.ndimage import median_filter

    return np.asarray(median_filter(numbers, window, mode="mirror"), float)


def _normal_within(
    shares: Floats, mean: Singles | float, spread: float, rng: np.random.Generator
) -> Floats:
    """Normal draws, each between two quantiles of the standard normal distribution."""
    from scipy.special import ndtr, ndtri

    low, high = ndtri(shares.clip(1e-7, 1 - 1e-7))
    first, last = ndtr((low - mean) / spread), ndtr((high - mean) / spread)
    drawn = mean + spread * ndtri(first + (last - first) * rng.random(len(low)))
    return np.asarray(drawn.clip(low, high))


def _behind_levels(marks: Singles, rng: np.random.Generator) -> Floats:
    """Independent normal columns, of which each row's own level won a race.

    Each level waits an exponential time, the shorter the commoner it is, and the first wins.
    """
    from scipy.special import ndtri

    is_own = marks > marks.max(initial=0) / 2
    waits = is_own.mean(axis=0) * rng.exponential(size=(len(marks), 1))
    waits += ~is_own * rng.exponential(size=marks.shape)
    return np.asarray(ndtri(np.exp(-waits).clip(1e-7, 1 - 1e-7)))
