"""A grid in which similar rows are neighbours, across and down.

The grid is blurred and its rows reassigned to the blurred cells, again and again with less blur.
Then the rows on alternate cells are reassigned to suit their four neighbours exactly. Every
assignment is among a bounded number of nearby cells, so the work grows about linearly.
"""

from functools import partial

import numpy as np

from ..arrays import Floats, Ints
from ..progress import progress
from .pca import completed, principal_plane

MAX_ROWS = 200_000
_MOST_DIMENSIONS = 32
_BLUR_DECAY = 0.9
_BLOCK_SIDE = 7
_POLISH_ROUNDS = 16
_RESTART_BUDGET = 500


def similar_order(values: Floats, ncols: int) -> Ints:
    """The row for each cell in reading order."""
    if len(values) < 3:
        return np.arange(len(values))
    points = completed(values)
    start = _by_components(principal_plane(points)[0], ncols)
    if points.shape[1] > _MOST_DIMENSIONS:
        points = points @ np.linalg.eigh(points.T @ points)[1][:, -_MOST_DIMENSIONS:]
    rng = np.random.default_rng(0)
    # Small grids are cheap, and their result depends most on luck.
    restarts = int(np.clip(_RESTART_BUDGET // len(values), 1, 8))
    tries = [_Grid(points, start, ncols, rng).sorted(attempt) for attempt in range(restarts)]
    return min(tries, key=lambda order: neighbour_distance(points[order], ncols))


def neighbour_distance(cells: Floats, ncols: int) -> float:
    """The mean Euclidean distance between cells that share a side."""
    across = np.linalg.norm(np.diff(cells, axis=0), axis=1)[np.arange(1, len(cells)) % ncols != 0]
    down = np.linalg.norm(cells[ncols:] - cells[:-ncols], axis=1)
    return float(np.concatenate([across, down]).mean())


def _by_components(scores: Floats, ncols: int) -> Ints:
    """Lines by one component and places in them by the other; the first takes the long side."""
    down, across = scores.T if len(scores) > ncols**2 else scores.T[::-1]
    order = np.argsort(down, kind="stable")
    return order[np.lexsort((across[order], np.arange(len(order)) // ncols))]


class _Grid:
    def __init__(self, points: Floats, start: Ints, ncols: int, rng: np.random.Generator) -> None:
        self.points = points.astype(np.float32)
        self.order = start.copy()
        self.rng = rng
        self.shape = (-(-len(points) // ncols), ncols)
        self.line, self.column = np.divmod(np.arange(len(points)), ncols)
        self.squares = np.einsum("ij,ij->i", self.points, self.points)

    def sorted(self, attempt: int) -> Ints:
        blur = max(self.shape) * 0.3
        if attempt:
            self.rng.shuffle(self.order)
        steps = []
        while blur > 0.6:
            steps.append(partial(self._follow_blur, blur))
            blur *= _BLUR_DECAY
        steps += [partial(self._polish, turn % 2) for turn in range(_POLISH_ROUNDS)]
        for step in progress(steps, "Arranging"):
            step()
        return self.order

    def _follow_blur(self, blur: float) -> None:
        from scipy.ndimage import uniform_filter

        # The last layer counts the cells, so that edges and the short last line weigh rightly.
        sheet = np.zeros((self.shape[0] * self.shape[1], self.points.shape[1] + 1), np.float32)
        sheet[: len(self.order), :-1] = self.points[self.order]
        sheet[: len(self.order), -1] = 1
        width = 2 * round(blur) + 1
        blurred = uniform_filter(sheet.reshape(*self.shape, -1), (width, width, 1), mode="nearest")
        sheet = blurred.reshape(sheet.shape)[: len(self.order)]
        targets = sheet[:, :-1] / sheet[:, -1:]
        for cells in self._blocks(np.arange(len(self.order)), _BLOCK_SIDE, max(1, round(blur / 2))):
            self._assign(cells, -targets[cells] @ self.points[self.order[cells]].T)

    def _polish(self, parity: int) -> None:
        count = len(self.order)
        ncols = self.shape[1]
        around = np.arange(count)[:, None] + [-1, 1, -ncols, ncols]
        real = (around >= 0) & (around < count)
        real[:, 0] &= self.column > 0
        real[:, 1] &= self.column < ncols - 1
        neighbours = self.order[np.where(real, around, 0)]
        alternate = np.flatnonzero((self.line + self.column) % 2 == parity)
        for cells in self._blocks(alternate, 2 * _BLOCK_SIDE, 1):
            own = self.order[cells]
            others = neighbours[cells].ravel()
            squares = self.points[others] @ (-2 * self.points[own].T)
            squares += self.squares[others, None] + self.squares[own]
            distances = np.sqrt(np.abs(squares)).reshape(len(cells), 4, -1)
            self._assign(cells, (real[cells, None].astype(np.float32) @ distances)[:, 0])

    def _blocks(self, cells: Ints, side: int, stride: int) -> list[Ints]:
        """Split cells into groups of about ``side`` squared, spread over ``stride`` times that."""
        span = side * stride
        shift = self.rng.integers(span, size=2) * (np.array(self.shape) > span)
        block = (self.line[cells] + shift[0]) // span * (self.shape[1] + 2)
        block += (self.column[cells] + shift[1]) // span
        order = np.argsort(block + self.rng.random(len(cells)) * (stride > 1), kind="stable")
        place = np.arange(len(cells)) - np.searchsorted(block[order], block[order])
        return np.split(cells[order], np.flatnonzero(place % side**2 == 0)[1:])

    def _assign(self, cells: Ints, costs: np.ndarray) -> None:
        from scipy.optimize import linear_sum_assignment

        self.order[cells] = self.order[cells[linear_sum_assignment(costs)[1]]]
