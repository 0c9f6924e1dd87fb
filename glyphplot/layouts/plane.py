"""What the layouts share that put glyphs at coordinates: regions, arrows and ellipses."""

from dataclasses import replace
from functools import partial

import numpy as np

from ..algorithms import dodge
from ..arrangements.base import Arrangement, Glyphs
from ..arrangements.plane import Plane
from ..arrangements.scatter import Binned, Scatter
from ..arrays import Floats, Ints, sample_positions
from ..classify.regions import PlaneClassifier
from ..drawing.style import Style
from ..errors import GlyphError
from ..guides.arrows import MOST_ARROWS, Arrows, strongest_loadings
from ..guides.ellipses import add_ellipses, class_ellipses
from ..guides.regions import Regions
from ..rows.colors import classifier_colors, target_scale
from ..rows.read import Needs
from ..rows.rows import Rows
from ..stats.bins import ViewFrame
from .base import Layout

# Axes and arrows are fitted to a sample of larger tables.
MOST_VALUES_FITTED = 4_000_000


class OnPlane(Layout):
    """Only ``plane`` must be written."""

    is_plane = True

    def plane(self, rows: Rows) -> Plane:
        raise NotImplementedError

    def classifier(self, rows: Rows) -> PlaneClassifier | None:
        """The rows' classifier, if it can predict at any point of the plane."""
        return None

    def check(self, needs: Needs) -> None:
        names = ["sort", "group", "ncols", "per_page"]
        self.options.forbid(self.name, names, "only one of them is a grid")
        super().check(needs)

    def check_count(self, count: int) -> None:
        if self.options.dodge and count > dodge.MAX_ROWS:
            raise GlyphError(
                f"dodge moves at most {dodge.MAX_ROWS:,} glyphs, not {count:,}. "
                "Use rows=, or layout='similar', in which none overlap."
            )

    def locate(self, rows: Rows) -> Plane:
        plane = self._with_regions(self.plane(rows), rows)
        if self.options.arrows:
            plane = self._with_arrows(plane, rows)
        if self.options.ellipses:
            plane = self._with_ellipses(plane, rows)
        return plane

    def arrange(self, glyphs: Glyphs, plane: Plane | None, style: Style) -> Arrangement:
        assert plane is not None
        is_binned = isinstance(glyphs.data.frame, ViewFrame)
        if plane.transform is not None and (is_binned or self.options.dodge):
            raise GlyphError(
                "dodge and bins need a transform that ends in the Axes' data coordinates."
            )
        return (Binned if is_binned else Scatter)(glyphs, self.options, style, plane)

    def arrow_columns(self, rows: Rows, sample: Ints) -> tuple[list[str], Floats]:
        """The names of the axes' columns that have a direction, and some rows' values."""
        scales = list(rows.spec.values())
        kept = [i for i, s in enumerate(scales) if s.unit.is_binary or not s.unit.is_unordered]
        return [scales[i].label for i in kept], rows.scaled(sample)[:, kept]

    def _with_regions(self, plane: Plane, rows: Rows) -> Plane:
        classifier = self.classifier(rows)
        contours = self.options.regions == "posterior"
        if contours:
            _check_posterior(classifier)
            plane = plane.noting("Shading and contours: probability of the predicted class.")
        if classifier is None or not self.options.regions:
            return plane
        outcome = classifier.outcome
        colors = classifier_colors(outcome, target_scale(outcome, None, rows.spec), by_truth=False)
        regions = partial(Regions, classifier, colors.swatches, contours)
        return replace(plane, followers=(*plane.followers, regions))

    def _with_arrows(self, plane: Plane, rows: Rows) -> Plane:
        count = min(len(rows), MOST_VALUES_FITTED // max(len(rows.spec), 20))
        sample = sample_positions(len(rows), count)
        names, columns = self.arrow_columns(rows, sample)
        xy = np.column_stack([axis[sample] for axis in plane.xy])
        arrows = partial(Arrows, strongest_loadings(names, columns, xy))
        note = "Arrows: each column's correlation with the two axes."
        if len(names) > MOST_ARROWS:
            note += f" The {MOST_ARROWS} strongest of {len(names):,} are drawn."
        return replace(plane, followers=(*plane.followers, arrows)).noting(note)

    def _with_ellipses(self, plane: Plane, rows: Rows) -> Plane:
        """For each true class of a classifier, or else for each class of the colours."""
        colors, outcome = rows.colors, rows.outcome
        pooled = False
        if outcome and (colors.by_classifier or colors.scale is None):
            pooled = outcome.discriminants is not None
            scale = target_scale(outcome, None, rows.spec)
            colors = classifier_colors(outcome, scale, by_truth=True)
        if colors.codes is None or colors.scale is None:
            raise GlyphError(
                "ellipses needs classes. Give a column of them, or a classifier, as color."
            )
        found = class_ellipses(plane.xy, colors.codes, colors.swatches, pooled)
        ellipses = partial(add_ellipses, found)
        note = "Crosses: class means. Ellipses: 95% of a normal distribution."
        if pooled:
            note += " LDA gives every class the same ellipse."
        return replace(plane, underlay=(*plane.underlay, ellipses)).noting(note)


def _check_posterior(classifier: PlaneClassifier | None) -> None:
    if classifier is None:
        raise GlyphError(
            "regions='posterior' needs layout='discriminant', or a classifier whose only two "
            "columns are x and y."
        )
    if not classifier.outcome.rule.model.gives_probabilities:
        raise GlyphError(
            f"regions='posterior' needs probabilities, and {classifier.outcome.name} gives none."
        )
