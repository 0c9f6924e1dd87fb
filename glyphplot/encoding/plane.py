"""Where glyphs go when they are not in a grid, and what the axes then mean."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from matplotlib.transforms import Transform

from ..algorithms.pca import principal_axes, project
from ..algorithms.threads import chunks, parallel_map
from ..arrays import Floats, Ints, sample_positions
from ..classify.discriminants import Discriminants
from ..classify.held_out_plane import held_out_scores, is_overfitted
from ..classify.model import Prediction
from ..classify.result import Outcome
from ..errors import GlyphError, counted
from ..mpl_private import as_transform
from ..options import Options
from ..rows.colors import classifier_colors, target_scale
from ..rows.coordinates import Coordinate
from ..rows.geography import Shapes, geometry_of, points_on, read_shapes
from ..rows.rows import Positions, Rows
from .overlays import MOST_ARROWS, Ellipse, Loadings, read_ellipses, read_loadings

# Principal axes are fitted to a sample of larger tables.
_MOST_VALUES_FITTED = 4_000_000


@dataclass(frozen=True)
class PlaneClassifier:
    """A classifier's prediction at points of the plane.

    The plane is that of its discriminants, or else of its two columns, which may be ``swapped``.
    """

    outcome: Outcome
    discriminants: Discriminants | None = None
    swapped: bool = False

    def __call__(self, points: Floats) -> Prediction:
        if self.discriminants:
            return self.discriminants.predict_plane(points)
        x = self.outcome.predictors.at(points[:, :: -1 if self.swapped else 1])
        return self.outcome.rule.model.predict(x)

    def answers_at(self, points: Floats) -> bool:
        """Whether the model takes these points. One that takes logs refuses some."""
        try:
            with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
                self(points)
        except ValueError:
            return False
        return True


@dataclass(frozen=True)
class Plane:
    """Each row's x and y. ``lacking`` says what the rows without them are missing."""

    xy: tuple[Floats, Floats]
    labels: list[str]
    lacking: str
    coordinates: tuple[Coordinate, ...] = ()
    classifier: PlaneClassifier | None = None
    notes: list[str] = field(default_factory=list)
    shapes: Shapes | None = None
    # From the columns' coordinates to the data's; or, if they are not data, to the page.
    projection: Transform | None = None
    transform: Transform | None = None
    loadings: Loadings | None = None
    ellipses: Sequence[Ellipse] = ()
    region_colors: Floats | None = None

    def positions(self) -> tuple[Positions, Positions]:
        x, y = [len(each.level_texts()) for each in self.coordinates] or (0, 0)
        return Positions(self.xy[0], x), Positions(self.xy[1], y)


def plane_for(rows: Rows, options: Options) -> Plane | None:
    if not options.is_placed:
        return None
    if options.layout == "pca":
        plane = _principal(rows)
    elif options.layout == "discriminant":
        plane = _discriminant(rows)
    elif options.layout == "map":
        plane = _on_shapes(rows, options.ax)
    else:
        plane = _at_columns(rows, options.x, options.y)
        if options.transform is not None:
            plane = _projected(plane, options.transform, options.ax)
    plane = _with_regions(plane, rows, options)
    if options.arrows:
        plane = _with_arrows(plane, rows, options)
    if options.ellipses:
        note = "Crosses and ellipses: each class's mean, and where 95% of it lies if it is normal."
        plane = replace(
            plane,
            ellipses=read_ellipses(rows, plane.xy, options.palette),
            notes=[*plane.notes, note],
        )
    return plane


def _with_regions(plane: Plane, rows: Rows, options: Options) -> Plane:
    if options.regions == "posterior":
        if plane.classifier is None:
            raise GlyphError(
                "regions='posterior' needs layout='discriminant', or a classifier whose only two "
                "columns are x and y."
            )
        if not plane.classifier.outcome.rule.model.gives_probabilities:
            raise GlyphError(
                "regions='posterior' needs probabilities, and "
                f"{plane.classifier.outcome.name} gives none."
            )
        note = "Shading and contours: the posterior of the predicted class."
        plane = replace(plane, notes=[*plane.notes, note])
    if plane.classifier is None or not options.regions:
        return replace(plane, classifier=None)
    outcome = plane.classifier.outcome
    is_by_class = rows.colors.by_classifier or rows.colors.column == outcome.target
    palette = options.palette if is_by_class else None
    colors = classifier_colors(outcome, target_scale(outcome, palette, rows.spec), by_truth=False)
    return replace(plane, region_colors=colors.swatches)


def _with_arrows(plane: Plane, rows: Rows, options: Options) -> Plane:
    chosen = sample_positions(
        len(rows), min(len(rows), _MOST_VALUES_FITTED // max(len(rows.spec), 20))
    )
    if options.layout == "discriminant" and rows.classification:
        outcome = rows.classification.outcome
        names, columns = outcome.predictors.headers, outcome.x[chosen]
    else:
        names, columns = [scale.label for scale in rows.spec.values()], rows.scaled(chosen)
    note = "Arrows: each column's correlation with the two axes."
    if len(names) > MOST_ARROWS:
        note += f" The {MOST_ARROWS} strongest of {len(names):,} are drawn."
    return replace(
        plane, loadings=read_loadings(names, columns, plane.xy, chosen), notes=[*plane.notes, note]
    )


def _on_shapes(rows: Rows, ax: Any) -> Plane:
    geometry = geometry_of(rows.table)
    plane = Plane(points_on(geometry), ["", ""], "no geometry", shapes=read_shapes(geometry))
    if not hasattr(ax, "projection"):
        return plane
    if geometry.crs is None:
        raise GlyphError("A GeoAxes needs to know the table's coordinates. Use df.set_crs.")
    points = type(geometry).from_xy(*plane.xy, crs=geometry.crs).to_crs("EPSG:4326")
    plane = replace(plane, xy=(points.x.to_numpy(), points.y.to_numpy()))
    return _projected(plane, ax.projection.as_geodetic(), ax)


def _projected(plane: Plane, given: Any, ax: Any) -> Plane:
    """In data coordinates, glyphs can be dodged and binned like any others."""
    transform = as_transform(given, ax)
    if not transform.contains_branch(ax.transData):
        return replace(plane, transform=transform, classifier=None, labels=["", ""])
    projection = transform - ax.transData
    with np.errstate(invalid="ignore"):
        x, y = projection.transform(np.column_stack(plane.xy)).T
    lacking = f"{plane.lacking}, or off the map"
    return replace(
        plane, xy=(x, y), labels=["", ""], lacking=lacking, projection=projection, classifier=None
    )


def _principal(rows: Rows) -> Plane:
    if len(rows.spec) < 2:
        raise GlyphError("layout='pca' needs at least two columns. Name more, or use sort=.")
    fitted = min(len(rows), _MOST_VALUES_FITTED // len(rows.spec))
    axes = principal_axes(rows.scaled(sample_positions(len(rows), fitted)))
    scores = np.empty((2, len(rows)))

    def place(chunk: slice) -> int:
        """Returns how many of these rows have some values, but not all."""
        values = rows.scaled(chunk)
        scores[:, chunk] = project(values, axes).T
        gaps = np.isnan(values)
        return int(np.count_nonzero(gaps.any(axis=1) & ~gaps.all(axis=1))) if gaps.any() else 0

    partial = sum(parallel_map(place, chunks(len(rows)), len(rows)))
    labels = [f"PC{i + 1} ({share:.1%} of the variance)" for i, share in enumerate(axes.shares)]
    notes = [f"Placed without some of their values: {counted(partial)}."] if partial else []
    return Plane((scores[0], scores[1]), labels, "no values", notes=notes)


def _discriminant(rows: Rows) -> Plane:
    outcome = rows.classification.outcome if rows.classification else None
    if outcome is None or outcome.discriminants is None:
        raise GlyphError("layout='discriminant' needs color=gp.LDA(target), whose axes it draws.")
    discriminants = outcome.discriminants
    points, labels = discriminants.plane(outcome.x)
    notes = []
    if len(outcome.rule.model.training.classes) > 3:
        notes = ["The shaded regions are those of the two-axis model; the colours use all axes."]
    if is_overfitted(discriminants.model) and (trained := _training_places(outcome)) is not None:
        rows_trained, places = trained
        scores = held_out_scores(discriminants)[places, :2]
        points[rows_trained, : scores.shape[1]] = scores
        labels[: scores.shape[1]] = [f"{name}, held-out scores" for name in discriminants.names[:2]]
        notes.append(
            "The model fits its own rows too well, so each is placed by one that lacks it."
        )
    return Plane(
        (points[:, 0], points[:, 1]),
        labels,
        "missing values",
        (),
        PlaneClassifier(outcome, outcome.discriminants),
        notes,
    )


def _training_places(outcome: Outcome) -> tuple[Ints, Ints] | None:
    """The rows that were trained on, and where each is in the training set."""
    rows = np.flatnonzero(outcome.trained)
    known = {row.tobytes(): place for place, row in enumerate(outcome.rule.model.training.x)}
    return (
        (rows, np.array([known[row.tobytes()] for row in outcome.x[rows]])) if len(rows) else None
    )


def _at_columns(rows: Rows, x: Any, y: Any) -> Plane:
    table = rows.table
    sources = {"x": x, "y": y}
    coordinates = tuple(
        Coordinate.of(table.column(source, name).usable()) for name, source in sources.items()
    )
    series = [table.series(source, name) for name, source in sources.items()]
    xs, ys = map(Coordinate.numbers, coordinates, series)
    classifier = None
    if rows.classification and table.has(x) and table.has(y):
        outcome = rows.classification.outcome
        numeric = all(unit.kind == "number" for unit in outcome.predictors.units)
        if numeric and outcome.x is not None and outcome.predictors.columns in ([x, y], [y, x]):
            classifier = PlaneClassifier(outcome, swapped=outcome.predictors.columns != [x, y])
    labels = [each.label for each in coordinates]
    return Plane((xs, ys), labels, f"no finite {labels[0]} or {labels[1]}", coordinates, classifier)
