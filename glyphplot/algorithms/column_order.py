"""Orders for the variables of a glyph."""

import numpy as np

from ..arrays import Floats, Ints


def correlated_order(values: Floats) -> Ints:
    """A circular order with correlated columns side by side, starting at the first."""
    gaps = np.isnan(values)
    filled = np.where(gaps, 0, values)
    centred = np.where(gaps, 0, filled - filled.sum(axis=0) / np.maximum((~gaps).sum(axis=0), 1))
    products = centred.T @ centred
    sizes = np.sqrt(products.diagonal()) + 1e-300
    cost = 1 - products / sizes / sizes[:, None]
    count = len(cost)
    starts = range(count if count <= 30 else 1)
    tours = [_untangled(_nearest_first(cost, start), cost) for start in starts]
    tour = min(tours, key=lambda each: round(cost[each, np.roll(each, 1)].sum(), 9))
    return np.roll(tour, -int(tour.argmin()))


def separating_order(values: Floats, classes: Ints) -> Ints:
    """Columns by the share of their variance that lies between the classes, largest first."""
    shares = []
    for column in values.T:
        known = ~np.isnan(column) & (classes >= 0)
        centred = column[known] - column[known].sum() / max(known.sum(), 1)
        sums = np.bincount(classes[known], centred)
        counts = np.bincount(classes[known])
        shares.append((sums**2 / np.maximum(counts, 1)).sum() / ((centred**2).sum() or 1))
    return np.argsort(-np.array(shares), kind="stable")


def _nearest_first(cost: Floats, start: int) -> Ints:
    tour = [start]
    used = np.zeros(len(cost))
    while len(tour) < len(cost):
        used[tour[-1]] = np.inf
        tour.append(int((cost[tour[-1]] + used).argmin()))
    return np.array(tour)


def _untangled(tour: Ints, cost: Floats) -> Ints:
    """Reverse stretches of the tour while that shortens it (2-opt)."""
    improved = True
    while improved:
        improved = False
        for i in range(len(tour) - 2):
            a = tour[i]
            b = tour[i + 1]
            c = tour[i + 2 :]
            d = np.append(tour[i + 3 :], tour[0])
            gains = cost[a, b] + cost[c, d] - cost[a, c] - cost[b, d]
            if gains.max() > 1e-9:
                end = i + 3 + int(gains.argmax())
                tour[i + 1 : end] = tour[i + 1 : end][::-1]
                improved = True
    return tour
