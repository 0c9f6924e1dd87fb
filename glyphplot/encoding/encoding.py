"""Everything that is drawn of each row, worked out for the whole table."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..algorithms.column_order import correlated_order, separating_order
from ..arrays import Floats, Ints
from ..classify.base import BaseClassifier
from ..classify.result import Classification
from ..drawing.collection import GlyphCollection
from ..drawing.marks import Rows
from ..drawing.shape import Setting, Shape
from ..drawing.sizing import CellSize, PointSize
from ..drawing.web import Spoke, WebCollection
from ..errors import GlyphError, check_choice, listed
from ..tables.features import Features, assign, default_columns, fit_spec
from ..tables.formatting import text_of
from ..tables.labels import RowNames, row_names
from ..tables.scales import warn_if_flattened
from ..tables.spec import Spec
from ..tables.table import Table
from ..tables.ticks import round_ticks
from .coloring import Coloring, color_predictions, color_rows
from .source import Source
from .verdicts import with_verdicts


@dataclass(frozen=True)
class Encoding:
    table: Table
    shape: Shape
    spec: Spec
    numbers: list[Floats]
    rows: Rows
    names: RowNames
    coloring: Coloring
    classification: Classification | None
    predicts_color: bool
    left_out: list[Hashable]

    def bound(self, **setting: Any) -> Shape:
        """The shape, told which features are mapped and the rest of its ``setting``."""
        names = self.shape.feature_names
        slots = tuple(names.index(name) if names else i for i, name in enumerate(self.spec))
        mistakes = int(np.count_nonzero(self.rows.urgency == 2))
        shape = self.shape.within(
            Setting(slots, mistakes=mistakes, colored=self.coloring.varies, **setting)
        )
        shape.check_parts(self.rows.values[:1])
        return shape

    @property
    def spokes(self) -> list[Spoke]:
        return [
            Spoke(each.label, each.describe(), round_ticks(each)) for each in self.spec.values()
        ]

    def collection(
        self, drawn: Ints, shape: Shape, offsets: Any, sizing: PointSize | CellSize | None
    ) -> GlyphCollection:
        """An artist for the ``drawn`` rows, which are in the table's order."""
        pick: Any = slice(None) if len(drawn) == len(self.table) else drawn
        arguments = (shape, self.rows[pick], offsets, sizing)
        on_web = shape.shares_a_web and shape.setting.on_grid
        artist = WebCollection(self.spokes, *arguments) if on_web else GlyphCollection(*arguments)
        artist.feed = source = Source(
            self.spec, self.table.index[pick], self.names[pick],
            [column[pick].copy() for column in self.numbers], self.coloring[pick],
            drawn, len(self.table), self.classification is not None,
        )  # fmt: skip
        source.coloring.paint(artist)
        return artist


def encode(
    table: Table,
    shape: Shape,
    mapping: tuple[Features, Any, str | None],
    color: Any = None,
    palette: Any = None,
    label: Any = None,
    others: Sequence[Any] = (),
) -> Encoding:
    """``mapping`` is the features, scale and order. ``others`` are the group, x and y."""
    features, scale, order = mapping
    classifier = _only_classifier(color, *others)
    names = row_names(table, label)
    jobs = [color, names.column, *others, classifier and classifier.target]
    taken = [job for job in jobs if table.has(job)]
    left_out: list[Hashable] = []
    if features is None:
        features = default_columns(table, taken)
        left_out = [name for name in table.names if name not in {*features, *taken}]
    slots = _feature_order(shape, order, features)
    spec = fit_spec(table, features, scale, slots, shape.noun)
    if shape.shares_a_web and len(spec) < 3:
        raise GlyphError(
            f"A {shape.noun} needs at least three columns to make a web, "
            f"but there is only {listed(spec.columns)}. Name more, or use stars."
        )
    numbers = spec.read(table)
    values, outside = spec.scaled(numbers)
    for fitted, column in zip(spec.values(), values.T, strict=True):
        if not isinstance(features, Spec):
            warn_if_flattened(fitted, column, table.index)
    classification = classifier.classify_table(table, spec.columns) if classifier else None
    if order in ("similar", "discriminant"):
        turn = _column_order(order, values, classification)
        spec, numbers = assign(spec, turn, slots, shape.noun), [numbers[i] for i in turn]
        values, outside = values[:, turn], outside[:, turn]
    rows, predicts = Rows(values, outside), isinstance(color, BaseClassifier)
    if classification and predicts:
        coloring = color_predictions(classification.outcome, palette)
    else:
        coloring = color_rows(table, color, palette)
    if classification:
        classes = [text_of(name) for name in classification.outcome.classes]
        rows = with_verdicts(rows, classification.outcome, classes, coloring if predicts else None)
    return Encoding(
        table, shape, spec, numbers, rows, names, coloring, classification, predicts, left_out
    )


def _only_classifier(*candidates: Any) -> BaseClassifier | None:
    classifiers = [each for each in candidates if isinstance(each, BaseClassifier)]
    if not all(classifiers[0].same_as(other) for other in classifiers[1:]):
        raise GlyphError("color and group name different classifiers. Give both the same one.")
    return classifiers[0] if classifiers else None


def _feature_order(shape: Shape, order: str | None, features: Features) -> Sequence[str]:
    if order is None:
        return shape.feature_names
    check_choice(f"{shape.noun} order", order, ["similar", "discriminant", *shape.orders])
    if shape.feature_names and order == "similar":
        raise GlyphError(f"order='similar' arranges spokes, and a {shape.noun} has none.")
    if shape.feature_names and order == "discriminant" and isinstance(features, dict | Spec):
        raise GlyphError(
            "order='discriminant' would override the mapping in features. Give a list."
        )
    return shape.orders.get(order, shape.feature_names)


def _column_order(order: str, values: Floats, classification: Classification | None) -> Ints:
    if order == "similar":
        return correlated_order(values)
    if classification is None:
        raise GlyphError(
            "order='discriminant' needs a classifier as color, such as gp.LDA(target)."
        )
    return separating_order(values, classification.outcome.truth)
