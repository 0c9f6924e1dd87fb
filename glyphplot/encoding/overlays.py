"""The numbers behind ``arrows=`` and ``ellipses=``."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, sample_of
from ..errors import GlyphError
from ..rows.colors import classifier_colors, target_scale
from ..rows.rows import Rows

MOST_ARROWS = 12
# The 95% point of the chi-squared distribution with two degrees of freedom.
_ELLIPSE_RADIUS = (-2 * np.log(0.05)) ** 0.5


class Loadings(NamedTuple):
    """Each column's correlation with x and with y, to be drawn from the ``center``."""

    names: list[str]
    correlations: Floats
    center: Floats


class Ellipse(NamedTuple):
    """Its half axes are the rows of ``axes``."""

    center: Floats
    axes: Floats
    color: Any


def read_loadings(
    names: list[str], columns: Floats, xy: tuple[Floats, Floats], rows: Ints
) -> Loadings:
    """``columns`` are those of ``rows``. Only the strongest are kept."""
    table = pd.DataFrame(columns)
    with np.errstate(invalid="ignore", divide="ignore"):
        found = np.nan_to_num(
            np.column_stack([table.corrwith(pd.Series(axis[rows])) for axis in xy])
        )
    kept = np.argsort(-np.hypot(*found.T), kind="stable")[:MOST_ARROWS]
    center = np.array([np.nanmean(axis[rows]) for axis in xy])
    return Loadings([names[i] for i in kept], found[kept], center)


def read_ellipses(rows: Rows, xy: tuple[Floats, Floats], palette: Any) -> list[Ellipse]:
    """For each true class of a classifier, or else for each class of the colours."""
    colors = rows.colors
    if rows.classification and (colors.by_classifier or colors.scale is None):
        outcome = rows.classification.outcome
        colors = classifier_colors(
            outcome, target_scale(outcome, palette, rows.spec), by_truth=True
        )
    if colors.codes is None or colors.scale is None:
        raise GlyphError(
            "ellipses needs classes. Give a column of them, or a classifier, as color."
        )
    points = np.column_stack([sample_of(axis, 2_000_000) for axis in xy])
    codes = sample_of(colors.codes, 2_000_000)
    ellipses = []
    for code, color in enumerate(colors.swatches[:-1]):
        own = points[(codes == code) & np.isfinite(points).all(axis=1)]
        if len(own) > 2:
            variances, directions = np.linalg.eigh(np.cov(own.T))
            axes = (_ELLIPSE_RADIUS * np.sqrt(variances.clip(0)) * directions).T
            ellipses.append(Ellipse(own.mean(axis=0), axes, tuple(color)))
    return ellipses
