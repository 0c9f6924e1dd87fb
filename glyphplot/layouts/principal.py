"""Glyphs on the first two principal components of the scaled values."""

import numpy as np

from ..algorithms.pca import principal_axes, project
from ..algorithms.threads import chunks, parallel_map
from ..arrangements.plane import Plane
from ..arrays import sample_positions
from ..errors import GlyphError, counted
from ..rows.rows import Rows
from .plane import MOST_VALUES_FITTED, OnPlane


class Principal(OnPlane):
    uses_features = True
    takes_arrows = True

    def plane(self, rows: Rows) -> Plane:
        if len(rows.spec) < 2:
            raise GlyphError(f"{self.name} needs at least two columns. Name more, or use sort=.")
        width = rows.for_distances(rows.scaled(slice(1))).shape[1]
        fitted = sample_positions(len(rows), min(len(rows), MOST_VALUES_FITTED // width))
        axes = principal_axes(rows.for_distances(rows.scaled(fitted)))
        scores = np.empty((2, len(rows)))

        def place(chunk: slice) -> int:
            """Returns how many of these rows have some values, but not all."""
            values = rows.scaled(chunk)
            scores[:, chunk] = project(rows.for_distances(values), axes).T
            gaps = np.isnan(values)
            return int(np.count_nonzero(gaps.any(axis=1) & ~gaps.all(axis=1))) if gaps.any() else 0

        with_gaps = sum(parallel_map(place, chunks(len(rows)), len(rows)))
        x, y = (f"PC{i + 1} ({share:.1%} of the variance)" for i, share in enumerate(axes.shares))
        plane = Plane((scores[0], scores[1]), (x, y))
        note = f"{counted(with_gaps)} placed despite missing values."
        return plane.noting(note) if with_gaps else plane
