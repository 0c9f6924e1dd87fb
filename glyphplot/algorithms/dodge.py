"""Move boxes apart, as little as possible, inside an area."""

import numpy as np

from ..arrays import Floats, Ints, Mask, as_pairs

MAX_ROWS = 3_000
# The search aims this much wider than it must, so that what overlap it leaves is harmless.
_SLACK = 1.03
_PULLS = (0.1, 0.01, 1e-3, 1e-4, 1e-5)
_STEPS = 120
_GOLDEN_ANGLE = 2.399963
_ASSIGNMENT_WORK = 200_000_000


def capacity(box: Floats, area: Floats) -> int:
    """How many boxes of this width and height are sure to fit."""
    return int(np.floor(area / box).prod())


def dodge(targets: Floats, boxes: Floats, area: Floats) -> Floats:
    """Centres near ``targets`` at which no ``boxes`` (n x 2) overlap, between (0, 0) and ``area``.

    There must be ``capacity`` for n of the largest box.
    """
    low, high = boxes / 2, area - boxes / 2
    inside = np.clip(targets, low, high)
    if not len(_overlaps(inside, boxes)[0]):
        return inside
    # Boxes at one point have no direction to part in. Tiny offsets on a spiral give them one.
    turn = np.arange(len(targets))
    nudge = as_pairs(np.exp(1j * _GOLDEN_ANGLE * turn) * np.sqrt((turn + 1) / len(turn))) * 0.01
    relaxed = _relax(inside + nudge * boxes, inside, boxes, area)
    # Pushing suits loose crowds but can jam. A lattice packs dense ones, and always fits.
    tries = [_on_lattice(inside, boxes.max(axis=0), area)]
    if not len(_overlaps(relaxed, boxes)[0]):
        tries.append(relaxed)
    settled = (_slide_to_targets(places, inside, boxes) for places in tries)
    return min(settled, key=lambda places: ((places - targets) ** 2).sum())


def _near_pairs(places: Floats, boxes: Floats, reach: float) -> tuple[Ints, Ints]:
    from scipy.spatial import KDTree

    pairs = KDTree(places / boxes.max(axis=0)).query_pairs(reach, p=np.inf, output_type="ndarray")
    return pairs[:, 0], pairs[:, 1]


def _collide(a: Floats, b: Floats, reach: Floats) -> Mask:
    close = np.abs(a - b) < reach * (1 - 1e-9)
    return close[:, 0] & close[:, 1]


def _overlaps(places: Floats, boxes: Floats) -> tuple[Ints, Ints]:
    i, j = _near_pairs(places, boxes, 1.0)
    hit = _collide(places[i], places[j], (boxes[i] + boxes[j]) / 2)
    return i[hit], j[hit]


def _relax(start: Floats, targets: Floats, boxes: Floats, area: Floats) -> Floats:
    """Minimise overlap plus a pull toward the targets, with the pull ever weaker."""
    from scipy.optimize import minimize

    unit = boxes.mean()
    targets = targets / unit
    boxes = boxes / unit
    area = area / unit
    low, high = boxes * (_SLACK / 2), area - boxes * (_SLACK / 2)

    def energy(flat: Floats, pull: float) -> tuple[float, Floats]:
        places = flat.reshape(-1, 2)
        i, j = _near_pairs(places, boxes, _SLACK)
        gaps = places[i] - places[j]
        depth = np.maximum((boxes[i] + boxes[j]) * (_SLACK / 2) - np.abs(gaps), 0)
        # A smooth minimum of the two depths: a pair parts the short way.
        total = depth[:, 0] + depth[:, 1] + 1e-12
        overlap = depth[:, 0] * depth[:, 1] / total
        push = 2 * overlap[:, None] * (depth[:, ::-1] / total[:, None]) ** 2 * np.sign(gaps)
        moved = places - targets
        beyond = places - np.clip(places, low, high)
        slope = 2 * (pull * moved + beyond)
        for axis in (0, 1):
            slope[:, axis] += np.bincount(j, push[:, axis], len(places))
            slope[:, axis] -= np.bincount(i, push[:, axis], len(places))
        return (overlap**2).sum() + pull * (moved**2).sum() + (beyond**2).sum(), slope.ravel()

    flat = start.ravel() / unit
    for pull in _PULLS:
        found = minimize(energy, flat, (pull,), "L-BFGS-B", jac=True, options={"maxiter": _STEPS})
        flat = found.x
    places: Floats = np.clip(flat.reshape(-1, 2), boxes / 2, area - boxes / 2) * unit
    return places


def _on_lattice(targets: Floats, box: Floats, area: Floats) -> Floats:
    """A cell for each box, near its target. Large lattices are halved until a piece is small."""
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    places = np.empty_like(targets)

    def fill(rows: Ints, xs: Floats, ys: Floats) -> None:
        if len(rows) ** 2 * len(xs) * len(ys) <= _ASSIGNMENT_WORK:
            cells = as_pairs(xs + 1j * ys[:, None])
            places[rows] = cells[
                linear_sum_assignment(cdist(targets[rows], cells, "sqeuclidean"))[1]
            ]
            return
        axis = int(len(ys) > len(xs))
        along, other = (ys, xs) if axis else (xs, ys)
        half = len(along) // 2
        rows = rows[targets[rows, axis].argsort(kind="stable")]
        natural = np.searchsorted(targets[rows, axis], along[half - 1 : half + 1].mean())
        cut = np.clip(natural, len(rows) - (len(along) - half) * len(other), half * len(other))
        for some, piece in ((rows[:cut], along[:half]), (rows[cut:], along[half:])):
            if len(some):
                fill(some, *((xs, piece) if axis else (piece, ys)))

    lines = [
        (np.arange(count) - (count - 1) / 2) * side + length / 2
        for count, side, length in zip(np.floor(area / box), box, area, strict=True)
    ]
    fill(np.arange(len(targets)), *lines)
    return places


def _slide_to_targets(places: Floats, targets: Floats, boxes: Floats) -> Floats:
    """Take up the slack: step toward the targets wherever that collides with nothing."""
    step = boxes.min()
    for share in np.repeat([0.5, 0.2, 0.05, 0.01], 3):
        i, j = _near_pairs(places, boxes, 1 + 4 * share)
        reach = (boxes[i] + boxes[j]) / 2
        for axes in ([1, 1], [1, 0], [0, 1]):
            moves = np.clip(targets - places, -step * share, step * share) * axes
            while (hit := _collide(places[i] + moves[i], places[j] + moves[j], reach)).any():
                moves[i[hit]] = moves[j[hit]] = 0
            places = places + moves
    return places
