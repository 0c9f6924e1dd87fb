"""A table with its scales fitted, its rows named and classified, and its colours chosen."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..algorithms.column_order import correlated_order, separating_order
from ..arrays import Floats, Ints, sample_positions
from ..classify.base import BaseClassifier
from ..classify.result import Classification
from ..errors import GlyphError, check_choice
from ..options import Options
from ..tables.default_columns import default_columns, is_identifier
from ..tables.features import Features, assign, fit_spec
from ..tables.formatting import text_of
from ..tables.labels import RowNames
from ..tables.scales import FittedScale, Scale
from ..tables.spec import Spec
from ..tables.table import Table
from .colors import Colors, color_predictions, color_rows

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


@dataclass(frozen=True)
class Rows:
    """Every row of a table. ``left_out`` has the columns that the default passed over."""

    table: Table
    spec: Spec
    names: RowNames
    colors: Colors
    classification: Classification | None = None
    left_out: list[Hashable] = field(default_factory=list)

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
        pairs = zip(self.spec.values(), self.numbers(rows), strict=True)
        return np.array([scale.unclipped(numbers) for scale, numbers in pairs]).T


def encode_rows(
    table: Table, names: RowNames, request: FeatureRequest, options: Options, palette: Any
) -> Rows:
    keys = options.by if isinstance(options.by, list) else []
    classifier = _only_classifier(options.color, options.group, *keys)
    features = request.features
    left_out: list[Hashable] = []
    if features is None:
        color = options.color.column if isinstance(options.color, Scale) else options.color
        target = classifier.target if classifier else None
        jobs = [color, options.group, options.x, options.y, target, *keys]
        taken = [table.name_of(job) for job in jobs if table.has(job)]
        # An identifier is listed as left out even where it labels the rows unasked.
        if names.column is not None and (
            options.labelled or not is_identifier(table, names.column)
        ):
            taken.append(names.column)
        features = default_columns(table, taken)
        left_out = [name for name in table.names if name not in {*features, *taken}]
    feature_names = _feature_names(request)
    spec = fit_spec(request.fit_to, features, request.scale, feature_names, request.noun)
    if options.mathtext:
        spec = Spec(
            {feature: _typeset(scale, options) for feature, scale in spec.items()}, spec.colors
        )
    classification = classifier.classify_table(table, spec.columns) if classifier else None
    if request.order in ("similar", "discriminant"):
        sample = sample_positions(len(table), min(len(table), _ROWS_TO_ORDER_BY))
        values = spec.scaled(spec.read(table, sample), len(sample))[0]
        truth = classification.outcome.truth[sample] if classification else None
        order = _column_order(request.order, values, truth)
        spec = assign(spec, order, feature_names, request.noun)
    if classification and isinstance(options.color, BaseClassifier):
        colors = color_predictions(classification.outcome, palette, spec.colors)
    else:
        colors = color_rows(table, options.color, palette, spec.colors)
    if isinstance(options.color, Scale) and options.color.label:
        colors = replace(colors, title=options.typeset(colors.title))
    return Rows(table, spec, names, colors, classification, left_out)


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
