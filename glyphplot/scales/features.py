"""From the ``features`` argument to a fitted spec."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import pandas as pd

from ..arguments import ScaleOption
from ..errors import GlyphError, listed, quoted, unknown
from ..tables.formatting import text_of
from ..tables.inputs import as_items
from ..tables.table import Table, check_size
from .fitting import Sharing, fit_scales
from .spec import Origin, Spec
from .values import FittedScale, Scale

Features: TypeAlias = Spec | Iterable[object] | Scale | str | None


class Slots(NamedTuple):
    """A glyph's features, in the order in which columns are handed out; none if it has spokes.

    Those that are ``loaded`` suggest good or bad, so levels without an order are not put there.
    """

    noun: str
    names: Sequence[str]
    loaded: Collection[str]


def fit_spec(
    table: Table, features: Features, scale: ScaleOption, slots: Slots, sharing: Sharing
) -> Spec:
    if isinstance(features, Spec):
        if scale is not None:
            raise GlyphError("A fitted spec and scale= contradict each other. Leave scale= out.")
        features.check(table)
        if all(feature in slots.names for feature in features):
            return features
        return assign(features, range(len(features)), slots) if slots.names else features
    wanted = _as_scales(features, slots.names, slots.noun)
    check_size(len(table), len(wanted))
    fitted = fit_scales(table, list(wanted.values()), scale, sharing)
    spec = Spec(dict(zip(wanted, fitted, strict=True)), Origin(table))
    if spec.row_wise:
        spec.check(table)
    return spec if isinstance(features, Mapping) else assign(spec, range(len(spec)), slots)


def assign(spec: Spec, order: Iterable[int], slots: Slots) -> Spec:
    """Put a spec's scales in a new order, and hand them to the slots in turn, if there are any."""
    items = list(spec.items())
    items = [items[i] for i in order]
    if not slots.names:
        return replace(spec, scales=dict(items))
    _check_count([scale.column for _, scale in items], slots.names, slots.noun)
    scales: dict[Hashable, FittedScale] = {}
    for _, scale in items:
        unit = scale.unit
        has_order = unit.ordered or not (unit.levels or unit.is_binary)
        suitable = [name for name in slots.names if has_order or name not in slots.loaded]
        free = [name for name in suitable if name not in scales]
        if not free:
            raise GlyphError(
                f"Column {quoted(scale.column)} has no order, and the features that are left "
                "suggest good or bad. Name fewer columns, or choose each one's feature in a dict."
            )
        scales[free[0]] = scale
    return replace(spec, scales=scales)


def _as_scales(features: Features, names: Sequence[str], noun: str) -> dict[Hashable, Scale]:
    def as_scale(entry: object) -> Scale:
        return entry if isinstance(entry, Scale) else Scale(entry)

    wanted: dict[Hashable, Scale] = {}
    if isinstance(features, Mapping):
        for feature, entry in features.items():
            scale = as_scale(entry)
            if names and feature not in names:
                raise unknown(f"{noun} feature", feature, names)
            unnamed = not names and scale.label is None
            wanted[feature] = replace(scale, label=text_of(feature)) if unnamed else scale
    elif isinstance(features, set | frozenset | pd.DataFrame):
        raise GlyphError(f"Give features as a list or a dict, not a {type(features).__name__}.")
    else:
        entries = as_items(features)
        scales = [as_scale(entry) for entry in entries]
        if names:
            _check_count([scale.column for scale in scales], names, noun)
        for i, scale in enumerate(scales):
            feature = names[i] if names else scale.column
            if feature in wanted:
                raise GlyphError(
                    f"Column {quoted(feature)} is listed twice. To draw it twice, "
                    "name each spoke in a dict."
                )
            wanted[feature] = scale
    if not wanted:
        raise GlyphError("features is empty. Name at least one column, or leave it out.")
    return wanted


def _check_count(columns: Sequence[Hashable], names: Sequence[str], noun: str) -> None:
    if len(columns) > len(names):
        raise GlyphError(
            f"A {noun} shows at most {len(names)} columns, but there are {len(columns)}: "
            f"{listed(columns)}. Name the ones to draw, or use stars, which take any number."
        )
