"""From the ``features`` argument to a fitted spec."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

import pandas as pd

from ..arguments import ScaleOption
from ..errors import GlyphError, listed, quoted, unknown
from ..tables.formatting import text_of
from ..tables.inputs import as_items
from ..tables.table import Table, check_size
from .fitting import fit_scales
from .spec import Origin, Spec
from .values import Scale

Features: TypeAlias = Spec | Iterable[object] | Scale | str | None


def fit_spec(
    table: Table,
    features: Features,
    scale: ScaleOption,
    names: Sequence[str],
    noun: str,
    from_zero: bool,
) -> Spec:
    """Fit ``features`` to a glyph with these feature ``names``; without any, to spokes."""
    if isinstance(features, Spec):
        if scale is not None:
            raise GlyphError("A fitted spec and scale= contradict each other. Leave scale= out.")
        features.check(table)
        if all(feature in names for feature in features):
            return features
        return assign(features, range(len(features)), names, noun) if names else features
    wanted = _as_scales(features, names, noun)
    check_size(len(table), len(wanted))
    fitted = fit_scales(table, list(wanted.values()), scale, from_zero)
    spec = Spec(dict(zip(wanted, fitted, strict=True)), Origin(table))
    if spec.row_wise:
        spec.check(table)
    return spec


def assign(spec: Spec, order: Iterable[int], names: Sequence[str], noun: str) -> Spec:
    """Put a spec's scales in a new order, and hand them to the ``names`` in turn, if any."""
    items = list(spec.items())
    items = [items[i] for i in order]
    if not names:
        return replace(spec, scales=dict(items))
    _check_count([scale.column for _, scale in items], names, noun)
    named = zip(names, items, strict=False)
    return replace(spec, scales={name: scale for name, (_, scale) in named})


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
