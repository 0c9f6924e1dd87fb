"""From a table and the options to ``Rows``: fit the scales, classify, and colour."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from ..arguments import Source
from ..classify.base import BaseClassifier
from ..classify.result import Outcome
from ..errors import GlyphError, check_flag
from ..findings.clusters import Clustering, Clusters, clustering_of
from ..findings.picks import Picker
from ..options import Options
from ..scales.area import BY_COUNT, AreaScale, read_sizes
from ..scales.spec import Origin, Spec
from ..scales.values import Scale
from ..tables.columns import Column
from ..tables.formatting import text_of
from ..tables.identifiers import is_identifier
from ..tables.labels import RowNames
from ..tables.table import Rest, Table
from .colors import Colors, classifier_colors, color_rows, target_scale
from .features import FeatureMap, in_order
from .levels import levels_of
from .rows import Rows


class Needs(NamedTuple):
    """What the later steps want of a table.

    They use the ``features`` even if the glyph shows none, or have ``counts`` of a glyph's rows.
    Rows that are grouped by keys have those that are still to be read in ``keys``. ``columns``
    have some other job.
    """

    features: bool = False
    counts: bool = False
    is_by_keys: bool = False
    keys: Sequence[Source] = ()
    columns: Sequence[Hashable] = ()


def read_rows(
    glyph: FeatureMap, table: Table, names: RowNames, options: Options, needs: Needs, fit_to: Table
) -> Rows:
    """``fit_to`` is the table that the features' scales are fitted to."""
    clusters = only_clusters(options.color, options.group, *needs.keys)
    finds = any(map(_uses_drawn, (clusters, options.rows, options.highlight)))
    axes = [name for name in (options.x, options.y) if table.has(name)]
    are_compared = needs.features or (finds and not axes)
    glyph.check_scales(are_compared)
    classifier = _only_classifier(options.color, options.group, *needs.keys)
    taken = _columns_with_a_job(table, names, options, needs, classifier)
    if glyph.features is None:
        feeds_classifier = classifier is not None and options.x is None
        columns = glyph.choose_columns(table, taken, are_compared or feeds_classifier)
        spec = glyph.fit_features(fit_to, columns) if columns else Spec({}, Origin(table))
        left_out = [name for name in table.names if name not in {*columns, *taken}]
    else:
        spec = glyph.fit_features(fit_to, glyph.features)
        left_out = []
    drawn = [name for name in spec.columns if not isinstance(name, Rest)]
    predictors = drawn or axes
    classification = classifier.run(table, predictors or None) if classifier else None
    outcome = classification.outcome if classification else None
    spec = in_order(glyph, _typeset(spec, options), table, outcome)
    compared = spec or axes or None
    clustering = clustering_of(clusters, table, compared) if clusters else None
    if clustering and isinstance(options.color, Clusters | Clustering):
        options = replace(options, color=clustering.labels)
    colors, spec = _colors(glyph, table, spec, outcome, options, needs.keys)
    sizes, area = _sizes(table, spec, options.size_column, needs.counts)
    sort = _sort_columns(options)
    placing = [options.x, options.y, options.group, options.size_column, *sort]
    blocks = None
    if options.group is not None:
        blocks = levels_of(table, outcome, clustering, options.group, "group")
    if clustering and isinstance(options.group, Clusters | Clustering):
        placing.append(clustering.labels)
    return Rows(
        table=table,
        spec=replace(spec, size=area),
        names=names,
        colors=colors,
        classification=classification,
        clustering=clustering,
        compared=compared,
        on_default_scales=glyph.on_default_scales(spec),
        left_out=left_out,
        sizes=sizes,
        sort_keys=_sort_keys(table, sort, options.ascending),
        blocks=blocks,
        others=[each for each in placing if table.has(each) or pd.api.types.is_list_like(each)],
    )


def only_clusters(*candidates: object) -> Clusters | Clustering | None:
    found = [each for each in candidates if isinstance(each, Clusters | Clustering)]
    if any(other != found[0] for other in found[1:]):
        raise GlyphError("color and group or by name different clusters. Give all the same one.")
    return found[0] if found else None


def _uses_drawn(finder: object) -> bool:
    return isinstance(finder, Clusters | Picker) and finder.columns is None


def _only_classifier(*candidates: object) -> BaseClassifier | None:
    found = [each for each in candidates if isinstance(each, BaseClassifier)]
    if not all(found[0].same_as(other) for other in found[1:]):
        raise GlyphError("color and group or by name different classifiers. Give all the same one.")
    return found[0] if found else None


def _columns_with_a_job(
    table: Table, names: RowNames, options: Options, needs: Needs, classifier: BaseClassifier | None
) -> list[Hashable]:
    color = options.color.column if isinstance(options.color, Scale) else options.color
    jobs = [color, options.group, options.x, options.y, options.size_column]
    jobs += [*needs.keys, *needs.columns]
    jobs += classifier.columns_used() if classifier else []
    # An identifier is listed as left out even where it labels the rows unasked.
    if names.column is not None and (options.labelled or not is_identifier(table, names.column)):
        jobs.append(names.column)
    return [table.name_of(job) for job in jobs if table.has(job)]


def _typeset(spec: Spec, options: Options) -> Spec:
    """Only the labels that the user gave are typeset, never those from the table."""
    scales = dict(spec)
    for feature, scale in spec.items():
        if options.mathtext and scale.label != text_of(scale.column):
            scales[feature] = replace(scale, label=options.typeset(scale.label))
    return replace(spec, scales=scales)


def _colors(
    glyph: FeatureMap,
    table: Table,
    spec: Spec,
    outcome: Outcome | None,
    options: Options,
    keys: Sequence[Source],
) -> tuple[Colors, Spec]:
    """The rows' colours, and the spec with their scale."""
    color = options.color
    has_predicted_key = any(isinstance(key, BaseClassifier) for key in keys)
    is_confusion = color is None and len(keys) == 2 and has_predicted_key
    if outcome is not None and (isinstance(color, BaseClassifier) or is_confusion):
        scale = target_scale(outcome, options.palette, spec)
        colors = classifier_colors(outcome, scale, by_truth=glyph.colored_by_truth or is_confusion)
        return colors, spec.with_colors(outcome.target, scale)
    colors = color_rows(table, color, options.palette, spec)
    if isinstance(color, Scale) and color.label:
        colors = replace(colors, title=options.typeset(colors.title))
    if colors.scale is not None and colors.column is not None:
        spec = spec.with_colors(colors.column, colors.scale)
    return colors, spec


def _sizes(
    table: Table, spec: Spec, size: Source, can_count: bool
) -> tuple[Column | None, AreaScale | None]:
    """The column that sets the glyphs' areas, and its scale: the spec's, if that has one for it."""
    if size is None:
        return None, None
    if isinstance(size, str) and size == "count" and (can_count or not table.has(size)):
        if not can_count:
            raise GlyphError(
                "size='count' needs summaries that count their rows. Give by= as well."
            )
        column, scale = None, BY_COUNT
    else:
        column = read_sizes(table, size)
        name = size if table.has(size) else None
        scale = AreaScale(name, text_of(column.name), column.unit)
    known = spec.size
    if known and known.column is not None and known.column == scale.column:
        scale = replace(scale, largest=known.largest)
    return column, scale


def _sort_columns(options: Options) -> list[Source]:
    if options.sort is None:
        return []
    if isinstance(options.sort, list) and not options.sort:
        raise GlyphError("sort needs at least one column.")
    return options.sort if isinstance(options.sort, list) else [options.sort]


def _sort_keys(
    table: Table, columns: list[Source], ascending: bool | list[bool]
) -> list[tuple[Column, bool]]:
    directions = ascending if isinstance(ascending, list | tuple) else [ascending] * len(columns)
    if len(directions) != len(columns):
        raise GlyphError("ascending needs one direction for each column of sort.")
    for direction in directions:
        check_flag("ascending", direction)
    read = [table.column(column, "sort").usable().without_strays() for column in columns]
    return list(zip(read, directions, strict=True))
