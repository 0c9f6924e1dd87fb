"""How a glyph chooses its columns, and fits their scales."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from ..algorithms.column_order import correlated_order, separating_order
from ..arguments import ScaleOption
from ..arrays import sample_positions
from ..classify.result import Outcome
from ..errors import GlyphError, check_choice, noun_of
from ..scales.features import Features, Slots, assign, fit_spec
from ..scales.fitting import Sharing
from ..scales.row_wise import ROW_KINDS
from ..scales.spec import Spec
from ..scales.values import Scale, ScaleKind
from ..tables.default_columns import default_columns
from ..tables.inputs import as_items
from ..tables.table import Table

_ROWS_TO_ORDER_BY = 200_000


@dataclass(frozen=True, eq=False)
class _Features:
    """
    Parameters
    ----------
    features : list, dict or Spec, optional
        A list of columns or ``gp.Scale`` objects, a dict of them by feature, or another plot's
        spec. By default, every numeric, boolean, ordered and two-level column without another job,
        apart from identifiers.
    """

    features: Features = None


@dataclass(frozen=True, eq=False, kw_only=True)
class ScaleOptions:
    """
    Parameters
    ----------
    scale : str or (low, high), optional
        For columns that set none: a pair of limits, or the kind "auto" (the default), "minmax",
        "shared", "zero", "robust", "rank" or "log". "row" takes each row from its own least
        value to its own greatest.
    order : {"similar", "discriminant", "classic"}, optional
        The columns' order: as typed (the default), correlated spokes side by side, those that best
        separate a classifier's classes first, or for faces the order of R's ``aplpack``.
    """

    scale: ScaleKind | Literal["row"] | tuple[object, object] | None = None
    order: Literal["similar", "discriminant", "classic"] | None = None


@dataclass(frozen=True, eq=False)
class FeatureMap(ScaleOptions, _Features):
    """The side of a glyph that meets the table. ``Glyph`` describes its attributes."""

    feature_names: ClassVar[Sequence[str]] = ()
    feature_orders: ClassVar[Mapping[str, Sequence[str]]] = {}
    loaded_features: ClassVar[Collection[str]] = ()
    default_scale: ClassVar[str | None] = None
    starts_at_zero: ClassVar[bool] = False
    # Whether a classifier's colour is the true class, rather than the predicted.
    colored_by_truth: ClassVar[bool] = False

    @property
    def shows_shares(self) -> bool:
        return self.default_scale == "share"

    def drawn_scales(self, spec: Spec) -> Spec:
        """Those of a fitted spec's scales that the shape shows."""
        return spec

    def check_scales(self, are_compared: bool) -> None:
        """Refuse ``scale`` or ``order`` if neither the glyph nor a comparison of rows uses it."""

    def choose_columns(
        self, table: Table, taken: Collection[Hashable], are_used_elsewhere: bool
    ) -> list[Hashable]:
        """The columns to use when the user names none. A layout or a model may use them too."""
        scale = self.default_scale if self.scale is None else self.scale
        are_compared = scale in ROW_KINDS or (self.scale is None and scale == "shared")
        return default_columns(table, taken, amounts_only=are_compared)

    def on_default_scales(self, spec: Spec) -> frozenset[Hashable]:
        """The columns for which neither the user nor the glyph has chosen a scale."""
        features = self.features
        is_chosen = self.scale is not None or self.default_scale not in (None, "shared")
        if is_chosen or isinstance(features, Spec):
            return frozenset()
        given = features.values() if isinstance(features, Mapping) else as_items(features)
        scales = [each for each in given if isinstance(each, Scale)]
        return frozenset(spec.columns) - {s.column for s in scales if s.kind or s.limits}

    def fit_features(self, table: Table, features: Features) -> Spec:
        scale: ScaleOption = self.scale
        if scale is None and not isinstance(features, Spec):
            scale = self.default_scale
        sharing = Sharing(self.starts_at_zero, trimmed=self.scale is None and scale == "shared")
        spec = fit_spec(table, features, scale, _slots(self), sharing)
        if (spec.row_wise == "share") != self.shows_shares:
            raise GlyphError(
                "A pie shows shares of a row's total, and no other glyph does. "
                "Leave scale or the spec out."
            )
        return spec


def in_order(glyph: FeatureMap, spec: Spec, table: Table, outcome: Outcome | None) -> Spec:
    """The spec with its columns in the order that the glyph asks to have worked out, if any."""
    if glyph.order not in ("similar", "discriminant"):
        return spec
    sample = sample_positions(len(table), min(len(table), _ROWS_TO_ORDER_BY))
    values = spec.scaled(spec.read(table, sample), len(sample))[0]
    if glyph.order == "similar":
        order = correlated_order(values)
    elif outcome is not None:
        order = separating_order(values, outcome.truth[sample])
    else:
        raise GlyphError(
            "order='discriminant' needs a classifier as color, such as gp.LDA(target)."
        )
    return assign(spec, order, _slots(glyph))


def _slots(glyph: FeatureMap) -> Slots:
    order, names, noun = glyph.order, glyph.feature_names, noun_of(glyph)
    if order is None:
        return Slots(noun, names, glyph.loaded_features)
    check_choice(f"{noun} order", order, ["similar", "discriminant", *glyph.feature_orders])
    if names and order == "similar":
        raise GlyphError(f"order='similar' arranges spokes, and a {noun} has none.")
    if names and order == "discriminant" and isinstance(glyph.features, dict | Spec):
        raise GlyphError(
            "order='discriminant' would override the mapping in features. Give a list."
        )
    if order in glyph.feature_orders:
        return Slots(noun, glyph.feature_orders[order], loaded=())
    return Slots(noun, names, glyph.loaded_features)
