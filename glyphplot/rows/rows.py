"""A table with its scales fitted, its rows named and classified, and its colours chosen."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..algorithms.column_order import correlated_order, separating_order
from ..arrays import Floats, Ints, sample_positions
from ..classify.base import BaseClassifier
from ..classify.result import Classification
from ..errors import GlyphError, check_choice, listed
from ..options import Options
from ..scales.features import Features, assign, fit_spec
from ..scales.row_wise import ROW_KINDS
from ..scales.spec import ColorMemory, Spec
from ..scales.values import FittedScale, Scale
from ..tables.default_columns import default_columns, is_identifier, pivot_advice
from ..tables.formatting import text_of
from ..tables.labels import RowNames
from ..tables.table import Table
from .colors import Colors, color_classes, color_rows
from .geography import geometry_of

_ROWS_TO_ORDER_BY = 200_000


@dataclass(frozen=True)
class FeatureRequest:
    """What the user asked for, and the features that the glyph has to offer.

    ``fit_to`` is the table that the scales are fitted to.
    """

    features: Features
    scale: Any
    order: str | None
    noun: str
    names: Sequence[str]
    named_orders: Mapping[str, Sequence[str]]
    fit_to: Table
    default_scale: str | None
    from_zero: bool
    shows_values: bool

    @property
    def compares_columns(self) -> bool:
        """Whether the columns are measured against one another, and so must all be numbers."""
        return (self.default_scale if self.scale is None else self.scale) in ROW_KINDS or (
            self.scale is None and self.default_scale == "shared"
        )


@dataclass(frozen=True)
class Rows:
    """Every row of a table. ``left_out`` has the columns that the default passed over.

    ``placed_by`` has the columns, by name or by value, that set a row's place, group or size.
    """

    table: Table
    spec: Spec
    names: RowNames
    colors: Colors
    classification: Classification | None = None
    left_out: list[Hashable] = field(default_factory=list)
    shows_values: bool = True
    placed_by: Sequence[Any] = ()

    def __len__(self) -> int:
        return len(self.table)

    def numbers(self, rows: Any = slice(None)) -> Iterator[Floats]:
        """Each feature's column, in real units."""
        return self.spec.read(self.table, rows)

    def scaled(self, rows: Ints | None = None) -> tuple[Floats, Any]:
        """The values in 0..1 and out-of-range flags of some rows in order, or of all."""
        if rows is None:
            return self.spec.scaled(self.numbers(), len(self))
        return self.spec.scaled(self.numbers(rows), len(rows))

    def unclipped(self, rows: Any) -> Floats:
        """Rows by features, on the scales but not cut off at their limits."""
        if self.spec.row_wise:
            columns = list(self.numbers(rows))
            return self.spec.scaled(columns, len(columns[0]))[0]
        pairs = zip(self.spec.values(), self.numbers(rows), strict=True)
        return np.array([scale.unclipped(numbers) for scale, numbers in pairs]).T


def encode_rows(
    table: Table, names: RowNames, request: FeatureRequest, options: Options, palette: Any
) -> Rows:
    keys = options.by if isinstance(options.by, list) else []
    classifier = _only_classifier(options.color, options.group, *keys)
    features = request.features
    left_out: list[Hashable] = []
    if features is None and not request.shows_values and _needs_no_columns(options, classifier):
        features = Spec({}, ColorMemory(table))
    elif features is None:
        taken = _columns_with_a_job(table, names, options, classifier)
        features = default_columns(table, taken, amounts_only=request.compares_columns)
        left_out = [name for name in table.names if name not in {*features, *taken}]
        if len(features) == 1 and request.default_scale == "share":
            raise GlyphError(
                f"Only {listed(features)} can be drawn, so every pie would be whole. "
                + (pivot_advice(table, table.names) or "Name the parts, or use bars.")
            )
    feature_names = _feature_names(request)
    scale = request.scale
    if scale is None and not isinstance(features, Spec):
        scale = request.default_scale
    spec = fit_spec(request.fit_to, features, scale, feature_names, request.noun, request.from_zero)
    if (spec.row_wise == "share") != (request.default_scale == "share"):
        raise GlyphError(
            "A pie shows shares of a row's total, and no other glyph does. "
            "Leave scale or the spec out."
        )
    if options.mathtext:
        spec = Spec(
            {feature: _typeset(scale, options) for feature, scale in spec.items()}, spec.colors
        )
    predictors = spec.columns or [name for name in (options.x, options.y) if table.has(name)]
    classification = classifier.run(table, predictors or None) if classifier else None
    if request.order in ("similar", "discriminant"):
        sample = sample_positions(len(table), min(len(table), _ROWS_TO_ORDER_BY))
        values = spec.scaled(spec.read(table, sample), len(sample))[0]
        truth = classification.outcome.truth[sample] if classification else None
        order = _column_order(request.order, values, truth)
        spec = assign(spec, order, feature_names, request.noun)
    is_confusion = (
        len(keys) == 2 and options.color is None and any(key is classifier for key in keys)
    )
    if classification and (isinstance(options.color, BaseClassifier) or is_confusion):
        outcome = classification.outcome
        codes = outcome.predicted if request.shows_values and not is_confusion else outcome.truth
        colors = color_classes(outcome, codes, palette, spec.colors)
    else:
        colors = color_rows(table, options.color, palette, spec.colors)
    if isinstance(options.color, Scale) and options.color.label:
        colors = replace(colors, title=options.typeset(colors.title))
    return Rows(
        table,
        spec,
        names,
        colors,
        classification,
        left_out if request.shows_values else [],
        request.shows_values,
        _placed_by(table, options),
    )


def _placed_by(table: Table, options: Options) -> list[Any]:
    sources = [options.x, options.y, options.group, options.size_column]
    sources += options.sort if isinstance(options.sort, list) else [options.sort]
    return [each for each in sources if table.has(each) or np.ndim(each) == 1]


def _needs_no_columns(options: Options, classifier: BaseClassifier | None) -> bool:
    """Whether nothing but the glyph's own shape would use the features."""
    is_laid_out = options.layout in ("similar", "pca", "discriminant")
    is_summarised = (
        options.by is not False and not isinstance(options.by, list) and not options.is_placed
    )
    return not (is_laid_out or is_summarised or (classifier and options.x is None))


def _columns_with_a_job(
    table: Table, names: RowNames, options: Options, classifier: BaseClassifier | None
) -> list[Hashable]:
    color = options.color.column if isinstance(options.color, Scale) else options.color
    jobs = [color, options.group, options.x, options.y, options.size_column]
    jobs += options.by if isinstance(options.by, list) else []
    jobs += classifier.columns_used() if classifier else []
    if options.layout == "map":
        jobs.append(geometry_of(table).name)
    # An identifier is listed as left out even where it labels the rows unasked.
    if names.column is not None and (options.labelled or not is_identifier(table, names.column)):
        jobs.append(names.column)
    return [table.name_of(job) for job in jobs if table.has(job)]


def _typeset(scale: FittedScale, options: Options) -> FittedScale:
    is_from_table = scale.label == text_of(scale.column)
    return scale if is_from_table else replace(scale, label=options.typeset(scale.label))


def _only_classifier(*candidates: Any) -> BaseClassifier | None:
    found = [each for each in candidates if isinstance(each, BaseClassifier)]
    if not all(found[0].same_as(other) for other in found[1:]):
        raise GlyphError("color and group or by name different classifiers. Give all the same one.")
    return found[0] if found else None


def _feature_names(request: FeatureRequest) -> Sequence[str]:
    """The glyph's features, in the order in which columns are handed to them."""
    order = request.order
    noun = request.noun
    if order is None:
        return request.names
    check_choice(f"{noun} order", order, ["similar", "discriminant", *request.named_orders])
    if request.names and order == "similar":
        raise GlyphError(f"order='similar' arranges spokes, and a {noun} has none.")
    if request.names and order == "discriminant" and isinstance(request.features, dict | Spec):
        raise GlyphError(
            "order='discriminant' would override the mapping in features. Give a list."
        )
    return request.named_orders.get(order, request.names)


def _column_order(order: str, values: Floats, truth: Ints | None) -> Ints:
    if order == "similar":
        return correlated_order(values)
    if truth is None:
        raise GlyphError(
            "order='discriminant' needs a classifier as color, such as gp.LDA(target)."
        )
    return separating_order(values, truth)
