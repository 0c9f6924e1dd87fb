"""Where glyphs go when they are not in a grid, and what the axes then mean."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..algorithms.pca import principal_plane
from ..arrays import Floats
from ..classify.discriminants import Discriminants
from ..classify.model import Prediction
from ..classify.result import Outcome
from ..encoding.coordinates import Coordinate
from ..encoding.encoding import Encoding
from ..errors import GlyphError, counted
from .options import Options


@dataclass(frozen=True)
class Judge:
    """A classifier's prediction at points of the plane.

    The plane is that of its discriminants, or else of its two columns, which may be ``swapped``.
    """

    outcome: Outcome
    discriminants: Discriminants | None = None
    swapped: bool = False

    def __call__(self, points: Floats) -> Prediction:
        if self.discriminants:
            return self.discriminants.predict_plane(points)
        origins = [float(unit.origin) for unit in self.outcome.predictors.units]
        return self.outcome.rule.model.predict(points[:, :: -1 if self.swapped else 1] - origins)


@dataclass(frozen=True)
class Plane:
    """Each row's x and y. ``lack`` says what the rows without them are missing."""

    points: Floats
    labels: list[str]
    lack: str
    xy: tuple[Coordinate, ...] = ()
    judge: Judge | None = None
    notes: list[str] = field(default_factory=list)


def plane_for(encoding: Encoding, options: Options) -> Plane | None:
    if options.get("layout") == "pca":
        return _principal(encoding.rows.values)
    if options.get("layout") == "discriminant":
        return _discriminant(encoding)
    if options.get("x") is not None:
        return _at_columns(encoding, options["x"], options["y"])
    return None


def _principal(values: Floats) -> Plane:
    if values.shape[1] < 2:
        raise GlyphError("layout='pca' needs at least two columns. Name more, or use sort=.")
    scores, shares = principal_plane(values)
    labels = [f"PC{i + 1} ({share:.1%} of the variance)" for i, share in enumerate(shares)]
    gaps = np.isnan(values)
    partial = np.count_nonzero(gaps.any(axis=1) & ~gaps.all(axis=1))
    notes = [f"Placed without some of their values: {counted(partial)}."] if partial else []
    return Plane(scores, labels, "no values", notes=notes)


def _discriminant(encoding: Encoding) -> Plane:
    outcome = encoding.classification.outcome if encoding.classification else None
    if outcome is None or outcome.discriminants is None:
        raise GlyphError("layout='discriminant' needs color=gp.LDA(target), whose axes it draws.")
    points, labels = outcome.discriminants.plane(outcome.x)
    notes = []
    if len(outcome.rule.model.training.classes) > 3:
        notes = ["The shaded regions are those of the two-axis model; the colours use all axes."]
    return Plane(points, labels, "missing values", (), Judge(outcome, outcome.discriminants), notes)


def _at_columns(encoding: Encoding, x: Any, y: Any) -> Plane:
    table, sources = encoding.table, {"x": x, "y": y}
    xy = tuple(
        Coordinate.of(table.column(source, name).usable()) for name, source in sources.items()
    )
    series = [table.series(source, name) for name, source in sources.items()]
    points = np.column_stack(list(map(Coordinate.read, xy, series)))
    named, judge = table.has(x) and table.has(y), None
    if encoding.classification and named:
        outcome = encoding.classification.outcome
        numeric = all(unit.kind == "number" for unit in outcome.predictors.units)
        if numeric and outcome.predictors.columns in ([x, y], [y, x]):
            judge = Judge(outcome, swapped=outcome.predictors.columns != [x, y])
    labels = [each.label for each in xy]
    return Plane(points, labels, f"no finite {labels[0]} or {labels[1]}", xy, judge)
