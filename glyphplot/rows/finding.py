"""Rows that are picked by what they hold, and a sentence on all that was found."""

from dataclasses import replace
from typing import NamedTuple

from ..errors import counted
from ..findings.clusters import codes_of, finding_of
from ..findings.measures import Measures
from ..findings.outliers import number_of_outliers, outliers_among_groups
from ..findings.picks import Picked, Picker, pick
from ..options import Options
from ..tables.labels import Located
from .rows import Rows

_MOST_OUTLIERS = 8


class Found(NamedTuple):
    """The rows and the options, with positions in the place of ``Outliers`` and ``Like``."""

    rows: Rows
    options: Options
    sentences: list[str]


def with_picked_rows(rows: Rows, options: Options) -> Found:
    if not isinstance(options.rows, Picker):
        return Found(rows, options, [])
    picked = pick(options.rows, rows.table, rows.names, rows.compared, None)
    rows = replace(_with_reasons(rows, picked), chosen=picked.rows)
    return Found(rows, options, [picked.finding])


def with_picked_highlight(found: Found) -> Found:
    rows, options, sentences = found
    if not isinstance(options.highlight, Picker):
        return found
    picked = pick(options.highlight, rows.table, rows.names, rows.compared, rows.chosen)
    options = replace(options, highlight=Located(picked.rows))
    return Found(_with_reasons(rows, picked), options, [*sentences, picked.finding])


def with_groups_told(found: Found, seeks_outliers: bool) -> Found:
    """The sentence on the clusters comes first, and counts the outliers if those are sought."""
    rows, options, sentences = found
    if rows.clustering is None:
        return found
    sentence = finding_of(rows.clustering)
    if seeks_outliers and rows.spec:
        groups = codes_of(rows.clustering.labels)
        measures = Measures.drawn_in(rows.spec)
        picked, count = outliers_among_groups(
            rows.table, measures, groups, rows.chosen, _MOST_OUTLIERS
        )
        rows = replace(_with_reasons(rows, picked), outliers=picked, outlier_count=count)
        sentence += f", and {number_of_outliers(count)}"
    if rows.chosen is not None and not isinstance(options.rows, Picker):
        sentence += f"; {counted(len(rows.chosen))} shown"
    return Found(rows, options, [sentence, *sentences])


def _with_reasons(rows: Rows, picked: Picked) -> Rows:
    reasons = dict(zip(picked.rows.tolist(), picked.reasons, strict=True))
    return replace(rows, reasons={**reasons, **rows.reasons})
