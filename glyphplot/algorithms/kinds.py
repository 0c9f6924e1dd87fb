"""Finding separate groups of points, however many there are.

The points are cut into many cells, which are merged, nearest first, unless the density dips between
them. That is the idea of ISO-SPLIT (Magland and Barnett, 2015). Points are rows of float32, in
spreads from the median.
"""

import heapq
import itertools

import numpy as np

from ..arrays import Ints, Mask, Singles, any_in_row
from .dip import dip_between, dip_in
from .kmeans import improve, kmeans, nearest, squares

_MOST_GROUPS = 30
_FEWEST_IN_A_GROUP = 5
_MOST_CELLS = 32
_ROWS_PER_CELL = 10
# The share of the rows that fit their cells worst get cells of their own, for rare kinds.
_FAR_SHARE = 0.01
_FAR_CELLS = 8
_WILD = 6
# In standard errors: the dip that keeps two groups apart, and one that needs no other to back it.
_EVIDENCE = 3.3
_SURE_EVIDENCE = 4.2
# Two groups are worth telling apart if that explains this share of one column's variance, or if
# they are this many of their widths apart, or if each has this share of all points.
_MUCH = 0.3
_FAR = 4
_LARGE = 0.2
_MOST_AXES = 32
_AXES_TRIED = 2


def main_axes(points: Singles) -> Singles:
    """Columns that span what may hold groups: all of a narrow table, or the best of a wide one."""
    every = np.eye(points.shape[1], dtype=np.float32)
    if len(every) <= _MOST_AXES:
        return every
    centred = points - points.mean(axis=0)
    principal = np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    wanted = np.hstack([every[:, _most_two_humped(centred)], principal])
    return np.linalg.qr(wanted[:, :_MOST_AXES])[0]


def find_kinds(points: Singles, seed: int) -> list[Ints]:
    """The positions of each group's points. A few wild ones may be in none."""
    if len(points) < 2 * _FEWEST_IN_A_GROUP:
        return [np.arange(len(points))]
    waiting = _merged(points, _cells(points, seed))
    groups: list[Ints] = []
    while waiting:
        group = waiting.pop()
        is_full = len(groups) + len(waiting) + 1 >= _MOST_GROUPS
        if is_full or (is_beyond := _cut(points[group], len(points))) is None:
            groups.append(group)
        else:
            waiting += [group[is_beyond], group[~is_beyond]]
    return groups


def merging_cost(sizes: tuple[int, int], first: Singles, second: Singles) -> float:
    """Ward's: how much the squared distances grow if groups with these means become one."""
    return float(((first - second) ** 2).sum()) / (1 / sizes[0] + 1 / sizes[1])


def _cells(points: Singles, seed: int) -> list[Ints]:
    is_wild = any_in_row(np.abs(points) > _WILD)
    tame = points if is_wild.mean() > 0.5 else points[~is_wild]
    centers = kmeans(tame, int(np.clip(len(points) // _ROWS_PER_CELL, 3, _MOST_CELLS)), seed)
    distances = nearest(points, centers)[1]
    is_far = is_wild.copy()
    if len(points) * _FAR_SHARE >= _ROWS_PER_CELL:
        is_far |= distances > np.quantile(distances, 1 - _FAR_SHARE)
    if is_far.any():
        more = kmeans(points[is_far], _FAR_CELLS, seed)
        centers = improve(points, np.vstack([centers, more]), 2)
    labels = nearest(points, centers)[0]
    cells = [np.flatnonzero(labels == label) for label in range(len(centers))]
    kept = [cell for cell in cells if len(cell) >= _FEWEST_IN_A_GROUP or not is_wild[cell].all()]
    return kept or [np.arange(len(points))]


def _merged(points: Singles, cells: list[Ints]) -> list[Ints]:
    """Pairs with no dip go first. Only then are groups large enough to ask which dips matter."""
    groups = dict(enumerate(cells))
    means = {name: points[cell].mean(axis=0) for name, cell in groups.items()}
    new_names = itertools.count(len(cells))

    def entry(a: int, b: int) -> tuple[bool, float, int, int]:
        return False, merging_cost((len(groups[a]), len(groups[b])), means[a], means[b]), a, b

    queue = sorted(entry(a, b) for a, b in itertools.combinations(groups, 2))
    while queue:
        is_again, cost, a, b = heapq.heappop(queue)
        if a not in groups or b not in groups:
            continue
        both = np.append(groups[a], groups[b])
        evidence, is_beyond = dip_between(points[both], np.arange(len(both)) >= len(groups[a]))
        needed = _SURE_EVIDENCE if len(groups) == 2 else _EVIDENCE
        are_apart = evidence > needed and _are_both_groups(is_beyond)
        if are_apart and (not is_again or _matters(points[both], is_beyond, len(points))):
            groups[a], groups[b] = both[~is_beyond], both[is_beyond]
            if not is_again:
                heapq.heappush(queue, (True, cost, a, b))
            continue
        del groups[a], groups[b], means[a], means[b]
        name = next(new_names)
        groups[name], means[name] = both, points[both].mean(axis=0)
        for other in groups.keys() - {name}:
            heapq.heappush(queue, entry(other, name))
    return list(groups.values())


def _cut(points: Singles, total: int) -> Mask | None:
    """The side of a dip along one column or one principal axis, which cells can miss."""
    if len(points) < 2 * _FEWEST_IN_A_GROUP:
        return None
    centred = points - points.mean(axis=0)
    lines = np.hstack([centred, centred @ np.linalg.eigh(centred.T @ centred)[1]])
    for places in lines.T[_most_two_humped(lines)]:
        evidence, is_beyond = dip_in(places)
        is_sure = evidence > _SURE_EVIDENCE and _are_both_groups(is_beyond)
        if is_sure and _matters(points, is_beyond, total):
            return is_beyond
    return None


def _matters(points: Singles, is_beyond: Mask, total: int) -> bool:
    """Large tables are full of true but small dips, such as those between round numbers."""
    sides = points[is_beyond], points[~is_beyond]
    first, second = (side.mean(axis=0) for side in sides)
    explained = merging_cost((len(sides[0]), len(sides[1])), first, second) / total
    width = max(side.var(axis=0).mean() for side in sides) ** 0.5
    is_far = np.linalg.norm(first - second) > _FAR * width
    return bool(explained > _MUCH or is_far or min(map(len, sides)) > _LARGE * total)


def _most_two_humped(centred: Singles) -> Ints:
    """Kurtosis less the squared skewness is 1 for two points, 1.8 if flat, and 3 if normal."""
    variances = squares(centred.T) / len(centred)
    varied = np.flatnonzero(variances > 1e-6)
    standard = centred[:, varied] / np.sqrt(variances[varied])
    squared = standard * standard
    humps = (squared * squared).mean(axis=0) - (squared * standard).mean(axis=0) ** 2
    best: Ints = varied[humps.argsort(kind="stable")[:_AXES_TRIED]]
    return best


def _are_both_groups(is_beyond: Mask) -> bool:
    return bool(min(is_beyond.sum(), (~is_beyond).sum()) >= _FEWEST_IN_A_GROUP)
